package raw

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
)

// Spool holds rows on disk until the engine loads them: each a line of the columns of FileRows, with tabs between.
type Spool struct {
	// Bytes is the size of the file.
	Bytes int64

	file        *os.File
	out         *bufio.Writer
	line        []byte
	cellsStart  int
	longestLine int
}

// NewSpool starts a spool in a folder.
func NewSpool(dir string) (*Spool, error) {
	file, err := os.CreateTemp(dir, "rows-*.txt")
	if err != nil {
		return nil, err
	}
	return &Spool{file: file, out: bufio.NewWriterSize(file, 64<<10)}, nil
}

// Begin starts a row.
func (s *Spool) Begin(fileID, row, line int64) {
	s.line = s.line[:0]
	for _, number := range [...]int64{fileID, row, line} {
		s.line = append(strconv.AppendInt(s.line, number, 10), '\t')
	}
	s.cellsStart = len(s.line)
}

// Add gives the row its next cell.
func (s *Spool) Add(cell string) {
	if cell == "" {
		s.line = append(s.line, escaped(0)...)
	} else if hasControl(cell) {
		s.line = append(s.line, escaper.Replace(cell)...)
	} else {
		s.line = append(s.line, cell...)
	}
	s.AddNull()
}

// AddNull gives the row a next cell that is NULL.
func (s *Spool) AddNull() { s.line = append(s.line, betweenCells[0]) }

func hasControl(cell string) bool {
	for i := range len(cell) {
		if cell[i] < ' ' {
			return true
		}
	}
	return false
}

// End writes the row, and returns its cells as written, which last until the next row begins.
func (s *Spool) End() (cells []byte, err error) {
	s.line = append(s.line[:max(s.cellsStart, len(s.line)-len(betweenCells))], '\n')
	s.longestLine, s.Bytes = max(s.longestLine, len(s.line)), s.Bytes+int64(len(s.line))
	_, err = s.out.Write(s.line)
	return s.line[s.cellsStart:], err
}

// Close ends the writing.
func (s *Spool) Close() error { return errors.Join(s.out.Flush(), s.file.Close()) }

// Select is a query for the rows of closed spools, in their order, with the columns of FileRows.
func Select(spools ...*Spool) string {
	paths, lineSize := make([]string, len(spools)), 256<<10
	for i, s := range spools {
		paths[i], lineSize = PathLiteral(s.file.Name()), max(lineSize, s.longestLine+2)
	}
	return fmt.Sprintf(`
		from read_csv([%s], auto_detect = false, header = false, hive_partitioning = false, compression = 'none',
			delim = '\t', new_line = '\n', quote = '', escape = '', max_line_size = %d, buffer_size = %d,
			columns = {source_file_id: 'bigint', source_row: 'int', source_line: 'int', cells_text: 'varchar'})`,
		strings.Join(paths, ", "), lineSize, 4*lineSize)
}

var globEscaper = strings.NewReplacer("[", "[[]", "*", "[*]", "?", "[?]")

// PathLiteral quotes a path for the engine, which takes every path for a pattern.
func PathLiteral(path string) string {
	if strings.Contains(filepath.ToSlash(path), `\`) {
		// No pattern matches a name with a backslash, and the engine then tries the path as written.
		return engine.Literal(path)
	}
	return engine.Literal(globEscaper.Replace(path))
}
