package build

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/materialize"
)

// orphan is a migration's table that no node fills.
type orphan struct {
	engine.Relation
	definition string
	columns    []engine.Column
	// wasFilled means that a model did in the last build.
	wasFilled bool
}

// orphans leaves out the tables that are meant to stand alone: those that no model filled, and one reads.
func (w *Workbench) orphans() []orphan {
	isFilled, isRead := map[string]bool{}, map[string]bool{}
	for _, node := range w.compiled.graph.Nodes {
		isFilled[node.Key()] = isFilled[node.Key()] || node.Kind != graph.Macro
		for _, table := range node.Outside {
			isRead[table.Key()] = true
		}
	}
	var found []orphan
	for _, key := range slices.Sorted(maps.Keys(w.compiled.definitions)) {
		record, wasFilled := w.last.OwnerOf(key)
		definition := w.compiled.definitions[key]
		if !isFilled[key] && strings.HasPrefix(definition, "CREATE TABLE") && !record.IsRetired &&
			(wasFilled || !isRead[key]) {
			found = append(found, orphan{engine.ParseRelation(key), definition, w.compiled.columns[key], wasFilled})
		}
	}
	return found
}

// MayBeRenamed lists the models that could have had a migration's table under another name.
func (w *Workbench) MayBeRenamed() []*graph.Node {
	orphans := w.orphans()
	mustBeNew := !slices.ContainsFunc(orphans, func(table orphan) bool { return !table.wasFilled })
	return slices.DeleteFunc(slices.Clone(w.compiled.graph.Nodes), func(node *graph.Node) bool {
		isTable := node.Config.Materialized == graph.Table || node.Config.Materialized == graph.Incremental
		return orphans == nil || !isTable || node.Kind == graph.Source || w.HasMigration(node) ||
			mustBeNew && w.isKnown(node)
	})
}

func (w *Workbench) isKnown(node *graph.Node) bool { return w.last.Nodes[node.ID()].BuildID != nil }

// findRenames pairs each orphan with the one model that is most like it. A model that is new since its own left must
// have half of its columns; any other must have just the same.
func (w *Workbench) findRenames(columns map[*graph.Node][]engine.Column) map[*graph.Node]orphan {
	renames := map[*graph.Node]orphan{}
	for _, table := range w.orphans() {
		var best []*graph.Node
		least := 0
		for _, node := range w.MayBeRenamed() {
			d := materialize.Compare(table.columns, columns[node])
			distance := len(d.Added) + len(d.Removed) + len(d.Changed)
			isAlike := d.IsEmpty() || table.wasFilled && !w.isKnown(node) && 2*len(d.Removed) <= len(table.columns)
			if _, isTaken := renames[node]; isTaken || !isAlike {
				continue
			} else if best == nil || distance < least {
				best, least = []*graph.Node{node}, distance
			} else if distance == least {
				best = append(best, node)
			}
		}
		if len(best) == 1 {
			renames[best[0]] = table
		}
	}
	return renames
}

// renameTo copies a table that changes its schema, since DuckDB can't move one.
func (table orphan) renameTo(to engine.Relation) []string {
	if strings.EqualFold(table.Schema, to.Schema) {
		return []string{fmt.Sprintf("alter table %s rename to %s;", table.SQL(), engine.Ident(to.Name))}
	}
	return []string{
		"create schema if not exists " + engine.Ident(to.Schema) + ";",
		"create table " + to.SQL() + " " + table.definition[strings.Index(table.definition, "("):],
		fmt.Sprintf("insert into %s from %s;", to.SQL(), table.SQL()),
		fmt.Sprintf("drop table %s;", table.SQL()),
	}
}
