package source

import (
	"cmp"
	"context"
	"database/sql"
	"path/filepath"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/source/text"
)

const tempSchema = "temp"

// Loaded describes a file that is now in a temporary table. All but Notes have an entry for each column after the lineage.
type Loaded struct {
	// Columns are the names in the table, and Headers the same as the file has them.
	Columns, Headers []string
	// StoredTypes are a Parquet file's own, and "" for other formats.
	StoredTypes []string
	// NumbersAsText counts the cells of a workbook or a JSON file that look like numbers and are stored as text.
	NumbersAsText []int64
	// Notes tell of anything that was passed over.
	Notes []string
}

// ReadFile reads one file into a temporary table, lineage columns first. The connection must not be in a transaction.
func ReadFile(ctx context.Context, conn *sql.Conn, path, shownAs string, format project.FileFormat, tempTable string) (Loaded, error) {
	_, err := text.Encoding(format.Encoding)
	if err := cmp.Or(err, format.Check()); err != nil {
		return Loaded{}, problem.At(shownAs, 0, "%w", err)
	}
	if path, err = filepath.Abs(path); err != nil {
		return Loaded{}, err
	}
	f := &file{path: path, name: validName(shownAs)}
	if err := f.digest(ctx, directBytes); err != nil {
		return Loaded{}, err
	}
	t := &target{db: conn, threads: 1, relation: engine.Relation{Schema: tempSchema, Name: tempTable}, format: format}
	if err := t.fill(ctx, []*file{f}); err != nil {
		return Loaded{}, err
	}
	n := len(t.columns.names)
	loaded := Loaded{Columns: t.columns.names, Headers: make([]string, n), StoredTypes: make([]string, n), NumbersAsText: make([]int64, n)}
	for _, read := range t.tables {
		for _, c := range read.columns {
			i := t.columns.add(c.name())
			loaded.Headers[i], loaded.StoredTypes[i] = cmp.Or(loaded.Headers[i], c.header), c.storedType
			loaded.NumbersAsText[i] += c.numbersAsText
		}
	}
	loaded.Notes = notes(t.tables, format)
	return loaded, nil
}
