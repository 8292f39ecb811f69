package source

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/source/delimited"
	"github.com/wqrun/wqrun/runner/internal/source/grid"
)

// directBytes is the size from which a plain text file gets a statement of its own, and is read where it lies.
// Below it the statement costs more than copying the rows into a spool.
const directBytes = 1 << 20

// pinnedDialect leaves read_csv nothing to guess: its sniffer drops rows of a ragged file without a word.
const pinnedDialect = `auto_detect = false, strict_mode = true, hive_partitioning = false, compression = 'none', quote = '"', escape = '"'`

// direct is a table that the engine reads from the user's own file.
type direct struct {
	table *table
	// query selects the lineage, then the table's columns.
	query string
	// isText says that if the engine refuses the file or doesn't give surveyedRows, the spool can mend it or name the fault.
	isText       bool
	surveyedRows int64
}

// directText plans the reading of a large, regular text file, and returns nil for any other.
// The survey is needed because read_csv can end without an error at a quote that is never closed.
func directText(t *table, layout *delimited.Layout) *direct {
	if !layout.IsPlain || t.file.survey == nil {
		return nil
	}
	rows, isRegular := t.file.survey.Rows(layout.Separator)
	if !isRegular {
		return nil
	}
	var cells, checks []string
	for i, name := range layout.Names {
		cell := fmt.Sprintf("c%d", i)
		if name != "" || slices.ContainsFunc(layout.Sample, func(row grid.Row) bool { return i < len(row.Cells) && !grid.IsBlank(row.Cells[i]) }) {
			t.columns, cells = append(t.columns, newColumn(layout.Names, i)), append(cells, cell)
		} else {
			checks = append(checks, fmt.Sprintf("case when %s then error('a value in an unnamed column') else true end and ", hasValue(cell)))
		}
	}
	// The engine passes over surplus fields that are NULL, so nothing is read as NULL: no unquoted field is a line break.
	from := fmt.Sprintf(`read_csv(%s, %s, header = true, delim = %s, nullstr = e'\n', allow_quoted_nulls = false,
		parallel = false, columns = {%s})`, pathLiteral(t.file.path), pinnedDialect, engine.Literal(layout.Separator), textColumns(len(layout.Names)))
	if len(checks) > 0 {
		from = fmt.Sprintf("(select * from %s where %s true)", from, strings.Join(checks, ""))
	}
	return &direct{table: t, query: numberedRows(t.file, cells, from), isText: true, surveyedRows: rows - 1}
}

// numberedRows selects the rows that are not blank, numbered in the file's order: a window with no ordering
// takes its input on one thread.
func numberedRows(f *file, cells []string, from string) string {
	values, conditions := make([]string, len(cells)), make([]string, len(cells))
	for i, cell := range cells {
		values[i], conditions[i] = fmt.Sprintf("nullif(%s, '')", cell), hasValue(cell)
	}
	return fmt.Sprintf("select %s, null, row_number() over (), %s from %s where %s",
		engine.Literal(f.name), strings.Join(values, ", "), from, strings.Join(conditions, " or "))
}

func hasValue(cell string) string {
	return fmt.Sprintf("ltrim(%s, %s) <> ''", cell, engine.Literal(grid.Padding))
}

// textColumns lists n text columns for read_csv. They are numbered, so no header can upset the statement.
func textColumns(n int) string {
	columns := make([]string, n)
	for i := range columns {
		columns[i] = fmt.Sprintf("'c%d': 'varchar'", i)
	}
	return strings.Join(columns, ", ")
}

var globEscaper = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// pathLiteral quotes a path for the engine, which takes every path for a pattern.
func pathLiteral(path string) string {
	return engine.Literal(globEscaper.Replace(path))
}
