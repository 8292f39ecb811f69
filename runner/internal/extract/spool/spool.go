// Package spool holds an extract's rows on disk, as text, until the engine loads them.
// It learns each column's type from all of its values, and digests the rows to tell whether they changed.
package spool

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"github.com/wqrun/wqrun/runner/internal/engine"
)

// RowColumn numbers the rows of Select from 1.
const RowColumn = "source_row"

// Digest stands for a set of rows, in whatever order they came.
type Digest struct{ Rows, High, Low uint64 }

func (d Digest) plus(other Digest) Digest {
	return Digest{d.Rows + other.Rows, d.High + other.High, d.Low + other.Low}
}

// Spool is a CSV file in which every value is quoted and NULL is nothing.
type Spool struct {
	Columns []Column
	// Cursor is the index of the column by which the rows arrive in order, or -1.
	Cursor int
	// All digests every row.
	All Digest
	// LastCursor is the cursor's last value that was not NULL.
	LastCursor []byte
	// Bytes is the size of the file.
	Bytes int64

	atLastCursor, withoutCursor Digest
	file                        *os.File
	out                         *bufio.Writer
	line                        []byte
	longestLine                 int
	// hasLineEnds rules out reading in parallel, which has to guess where a row starts.
	hasLineEnds bool
}

// Create starts a spool in a folder.
func Create(dir string) (*Spool, error) {
	if err := os.MkdirAll(dir, 0o750); err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(dir, "extract-*.csv")
	if err != nil {
		return nil, err
	}
	return &Spool{Cursor: -1, file: file, out: bufio.NewWriterSize(file, 1<<16)}, nil
}

// Add writes a row. A nil cell is NULL, and a blob is \x and hexadecimal digits.
func (s *Spool) Add(cells [][]byte) error {
	line := strconv.AppendUint(s.line[:0], s.All.Rows+1, 10)
	numberLength := len(line)
	for i, cell := range cells {
		line = append(line, ',')
		if cell == nil {
			continue
		}
		if !utf8.Valid(cell) {
			return fmt.Errorf("row %d, column %q: the text is not valid UTF-8", s.All.Rows+1, s.Columns[i].Name)
		}
		if bytes.IndexByte(cell, '"') >= 0 {
			cell = bytes.ReplaceAll(cell, []byte(`"`), []byte(`""`))
		}
		line = append(append(append(line, '"'), cell...), '"')
	}
	s.hasLineEnds = s.hasLineEnds || bytes.IndexByte(line, '\n') >= 0 || bytes.IndexByte(line, '\r') >= 0
	s.line = append(line, '\n')
	s.longestLine = max(s.longestLine, len(s.line))
	s.Bytes += int64(len(s.line))
	hash := xxh3.Hash128(s.line[numberLength:])
	s.digest(Digest{1, hash.Hi, hash.Lo}, cells)
	_, err := s.out.Write(s.line)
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

// Close ends the writing.
func (s *Spool) Close() error { return errors.Join(s.out.Flush(), s.file.Close()) }

// Select is a query for the rows: RowColumn, then the columns with their types.
func (s *Spool) Select() string {
	fields := []string{"n: 'INTEGER'"}
	values := []string{"n as " + RowColumn}
	for i, column := range s.Columns {
		field := "c" + strconv.Itoa(i)
		fields = append(fields, field+": 'VARCHAR'")
		values = append(values, fromText(field, column.Type())+" as "+engine.Ident(column.Name))
	}
	lineSize := max(s.longestLine+1024, 1<<20)
	return fmt.Sprintf(`select %s from read_csv(%s, columns = {%s}, auto_detect = false, header = false, delim = ',',
		quote = '"', escape = '"', new_line = '\n', allow_quoted_nulls = false, hive_partitioning = false,
		parallel = %t, max_line_size = %d, buffer_size = %d)`,
		strings.Join(values, ", "), engine.Literal(withoutGlobs.Replace(s.file.Name())), strings.Join(fields, ", "), !s.hasLineEnds, lineSize, 4*lineSize)
}

var withoutGlobs = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

func fromText(field, engineType string) string {
	if engineType == "BLOB" {
		return "unhex(" + field + "[3:])"
	}
	return "cast(" + field + " as " + engineType + ")"
}
