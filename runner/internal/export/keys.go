package export

import (
	"cmp"
	"context"
	"database/sql"
	"maps"
	"slices"

	"github.com/duckdb/duckdb-go/v2"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/meta"
)

// keys is what a table's constraints and its declared tests guarantee of every row.
type keys struct {
	notNull    map[string]bool
	unique     [][]string
	references []reference
}

// reference is a column whose values are all found in another relation's.
type reference struct {
	column, parentColumn string
	parent               engine.Relation
}

// primary is the first unique key that can't be NULL, or nil.
func (k *keys) primary() []string {
	for _, columns := range k.unique {
		if !slices.ContainsFunc(columns, func(column string) bool { return !k.notNull[column] }) {
			return columns
		}
	}
	return nil
}

func (k *keys) isUnique(columns ...string) bool {
	return slices.ContainsFunc(k.unique, func(key []string) bool { return slices.Equal(key, columns) })
}

// strictTests lists the build's declared tests that no row may fail, in the order written.
func (e *exporter) strictTests(ctx context.Context) ([]meta.Test, error) {
	state, err := meta.ReadState(ctx, e.db)
	tests := slices.DeleteFunc(slices.Collect(maps.Values(state.Tests)), func(test meta.Test) bool {
		return test.Guarantee == nil
	})
	slices.SortFunc(tests, func(a, b meta.Test) int {
		return cmp.Or(a.Guarantee.Line-b.Guarantee.Line, cmp.Compare(a.ID, b.ID))
	})
	return tests, err
}

// constraintKinds names each constraint after the test that proves the same.
var constraintKinds = map[string]string{"NOT NULL": "not_null", "PRIMARY KEY": "unique", "UNIQUE": "unique"}

func (e *exporter) keysOf(ctx context.Context, t table, tests []meta.Test) (*keys, error) {
	k := &keys{notNull: map[string]bool{}}
	err := engine.Each(ctx, e.db, `
		select constraint_type, constraint_column_names
		from duckdb_constraints()
		where database_name = current_database() and schema_name = ? and table_name = ?
		order by constraint_type, constraint_index`,
		func(rows *sql.Rows) error {
			var kind string
			var columns duckdb.Composite[[]string]
			err := rows.Scan(&kind, &columns)
			k.add(t, constraintKinds[kind], meta.Guarantee{Columns: columns.Get()})
			return err
		}, t.Schema, t.Name)
	for _, test := range tests {
		if test.Guarantee.Relation.Key() == t.Key() {
			k.add(t, test.Kind, *test.Guarantee)
		}
	}
	return k, err
}

func (k *keys) add(t table, kind string, test meta.Guarantee) {
	var columns []string
	for _, name := range test.Columns {
		column, found := t.column(name)
		if !found {
			return
		}
		columns = append(columns, column.Name)
	}
	switch {
	case len(columns) == 0:
	case kind == "not_null":
		k.notNull[columns[0]] = true
	case kind == "unique" && !k.isUnique(columns...):
		k.unique = append(k.unique, columns)
	case test.Target != nil:
		k.references = append(k.references, reference{columns[0], test.TargetColumn, *test.Target})
	}
}
