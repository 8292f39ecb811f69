package source

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"time"

	"github.com/duckdb/duckdb-go/v2"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/raw"
)

// recordedTables returns the tables that the database holds of this source, in the order they were loaded in,
// leaving out any that were read with other settings.
func (in *Input) recordedTables(ctx context.Context, db engine.Querier) ([]*table, error) {
	var tables []*table
	byName := map[[2]string]*table{}
	err := engine.Each(ctx, db, `
		select source_file, coalesce(source_sheet, ''), file_hash, row_count, coalesce(header_line, 0),
			coalesce(delimiter, ''), has_typed_cells, coalesce(note, ''), read_at
		from meta.source_files where source = ? and read_settings = ? order by source_file, sheet_position`,
		func(rows *sql.Rows) error {
			t := &table{file: &file{}}
			err := rows.Scan(&t.file.name, &t.sheet, &t.file.hash, &t.rows, &t.headerLine, &t.delimiter, &t.isTyped, &t.note, &t.readAt)
			tables, byName[[2]string{t.file.name, t.sheet}] = append(tables, t), t
			return err
		}, in.Name, in.readSettings())
	if err != nil || len(tables) == 0 {
		return nil, err
	}
	return tables, engine.Each(ctx, db, `
		select source_file, coalesce(source_sheet, ''), position, header from meta.source_columns where source = ? order by position`,
		func(rows *sql.Rows) error {
			var name [2]string
			var c column
			err := rows.Scan(&name[0], &name[1], &c.position, &c.header)
			if t := byName[name]; t != nil {
				t.columns = append(t.columns, c)
			}
			return err
		}, in.Name)
}

// record rewrites the source's rows of meta.source_files and meta.source_columns.
func (in *Input) record(ctx context.Context, db *engine.DB, loaded *target) error {
	var files, columns [][]driver.Value
	now, settings, sheetPosition := time.Now().UTC(), in.readSettings(), 0
	for i, t := range loaded.tables {
		if t.readAt.IsZero() {
			t.readAt = now
		}
		if i == 0 || loaded.tables[i-1].file != t.file {
			sheetPosition = 0
		}
		if t.sheet != "" {
			sheetPosition++
		}
		id := raw.FileID(in.Name, t.file.name, t.sheet)
		files = append(files, []driver.Value{
			in.Name, t.file.name, orNull(t.sheet), t.file.hash, t.file.info.Size(), t.rows, orNull(t.headerLine), orNull(t.delimiter),
			t.readAt, in.IsDemo, orNull(in.settings.Decimal), orNull(in.settings.DateOrder), orNull(in.settings.Location),
			t.isTyped, orNull(sheetPosition), settings, orNull(t.note),
			id, orNull(in.settings.Shape), orNull(in.settings.TimeZone), nil,
		})
		for _, c := range t.columns {
			index := loaded.columns.add(c.name())
			columns = append(columns, []driver.Value{in.Name, t.file.name, orNull(t.sheet), c.position, c.header, loaded.columns.names[index], index + 1, id})
		}
	}
	if err := forget(ctx, db, in.Name); err != nil {
		return err
	}
	return errors.Join(appendRecords(ctx, db, "source_files", files), appendRecords(ctx, db, "source_columns", columns))
}

func forget(ctx context.Context, db engine.Querier, source string) error {
	where := " where source = " + engine.Literal(source)
	return execute(ctx, db, "delete from meta.source_files"+where, "delete from meta.source_columns"+where)
}

func appendRecords(ctx context.Context, db *engine.DB, table string, rows [][]driver.Value) (err error) {
	if len(rows) == 0 {
		return nil
	}
	conn, err := db.Conn(ctx)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, conn.Close()) }()
	return conn.Raw(func(raw any) (err error) {
		appender, err := duckdb.NewAppender(engine.DriverConn(raw), engine.Catalog, "meta", table)
		if err != nil {
			return err
		}
		defer func() { err = errors.Join(err, appender.Close()) }()
		for _, row := range rows {
			if err := appender.AppendRow(row...); err != nil {
				return err
			}
		}
		return nil
	})
}

func orNull[T comparable](value T) driver.Value {
	var zero T
	if value == zero {
		return nil
	}
	return value
}
