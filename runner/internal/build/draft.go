package build

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/materialize"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// Draft is a migration that would bring tables in line with their models.
type Draft struct {
	Statements []string
	compiled   *compiled
}

// DraftMigration compares each target's columns with those that the migrations so far give its table, under its own
// name or an earlier one. It drafts a table for those to be created.
func (w *Workbench) DraftMigration(ctx context.Context, created []*graph.Node) (draft Draft, err error) {
	draft = Draft{compiled: w.compiled}
	columns := map[*graph.Node][]engine.Column{}
	for _, node := range w.Targets {
		if node.Kind == graph.Model {
			columns[node], err = engine.Describe(ctx, w.DB, node.SQL.SQL)
			err = node.SQL.Explain(err)
		} else {
			columns[node], err = engine.Describe(ctx, w.DB, node.Relation.SQL())
		}
		if err != nil {
			return draft, err
		}
	}
	renames := w.findRenames(columns)
	for _, node := range w.Targets {
		var statements []string
		switch table, isRenamed := renames[node]; {
		case w.HasMigration(node):
			statements = alterStatements(node, w.compiled.columns[node.Key()], columns[node])
		case slices.Contains(created, node):
			statements = createStatements(node, columns[node])
		case isRenamed:
			statements = append(table.renameTo(node.Relation), alterStatements(node, table.columns, columns[node])...)
		}
		draft.Statements = append(draft.Statements, statements...)
	}
	return draft, nil
}

func alterStatements(node *graph.Node, table, model []engine.Column) (statements []string) {
	difference := materialize.Compare(table, model)
	if node.Config.Materialized == graph.Incremental && len(difference.Changed)+len(difference.Removed) > 0 {
		statements = append(statements,
			fmt.Sprintf("-- %s keeps its rows: a new type may round them, and a dropped column is gone for good.",
				node))
	}
	return append(statements, difference.Statements(node.Relation)...)
}

func createStatements(node *graph.Node, columns []engine.Column) []string {
	lines := make([]string, len(columns))
	for i, column := range columns {
		lines[i] = "    " + engine.Ident(column.Name) + " " + column.Type
	}
	return []string{
		"create schema if not exists " + engine.Ident(node.Schema) + ";",
		fmt.Sprintf("create table if not exists %s (\n%s\n);", node.Relation.SQL(), strings.Join(lines, ",\n")),
	}
}

// Path is where the draft belongs, under the next number.
func (d Draft) Path(name string) string {
	return d.compiled.project.Path(path.Join(project.MigrationsDir, d.compiled.migrations.NextName(name)))
}

// Text is the draft in goose's format.
func (d Draft) Text() string {
	return strings.Join(append([]string{"-- +goose Up"}, d.Statements...), "\n") + "\n"
}
