package source

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/source/grid"
	"github.com/wqrun/wqrun/runner/internal/source/workbook"
)

// everySheet is the setting of sheet that reads sheets of notes too. No sheet can have it as its name.
const everySheet = "*"

func (p *parser) parseWorkbook(ctx context.Context, f *file) (err error) {
	book, err := workbook.Open(ctx, f.path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, book.Close()) }()
	sheets, notes, err := p.chooseSheets(ctx, book)
	if err != nil {
		return err
	}
	for i, sheet := range sheets {
		t := &table{file: f, sheet: sheet, isTyped: true}
		if i == 0 && len(notes) > 0 {
			t.note = fmt.Sprintf(`not read, as notes with one cell to a row: sheet %s (set sheet to "*" to read all)`, quoted(notes))
		}
		if err := book.Read(ctx, sheet, func(next grid.Next) error { return p.parseSheet(t, next) }); err != nil {
			return sheetFault{sheet, err}
		}
	}
	return nil
}

// sheetFault is an error in one sheet of a workbook.
type sheetFault struct {
	sheet string
	error
}

func (e sheetFault) Unwrap() error { return e.error }

// chooseSheets returns the sheets to read, and those passed over as notes. Empty sheets are in neither.
func (p *parser) chooseSheets(ctx context.Context, book *workbook.Workbook) (sheets, notes []string, err error) {
	if name := p.format.Sheet; name != "" && name != everySheet {
		i := slices.IndexFunc(book.Sheets, func(sheet string) bool { return grid.Key(grid.Name(sheet)) == grid.Key(grid.Name(name)) })
		if i < 0 {
			return nil, nil, grid.Faultf(0, "there is no sheet %q: the workbook has %s", name, quoted(book.Sheets))
		}
		return book.Sheets[i : i+1], nil, nil
	}
	for _, sheet := range book.Sheets {
		widest := 0
		err := book.Read(ctx, sheet, func(next grid.Next) error {
			for widest < 2 {
				row, err := next()
				if err != nil {
					return err
				}
				widest = max(widest, len(slices.DeleteFunc(row.Cells, grid.IsBlank)))
			}
			return nil
		})
		switch {
		case err != nil && !errors.Is(err, io.EOF):
			return nil, nil, sheetFault{sheet, err}
		case widest == 1 && p.format.Sheet == "":
			notes = append(notes, sheet)
		case widest > 0:
			sheets = append(sheets, sheet)
		}
	}
	if len(sheets) == 0 && len(notes) == 0 {
		return nil, nil, grid.Faultf(1, "the file is empty: no sheet has a header or rows")
	} else if len(sheets) == 0 {
		return notes, nil, nil
	}
	return sheets, notes, nil
}

func (p *parser) parseSheet(t *table, next grid.Next) error {
	rows, err := grid.Sample(func() (grid.Row, error) {
		row, err := next()
		for err == nil && row.Line < p.format.HeaderLine {
			row, err = next()
		}
		return row, err
	})
	if err != nil {
		return err
	}
	// A sheet's rows are all as wide as the sheet, as they would be if it were saved as CSV.
	width := 0
	for _, row := range rows {
		width = max(width, len(row.Cells))
	}
	for i, row := range rows {
		rows[i].Cells = append(row.Cells, make([]string, width-len(row.Cells))...)
	}
	header, err := grid.FindHeader(rows, p.format.HeaderLine)
	if err != nil {
		return err
	}
	names, err := grid.Names(rows[header])
	if err != nil {
		return err
	}
	t.headerLine = rows[header].Line
	err = p.begin(t, names)
	for _, row := range rows[header+1:] {
		if err == nil {
			err = p.spool.write(names, row)
		}
	}
	for err == nil {
		var row grid.Row
		if row, err = next(); err == nil {
			err = p.spool.write(names, row)
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func quoted(names []string) string {
	all := make([]string, len(names))
	for i, name := range names {
		all[i] = fmt.Sprintf("%q", name)
	}
	return strings.Join(all, ", ")
}
