package source

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/source/grid"
)

// spool writes the rows of many tables into a few regular CSV files, so that the engine takes them in a few statements.
// A new part starts when the last lacks room for a new column, or has a row group's worth of rows.
type spool struct {
	dir     string
	columns union
	parts   []*part
	file    *os.File
	out     *bufio.Writer

	table *table
	// slots gives the index in columns of each of the table's cells, or -1 while it has none.
	slots  []int
	cells  []string
	buffer []byte
}

// part is one file of a spool. Each line has the index of its table, its row's number, then the cells.
type part struct {
	path        string
	names       []string
	tables      []*table
	width       int
	rows        int64
	longestLine int
}

// begin starts a table with the names in its header.
func (s *spool) begin(t *table, names []string) error {
	s.table, s.slots = t, s.slots[:0]
	for i, name := range names {
		if name != "" {
			if err := s.place(names, i); err != nil {
				return err
			}
		}
	}
	return nil
}

// place adds the table's column at an index.
func (s *spool) place(names []string, index int) error {
	for len(s.slots) <= index {
		s.slots = append(s.slots, -1)
	}
	c := newColumn(names, index)
	at, _ := slices.BinarySearchFunc(s.table.columns, c.position, byPosition)
	s.table.columns = slices.Insert(s.table.columns, at, c)
	if s.slots[index] = s.columns.add(c.name()); s.slots[index] >= grid.MaxColumns {
		return errTooManyNames
	}
	return nil
}

// write adds a row to the table.
func (s *spool) write(names []string, row grid.Row) error {
	cells := row.Cells
	for i, cell := range cells {
		if (i >= len(s.slots) || s.slots[i] < 0) && !grid.IsBlank(cell) {
			if err := s.place(names, i); err != nil {
				return err
			}
		}
	}
	for _, i := range row.NumbersAsText {
		at, _ := slices.BinarySearchFunc(s.table.columns, i+1, byPosition)
		s.table.columns[at].numbersAsText++
	}
	if err := s.makeRoom(); err != nil {
		return err
	}
	clear(s.cells)
	for i, cell := range cells[:min(len(cells), len(s.slots))] {
		if s.slots[i] >= 0 {
			s.cells[s.slots[i]] = cell
		}
	}
	p := s.parts[len(s.parts)-1]
	if len(p.tables) == 0 || p.tables[len(p.tables)-1] != s.table {
		p.tables = append(p.tables, s.table)
	}
	s.table.rows++
	p.rows, p.names = p.rows+1, s.columns.names
	line := strconv.AppendInt(s.buffer[:0], int64(len(p.tables)), 10)
	line = strconv.AppendInt(append(line, ','), s.table.rows, 10)
	for _, cell := range s.cells {
		line = append(line, ',')
		if needsQuotes(cell) {
			line = append(append(append(line, '"'), strings.ReplaceAll(cell, `"`, `""`)...), '"')
		} else {
			line = append(line, cell...)
		}
	}
	s.buffer, p.longestLine = append(line, '\n'), max(p.longestLine, len(line))
	_, err := s.out.Write(s.buffer)
	return err
}

func byPosition(c column, position int) int { return c.position - position }

func needsQuotes(cell string) bool {
	for i := range len(cell) {
		if c := cell[i]; c <= ',' && (c == ',' || c == '"' || c == '\n' || c == '\r') {
			return true
		}
	}
	return false
}

// makeRoom starts a new part if the last can't take the next row.
func (s *spool) makeRoom() (err error) {
	width := len(s.columns.names)
	switch {
	case s.file == nil || s.parts[len(s.parts)-1].rows == groupRows:
	case width > len(s.cells):
		// Spare fields keep a stream of new columns from starting a part each.
		width += width/2 + 1
	default:
		return nil
	}
	if err := s.close(); err != nil {
		return err
	}
	if s.file, err = os.CreateTemp(s.dir, "rows-*.csv"); err != nil {
		return err
	}
	if s.out == nil {
		s.out = bufio.NewWriterSize(nil, 256<<10)
	}
	s.out.Reset(s.file)
	s.cells = make([]string, width)
	s.parts = append(s.parts, &part{path: s.file.Name(), width: width})
	return nil
}

func (s *spool) close() error {
	if s.file == nil {
		return nil
	}
	err := errors.Join(s.out.Flush(), s.file.Close())
	s.file = nil
	return err
}

// query selects the part's lineage and cells.
func (p *part) query() string {
	files, sheets := make([]string, len(p.tables)), make([]string, len(p.tables))
	for i, t := range p.tables {
		files[i], sheets[i] = t.file.name, t.sheet
	}
	return fmt.Sprintf(`select ([%s])[table_index], nullif(([%s])[table_index], ''), source_row, %s
		from read_csv(%s, %s, header = false, delim = ',', new_line = '\n', parallel = false, max_line_size = %d,
			columns = {'table_index': 'integer', 'source_row': 'integer', %s})`,
		engine.Literals(files), engine.Literals(sheets), strings.Join(cellNames(len(p.names)), ", "), pathLiteral(p.path), pinnedDialect,
		max(p.longestLine+2, 512<<10), textColumns(p.width))
}
