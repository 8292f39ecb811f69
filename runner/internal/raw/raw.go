// Package raw stores what every source has in the database, whether it comes from files or from an extract:
// its rows, the records of its files and columns, and the views that models read.
package raw

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/wqrun/wqrun/runner/internal/engine"
)

const (
	// Schema holds a relation for each source, and its cells view.
	Schema = "raw"
	// CellsSuffix ends the name of a source's view with a list of cells.
	CellsSuffix = "__cells"
	// ExtractedAt is the column that only extracts have.
	ExtractedAt = "source_extracted_at"
)

// FileLineage names the columns that come first in every raw relation.
var FileLineage = []string{"source_file", "source_sheet", "source_row"}

// Lineage names every column that the runner may add to a source's own.
var Lineage = slices.Concat(FileLineage, []string{ExtractedAt})

var (
	// FileRows is the table of every file's rows. Each holds only its own file's cells.
	FileRows = engine.Relation{Schema: "meta", Name: "file_rows"}
	// Rows is the view of those and of every extract's rows.
	Rows = engine.Relation{Schema: "meta", Name: "source_rows"}
	// Columns is the table of every file's columns.
	Columns = engine.Relation{Schema: "meta", Name: "source_columns"}
)

// Table has a source's rows with named columns: a view for files, and a table for an extract.
func Table(source string) engine.Relation { return engine.Relation{Schema: Schema, Name: source} }

// Cells is a source's view with a list of cells.
func Cells(source string) engine.Relation { return Table(source + CellsSuffix) }

// FileID numbers a file, a sheet or an extract by its names alone, in [0, 2^62).
func FileID(source, file, sheet string) int64 {
	sum := sha256.Sum256([]byte(source + "\x00" + file + "\x00" + sheet))
	return int64(binary.BigEndian.Uint64(sum[:]) >> 2)
}
