// Package raw names what every source has in the database, whether it comes from files or from an extract.
package raw

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"

	"github.com/wqrun/wqrun/runner/internal/engine"
)

const (
	// Schema holds a table for each source, and its cells view.
	Schema = "raw"
	// CellsSuffix ends the name of a source's view with a list of cells.
	CellsSuffix = "__cells"
	// ExtractedAt is the column that only extracts have.
	ExtractedAt = "source_extracted_at"
)

// FileLineage names the columns that come first in every raw table.
var FileLineage = []string{"source_file", "source_sheet", "source_row"}

// Lineage names every column that the runner may add to a source's own.
var Lineage = slices.Concat(FileLineage, []string{ExtractedAt})

// Table is where a source's rows are.
func Table(source string) engine.Relation { return engine.Relation{Schema: Schema, Name: source} }

// Cells is a source's view with a list of cells.
func Cells(source string) engine.Relation { return Table(source + CellsSuffix) }

// Rows holds every row of every source.
var Rows = engine.Relation{Schema: "meta", Name: "source_rows"}

// FileID numbers a file, a sheet or an extract by its names alone, in [0, 2^62).
func FileID(source, file, sheet string) int64 {
	sum := sha256.Sum256([]byte(source + "\x00" + file + "\x00" + sheet))
	return int64(binary.BigEndian.Uint64(sum[:]) >> 2)
}
