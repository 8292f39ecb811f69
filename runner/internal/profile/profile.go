// Package profile describes the columns of any file or relation, from every row.
package profile

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/raw"
	"github.com/wqrun/wqrun/runner/internal/source"
)

// Profile describes a table.
type Profile struct {
	Name        string `json:"name"`
	RowCount    int64  `json:"row_count"`
	ColumnCount int    `json:"column_count"`
	// DuplicateRows counts the rows that repeat an earlier one in every column.
	DuplicateRows int64 `json:"duplicate_rows"`
	MissingCells  int64 `json:"missing_cells"`
	// Completeness is the share of cells that are not missing, or nil if there are no cells.
	Completeness *float64 `json:"completeness"`
	Outliers     int64    `json:"outliers"`
	Columns      []Column `json:"columns"`
	Notes        []string `json:"notes"`
}

// Options settle how numbers and dates are written. Empty ones are worked out from each column, or else from the others.
type Options struct {
	Decimal, DateOrder string
}

const tempTable = "wqrun_profiled"

// File profiles a file, read as a source would read it.
func File(ctx context.Context, db *engine.DB, path string, format project.FileFormat, o Options) (p *Profile, err error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, conn.Close()) }()
	file, err := source.ReadFile(ctx, conn, path, path, format, tempTable)
	if err != nil {
		return nil, err
	}
	p = &Profile{Name: path, Notes: append([]string{}, file.Notes...)}
	for i, header := range file.Headers {
		p.Columns = append(p.Columns, Column{Name: header, StoredType: file.StoredTypes[i], NumbersAsText: file.NumbersAsText[i]})
	}
	return p, p.measure(ctx, conn, "temp."+tempTable, file.Columns, o)
}

// Relation profiles a table or a view, named with its schema or, where that is enough, without.
func Relation(ctx context.Context, db *engine.DB, name string, o Options) (p *Profile, err error) {
	object, err := find(ctx, db, name)
	if err != nil {
		return nil, err
	}
	conn, err := db.Conn(ctx)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, conn.Close()) }()
	from := object.SQL()
	if object.Type == "view" {
		if _, err := conn.ExecContext(ctx, "create or replace temp table "+tempTable+" as from "+from); err != nil {
			return nil, err
		}
		from = "temp." + tempTable
	}
	columns, err := engine.Describe(ctx, conn, from)
	if err != nil {
		return nil, err
	}
	p = &Profile{Name: object.String(), Notes: []string{}}
	if object.Schema == raw.Schema {
		// The lineage would make every row distinct.
		columns = slices.DeleteFunc(columns, func(c engine.Column) bool { return slices.Contains(raw.Lineage, c.Name) })
	}
	for _, c := range columns {
		if object.Schema == raw.Schema && c.Type == textType {
			c.Type = "" // Files are loaded as text whatever they hold.
		}
		p.Columns = append(p.Columns, Column{Name: c.Name, StoredType: c.Type})
	}
	return p, p.measure(ctx, conn, from, engine.Names(columns), o)
}

func find(ctx context.Context, db *engine.DB, name string) (engine.Object, error) {
	objects, err := engine.Relations(ctx, db)
	if err != nil {
		return engine.Object{}, err
	}
	if object, isFound := objects[strings.ToLower(name)]; isFound {
		return object, nil
	}
	keys := slices.Sorted(maps.Keys(objects))
	matches := slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return !strings.EqualFold(objects[key].Name, name) })
	switch len(matches) {
	case 0:
		return engine.Object{}, problem.Input("there is no file or relation %q%s", name, problem.Suggest(name, keys))
	case 1:
		return objects[matches[0]], nil
	default:
		return engine.Object{}, problem.Input("%q could be %s: give the schema", name, strings.Join(matches, " or "))
	}
}

// measure fills in the profile from a table. The names are those of p.Columns in that table.
func (p *Profile) measure(ctx context.Context, conn *sql.Conn, from string, names []string, o Options) error {
	if p.ColumnCount = len(names); p.ColumnCount == 0 {
		p.Columns = []Column{}
		return nil
	}
	err := conn.QueryRowContext(ctx, fmt.Sprintf(
		"select count(*), count(*) - (select count(*) from (select distinct %s from %s)) from %[2]s", engine.Idents(names), from,
	)).Scan(&p.RowCount, &p.DuplicateRows)
	if err != nil {
		return err
	}
	unmeasured := slices.Clone(p.Columns)
	for i, name := range names {
		if err := p.Columns[i].measure(ctx, conn, from, name, p.RowCount, o); err != nil {
			return fmt.Errorf("column %s: %w", name, err)
		}
	}
	settled := Options{
		Decimal:   cmp.Or(o.Decimal, p.agreed(func(c Column) string { return c.shown.Decimal })),
		DateOrder: cmp.Or(o.DateOrder, p.agreed(func(c Column) string { return c.shown.DateOrder })),
	}
	for i, name := range names {
		c := &p.Columns[i]
		if c.isOpen && settled != o {
			*c = unmeasured[i]
			if err := c.measure(ctx, conn, from, name, p.RowCount, settled); err != nil {
				return fmt.Errorf("column %s: %w", name, err)
			}
		}
		p.MissingCells += c.Missing
		if c.Outliers != nil {
			p.Outliers += *c.Outliers
		}
	}
	if p.RowCount > 0 {
		p.Completeness = new(1 - float64(p.MissingCells)/float64(p.RowCount)/float64(p.ColumnCount))
	}
	return nil
}

// agreed returns what the columns show of a setting, or "" if they differ.
func (p *Profile) agreed(shown func(Column) string) string {
	setting := ""
	for _, c := range p.Columns {
		if setting = cmp.Or(setting, shown(c)); shown(c) != "" && shown(c) != setting {
			return ""
		}
	}
	return setting
}
