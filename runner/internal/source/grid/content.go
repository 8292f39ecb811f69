package grid

import "slices"

// Content is what a sheet holds. The later kinds are more surely data.
type Content int

// A sheet is empty, or never has two cells in a row, or has notes in several columns, or has a table.
const (
	Nothing Content = iota
	Lines
	Notes
	Table
)

// Classify judges a sheet by a sample of rows of one width. They are a table if a column is full of numbers or
// dates, or if they have a header and more than two columns. A line other than 0 is the setting header_line.
func Classify(rows []Row, line int) Content {
	widest := 0
	for _, row := range rows {
		widest = max(widest, filled(row))
	}
	if widest < 2 {
		return Content(widest)
	}
	width := len(rows[0].Cells)
	rows = slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return row.Line < line })
	header, err := FindHeader(rows, line)
	switch {
	case len(rows) == 0:
		return Notes
	case widest > 2 && err == nil:
		return Table
	case err == nil:
		rows = rows[header+1:]
	}
	// Notes are often labels and their values, which are dates and counts as well as words.
	rows = slices.DeleteFunc(rows, func(row Row) bool { return filled(row) < 2 || isRemark(row) })
	for i := range width {
		values := count(rows, func(row Row) bool { return isValue(row.Cells[i]) })
		if values > 0 && 4*values >= 3*len(rows) {
			return Table
		}
	}
	return Notes
}
