package output

import (
	"context"
	"database/sql"
	"errors"

	"github.com/wqrun/wqrun/runner/internal/engine"
)

// Writer takes a result's column names, then its rows of Plain values, then the end.
type Writer interface {
	Header(columns []string) error
	Row(values []any) error
	Flush() error
}

// Query runs a query into a writer, and returns how many rows it gave.
func Query(ctx context.Context, db engine.Querier, w Writer, query string, args ...any) (count int64, err error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	return Copy(w, rows)
}

// Copy streams rows into a writer, and returns how many there were.
func Copy(w Writer, rows *sql.Rows) (int64, error) {
	columns, err := rows.ColumnTypes()
	if err != nil {
		return 0, err
	}
	names, types := make([]string, len(columns)), make([]string, len(columns))
	scanned, targets := make([]any, len(columns)), make([]any, len(columns))
	for i, column := range columns {
		names[i], types[i], targets[i] = column.Name(), column.DatabaseTypeName(), &scanned[i]
	}
	if err := w.Header(names); err != nil {
		return 0, err
	}
	var count int64
	for ; rows.Next(); count++ {
		if err := rows.Scan(targets...); err != nil {
			return count, err
		}
		values := make([]any, len(scanned))
		for i, value := range scanned {
			values[i] = Plain(value, types[i])
		}
		if err := w.Row(values); err != nil {
			return count, err
		}
	}
	if err := rows.Err(); err != nil {
		return count, err
	}
	return count, w.Flush()
}

// Rows is a Writer that keeps the result in memory.
type Rows struct {
	Columns []string
	Values  [][]any
}

// Header keeps the column names.
func (r *Rows) Header(columns []string) error {
	r.Columns = columns
	return nil
}

// Row keeps a row.
func (r *Rows) Row(values []any) error {
	r.Values = append(r.Values, values)
	return nil
}

// Flush has nothing to do.
func (r *Rows) Flush() error { return nil }

// Replay writes the kept result into another writer.
func (r *Rows) Replay(w Writer) error {
	if err := w.Header(r.Columns); err != nil {
		return err
	}
	for _, values := range r.Values {
		if err := w.Row(values); err != nil {
			return err
		}
	}
	return w.Flush()
}
