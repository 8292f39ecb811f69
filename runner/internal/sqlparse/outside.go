package sqlparse

import (
	"path"
	"slices"
	"strings"
)

var clockKeywords = []string{"current_date", "current_time", "current_timestamp", "localtime", "localtimestamp"}

// changingFunctions give another answer from one build to the next.
var changingFunctions = append([]string{
	"now", "today", "get_current_time", "get_current_timestamp", "transaction_timestamp", "current_localtime",
	"current_localtimestamp", "age", "ago", "random", "uuid", "uuidv4", "uuidv7", "gen_random_uuid",
	"nextval", "currval", "getenv", "getvariable", "current_setting", "txid_current",
}, clockKeywords...)

// pureTableFunctions make rows from their arguments alone. Any other may read something outside the project.
var pureTableFunctions = []string{"range", "generate_series", "unnest", "repeat", "repeat_row",
	"json_each", "json_tree"}

// UsesClockOrChance tells whether the same tables can give the query another result.
func (q Query) UsesClockOrChance() bool {
	return q.IsSampled || slices.ContainsFunc(q.Functions, func(name string) bool {
		return slices.Contains(changingFunctions, name)
	})
}

// IsPureTableFunction tells whether a built-in table function reads nothing but its arguments.
func IsPureTableFunction(name string) bool { return slices.Contains(pureTableFunctions, name) }

// ReadsFiles tells whether a built-in table function opens files.
func ReadsFiles(name string) bool {
	return strings.HasPrefix(name, "read_") || strings.HasPrefix(name, "parquet_") ||
		name == "glob" || name == "sniff_csv"
}

var fileExtensions = []string{".csv", ".tsv", ".parquet", ".json", ".jsonl", ".ndjson", ".gz", ".zst", ".xlsx"}

// IsFile tells whether the name is a path, as in `from 'data/sites.csv'`.
func (t Table) IsFile() bool {
	return slices.Contains(fileExtensions, strings.ToLower(path.Ext(t.String())))
}

// String is the name as the query gives it, without quotes.
func (t Table) String() string {
	return strings.TrimLeft(t.Catalog+"."+t.Schema+".", ".") + t.Name
}
