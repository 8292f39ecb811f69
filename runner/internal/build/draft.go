package build

import (
	"context"
	"fmt"
	"path"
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

// DraftMigration compares each target's columns with those that the migrations so far give its table.
func (w *Workbench) DraftMigration(ctx context.Context) (Draft, error) {
	draft := Draft{compiled: w.compiled}
	for _, node := range w.Targets {
		query := node.SQL.SQL
		if node.Kind != graph.Model {
			query = node.Relation.SQL()
		}
		columns, err := engine.Describe(ctx, w.DB, query)
		if err != nil && node.Kind == graph.Model {
			err = node.SQL.Explain(err)
		}
		if err != nil {
			return draft, err
		}
		if !w.HasMigration(node) {
			draft.Statements = append(draft.Statements, createStatements(node, columns)...)
			continue
		}
		difference := materialize.Compare(w.compiled.columns[node.Key()], columns)
		if node.Config.Materialized == graph.Incremental && len(difference.Changed)+len(difference.Removed) > 0 {
			draft.Statements = append(draft.Statements, fmt.Sprintf("-- %s keeps its rows: a new type may round them, and a dropped column is gone for good.", node))
		}
		draft.Statements = append(draft.Statements, difference.Statements(node.Relation)...)
	}
	return draft, nil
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
