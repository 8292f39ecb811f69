// Package materialize stores a model, a seed or a macro in the database.
package materialize

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/sqltext"
)

// Job is a node and the state of its relation. Unless it has a migration or Adds, the relation doesn't exist.
type Job struct {
	Node       *graph.Node
	ProjectDir string
	// HasMigration means that a migration made the table, which is empty unless the job Adds.
	HasMigration bool
	// Adds means that an incremental model's table holds rows from earlier builds.
	Adds bool
}

// Run stores the node, and returns how many rows its table holds: -1 for a view or a macro.
func (j Job) Run(ctx context.Context, db *engine.DB) (rows int64, err error) {
	conn, err := db.Conn(ctx)
	if err != nil {
		return 0, err
	}
	defer func() { err = errors.Join(err, conn.Close()) }()
	node, query := j.Node, j.Node.SQL.Text
	switch {
	case node.Kind == graph.Macro:
		_, err = conn.ExecContext(ctx, query.SQL)
		return -1, query.Explain(err)
	case node.Kind == graph.Seed:
		return j.seed(ctx, conn)
	case node.Config.Materialized == graph.View:
		_, err = conn.ExecContext(ctx, query.Wrap("create view "+node.Relation.SQL()+" as", ""))
		return -1, query.Explain(err)
	case j.Adds:
		return j.add(ctx, conn)
	}
	if rows, err = j.fill(ctx, conn, query); err == nil && node.Config.Materialized == graph.Incremental {
		err = j.checkKey(ctx, conn, node.Relation.SQL())
	}
	return rows, err
}

// fill makes the node's table from a query, or fills the one that a migration made.
func (j Job) fill(ctx context.Context, conn *sql.Conn, query sqltext.Text) (int64, error) {
	table := j.Node.Relation.SQL()
	head := "create table " + table + " as"
	if j.HasMigration {
		head = "insert into " + table + " by name"
		difference, err := j.compare(ctx, conn, query)
		if err != nil {
			return 0, err
		} else if !difference.IsEmpty() {
			return 0, j.mismatch(difference)
		}
	}
	result, err := conn.ExecContext(ctx, query.Wrap(head, ""))
	if err != nil {
		return 0, query.Explain(err)
	}
	return result.RowsAffected()
}

// compare finds how a query's columns differ from the table's. An insert would cast, and so round, in silence.
func (j Job) compare(ctx context.Context, conn *sql.Conn, query sqltext.Text) (Difference, error) {
	given, err := engine.Describe(ctx, conn, query.SQL)
	if err != nil {
		return Difference{}, query.Explain(err)
	}
	stored, err := engine.Describe(ctx, conn, j.Node.Relation.SQL())
	return Compare(stored, given), err
}

func (j Job) mismatch(d Difference) error {
	var faults []string
	for _, column := range d.Added {
		faults = append(faults, fmt.Sprintf("the table has no column %q", column.Name))
	}
	for _, column := range d.Removed {
		faults = append(faults, fmt.Sprintf("the model has no column %q", column.Name))
	}
	for _, change := range d.Changed {
		faults = append(faults, fmt.Sprintf("the column %q is %s in the model and %s in the table", change.Name, change.Type, change.Was))
	}
	advice := "Build it again with --full-refresh, or set on_schema_change"
	if j.HasMigration {
		advice = "Change the model, or draft a migration with `wqrun migrate new NAME`"
	}
	return fmt.Errorf("%s: the model doesn't match the table %s: %s. %s", j.Node.File.Path, j.Node, strings.Join(faults, "; "), advice)
}

// Difference is what a table would need to match a model.
type Difference struct {
	Added, Removed []engine.Column
	Changed        []Change
}

// Change is a column with its new type.
type Change struct {
	engine.Column
	Was string
}

// IsEmpty tells whether the columns match, in any order.
func (d Difference) IsEmpty() bool { return len(d.Added)+len(d.Removed)+len(d.Changed) == 0 }

// Compare matches a model's columns with a table's by name.
func Compare(table, model []engine.Column) Difference {
	var d Difference
	for _, column := range model {
		if stored, found := findColumn(table, column.Name); !found {
			d.Added = append(d.Added, column)
		} else if stored.Type != column.Type {
			d.Changed = append(d.Changed, Change{column, stored.Type})
		}
	}
	for _, column := range table {
		if _, found := findColumn(model, column.Name); !found {
			d.Removed = append(d.Removed, column)
		}
	}
	return d
}

func findColumn(columns []engine.Column, name string) (engine.Column, bool) {
	if i := slices.IndexFunc(columns, func(column engine.Column) bool { return strings.EqualFold(column.Name, name) }); i >= 0 {
		return columns[i], true
	}
	return engine.Column{}, false
}

// Statements are the `alter table` statements that make up the difference.
func (d Difference) Statements(table engine.Relation) []string {
	var statements []string
	alter := func(action string, column engine.Column, rest string) {
		statements = append(statements, fmt.Sprintf("alter table %s %s column %s%s;", table.SQL(), action, engine.Ident(column.Name), rest))
	}
	for _, column := range d.Added {
		alter("add", column, " "+column.Type)
	}
	for _, change := range d.Changed {
		alter("alter", change.Column, " type "+change.Type)
	}
	for _, column := range d.Removed {
		alter("drop", column, "")
	}
	return statements
}
