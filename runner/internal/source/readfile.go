package source

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/raw"
	"github.com/wqrun/wqrun/runner/internal/scratch"
	"github.com/wqrun/wqrun/runner/internal/source/grid"
	"github.com/wqrun/wqrun/runner/internal/source/text"
)

// Loaded describes a file that is now in a temporary table. All but Notes have an entry for each column after the lineage.
type Loaded struct {
	// Columns are the names in the table, and Headers the same as the file has them, which may repeat.
	Columns, Headers []string
	// StoredTypes are a Parquet file's own, and "" for other formats.
	StoredTypes []string
	// NumbersAsText counts the cells of a workbook or a JSON file that look like numbers and are stored as text.
	NumbersAsText []int64
	// Notes tell of anything that was passed over.
	Notes []string
}

// ReadFile reads one file into a temporary table, lineage columns first and rows in the file's order.
func ReadFile(
	ctx context.Context, conn *sql.Conn, path, shownAs string, format project.FileFormat, tempTable string,
) (loaded Loaded, err error) {
	_, err = text.Encoding(format.Encoding)
	if err := cmp.Or(err, format.Check()); err != nil {
		return Loaded{}, problem.At(shownAs, 0, "%w", err)
	}
	f := &file{name: validName(shownAs), format: format}
	if f.path, err = filepath.Abs(path); err != nil {
		return Loaded{}, err
	} else if err := f.digest(ctx); err != nil {
		return Loaded{}, err
	}
	dir, err := scratch.New("")
	if err != nil {
		return Loaded{}, err
	}
	defer func() { err = errors.Join(err, dir.Remove()) }()
	rows := engine.Relation{Schema: "temp", Name: tempTable + raw.CellsSuffix}
	_, err = conn.ExecContext(ctx, "create or replace temp table "+engine.Ident(rows.Name)+
		" (source_file_id bigint, source_row integer, source_line integer, cells_text varchar)")
	if err != nil {
		return Loaded{}, err
	}
	tables, err := read(ctx, conn, "", []*file{f}, dir.Path, rows)
	if err != nil {
		return Loaded{}, err
	}
	loaded, columns := joinSheets(tables)
	_, err = conn.ExecContext(ctx, fmt.Sprintf(`
		create or replace temp table %s as
		select %s as source_file, %s from (select source_file_id, source_row, %s as cells from %s) as file_rows;
		drop table %[5]s`, engine.Ident(tempTable), engine.Literal(f.name), columns, raw.SplitCells, rows.SQL()))
	return loaded, err
}

// joinSheets matches the columns of a file's tables by name. It also returns the SQL that selects source_sheet,
// source_row and those columns from the tables' rows.
func joinSheets(tables []*table) (loaded Loaded, selected string) {
	var sheets string
	var indexes []string
	places := map[string]int{}
	for _, t := range tables {
		when := fmt.Sprintf(" when %d then ", t.id)
		sheets += when + engine.Literal(t.Sheet)
		cellIndexes := map[raw.Column]int{}
		for i, c := range t.Columns {
			cellIndexes[c] = i + 1
		}
		byPosition := func(a, b raw.Column) int { return a.Position - b.Position }
		for _, c := range slices.SortedFunc(slices.Values(t.Columns), byPosition) {
			at, isKnown := places[grid.Key(c.Name)]
			if !isKnown {
				at, places[grid.Key(c.Name)], indexes = len(indexes), len(indexes), append(indexes, "")
				loaded.Columns, loaded.Headers = append(loaded.Columns, c.Name), append(loaded.Headers, c.Header)
				loaded.StoredTypes = append(loaded.StoredTypes, "")
				loaded.NumbersAsText = append(loaded.NumbersAsText, 0)
			}
			indexes[at] += fmt.Sprint(when, cellIndexes[c])
			loaded.NumbersAsText[at] += t.numbersAsText[c.Position]
			if t.storedTypes != nil {
				loaded.StoredTypes[at] = t.storedTypes[c.Position-1]
			}
		}
	}
	loaded.Notes = notes(tables)
	selected = "nullif(case source_file_id" + sheets + " end, '') as source_sheet, source_row"
	for i, name := range loaded.Columns {
		selected += fmt.Sprintf(", file_rows.cells[case file_rows.source_file_id%s end] as %s",
			indexes[i], engine.Ident(name))
	}
	return loaded, selected
}
