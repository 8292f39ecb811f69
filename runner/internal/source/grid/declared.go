package grid

import (
	"regexp"
	"slices"
	"strings"
)

// DeclaredHeader returns the index of the header in a sample of a format that says where its header is.
// A Campbell TOA5 file has it below a line that starts with that word. An RDB file, as the USGS writes, has it below
// any comments and above a row of field widths.
func DeclaredHeader(rows []Row) (index int, isDeclared bool) {
	if len(rows) > 1 && Name(rows[0].Cells[0]) == "TOA5" {
		return 1, true
	}
	index = slices.IndexFunc(rows, func(row Row) bool { return !IsComment(row) })
	return index, index >= 0 && index+1 < len(rows) && AreFieldWidths(rows[index+1], rows[index])
}

var fieldWidth = regexp.MustCompile(`^\d+[sdn]$`)

// AreFieldWidths tells the row below an RDB file's header, such as 5s, 15s, 10d: each field's width and type.
func AreFieldWidths(row, header Row) bool {
	n := Extent(header.Cells)
	isOther := func(cell string) bool { return !fieldWidth.MatchString(strings.ToLower(cell)) }
	return n > 1 && Extent(row.Cells) == n && !slices.ContainsFunc(row.Cells[:n], isOther)
}

// IsComment tells a row that starts with a number sign.
func IsComment(row Row) bool { return strings.HasPrefix(row.Cells[0], "#") }
