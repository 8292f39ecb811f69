package grid

import (
	"regexp"
	"slices"
	"strings"
)

// DeclaredHeader returns the index of the header in a sample of a format that says where its header is.
// A Campbell TOA5 file has it below a line that starts with that word, under any titles. An RDB file, as the USGS
// writes, has it below any comments and above a row of field widths.
func DeclaredHeader(rows []Row) (index int, isDeclared bool) {
	belowTitles := slices.IndexFunc(rows, func(row Row) bool { return filled(row) > 1 && !isRemark(row) })
	for _, i := range []int{0, belowTitles} {
		if i >= 0 && i+1 < len(rows) && Name(rows[i].Cells[0]) == "TOA5" {
			return i + 1, true
		}
	}
	index = slices.IndexFunc(rows, func(row Row) bool { return !IsComment(row) })
	return index, index >= 0 && index+1 < len(rows) && AreFieldWidths(rows[index+1], rows[index])
}

var fieldWidth = regexp.MustCompile(`^\d+[sdnSDN]$`)

// AreFieldWidths tells the row below an RDB file's header, such as 5s, 15s, 10d: each field's width and type.
// A few cells may be otherwise, where someone has added a column.
func AreFieldWidths(row, header Row) bool {
	n := Extent(header.Cells)
	widths := count(row.Cells, func(cell string) bool { return fieldWidth.MatchString(cell) })
	return widths > 1 && 4*widths >= 3*n && len(row.Cells) >= n
}

// IsComment tells a row that starts with a number sign.
func IsComment(row Row) bool { return strings.HasPrefix(row.Cells[0], "#") }
