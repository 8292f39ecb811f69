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

// prepare readies the copy: it clears out what will be built again or is gone, and migrates.
func (w work) prepare(ctx context.Context) (err error) {
	if err := meta.Migrate(ctx, w.db); err != nil {
		return err
	}
	if err := w.clear(ctx); err != nil {
		return wrap("clearing the last build", err)
	}
	if w.facts.Schema.Pending > 0 {
		if w.result.Migrations, err = w.migrations.Up(ctx, w.db); err != nil {
			return err
		}
	}
	doubts, err := w.migrations.Record(ctx, w.db, w.result.Migrations)
	if w.result.Notes = append(w.result.Notes, doubts...); err != nil {
		return err
	}
	var statements []string
	for _, s := range w.plan.Steps {
		statement := "create schema if not exists " + engine.Ident(s.Node.Schema)
		if s.Runs && !slices.Contains(statements, statement) {
			statements = append(statements, statement)
		}
	}
	if err := w.exec(ctx, statements); err != nil {
		return err
	}
	return meta.Begin(ctx, w.db, w.plan.Build)
}

func (w work) exec(ctx context.Context, statements []string) error {
	if len(statements) == 0 {
		return nil
	}
	_, err := w.db.ExecContext(ctx, strings.Join(statements, ";\n"))
	return err
}

// clear ends with a checkpoint, so that the new tables take the blocks of the old ones and the file doesn't grow.
func (w work) clear(ctx context.Context) error {
	var statements, emptied []string
	for _, record := range w.plan.Dropped {
		if record.Kind != string(graph.Source) {
			statements = append(statements, w.removal(record)...)
		} else if err := source.Drop(ctx, w.db, record.Name); err != nil {
			return err
		}
		emptied = append(emptied, record.Schema)
	}
	for _, s := range w.plan.Steps {
		if s.Runs && s.WasBuilt && !s.Adds && s.Node.Kind != graph.Source {
			statements = append(statements, w.removal(s.Before)...)
		} else if s.Runs && s.IsAdopted && !s.Adds {
			statements = append(statements, w.removal(meta.Node{Schema: s.Node.Schema, Name: s.Node.Name})...)
		}
	}
	if err := w.exec(ctx, statements); err != nil || len(statements)+len(emptied) == 0 {
		return err
	}
	for _, schema := range slices.Compact(slices.Sorted(slices.Values(emptied))) {
		// This fails, as it should, for a schema that still holds something.
		_, _ = w.db.ExecContext(ctx, "drop schema "+engine.Ident(schema))
	}
	return w.db.Checkpoint(ctx)
}

// removal drops what a node stored, or leaves its table empty and as the migrations made it.
func (w work) removal(record meta.Node) (statements []string) {
	switch object, exists := w.facts.Last.Relations[record.Relation().Key()]; {
	case record.Kind == string(graph.Macro):
		statements = append(statements, fmt.Sprintf("drop %s if exists %s", record.Materialized, record.Relation().SQL()))
	case exists && record.HasMigration:
		statements = append(statements, "truncate "+object.SQL())
	case exists:
		statements = append(statements, fmt.Sprintf("drop %s %s", object.Type, object.SQL()))
	}
	if record.MigratedDDL != "" {
		statements = append(statements, record.MigratedDDL)
	}
	return statements
}

func wrap(action string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", action, err)
}
