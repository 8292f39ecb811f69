package upgrade

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/scratch"
	"github.com/wqrun/wqrun/runner/internal/source/delimited"
	"github.com/wqrun/wqrun/runner/internal/source/grid"
	"github.com/wqrun/wqrun/runner/internal/upgrade/merge"
)

// seedSettings is what a release's YAML says of a seed.
type seedSettings struct {
	Name   string
	Config struct {
		UniqueKey       project.Strings `yaml:"unique_key"`
		DeclaredColumns bool            `yaml:"declared_columns"`
	}
	Columns []struct{ Name string }
}

func (s seedSettings) allows(column string) bool {
	isDeclared := slices.ContainsFunc(s.Columns, func(c struct{ Name string }) bool { return c.Name == column })
	return isDeclared || column == "note" || !s.Config.DeclaredColumns
}

func readSeedSettings(files Files) (map[string]seedSettings, error) {
	byName := map[string]seedSettings{}
	for name, text := range files {
		var properties struct{ Seeds []seedSettings }
		if strings.HasPrefix(name, "seeds/") && path.Ext(name) == ".yml" {
			if err := yaml.Unmarshal([]byte(text), &properties); err != nil {
				return nil, fmt.Errorf("the shipped %s: %w", name, err)
			}
		}
		for _, seed := range properties.Seeds {
			byName[seed.Name] = seed
		}
	}
	return byName, nil
}

// addTable merges a CSV file by row and column.
func (p *plan) addTable(ctx context.Context, v versions) error {
	own, err := readTable(ctx, v.own)
	if err != nil {
		return p.conflict(v, "it can't be read as a table: "+err.Error())
	}
	base, baseErr := readTable(ctx, v.base)
	next, nextErr := readTable(ctx, v.next)
	if err := errors.Join(baseErr, nextErr); err != nil {
		return fmt.Errorf("the shipped %s: %w", v.ownPath(), err)
	}
	settings := p.seeds[project.File{Path: v.nextPath}.Name()]
	merged, clashes := merge.Rows(base.Table, own.Table, next.Table, settings.Config.UniqueKey)
	extra := slices.DeleteFunc(slices.Clone(merged.Columns), func(column string) bool {
		return slices.Contains(next.Columns, column)
	})
	undeclared := slices.DeleteFunc(slices.Clone(extra), settings.allows)
	dropped := slices.IndexFunc(extra, func(column string) bool { return slices.Contains(base.Columns, column) })
	switch {
	case v.basePath != "" && own.Equal(base.Table) && !own.hasTitle():
		p.takeNext(v)
		return nil
	case v.nextPath == "", v.basePath == "" && (len(undeclared) > 0 || len(extra) == len(own.Columns)):
		return p.conflict(v, "")
	case dropped >= 0:
		return p.conflict(v,
			fmt.Sprintf("your rows use the column %s, which the release no longer has", extra[dropped]))
	}
	maps.Copy(own.headers, next.headers)
	own.Table = merged
	p.store(v, savedAs(own.text(), v.own), Change{Action: Merged, Clashes: clashes})
	return p.declare(v.nextPath, undeclared)
}

// declare lets a seed keep the columns that the user added to it, when a release first allows only those it lists.
func (p *plan) declare(seed string, columns []string) error {
	name := project.File{Path: seed}.Name()
	before, err := readSeedSettings(p.base)
	if err != nil || len(columns) == 0 || before[name].Config.DeclaredColumns {
		return err
	}
	text := fmt.Sprintf("seeds:\n  - name: %s\n    columns:\n", name)
	for _, column := range columns {
		text += fmt.Sprintf("      - {name: %q, data_type: varchar}\n", column)
	}
	file, err := p.freePath(strings.TrimSuffix(seed, ".csv")+"_own_columns", ".yml")
	p.after[file] = text
	change := &p.Changes[len(p.Changes)-1]
	change.Detail = strings.TrimPrefix(change.Detail+"; your own columns are now declared, as text, in "+file, "; ")
	return err
}

// savedTable is a table with the way that it was written.
type savedTable struct {
	merge.Table
	separator string
	// title holds the lines above the header.
	title string
	// headers holds each column's name as it was spelt.
	headers map[string]string
}

// hasTitle is false for blank lines, and for the line by which Excel is told the separator.
func (table savedTable) hasTitle() bool {
	title := strings.Trim(table.title, table.separator+" \n")
	return title != "" && title != "sep="
}

// readTable reads text as a build reads a seed.
func readTable(ctx context.Context, text string) (table savedTable, err error) {
	if table.separator, table.headers = ",", map[string]string{}; text == "" {
		return table, nil
	}
	dir, err := scratch.New("")
	if err != nil {
		return table, err
	}
	defer func() { err = errors.Join(err, dir.Remove()) }()
	file := filepath.Join(dir.Path, "seed.csv")
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		return table, err
	}
	layout, err := delimited.Inspect(ctx, file, project.FileFormat{PadsShortRows: true})
	if err != nil {
		return table, atLine(err)
	}
	if lines := strings.SplitAfter(plainText(text), "\n"); utf8.ValidString(text) && layout.Header.Line <= len(lines) {
		table.title = strings.Join(lines[:layout.Header.Line-1], "")
	}
	names := grid.Names(layout.Header)
	for _, name := range names {
		if table.headers[grid.Key(name)] != "" {
			return table, atLine(grid.Faultf(layout.Header.Line, "the header name %q is repeated: rename one", name))
		} else if name != "" {
			table.Columns, table.headers[grid.Key(name)] = append(table.Columns, grid.Key(name)), name
		}
	}
	err = layout.Read(ctx, func(grid.Row) {}, func(read grid.Row) error {
		row := merge.Row{}
		for i, cell := range read.Cells {
			if row[grid.Key(names[i])] = cell; names[i] == "" && !grid.IsBlank(cell) {
				return grid.Faultf(read.Line, "column %d has a value and no name", i+1)
			}
		}
		table.Rows = append(table.Rows, row)
		return nil
	})
	table.separator = layout.Separator
	return table, atLine(err)
}

func atLine(err error) error {
	if fault, isFault := errors.AsType[*grid.Fault](err); isFault && fault.Line > 0 {
		return fmt.Errorf("line %d: %w", fault.Line, err)
	}
	return err
}

func (table savedTable) text() string {
	var records [][]string
	for _, row := range append([]merge.Row{table.headers}, table.Rows...) {
		record := make([]string, len(table.Columns))
		for i, column := range table.Columns {
			record[i] = strings.ReplaceAll(row[column], "\r\n", "\n")
		}
		records = append(records, record)
	}
	var text strings.Builder
	writer := csv.NewWriter(&text)
	writer.Comma = []rune(table.separator)[0]
	_ = writer.WriteAll(records) // Writing to memory can't fail.
	return table.title + text.String()
}
