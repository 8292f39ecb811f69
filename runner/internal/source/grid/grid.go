// Package grid holds what the readers of text files and workbooks share: rows of cells, their limits, and the
// search for the header among them.
package grid

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Limits, far above real files, that keep the memory a file can take bounded.
const (
	MaxRowBytes = 4 << 20
	MaxColumns  = 4096
)

// Padding lists the characters that leave a cell blank. The last ends files written under DOS.
const Padding = " \t\u00a0\x1a"

// Row is a row with at least one cell that is not blank.
type Row struct {
	// Line is the line of the file on which the row starts, or its number in a sheet.
	Line       int
	Cells      []string
	AfterBlank bool
	// NumbersAsText has the indexes of cells that look like numbers, but that a format with types stores as text.
	NumbersAsText []int
}

// Next returns a reader's next row, or io.EOF. The row's slice of cells may be reused by the next call.
type Next func() (Row, error)

// Fault is something wrong in a file. Line 0 stands for the whole file.
type Fault struct {
	Line    int
	Message string
	// Setting is the one that most likely mends it, as YAML, or "".
	Setting string
}

func (f *Fault) Error() string { return f.Message }

// Faultf returns a Fault at a line.
func Faultf(line int, format string, args ...any) error {
	return &Fault{Line: line, Message: fmt.Sprintf(format, args...)}
}

// Mendablef returns a Fault that a setting may mend.
func Mendablef(setting string, line int, format string, args ...any) error {
	return &Fault{Line: line, Message: fmt.Sprintf(format, args...), Setting: setting}
}

// TooWide is the fault of a row past MaxColumns.
func TooWide(line int) error {
	return Faultf(line, "more than the limit of %d columns", MaxColumns)
}

// TooLong is the fault of a row past MaxRowBytes.
func TooLong(line int) error {
	return Faultf(line, "this row is longer than the limit of %d MiB", MaxRowBytes>>20)
}

// IsBlank tells whether a cell holds nothing but Padding.
func IsBlank(cell string) bool {
	if cell != "" && cell[0] > ' ' && cell[0] < 0x80 {
		return false
	}
	return strings.TrimLeft(cell, Padding) == ""
}

var plainNumber = regexp.MustCompile(`^ *[-+]?(?:0|[1-9]\d*)(?:[.,]\d+)? *$`)

// LooksLikeNumber tells a number from other text. One with leading zeros is a code.
func LooksLikeNumber(cell string) bool {
	return cell != "" && cell[0] <= '9' && plainNumber.MatchString(cell)
}

// Extent is the number of cells up to the last that is not blank.
func Extent(cells []string) int {
	n := len(cells)
	for n > 0 && IsBlank(cells[n-1]) {
		n--
	}
	return n
}

// Name is a header cell as a column's name: trimmed, and with its accents composed.
func Name(cell string) string {
	cell = strings.ReplaceAll(cell, "\x00", "")
	return norm.NFC.String(strings.TrimFunc(cell, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || r == '\ufeff' || r == '\u200b'
	}))
}

// Key is a column's name as it is compared.
func Key(name string) string { return strings.ToLower(name) }

// Names returns the names in a header row, "" where it has none.
func Names(header Row) []string {
	names := make([]string, len(header.Cells))
	for i, cell := range header.Cells {
		names[i] = Name(cell)
	}
	return names
}
