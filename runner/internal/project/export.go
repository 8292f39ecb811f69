package project

import (
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/problem"
)

// Export is a request to write relations of the published database to a file or a folder.
type Export struct {
	Place `yaml:"-"`
	// Relations are names, with or without their schema, or whole schemas.
	Relations   Strings `yaml:"relations"`
	To          string  `yaml:"to"`
	Format      string  `yaml:"format"`
	PartitionBy Strings `yaml:"partition_by"`
}

// Exports are written after each build has published.
type Exports []Export

// exportFormats maps the names of formats, which are also their files' extensions, to the usual one.
var exportFormats = map[string]string{
	"csv": "csv", "parquet": "parquet", "json": "json", "jsonl": "jsonl", "ndjson": "jsonl",
	"xlsx": "xlsx", "excel": "xlsx", "sqlite": "sqlite", "sqlite3": "sqlite", "db": "sqlite",
}

// Extension is the format that the path's extension stands for, or "".
func (e Export) Extension() string {
	return exportFormats[strings.ToLower(strings.TrimPrefix(filepath.Ext(e.To), "."))]
}

// ChosenFormat is csv, parquet, json, jsonl, xlsx or sqlite, or an error if the export's settings don't agree.
func (e Export) ChosenFormat() (string, error) {
	format, known := exportFormats[strings.ToLower(e.Format)]
	if e.Format == "" {
		if format = e.Extension(); format == "" && len(e.PartitionBy) > 0 {
			format = "parquet"
		}
	}
	switch {
	case len(e.Relations) == 0 || e.To == "":
		return "", problem.Input("an export needs relations, and a path to write them to")
	case e.Format != "" && !known:
		return "", problem.Input("unknown format %q%s", e.Format,
			problem.Suggest(e.Format, slices.Collect(maps.Keys(exportFormats))))
	case format == "":
		return "", problem.Input("%s names no format: end it in .csv, .parquet, .json, .jsonl, .xlsx or .sqlite, "+
			"or give the format", e.To)
	case e.Extension() != "" && e.Extension() != format:
		return "", problem.Input("the format is %s, but %s is named as a %s file", format, e.To, e.Extension())
	case len(e.PartitionBy) > 0 && format != "parquet":
		return "", problem.Input("only Parquet can be partitioned, not %s", format)
	}
	return format, nil
}

func (e Exports) validate() error {
	var all []error
	for i, export := range e {
		if _, err := export.ChosenFormat(); err != nil {
			all = append(all, export.Errorf("%w", err))
		}
		isSameFile := func(other Export) bool { return filepath.Clean(other.To) == filepath.Clean(export.To) }
		if export.Extension() != "" && slices.ContainsFunc(e[:i], isSameFile) {
			all = append(all, export.Errorf("an earlier export also writes %s: list all of a file's "+
				"relations in one export", export.To))
		}
	}
	return errors.Join(all...)
}
