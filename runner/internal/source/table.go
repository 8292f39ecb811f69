package source

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/raw"
	"github.com/wqrun/wqrun/runner/internal/source/grid"
)

// IsLineage tells whether a raw table's column says where a row came from. Extracts add the time they were taken.
func IsLineage(name string) bool {
	return slices.Contains(raw.Lineage, name)
}

// table is a file, or one sheet of a workbook.
type table struct {
	file       *file
	sheet      string
	headerLine int
	delimiter  string
	isTyped    bool
	note       string
	// columns are in the order of their positions.
	columns []column
	rows    int64
	// readAt is zero until the table is recorded.
	readAt time.Time
}

// names are those of the table's columns in the raw table.
func (t *table) names() []string {
	names := make([]string, len(t.columns))
	for i, c := range t.columns {
		names[i] = c.name()
	}
	return names
}

// notes tells what was passed over in some tables: each kind of thing once, however many files have it.
func notes(tables []*table, format project.FileFormat) []string {
	var texts []string
	files := map[string][]string{}
	for _, t := range tables {
		found := []string{t.note}
		if t.headerLine > 1 && format.HeaderLine == 0 {
			found = append(found, fmt.Sprintf("the header is on line %d; what is above it was passed over", t.headerLine))
		}
		for _, text := range found {
			if text != "" && files[text] == nil {
				texts = append(texts, text)
			}
			files[text] = append(files[text], t.file.name)
		}
	}
	for i, text := range texts {
		names := slices.Compact(files[text])
		if texts[i] = names[0] + ": " + text; len(names) > 1 {
			texts[i] = fmt.Sprintf("%s and %d more: %s", names[0], len(names)-1, text)
		}
	}
	return texts
}

// column is a column of a file. One with no name counts only if it holds a value.
type column struct {
	position int
	header   string
	// What a format with types shows of the column, which only a profile asks for.
	storedType    string
	numbersAsText int64
}

// newColumn names the column at an index, by the header's names or else by its position.
func newColumn(names []string, index int) column {
	if index < len(names) && names[index] != "" {
		return column{position: index + 1, header: names[index]}
	}
	name := "column_" + strconv.Itoa(index+1)
	for slices.ContainsFunc(names, func(other string) bool { return grid.Key(other) == name }) {
		name += "_"
	}
	return column{position: index + 1, header: name}
}

// name is the column's name in the raw table, which must not be one of the lineage's.
func (c column) name() string {
	if IsLineage(strings.ReplaceAll(grid.Key(c.header), "_in_file", "")) {
		return c.header + "_in_file"
	}
	return c.header
}

// union is the columns of several tables, matched by name in any letter case, each placed and spelled as it first came.
type union struct {
	names   []string
	indexes map[string]int
}

// add returns a name's index, adding it if it is new.
func (u *union) add(name string) int {
	index, isKnown := u.indexes[grid.Key(name)]
	if !isKnown {
		if u.indexes == nil {
			u.indexes = map[string]int{}
		}
		index = len(u.names)
		u.indexes[grid.Key(name)], u.names = index, append(u.names, name)
	}
	return index
}

func (u *union) has(name string) bool {
	_, isKnown := u.indexes[grid.Key(name)]
	return isKnown
}

// spelled returns the union's own spelling of some of its names.
func (u *union) spelled(names []string) []string {
	spelled := make([]string, len(names))
	for i, name := range names {
		spelled[i] = u.names[u.indexes[grid.Key(name)]]
	}
	return spelled
}

func unionOf(tables []*table) (*union, error) {
	all := &union{}
	for _, t := range tables {
		for _, c := range t.columns {
			if all.add(c.name()) >= grid.MaxColumns {
				return nil, t.file.fault(errTooManyNames)
			}
		}
	}
	return all, nil
}

var errTooManyNames = grid.Faultf(0, "with this file the source has more than the limit of %d different columns", grid.MaxColumns)

// fault puts the file, the sheet and the line in front of an error that came of reading it.
func (f *file) fault(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok && pathError.Path == f.path {
		return problem.At(f.name, 0, "can't be read: %w", pathError.Err)
	}
	fault, ok := errors.AsType[*grid.Fault](err)
	if !ok {
		return err
	}
	if in, isInSheet := errors.AsType[sheetFault](err); isInSheet {
		return problem.At(f.name, fault.Line, "sheet %q: %w", in.sheet, fault)
	}
	return problem.At(f.name, fault.Line, "%w", fault)
}
