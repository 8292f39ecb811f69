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

// Classify judges a sheet by a sample of rows of one width. A line other than 0 is the setting header_line.
//
// With a header, rows are a table if they have over two columns, or one that is full of numbers or dates. With none,
// they need two such columns, since notes are often a label and a figure, or a number and a remark.
func Classify(rows []Row, line int) Content {
	widest := 0
	for _, row := range rows {
		widest = max(widest, filled(row))
	}
	if widest < 2 {
		return Content(widest)
	}
	header, err := FindHeader(rows, line)
	if err != nil || filled(rows[header]) < 2 {
		if valueColumns(rows) > 1 || widest > 2 && header > 0 {
			return Table
		}
	} else if widest > 2 || valueColumns(rows[header+1:]) > 0 {
		return Table
	}
	return Notes
}

// valueColumns counts the columns with a number or a date in three quarters of the rows, titles and remarks aside.
func valueColumns(rows []Row) (columns int) {
	rows = slices.DeleteFunc(slices.Clone(rows), func(row Row) bool { return filled(row) < 2 || isRemark(row) })
	for i := 0; len(rows) > 0 && i < len(rows[0].Cells); i++ {
		if 4*count(rows, func(row Row) bool { return isValue(row.Cells[i]) }) >= 3*len(rows) {
			columns++
		}
	}
	return columns
}
