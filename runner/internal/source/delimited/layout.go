package delimited

import (
	"context"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/source/grid"
	"github.com/wqrun/wqrun/runner/internal/source/text"
)

// separators are tried in this order, and the later wins a tie: values hold commas most often, and tabs least.
var separators = []string{",", "|", ";", "\t"}

// Layout is what the first rows of a file show of it.
type Layout struct {
	Separator  string
	HeaderLine int
	// Names has an entry for each field of the header, "" where it is blank.
	Names []string
	// Fields is the number in a data row: the header's, unless only one of the two has separators at its end.
	Fields int
	// IsPlain says that the file is UTF-8 on disk, and starts with a header of as many fields as its rows.
	IsPlain bool
	// Sample is the first data rows.
	Sample []grid.Row

	path, encoding string
	padsShortRows  bool
}

// Inspect finds a file's separator and header.
func Inspect(ctx context.Context, path string, format project.FileFormat) (*Layout, error) {
	candidates, isDeclared, isVerbatim, err := candidateSeparators(ctx, path, format)
	if err != nil {
		return nil, err
	}
	firstLine := format.HeaderLine
	if isDeclared && firstLine == 0 {
		firstLine = 2
	}
	var best reading
	for i, separator := range candidates {
		if i > 0 && best.rulesOut(separator) {
			continue
		}
		next := reading{separator: separator}
		next.rows, next.readErr = sample(ctx, path, format.Encoding, separator, firstLine)
		next.header, next.headerErr = grid.FindHeader(next.rows, format.HeaderLine)
		if i == 0 || next.beats(best) {
			best = next
		}
	}
	if best.readErr != nil {
		return nil, best.readErr
	}
	if len(best.rows) > 0 && holds(best.rows[0], "\x00") {
		return nil, grid.Faultf(1, "the first row holds NUL bytes: this is not a text file, or it needs encoding set, to utf-16le say")
	}
	if best.headerErr != nil {
		return nil, best.headerErr
	}
	header := best.rows[best.header]
	layout := &Layout{Separator: best.separator, HeaderLine: header.Line, Sample: best.rows[best.header+1:], path: path, encoding: format.Encoding}
	if layout.Names, err = grid.Names(header); err != nil {
		return nil, err
	}
	layout.padsShortRows = format.PadsShortRows
	layout.Fields = usualFields(header, layout.Sample)
	layout.IsPlain = isVerbatim && header.Line == 1 && layout.Fields == len(header.Cells)
	return layout, nil
}

