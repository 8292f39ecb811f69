package source

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/source/delimited"
	"github.com/wqrun/wqrun/runner/internal/source/grid"
)

// directBytes is the size from which a plain text file gets a statement of its own, and is read where it lies.
// Below it the statement costs more than copying the rows into a spool.
const directBytes = 1 << 20

// maxSlices bounds the threads that read one file. Each must skip the lines before its slice, so more would gain nothing.
const maxSlices = 8

// pinnedDialect leaves read_csv nothing to guess: its sniffer drops rows of a ragged file without a word.
const pinnedDialect = `auto_detect = false, strict_mode = true, hive_partitioning = false, compression = 'none', quote = '"', escape = '"'`

// direct is a table, or several with the same columns, that the engine reads from the user's own files.
type direct struct {
	tables     []*table
	insertions []*insertion
	// isText says that if the engine refuses the file or doesn't give surveyedRows, the spool can mend it or name the fault.
	isText       bool
	surveyedRows int64
}

// directText plans the reading of a large, regular text file, and returns nil for any other.
// The survey is needed because read_csv can end without an error at a quote that is never closed.
func directText(t *table, layout *delimited.Layout, threads int) *direct {
	if !layout.IsPlain || t.file.survey == nil || t.file.needsCare {
		return nil
	}
	rows, isRegular := t.file.survey.Rows(layout.Separator)
	if !isRegular {
		return nil
	}
	var cells, checks []string
	for i, cell := range cellNames(len(layout.Names)) {
		isFilled := func(row grid.Row) bool { return i < len(row.Cells) && !grid.IsBlank(row.Cells[i]) }
		if layout.Names[i] != "" || slices.ContainsFunc(layout.Sample, isFilled) {
			t.columns, cells = append(t.columns, newColumn(layout.Names, i)), append(cells, cell)
		} else {
			checks = append(checks, fmt.Sprintf("case when %s then error('a value in an unnamed column') else true end and ", hasValue(cell)))
		}
	}
	d := &direct{tables: []*table{t}, isText: true, surveyedRows: rows - 1}
	groups := (rows + groupRows/2) / groupRows
	count := max(1, min(int64(threads), maxSlices, groups))
	if t.file.survey.HasQuotedBreaks {
		count = 1
	}
	for i := range count {
		before, limit := i*groups/count*groupRows, ""
		if i < count-1 {
			limit = fmt.Sprintf("limit %d", (i+1)*groups/count*groupRows-before)
		}
		// The engine passes over surplus fields that are NULL, so nothing is read as NULL: no unquoted field is a line break.
		from := fmt.Sprintf(`(select * from read_csv(%s, %s, skip = %d, header = true, delim = %s, parallel = false,
			nullstr = e'\n', allow_quoted_nulls = false, columns = {%s}) where %s true %s)`, pathLiteral(t.file.path), pinnedDialect,
			before, engine.Literal(layout.Separator), textColumns(len(layout.Names)), strings.Join(checks, ""), limit)
		d.insertions = append(d.insertions, &insertion{query: numberedRows(t.file, cells, from, before), names: t.names()})
	}
	return d
}

// numberedRows selects the rows that are not blank, numbered in the file's order: a window with no ordering
// takes its input on one thread.
func numberedRows(f *file, cells []string, from string, before int64) string {
	return filledRows(engine.Literal(f.name), fmt.Sprintf("%d + row_number() over ()", before), cells, from)
}

// filledRows selects the lineage and the cells of the rows that are not blank. Its arguments are SQL.
func filledRows(fileName, rowNumber string, cells []string, from string) string {
	values, conditions := make([]string, len(cells)), make([]string, len(cells))
	for i, cell := range cells {
		values[i], conditions[i] = fmt.Sprintf("nullif(%s, '')", cell), hasValue(cell)
	}
	return fmt.Sprintf("select %s, null, %s, %s from %s where %s",
		fileName, rowNumber, strings.Join(values, ", "), from, strings.Join(conditions, " or "))
}

func hasValue(cell string) string {
	return fmt.Sprintf("ltrim(%s, %s) <> ''", cell, engine.Literal(grid.Padding))
}

// cellNames numbers n columns, so that no header can upset a statement.
func cellNames(n int) []string {
	names := make([]string, n)
	for i := range names {
		names[i] = fmt.Sprintf("c%d", i)
	}
	return names
}

// textColumns lists n text columns for read_csv.
func textColumns(n int) string {
	return "'" + strings.Join(cellNames(n), "': 'varchar', '") + "': 'varchar'"
}

var globEscaper = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// pathLiteral quotes a path for the engine, which takes every path for a pattern.
func pathLiteral(path string) string {
	if strings.Contains(filepath.ToSlash(path), `\`) {
		// No pattern matches a name with a backslash, and the engine then tries the path as written.
		return engine.Literal(path)
	}
	return engine.Literal(globEscaper.Replace(path))
}
