package extract

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/raw"
)

// Load brings the source's raw table, its cells view and its records in meta in line with the extract,
// and returns how many rows the table has. db must be a copy of the published database, if there is one.
func (r *Result) Load(ctx context.Context, db *engine.DB) (rows int64, err error) {
	if r.Unchanged {
		return r.last.rowCount, nil
	}
	conn, err := db.Conn(ctx)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, conn.Close()) }()
	write := r.replace
	if r.appends {
		write = r.append
	}
	if err = r.inBoundedMemory(ctx, conn, write); err == nil {
		rows, err = r.record(ctx, db)
	}
	if err != nil {
		return 0, r.failure(ctx, err)
	}
	return rows, nil
}

// withLineage puts the lineage columns around those of a query, which has source_row first.
func (r *Result) withLineage(query string) string {
	return fmt.Sprintf("select %s as source_file, null::varchar as source_sheet, *, %s::timestamptz as %s from (%s)",
		engine.Literal(r.Origin), engine.Literal(r.extractedAt.Format(time.RFC3339Nano)), raw.ExtractedAt, query)
}

func (r *Result) replace(ctx context.Context, conn *sql.Conn) error {
	if err := raw.Drop(ctx, conn, r.name); err != nil {
		return err
	}
	table := raw.Table(r.name).SQL()
	if _, err := conn.ExecContext(ctx, "create table "+table+" as "+r.withLineage(r.rows.Select())); err != nil {
		return err
	}
	return r.checkKey(ctx, conn, table)
}

// append adds the rows that the table lacks, in place of those with the same unique_key.
func (r *Result) append(ctx context.Context, conn *sql.Conn) error {
	table := raw.Table(r.name).SQL()
	if _, err := conn.ExecContext(ctx, "create or replace temp table extracted as "+r.rows.Select()); err != nil {
		return err
	}
	if err := r.checkKey(ctx, conn, "temp.extracted"); err != nil {
		return err
	}
	columns, cursor := engine.Idents(columnNames(r.rows.Columns)), engine.Ident(r.connection.Cursor)
	statements := append(r.widenings(), fmt.Sprintf(`
		create or replace temp table unseen as
		select ((select coalesce(max(source_row), 0) from %[1]s) + row_number() over (order by %[3]s, %[2]s))::integer as source_row, *
		from (
			select %[2]s from temp.extracted
			except all
			select %[2]s from %[1]s where %[3]s is null or %[3]s in (select %[3]s from temp.extracted)
		)`, table, columns, cursor))
	var sameKey []string
	for _, column := range r.connection.UniqueKey {
		sameKey = append(sameKey, fmt.Sprintf("stored.%s is not distinct from newer.%[1]s", engine.Ident(column)))
	}
	if sameKey != nil {
		statements = append(statements, "delete from "+table+" as stored using temp.unseen as newer where "+strings.Join(sameKey, " and "))
	}
	statements = append(statements,
		"insert into "+table+" "+r.withLineage("from temp.unseen")+" order by source_row", "drop table temp.extracted", "drop table temp.unseen")
	_, err := conn.ExecContext(ctx, strings.Join(statements, ";\n"))
	return err
}

// widenings change the columns whose new values don't fit the type that the earlier ones had.
func (r *Result) widenings() []string {
	var statements []string
	for i, column := range r.rows.Columns {
		before, value := r.last.Columns[i], engine.Ident(column.Name)
		if before.Type() == column.Type() {
			continue
		}
		if before.Type() == "BOOLEAN" {
			value += "::integer"
		}
		// Going through text keeps the digits that were printed, where a direct cast from DOUBLE would not.
		statements = append(statements, fmt.Sprintf("alter table %s alter %s type %[3]s using (%[4]s)::varchar::%[3]s",
			raw.Table(r.name).SQL(), engine.Ident(column.Name), column.Type(), value))
	}
	return statements
}

func (r *Result) checkKey(ctx context.Context, conn *sql.Conn, table string) error {
	key := engine.Idents(r.connection.UniqueKey)
	if key == "" {
		return nil
	}
	repeated, err := engine.Values[string](ctx, conn, fmt.Sprintf("select row(%s)::varchar from %s group by %[1]s having count(*) > 1 limit 1", key, table))
	if len(repeated) > 0 {
		return fmt.Errorf("unique_key (%s) is not unique: several rows have %s", strings.Join(r.connection.UniqueKey, ", "), repeated[0])
	}
	return err
}

func (r *Result) record(ctx context.Context, db *engine.DB) (rows int64, err error) {
	file := &raw.File{Source: r.name, Name: r.Origin, Hash: r.Fingerprint, Bytes: r.rows.Bytes(), HasTypedCells: true}
	for i, column := range r.rows.Columns {
		file.Columns = append(file.Columns, raw.Column{Position: i + 1, Header: column.Name, Name: column.Name})
	}
	if err := db.QueryRowContext(ctx, "select count(*) from "+raw.Table(r.name).SQL()).Scan(&file.Rows); err != nil {
		return 0, err
	}
	state, err := json.Marshal(r.next)
	if err != nil {
		return 0, err
	} else if err := raw.ForgetAll(ctx, db, r.name); err != nil {
		return 0, err
	}
	_, err = db.ExecContext(ctx, "insert into meta.extracts values (?, ?, ?)", r.name, r.Fingerprint, string(state))
	if err := errors.Join(err, raw.Record(ctx, db, r.extractedAt, file)); err != nil {
		return 0, err
	}
	return file.Rows, raw.ViewExtract(ctx, db, r.name, file.Columns)
}
