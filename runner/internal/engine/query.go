package engine

import (
	"context"
	"database/sql"
	"errors"
)

// Column is a column's name and its type, as the engine spells it.
type Column struct{ Name, Type string }

// Each runs a query and calls scan for every row.
func Each(ctx context.Context, db Querier, query string, scan func(*sql.Rows) error, args ...any) (err error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, rows.Close()) }()
	for rows.Next() {
		if err := scan(rows); err != nil {
			return err
		}
	}
	return rows.Err()
}

// Values runs a query of one column and returns its values.
func Values[T any](ctx context.Context, db Querier, query string, args ...any) ([]T, error) {
	var values []T
	err := Each(ctx, db, query, func(rows *sql.Rows) error {
		var value T
		err := rows.Scan(&value)
		values = append(values, value)
		return err
	}, args...)
	return values, err
}

// Describe returns the columns of a query or of a quoted relation name, without running it.
// The query starts on the statement's first line, so the lines in an error are its own.
func Describe(ctx context.Context, db Querier, query string) ([]Column, error) {
	var columns []Column
	err := Each(ctx, db, "describe "+query, func(rows *sql.Rows) error {
		var column Column
		var rest any
		err := rows.Scan(&column.Name, &column.Type, &rest, &rest, &rest, &rest)
		columns = append(columns, column)
		return err
	})
	return columns, err
}

// Names returns the names of columns.
func Names(columns []Column) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return names
}

// Object is a table, a view or a macro that the database holds.
type Object struct {
	Relation
	// Type is "table", "view", "macro" or "macro table", as a drop statement spells it.
	Type string
}

// Relations lists the database's tables and views by their Key.
func Relations(ctx context.Context, db Querier) (map[string]Object, error) {
	objects := map[string]Object{}
	err := Each(ctx, db, `
		select schema_name, table_name, 'table' from duckdb_tables() where database_name = current_database()
		union all
		select schema_name, view_name, 'view' from duckdb_views()
		where database_name = current_database() and not internal`,
		func(rows *sql.Rows) error {
			var object Object
			err := rows.Scan(&object.Schema, &object.Name, &object.Type)
			objects[object.Key()] = object
			return err
		})
	return objects, err
}
