package source

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/source/delimited"
	"github.com/wqrun/wqrun/runner/internal/source/grid"
	"github.com/wqrun/wqrun/runner/internal/source/jsonrows"
)

// parser reads a run of files. Their rows go to its spool, but for those that the engine can read directly.
type parser struct {
	threads  int
	format   project.FileFormat
	spool    spool
	tables   []*table
	directs  []*direct
	parquets []*file
}

func (p *parser) parse(ctx context.Context, files []*file) (err error) {
	defer func() { err = errors.Join(err, p.spool.close()) }()
	for _, f := range files {
		if err := p.parseFile(ctx, f); err != nil {
			// A file caught half written looks broken, and is not.
			return cmp.Or(ctx.Err(), f.checkUnchanged(), f.fault(err))
		}
	}
	return nil
}

// parseFile tells the binary formats by their first bytes, and JSON from delimited text by the file's name.
func (p *parser) parseFile(ctx context.Context, f *file) error {
	start, err := firstBytes(f.path)
	if err != nil {
		return err
	}
	switch extension := filepath.Ext(strings.TrimSuffix(strings.ToLower(f.path), ".gz")); {
	case strings.HasPrefix(start, "PAR1") && (extension == ".parquet" || strings.ContainsFunc(start, unicode.IsControl)):
		p.parquets = append(p.parquets, f)
		return nil
	case strings.HasPrefix(start, "PK\x03\x04"):
		return p.parseWorkbook(ctx, f)
	case strings.HasPrefix(start, "\xd0\xcf\x11\xe0"):
		return grid.Faultf(0, "this is an old .xls workbook, or one with a password: save it as .xlsx without one, or as CSV")
	case start != "" && (extension == ".xlsx" || extension == ".parquet"):
		return grid.Faultf(0, "the contents are not those of a %s file: if it is text, name it .csv", extension)
	case extension == ".json" || extension == ".jsonl" || extension == ".ndjson":
		return p.parseJSON(ctx, f)
	default:
		return p.parseDelimited(ctx, f)
	}
}

func firstBytes(path string) (start string, err error) {
	opened, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, opened.Close()) }()
	read, err := io.ReadAll(io.LimitReader(opened, 5))
	return string(read), err
}

func (p *parser) parseDelimited(ctx context.Context, f *file) error {
	layout, err := delimited.Inspect(ctx, f.path, p.format)
	if err != nil {
		return err
	}
	t := &table{file: f, headerLine: layout.HeaderLine, delimiter: layout.Separator}
	if d := directText(t, layout, p.threads); d != nil {
		p.tables, p.directs = append(p.tables, t), append(p.directs, d)
		return nil
	}
	if err := p.begin(t, layout.Names); err != nil {
		return err
	}
	return layout.Read(ctx, func(row grid.Row) error { return p.spool.write(layout.Names, row) })
}

func (p *parser) begin(t *table, names []string) error {
	p.tables = append(p.tables, t)
	return p.spool.begin(t, names)
}

func (p *parser) parseJSON(ctx context.Context, f *file) error {
	if err := p.begin(&table{file: f, isTyped: true}, nil); err != nil {
		return err
	}
	placed := 0
	return jsonrows.Read(ctx, f.path, p.format, func(names []string, row grid.Row) error {
		for ; placed < len(names); placed++ {
			if err := p.spool.place(names, placed); err != nil {
				return err
			}
		}
		if grid.Extent(row.Cells) == 0 {
			return nil
		}
		return p.spool.write(names, row)
	})
}