func candidateSeparators(ctx context.Context, path string, format project.FileFormat) (candidates []string, isDeclared, isVerbatim bool, err error) {
	file, err := text.Open(ctx, path, format.Encoding)
	if err != nil {
		return nil, false, false, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	firstLine, _ := newReader(file, "").nextLine() // The sample meets the same error.
	declared, isDeclared := declaredSeparator(firstLine)
	switch {
	case format.Delimiter != "":
		candidates = []string{format.Separator()}
	case isDeclared:
		candidates = []string{declared}
	default:
		candidates = separators
	}
	return candidates, isDeclared, file.IsVerbatim, nil
}

func sample(ctx context.Context, path, encoding, separator string, firstLine int) (rows []grid.Row, err error) {
	file, err := text.Open(ctx, path, encoding)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	reader := newReader(file, separator)
	reader.skipTo(firstLine)
	return grid.Sample(reader.next)
}

// reading is a file's first rows as one separator splits them.
type reading struct {
	separator          string
	rows               []grid.Row
	header             int
	readErr, headerErr error
}

// beats prefers the separator that splits the header, then the one under which more rows fit it, then the one that
// gives more columns. A file of one column stays with the first.
func (r reading) beats(other reading) bool {
	fitting, columns := r.score()
	otherFitting, otherColumns := other.score()
	return columns > 0 && (otherColumns == 0 || fitting > otherFitting || fitting == otherFitting && columns >= otherColumns)
}

// rulesOut tells whether the rows were read without meeting another separator.
func (r reading) rulesOut(separator string) bool {
	return r.readErr == nil && !slices.ContainsFunc(r.rows, func(row grid.Row) bool { return holds(row, separator) })
}

func holds(row grid.Row, text string) bool {
	return slices.ContainsFunc(row.Cells, func(cell string) bool { return strings.Contains(cell, text) })
}

func (r reading) score() (fitting, columns int) {
	if len(r.rows) == 0 || len(r.rows[r.header].Cells) < 2 {
		return 0, 0
	}
	header := r.rows[r.header]
	named := grid.Extent(header.Cells)
	// Samples differ in length, so only as many rows count as each is sure to have.
	for _, row := range r.rows[r.header:min(len(r.rows), r.header+20)] {
		if len(row.Cells) >= max(2, named) && grid.Extent(row.Cells) <= len(header.Cells) {
			fitting++
		}
	}
	return fitting, named
}

// usualFields is the header's number of fields, unless every data row has another that loses no value.
// An empty field at the end of just some rows can't be passed over: a separator inside a value looks the same.
func usualFields(header grid.Row, rows []grid.Row) int {
	if len(rows) == 0 {
		return len(header.Cells)
	}
	fields := len(rows[0].Cells)
	isOther := func(row grid.Row) bool { return len(row.Cells) != fields }
	if fields < grid.Extent(header.Cells) || grid.Extent(rows[0].Cells) > len(header.Cells) || slices.ContainsFunc(rows, isOther) {
		return len(header.Cells)
	}
	return fields
}

// Read passes each data row to take, and refuses a ragged one.
func (l *Layout) Read(ctx context.Context, take func(grid.Row) error) (err error) {
	file, err := text.Open(ctx, l.path, l.encoding)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	reader := newReader(file, l.Separator)
	reader.skipTo(l.HeaderLine)
	if _, err := reader.next(); err != nil {
		return err
	}
	for isFirst := true; ; isFirst = false {
		row, err := reader.next()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if l.padsShortRows && isShort(row, l.Names) {
			row.Cells = append(row.Cells, make([]string, len(l.Names)-len(row.Cells))...)
		} else if !l.fits(row.Cells) {
			return l.ragged(row, isFirst)
		}
		row.Cells = row.Cells[:min(len(row.Cells), len(l.Names))]
		if err := take(row); err != nil {
			return err
		}
	}
}

// isShort tells a row that ends early from one written with another separator, which reads as one field.
func isShort(row grid.Row, names []string) bool {
	isUnsplit := len(row.Cells) == 1 && strings.ContainsAny(row.Cells[0], strings.Join(separators, ""))
	return len(row.Cells) < len(names) && !isUnsplit
}

// fits also admits a row that lacks the others' trailing separators, if its last value shows that none is missing.
func (l *Layout) fits(cells []string) bool {
	if len(cells) == l.Fields && l.Fields <= len(l.Names) {
		return true
	}
	extent := grid.Extent(cells)
	return extent <= len(l.Names) && (len(cells) == l.Fields || extent == grid.Extent(l.Names) && extent == len(cells))
}

func (l *Layout) ragged(row grid.Row, isFirst bool) error {
	expected, found := l.Fields, len(row.Cells)
	if found == expected {
		expected = len(l.Names)
	}
	name := separatorName(l.Separator)
	var cause string
	switch {
	case found > expected && grid.Extent(row.Cells) <= len(l.Names):
		cause = "a " + name + " inside a value, or one too many at the end?"
	case found > expected:
		cause = "a " + name + " inside a value? Put that value in quotes."
	case found == 1:
		cause = "a note or a code fence among the rows, or a line break inside a value?"
	default:
		cause = "a missing " + name + ", or a row cut short?"
	}
	if isFirst {
		cause += " If the file was misread, set header_line or delimiter."
	}
	return grid.Faultf(row.Line, "expected %d fields, found %d: %s", expected, found, cause)
}

func separatorName(separator string) string {
	if name, isNamed := map[string]string{",": "comma", ";": "semicolon", "\t": "tab"}[separator]; isNamed {
		return name
	}
	return "separator"
}
