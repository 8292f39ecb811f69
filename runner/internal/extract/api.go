package extract

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/wqrun/wqrun/runner/internal/extract/rest"
	"github.com/wqrun/wqrun/runner/internal/extract/spool"
)

// maxFields stops records that use data as their keys, which would give a column for each record.
const maxFields = 2000

// readAPI goes over the records twice, through a file, since the last one may bring a new field.
func (r *Result) readAPI(ctx context.Context, o Options) (err error) {
	client, err := rest.New(*r.connection.API, &r.vault, o.ProjectDir)
	if err != nil {
		return err
	}
	file, err := os.CreateTemp(o.WorkDir, "records-*.jsonl")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close(), os.Remove(file.Name())) }()

	table := recordTable{rows: r.rows, indexOf: map[string]int{}, scrubber: r.vault.Scrubber()}
	saved := bufio.NewWriter(file)
	count, err := client.Read(ctx, func(record gjson.Result) error { return table.save(record, saved) })
	if err := errors.Join(err, saved.Flush()); err != nil {
		return err
	}
	if count == 0 && r.last != nil {
		if r.last.rowCount > 0 && !o.FullRefresh {
			return fmt.Errorf("the API returned no records, where the last extract has %d: if that is right, build with --full-refresh", r.last.rowCount)
		}
		r.rows.Columns = r.last.Columns
	}
	makeNamesUnique(r.rows.Columns)
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	return table.spool(bufio.NewReader(file))
}

// recordTable turns JSON records into rows with a column for each top-level field.
type recordTable struct {
	rows     *spool.Spool
	indexOf  map[string]int
	scrubber *strings.Replacer
}

// save writes a record on one line, and gives its new fields their columns.
func (t *recordTable) save(record gjson.Result, out io.Writer) error {
	text := record.Raw
	if !record.IsObject() {
		text = `{"value":` + text + "}"
	}
	for key := range gjson.Parse(text).ForEach {
		if _, known := t.indexOf[key.Str]; !known {
			t.indexOf[key.Str] = len(t.rows.Columns)
			t.rows.Columns = append(t.rows.Columns, spool.Column{Name: t.scrubber.Replace(key.Str)})
		}
	}
	if len(t.rows.Columns) > maxFields {
		return fmt.Errorf("the records have more than %d different fields: check that records is the path to the list of rows", maxFields)
	}
	var line bytes.Buffer
	if err := json.Compact(&line, []byte(text)); err != nil {
		return err
	}
	_, err := out.Write(append(line.Bytes(), '\n'))
	return err
}

func (t *recordTable) spool(saved *bufio.Reader) error {
	cells := make([][]byte, len(t.rows.Columns))
	for {
		line, err := saved.ReadString('\n')
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		clear(cells)
		for key, value := range gjson.Parse(line).ForEach {
			i := t.indexOf[key.Str]
			cells[i] = t.cell(value, &t.rows.Columns[i])
		}
		if err := t.rows.Add(cells); err != nil {
			return err
		}
	}
}

func (t *recordTable) cell(value gjson.Result, column *spool.Column) []byte {
	written := value.Raw
	if value.Type == gjson.String {
		written = value.Str
	}
	text := t.scrubber.Replace(written)
	switch {
	case value.Type == gjson.Null:
		return nil
	case value.Type == gjson.String, text != written && !json.Valid([]byte(text)):
		column.Seen |= spool.Text
	case value.Type == gjson.Number:
		column.SawNumber(text)
	case value.IsBool():
		column.Seen |= spool.Boolean
	default:
		column.Seen |= spool.JSON
	}
	return append([]byte{}, text...)
}
