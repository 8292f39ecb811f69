package merge

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Table is a CSV file's cells. Columns are named in lower case.
type Table struct {
	Columns []string
	Rows    []Row
}

// Row holds cells by their column. One that it lacks is blank.
type Row map[string]string

// Equal tells whether two tables say the same, in whatever order their columns are and however a spreadsheet wrote
// their values.
func (t Table) Equal(other Table) bool {
	columns := slices.Concat(t.Columns, other.Columns)
	return slices.EqualFunc(t.Rows, other.Rows, func(a, b Row) bool { return a.id(columns) == b.id(columns) })
}

// Line is a row's values, for people.
func (t Table) Line(row Row) string {
	cells := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		cells[i] = row[column]
	}
	return strings.TrimRight(strings.Join(cells, ","), ",")
}

func (r Row) id(columns []string) string {
	var id strings.Builder
	for _, column := range columns {
		id.WriteString(plain(r[column]) + "\x00")
	}
	return id.String()
}

// A number with leading zeros is a code, which is another without them.
var number = regexp.MustCompile(`^-?(0|[1-9]\d{0,14})(\.\d+)?([eE][-+]?\d+)?$`)

// plain is the same for all the ways in which a spreadsheet saves one value.
func plain(cell string) string {
	cell = strings.ReplaceAll(strings.TrimSpace(cell), "\r\n", "\n")
	if value, err := strconv.ParseFloat(cell, 64); err == nil && number.MatchString(cell) {
		return strconv.FormatFloat(value, 'g', 15, 64)
	} else if cell == "TRUE" || cell == "FALSE" {
		return strings.ToLower(cell)
	}
	return cell
}
