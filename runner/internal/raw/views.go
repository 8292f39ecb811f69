package raw

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/problem"
)

// maxNames bounds the columns of a source's view, which every program that opens the database has to read.
const maxNames = 16_384

// ViewFiles makes the two views of a source of files, from its records.
func ViewFiles(ctx context.Context, db engine.Querier, source string) error {
	names, err := engine.Values[string](ctx, db, `
		select column_name
		from meta.source_columns as columns
		inner join meta.source_files as files using (source_file_id)
		where files.source = ?
		qualify 1 = row_number() over (
			partition by lower(column_name) order by files.source_file, sheet_position nulls first, position
		)
		order by files.source_file, sheet_position nulls first, position`, source)
	if err != nil {
		return err
	} else if len(names) > maxNames {
		return problem.Input("source %s: its files have more than the limit of %d different columns: "+
			"share them among several sources", source, maxNames)
	}
	var indexes, cells strings.Builder
	for i, name := range names {
		fmt.Fprintf(&indexes, ", list_position(names, lower(%s)) as index_%d", engine.Literal(name), i)
		fmt.Fprintf(&cells, ", file_rows.cells[file_rows.index_%d] as %s", i, engine.Ident(name))
	}
	_, err = db.ExecContext(ctx, fmt.Sprintf(`
		create or replace view %[1]s as
		select source_file, source_sheet, source_row, %[4]s as cells
		from meta.file_rows
		inner join meta.source_files using (source_file_id)
		where source = %[3]s;

		create or replace view %[2]s as
		select file_rows.source_file, file_rows.source_sheet, file_rows.source_row %[5]s
		from (
			select files.*, source_row, %[4]s as cells
			from meta.file_rows
			inner join (
				select source_file_id, source_file, source_sheet %[6]s
				from (
					select source_file_id, source_file, source_sheet,
						list(lower(column_name) order by cell_index) as names
					from meta.source_columns
					where source = %[3]s
					group by source_file_id, source_file, source_sheet
				)
			) as files using (source_file_id)
		) as file_rows`,
		Cells(source).SQL(), Table(source).SQL(), engine.Literal(source), SplitCells, cells.String(), indexes.String()))
	return err
}

// ViewExtract makes the cells view of an extract, whose table has these columns after the lineage.
func ViewExtract(ctx context.Context, db engine.Querier, source string, columns []Column) error {
	cells := make([]string, len(columns))
	for i, column := range columns {
		cells[i] = engine.Ident(column.Name) + "::varchar"
	}
	_, err := db.ExecContext(ctx, fmt.Sprintf(
		"create or replace view %s as select %s, list_value(%s)::varchar[] as cells from %s",
		Cells(source).SQL(), engine.Idents(FileLineage), strings.Join(cells, ", "), Table(source).SQL()))
	return err
}

// UniteRows makes the view Rows anew, over the files' rows and the extracts that the database now holds.
// No extract may be loading meanwhile.
func UniteRows(ctx context.Context, db engine.Querier) error {
	selects := []string{
		"select source_file_id, source_row, source_line, " + SplitCells + " as cells from meta.file_rows",
	}
	err := engine.Each(ctx, db, `
		select files.source, files.source_file_id
		from meta.source_files as files
		inner join meta.extracts on extracts.source = files.source and extracts.fingerprint = files.file_hash
		where files.source in (select table_name from (`+rawTables+`))
		order by files.source`, func(rows *sql.Rows) error {
		var source string
		var id int64
		err := rows.Scan(&source, &id)
		selects = append(selects,
			fmt.Sprintf("select %d::bigint, source_row, source_row, cells from %s", id, Cells(source).SQL()))
		return err
	})
	if err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, fmt.Sprintf(`
		create or replace view %s as %s;
		comment on view %[1]s is 'Every row of every source. meta.source_columns says which cell is which column.'`,
		Rows.SQL(), strings.Join(selects, " union all ")))
	return err
}

const rawTables = `select table_name from duckdb_tables()
	where database_name = current_database() and schema_name = '` + Schema + "'"

// IsTable tells whether a source's rows are in a table of its own.
func IsTable(ctx context.Context, db engine.Querier, source string) (bool, error) {
	found, err := engine.Values[string](ctx, db, rawTables+" and lower(table_name) = lower(?)", source)
	return len(found) > 0, err
}

// Drop removes all that a source has stored.
func Drop(ctx context.Context, db engine.Querier, source string) error {
	kind := "view"
	if isTable, err := IsTable(ctx, db, source); err != nil {
		return err
	} else if isTable {
		kind = "table"
	}
	_, err := db.ExecContext(ctx,
		fmt.Sprintf("drop view if exists %s; drop %s if exists %s", Cells(source).SQL(), kind, Table(source).SQL()))
	if err != nil {
		return err
	}
	return ForgetAll(ctx, db, source)
}
