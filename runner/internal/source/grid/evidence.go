package grid

import (
	"regexp"
	"slices"
	"strings"
)

// maxHeaderRows is the most rows that a header takes, with its group names, units and underline.
const maxHeaderRows = 5

// headerByValues finds the row of names that the values below it fit, whatever stands above it. It finds none where
// the rows above could be a table too, or where two rows name the columns about as well.
func headerByValues(rows []Row) (index int, isFound bool) {
	first := 0
	for first < len(rows) && !namesValues(rows[first:]) {
		first++
	}
	if first == len(rows) {
		return 0, false
	}
	best := first
	for i := first + 1; i < len(rows) && isNames(rows[i]); i++ {
		if filled(rows[i]) > filled(rows[best]) && namesValues(rows[i:]) {
			best = i
		}
	}
	isEven := best > 0 && rivals(rows[best-1], rows[best])
	return best, !isEven && !holdsTable(rows[:first], rows[best])
}

// rivals tells whether the row right above a header has nearly as many names, each different.
func rivals(above, header Row) bool {
	names := slices.Compact(slices.Sorted(slices.Values(Names(above))))
	return isNames(above) && !header.AfterBlank && sharedNames(above, header) < 2 &&
		count(names, isFilled)+1 >= filled(header)
}

// namesValues tells whether the first row is names, with rows of values close below it, and names most of what
// most of them fill.
func namesValues(rows []Row) bool {
	header := rows[0]
	if !isNames(header) {
		return false
	}
	isUnder := func(row Row) bool {
		extent := Extent(row.Cells)
		return len(row.Cells) >= Extent(header.Cells) && extent <= len(header.Cells) &&
			2*extent > Extent(header.Cells) && 3*filled(header) > 2*filled(row)
	}
	start := slices.IndexFunc(rows[:min(len(rows), maxHeaderRows+1)], hasValue)
	if start < 0 || !isUnder(rows[start]) {
		return false
	}
	return 2*count(rows, func(row Row) bool { return hasValue(row) && isUnder(row) }) > count(rows, hasValue)
}

// holdsTable tells whether the rows above a header have some of its names, or values in columns of their own.
func holdsTable(above []Row, header Row) bool {
	run := 0
	for i, row := range above {
		if isRemark(row) {
			run = 0
			continue
		}
		continuesRow := i > 0 && filled(above[i-1]) == Extent(row.Cells) && Extent(above[i-1].Cells) == Extent(row.Cells)
		if sharedNames(row, header) > 1 || continuesRow && count(row.Cells, isValue) > 1 {
			return true
		}
		run++
		if !slices.ContainsFunc(row.Cells[1:], isValue) {
			run = 0
		}
		if run > maxDetailRows {
			return true
		}
	}
	return false
}

// cornerHeader finds a header that names only the columns at the left, since labelled rows above it describe each of
// the others:
//
//	Sample,,North,South
//	Date,,2024-01-05,2024-01-06
//	Test,Unit,,
//	Mass,g,1.5,2
func cornerHeader(rows []Row) (index int, isFound bool) {
	for i, row := range rows {
		if i > 1 && isNames(row) && isCorner(rows[:i], row, rows[i+1:]) {
			return i, true
		}
	}
	return 0, false
}

func isCorner(above []Row, header Row, below []Row) bool {
	width := Extent(header.Cells)
	isWider := func(row Row) bool { return Extent(row.Cells) > width }
	// A label has a colon, or leaves blank most of the columns that the header names. Data and other headers do not.
	isLabel := func(row Row) bool {
		return isWider(row) && (isRemark(row) || count(row.Cells[:width], isFilled) <= max(1, width/2))
	}
	hasFigure := func(row Row) bool { return isWider(row) && slices.ContainsFunc(row.Cells[width:], isFigure) }
	isResult := func(row Row) bool { return hasFigure(row) && !isLabel(row) }
	start := slices.IndexFunc(below, isResult)
	return filled(header) == width && start >= 0 && start < maxHeaderRows &&
		slices.ContainsFunc(above, hasFigure) && count(above, isLabel) == count(above, isWider) &&
		count(above, isLabel) > 1 && 2*count(below, isResult) > count(below, hasFigure)
}

// dateOrSerial matches a date, or a spreadsheet's number for one from 1954 to 2064.
var dateOrSerial = regexp.MustCompile(`^\s*(?:[2-5]\d{4}|\d{1,4}[./-]\d\d?[./-]\d{1,4}(?:[ T][\d:]+)?)\s*$`)

// datesHeadColumns tells whether the values in the first row are all dates, over columns that hold something else.
func datesHeadColumns(rows []Row) bool {
	for i, cell := range rows[0].Cells {
		hasDate := func(row Row) bool { return i < len(row.Cells) && dateOrSerial.MatchString(row.Cells[i]) }
		if isValue(cell) && (!hasDate(rows[0]) || 2*count(rows[1:], hasDate) >= len(rows)-1) {
			return false
		}
	}
	return count(rows[0].Cells, isValue) > 1
}

func isNames(row Row) bool {
	return filled(row) > 1 && !isRemark(row) && !IsUnderline(row) && !slices.ContainsFunc(row.Cells, isFigure)
}

func hasValue(row Row) bool {
	return filled(row) > 1 && !isRemark(row) && slices.ContainsFunc(row.Cells, isFigure)
}

var spelledDate = regexp.MustCompile(`^\s*\d{1,2}[ /-]\pL{3,9}[ /-]\d\d`)

// isFigure is isValue, and also tells a date with its month's name.
func isFigure(cell string) bool { return isValue(cell) || spelledDate.MatchString(cell) }

// IsUnderline tells a row that only draws a line below each name of a header.
func IsUnderline(row Row) bool {
	isRule := func(cell string) bool { return strings.Contains(cell, "---") && strings.Trim(cell, "- ") == "" }
	return filled(row) > 1 && count(row.Cells, isRule) == filled(row)
}

var (
	word  = regexp.MustCompile(`^\pL{2,}[.!]*$`)
	label = regexp.MustCompile(`^\s*\pL[^:]*: `)
)

// IsAside tells a line of words among a table's rows from a row that is broken: it is a comment, a label and its
// value, or a sentence in one cell.
func IsAside(row Row) bool {
	if isRemark(row) {
		return count(row.Cells, isValue) < 2
	}
	text := row.Cells[0]
	isSentence := count(strings.Fields(text), word.MatchString) > 2 || label.MatchString(text)
	return filled(row) == 1 && isSentence && !strings.ContainsAny(strings.TrimSpace(text), ",;|\t")
}
