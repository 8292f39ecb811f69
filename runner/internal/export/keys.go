package export

import (
	"context"
	"database/sql"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// keys is what a table's constraints and its declared tests guarantee of every row.
type keys struct {
	notNull    map[string]bool
	unique     [][]string
	references []reference
}

// reference is a column whose values are all found in another relation's.
type reference struct{ column, parent, parentColumn string }

// primary is the first unique key that can't be NULL, or nil.
func (k keys) primary() []string {
	for _, columns := range k.unique {
		if !slices.ContainsFunc(columns, func(column string) bool { return !k.notNull[column] }) {
			return columns
		}
	}
	return nil
}

func (k keys) isUnique(columns ...string) bool {
	return slices.ContainsFunc(k.unique, func(key []string) bool { return slices.Equal(key, columns) })
}

func (e *exporter) keysOf(ctx context.Context, t table) (keys, error) {
	k := keys{notNull: map[string]bool{}}
	err := engine.Each(ctx, e.db, `
		select constraint_type, constraint_column_names
		from duckdb_constraints()
		where database_name = current_database() and schema_name = ? and table_name = ?
		order by constraint_type, constraint_index`,
		func(rows *sql.Rows) error {
			var kind string
			var columns any
			err := rows.Scan(&kind, &columns)
			k.add(t, map[string]string{"NOT NULL": "not_null", "PRIMARY KEY": "unique", "UNIQUE": "unique"}[kind], texts(columns), nil)
			return err
		}, t.Schema, t.Name)
	for _, described := range slices.Concat(e.project.Properties.Models, e.project.Properties.Seeds) {
		if !t.isNamed(described.Name) {
			continue
		}
		for _, column := range described.Columns {
			k.addTests(t, column.Entry, []string{column.Name})
		}
		k.addTests(t, described.Entry, nil)
	}
	return k, err
}

func (k *keys) addTests(t table, entry project.Entry, ownColumn []string) {
	for _, test := range slices.Concat(entry.Tests, entry.DataTests) {
		arguments, columns := test.Arguments.Map(), ownColumn
		for _, key := range []string{"column_name", "columns", "combination_of_columns"} {
			if named := texts(arguments[key]); named != nil {
				columns = named
			}
		}
		if holdsForEveryRow(arguments) {
			k.add(t, test.Kind, columns, arguments)
		}
	}
}

func holdsForEveryRow(arguments map[string]any) bool {
	for _, loosening := range []string{"where", "tolerance", "error_if", "warn_if"} {
		if arguments[loosening] != nil {
			return false
		}
	}
	return !strings.EqualFold(fmt.Sprint(arguments["severity"]), "warn") && arguments["enabled"] != false
}

// refCall matches dbt's ref('name').
var refCall = regexp.MustCompile(`^\W*ref\(\s*['"]([^'"]+)['"]\s*\)\W*$`)

func (k *keys) add(t table, kind string, names []string, arguments map[string]any) {
	var columns []string
	for _, name := range names {
		column, found := t.column(name)
		if !found {
			return
		}
		columns = append(columns, column.Name)
	}
	switch {
	case len(columns) == 0:
	case kind == "not_null":
		for _, column := range columns {
			k.notNull[column] = true
		}
	case (kind == "unique" || strings.HasSuffix(kind, "unique_combination_of_columns")) && !k.isUnique(columns...):
		k.unique = append(k.unique, columns)
	case kind == "relationships":
		parent := refCall.ReplaceAllString(fmt.Sprint(arguments["to"]), "$1")
		k.references = append(k.references, reference{columns[0], parent, fmt.Sprint(arguments["field"])})
	}
}

// isNamed reports whether YAML that says name means this table.
func (t table) isNamed(name string) bool {
	return strings.EqualFold(name, t.String()) || t.Schema != "raw" && t.Schema != "meta" && strings.EqualFold(name, t.Name)
}

// texts reads a value that is one name or a list of them.
func texts(value any) []string {
	switch v := value.(type) {
	case nil:
		return nil
	case []any:
		var all []string
		for _, item := range v {
			all = append(all, fmt.Sprint(item))
		}
		return all
	default:
		return []string{fmt.Sprint(v)}
	}
}
