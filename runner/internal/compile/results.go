package compile

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/ncruces/go-strftime"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/jinja"
	"github.com/wqrun/wqrun/runner/internal/output"
	"github.com/wqrun/wqrun/runner/internal/sqltext"
)

// maxResultRows is the most rows that a template's query may give.
const maxResultRows = 100_000

// readResult runs a template's query.
func readResult(ctx context.Context, db engine.Querier, query sqltext.Text) (*jinja.Object, error) {
	columns, err := engine.Describe(ctx, db, query.SQL)
	if err != nil {
		return nil, err
	}
	var rows output.Rows
	count, err := output.Query(ctx, db, &rows, query.Wrap("select * from (", fmt.Sprint(") limit ", maxResultRows+1)))
	if err != nil {
		return nil, err
	} else if count > maxResultRows {
		return nil, fmt.Errorf("a template's query may give at most %d rows", maxResultRows)
	}
	for _, row := range rows.Values {
		for i, cell := range row {
			row[i] = cellValue(cell, columns[i].Type)
		}
	}
	return resultObject(engine.Names(columns), rows.Values), nil
}

var timeLayouts = map[string]string{"DATE": time.DateOnly, "TIMESTAMP": time.DateTime}

// cellValue gives a value of output.Plain the type that a template expects.
func cellValue(cell any, columnType string) any {
	switch v := cell.(type) {
	case nil, bool:
		return v
	case json.Number:
		if whole, err := strconv.Atoi(string(v)); err == nil && !fractionType.MatchString(columnType) {
			return whole
		} else if fraction, err := v.Float64(); err == nil && fractionType.MatchString(columnType) {
			return fraction
		}
		return &jinja.Object{Kind: "decimal", Text: string(v)}
	case string:
		if layout := timeLayouts[columnType]; layout != "" {
			if moment, err := time.Parse(layout, strings.Replace(v, "T", " ", 1)); err == nil {
				return timeObject(moment, strings.Replace(v, "T", " ", 1))
			}
		}
	}
	return output.Text(cell)
}

// timeObject has the most used parts of Python's datetime.
func timeObject(moment time.Time, text string) *jinja.Object {
	return &jinja.Object{Kind: "datetime", Text: text, Attributes: jinja.Globals{
		"year": moment.Year(), "month": int(moment.Month()), "day": moment.Day(),
		"isoformat": constant(strings.Replace(text, " ", "T", 1)), "date": constant(moment.Format(time.DateOnly)),
		"strftime": function("format", func(values []any) (any, error) {
			return strftime.Format(fmt.Sprint(values[0]), moment), nil
		}),
	}}
}

// resultObject is a table as run_query gives it: its rows, its columns and their cells by position or by name.
func resultObject(names []string, rows [][]any) *jinja.Object {
	byName := func(kind string, items []any) *jinja.Object {
		object := sequenceObject(kind, items)
		object.Attributes["keys"] = constant(anyList(names))
		object.Keys = names
		return object
	}
	rowObjects, columnObjects := make([]any, len(rows)), make([]any, len(names))
	for i, row := range rows {
		rowObjects[i] = byName("row", row)
	}
	for i, name := range names {
		cells := make([]any, len(rows))
		for at, row := range rows {
			cells[at] = row[i]
		}
		column := sequenceObject("column", cells)
		column.Attributes["name"], columnObjects[i] = name, column
	}
	return &jinja.Object{Kind: "table", Items: rowObjects, Attributes: jinja.Globals{
		"rows": sequenceObject("rows", rowObjects), "columns": byName("columns", columnObjects),
		"column_names": jinja.Tuple(anyList(names)),
	}}
}

func sequenceObject(kind string, items []any) *jinja.Object {
	return &jinja.Object{Kind: kind, Items: items, Attributes: jinja.Globals{"values": constant(jinja.Tuple(items))}}
}
