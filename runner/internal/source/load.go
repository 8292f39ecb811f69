package source

import (
	"context"
	"fmt"
	"slices"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/raw"
)

// Load brings the source's table, its cells view and its records in line with its files, and returns its rows.
// It parses only new and changed files, unless reload is set. After an error the database must not be published.
func (in *Input) Load(ctx context.Context, db *engine.DB, reload bool) (rows int64, err error) {
	if err := forgetRows(ctx, db, in.Name); err != nil {
		return 0, err
	}
	if rows, err = in.load(ctx, db, reload); err != nil {
		return 0, err
	}
	_, err = db.ExecContext(ctx, `insert into meta.source_rows
		select files.source_file_id, source_row, source_row + coalesce(files.header_line, 0), cells
		from `+raw.Cells(in.Name).SQL()+` as file_rows
		inner join meta.source_files as files on files.source = ? and files.source_file = file_rows.source_file
			and files.source_sheet is not distinct from file_rows.source_sheet`, in.Name)
	return rows, err
}

func forgetRows(ctx context.Context, db *engine.DB, name string) error {
	_, err := db.ExecContext(ctx, `delete from meta.source_rows
		where source_file_id in (select source_file_id from meta.source_files where source = ?)`, name)
	return err
}

func (in *Input) load(ctx context.Context, db *engine.DB, reload bool) (rows int64, err error) {
	if in.extract != nil {
		return in.loadExtract(ctx, db)
	}
	t := &target{db: db, relation: raw.Table(in.Name), format: in.settings.FileFormat, scratchDir: in.workDir}
	if err := db.QueryRowContext(ctx, "select current_setting('threads')").Scan(&t.threads); err != nil {
		return 0, err
	}
	if !reload {
		if err := in.keepUnchanged(ctx, t); err != nil {
			return 0, err
		}
	}
	isKept := map[*file]bool{}
	for _, kept := range t.tables {
		isKept[kept.file] = true
	}
	if err := t.fill(ctx, slices.DeleteFunc(slices.Clone(in.files), func(f *file) bool { return isKept[f] })); err != nil {
		return 0, err
	}
	for _, read := range t.tables {
		rows += read.rows
	}
	in.Notes = notes(slices.DeleteFunc(slices.Clone(t.tables), func(read *table) bool { return isKept[read.file] }), t.format)
	view := fmt.Sprintf("create or replace view %s as select %s, [%s]::varchar[] as cells from %s",
		raw.Cells(in.Name).SQL(), engine.Idents(raw.FileLineage), engine.Idents(t.columns.names), t.relation.SQL())
	if err := execute(ctx, db, view); err != nil {
		return 0, err
	}
	return rows, in.record(ctx, db, t)
}

func (in *Input) loadExtract(ctx context.Context, db *engine.DB) (int64, error) {
	rows, err := in.extract.Load(ctx, db)
	if err != nil {
		return 0, err
	}
	id := raw.FileID(in.Name, in.extract.Origin, "")
	_, err = db.ExecContext(ctx, `update meta.source_files set "decimal" = ?, date_order = ?, location = ?,
		shape = ?, time_zone = ?, source_file_id = ? where source = ?`,
		orNull(in.settings.Decimal), orNull(in.settings.DateOrder), orNull(in.settings.Location),
		orNull(in.settings.Shape), orNull(in.settings.TimeZone), id, in.Name)
	if err == nil {
		_, err = db.ExecContext(ctx, "update meta.source_columns set source_file_id = ? where source = ?", id, in.Name)
	}
	return rows, err
}

// keepUnchanged deletes the rows of changed and removed files, and tells the target what it still holds.
// If the table is gone, or no longer as it was recorded, nothing is kept.
func (in *Input) keepUnchanged(ctx context.Context, t *target) error {
	recorded, err := in.recordedTables(ctx, t.db)
	if err != nil {
		return err
	}
	now := map[string]*file{}
	for _, f := range in.files {
		now[f.name] = f
	}
	var kept []*table
	var stale []string
	var recordedRows, rows int64
	for _, old := range recorded {
		recordedRows += old.rows
		if f := now[old.file.name]; f != nil && f.hash == old.file.hash {
			old.file, kept = f, append(kept, old)
		} else {
			stale = append(stale, old.file.name)
		}
	}
	if len(kept) == 0 {
		return nil
	}
	columns, err := unionOf(recorded)
	if err != nil {
		return err
	}
	present, err := engine.Values[string](ctx, t.db, `select column_name from duckdb_columns()
		where database_name = current_database() and schema_name = ? and table_name = ? order by column_index`, raw.Schema, in.Name)
	if err != nil || !slices.Equal(present, slices.Concat(raw.FileLineage, columns.names)) {
		return err
	}
	if err := t.db.QueryRowContext(ctx, "select count(*) from "+t.relation.SQL()).Scan(&rows); err != nil || rows != recordedRows {
		return err
	}
	t.tables, t.columns = kept, columns
	if len(stale) == 0 {
		return nil
	}
	return t.deleteFiles(ctx, stale)
}

// Drop removes a source that has left the project.
func Drop(ctx context.Context, db *engine.DB, name string) error {
	if err := execute(ctx, db, "drop view if exists "+raw.Cells(name).SQL(), "drop table if exists "+raw.Table(name).SQL()); err != nil {
		return err
	}
	if err := forgetRows(ctx, db, name); err != nil {
		return err
	}
	return forget(ctx, db, name)
}

// LoadsAlone tells whether Load lowers the engine's limits for a while, so that nothing else may run beside it.
func (in *Input) LoadsAlone() bool { return in.extract != nil && in.extract.LoadsAlone() }
