package build

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/meta"
	"github.com/wqrun/wqrun/runner/internal/source"
)

// prepare readies the candidate: it clears out what will be built again or is gone, and migrates.
func (r *run) prepare(ctx context.Context) (err error) {
	if err := meta.Migrate(ctx, r.db); err != nil {
		return err
	}
	if err := r.clear(ctx); err != nil {
		return wrap("clearing the last build", err)
	}
	if r.schema.pending > 0 {
		if r.result.Migrations, err = r.schema.migrations.Up(ctx, r.db); err != nil {
			return err
		}
	}
	var statements []string
	for _, node := range r.graph.Nodes {
		if statement := "create schema if not exists " + engine.Ident(node.Schema); r.steps[node].runs && !slices.Contains(statements, statement) {
			statements = append(statements, statement)
		}
	}
	if err := r.exec(ctx, statements); err != nil {
		return err
	}
	return meta.Begin(ctx, r.db, r.thisBuild())
}

func (r *run) exec(ctx context.Context, statements []string) error {
	if len(statements) == 0 {
		return nil
	}
	_, err := r.db.ExecContext(ctx, strings.Join(statements, ";\n"))
	return err
}

// clear ends with a checkpoint, so that the new tables take the blocks of the old ones and the file doesn't grow.
func (r *run) clear(ctx context.Context) error {
	var statements, emptied []string
	for _, record := range r.obsolete() {
		if record.Kind == string(graph.Source) {
			if err := source.Drop(ctx, r.db, record.Name); err != nil {
				return err
			}
		} else if record.Materialized != graph.Incremental || !r.schema.owns(record.Relation()) {
			statements = append(statements, r.removal(record)...)
		}
		r.result.Dropped, emptied = append(r.result.Dropped, record.ID), append(emptied, record.Schema)
	}
	for _, node := range r.graph.Nodes {
		if s := r.steps[node]; s.runs && s.wasBuilt && !s.adds && node.Kind != graph.Source {
			statements = append(statements, r.removal(s.before)...)
		}
	}
	if err := r.exec(ctx, statements); err != nil || len(statements)+len(emptied) == 0 {
		return err
	}
	for _, schema := range slices.Compact(slices.Sorted(slices.Values(emptied))) {
		// This fails, as it should, for a schema that still holds something.
		_, _ = r.db.ExecContext(ctx, "drop schema "+engine.Ident(schema))
	}
	return r.db.Checkpoint(ctx)
}

// removal drops what a node stored, or empties it if it is a migration's table.
func (r *run) removal(record meta.Node) []string {
	object, exists := r.existing[record.Relation().Key()]
	switch {
	case record.Kind == string(graph.Macro):
		return []string{fmt.Sprintf("drop %s if exists %s", record.Materialized, record.Relation().SQL())}
	case !exists:
		return nil
	case record.HasMigration:
		return []string{"truncate " + object.SQL()}
	default:
		return []string{fmt.Sprintf("drop %s %s", object.Type, object.SQL())}
	}
}
