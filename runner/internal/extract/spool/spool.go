// Package spool adds to a raw.Spool what an extract needs: it learns each column's type from all of its values,
// and digests the rows to tell whether they changed.
package spool

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/raw"
)

// Digest stands for a set of rows, in whatever order they came.
type Digest struct{ Rows, High, Low uint64 }

func (d Digest) plus(other Digest) Digest {
	return Digest{d.Rows + other.Rows, d.High + other.High, d.Low + other.Low}
}

// Spool holds an extract's rows until the engine loads them.
type Spool struct {
	Columns []Column
	// Cursor is the index of the column by which the rows arrive in order, or -1.
	Cursor int
	// All digests every row.
	All Digest
	// LastCursor is the cursor's last value that was not NULL.
	LastCursor []byte

	atLastCursor, withoutCursor Digest
	file                        *raw.Spool
}

// Create starts a spool in a folder.
func Create(dir string) (*Spool, error) {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return nil, err
	}
	file, err := raw.NewSpool(dir)
	return &Spool{Cursor: -1, file: file}, err
}

// Add writes a row. A nil cell is NULL, and a blob is \x and hexadecimal digits.
func (s *Spool) Add(cells [][]byte) error {
	number := int64(s.All.Rows + 1)
	s.file.Begin(0, number, number)
	// Leaving out the last NULLs gives a row one digest, however many columns are known when it comes.
	filled := len(cells)
	for filled > 0 && cells[filled-1] == nil {
		filled--
	}
	for i, cell := range cells[:filled] {
		switch {
		case cell == nil:
			s.file.AddNull()
		case utf8.Valid(cell):
			s.file.Add(string(cell))
		default:
			return fmt.Errorf("row %d, column %q: the text is not valid UTF-8", number, s.Columns[i].Name)
		}
	}
	written, err := s.file.End()
	hash := xxh3.Hash128(written)
	s.digest(Digest{1, hash.Hi, hash.Lo}, cells)
	return err
}

func (s *Spool) digest(row Digest, cells [][]byte) {
	s.All = s.All.plus(row)
	switch {
	case s.Cursor < 0:
	case cells[s.Cursor] == nil:
		s.withoutCursor = s.withoutCursor.plus(row)
	case s.LastCursor != nil && bytes.Equal(cells[s.Cursor], s.LastCursor):
		s.atLastCursor = s.atLastCursor.plus(row)
	default:
		s.LastCursor, s.atLastCursor = bytes.Clone(cells[s.Cursor]), row
	}
}

// Overlap digests the rows that the next extract by cursor reads again: those at the last value, and those with none.
func (s *Spool) Overlap() Digest { return s.atLastCursor.plus(s.withoutCursor) }

// Bytes is the size of the rows as text.
func (s *Spool) Bytes() int64 { return s.file.Bytes }

// Close ends the writing.
func (s *Spool) Close() error { return s.file.Close() }

// Select is a query for the rows: source_row, then the columns with their types.
func (s *Spool) Select() string {
	values := []string{"spooled.source_row"}
	for i, column := range s.Columns {
		cell := fmt.Sprintf("spooled.cells[%d]", i+1)
		values = append(values, fromText(cell, column.Type())+" as "+engine.Ident(column.Name))
	}
	return fmt.Sprintf("select %s from (select source_row, %s as cells from (%s)) as spooled",
		strings.Join(values, ", "), raw.SplitCells, raw.Select(s.file))
}

func fromText(field, engineType string) string {
	if engineType == "BLOB" {
		return "unhex(" + field + "[3:])"
	}
	return "cast(" + field + " as " + engineType + ")"
}
