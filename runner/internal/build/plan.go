package build

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/meta"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/publish"
)

// step is the plan for one node, and then its outcome.
type step struct {
	NodeResult
	// before is the node's record in the published database.
	before meta.Node
	// wasBuilt means that an earlier build made the relation and that it is still there.
	wasBuilt bool
	// runs means that this build runs it; adds, that an incremental model keeps its rows.
	runs, adds bool
	// isUnconstrained replaces a migration's table with one made from the model.
	isUnconstrained bool
	// isPresent means that it will be there after the build.
	isPresent bool
	// fingerprint stands for what the relation will have been built from, and version for its rows.
	fingerprint, version string
}

// plan decides which nodes run: the selected ones whose definition or parents' rows have changed.
func (r *run) plan(ctx context.Context) error {
	r.selectUnstored()
	r.steps = map[*graph.Node]*step{}
	all := []error{r.countPending(ctx)}
	for _, node := range r.graph.Nodes {
		r.selectChangedView(node)
		r.steps[node] = r.planNode(node)
		all = append(all, r.checkNode(node))
	}
	for _, test := range r.graph.Tests {
		all = append(all, r.checkOutside(test.Outside))
	}
	return errors.Join(all...)
}

// selectUnstored adds to the selection the macros and ephemeral models that selected nodes use.
func (r *run) selectUnstored() {
	var use func(parents []*graph.Node)
	use = func(parents []*graph.Node) {
		for _, parent := range parents {
			if !parent.IsStored() && !r.selection.Nodes[parent] {
				r.selection.Nodes[parent] = true
				use(parent.Parents)
			}
		}
	}
	for _, node := range slices.Collect(maps.Keys(r.selection.Nodes)) {
		use(node.Parents)
	}
}

// selectChangedView selects a view whose rows this build changes through its parents, so that they are tested.
func (r *run) selectChangedView(node *graph.Node) {
	before := r.state.Nodes[node.ID()]
	isAsStored := before.BuildID != nil && before.Materialized == graph.View && before.CompiledSQL == node.SQL.Written.SQL
	if r.selection.Nodes[node] || r.selection.Tests == nil || node.Config.Materialized != graph.View || !isAsStored {
		return
	}
	if r.anyChanges(node.Parents) && r.allPresent(node.Parents) {
		r.graph.Include(r.selection, node)
	}
}

// anyChanges tells whether this build gives one of the nodes other rows.
func (r *run) anyChanges(nodes []*graph.Node) bool {
	return slices.ContainsFunc(nodes, func(node *graph.Node) bool {
		if node.Config.Materialized == graph.Ephemeral {
			return r.anyChanges(node.Parents)
		}
		return r.steps[node].version != r.steps[node].before.Version
	})
}

func (r *run) planNode(node *graph.Node) *step {
	s := &step{NodeResult: NodeResult{Node: node, Status: Unchanged, Rows: -1}, before: r.state.Nodes[node.ID()]}
	_, exists := r.existing[node.Key()]
	s.wasBuilt = s.before.BuildID != nil && (exists || node.Kind == graph.Macro)
	wanted := r.fingerprint(node.Definition+r.inputOf(node)+r.schema.definitions[node.Key()], node.Parents)
	if node.Kind == graph.Source && r.inputs == nil {
		wanted = s.before.Fingerprint
	}
	if node.Config.Materialized == graph.Ephemeral {
		s.isPresent, s.IsStale = r.allPresent(node.Parents), r.anyStale(node.Parents)
		s.fingerprint, s.version = wanted, wanted
		return s
	}
	isIncremental := node.Config.Materialized == graph.Incremental
	leavesDemo := r.state.Build.IsDemo && !r.result.IsDemo
	refreshes := (r.FullRefresh || leavesDemo) && !node.Config.KeepsHistory
	isTouched := r.isTouched || r.schema.pending > 0 && r.schema.owns(node.Relation)
	// What an outside writer or a migration did to an incremental table can't be undone by adding to it.
	isCurrent := s.wasBuilt && s.before.Fingerprint == wanted && (!isTouched || isIncremental)
	// A macro that only tests use is created when it can be.
	isSelected := r.selection.Nodes[node] || node.Kind == graph.Macro && !isCurrent && r.allPresent(node.Parents) && r.isUsedByTests(node)
	s.runs = isSelected && (!isCurrent || node.Volatile || r.FullRefresh)
	s.adds = isIncremental && !refreshes && (s.wasBuilt && s.before.Materialized == graph.Incremental || node.Config.KeepsHistory && r.keepsRows(s))
	s.isPresent, s.IsStale = s.runs || s.wasBuilt, !s.runs && !isCurrent || r.anyStale(node.Parents)
	s.fingerprint, s.version = s.before.Fingerprint, s.before.Version
	switch {
	case s.runs && (node.Volatile || isIncremental):
		s.fingerprint, s.version = wanted, project.Hash(wanted, strconv.Itoa(r.buildID()))
	case s.runs:
		s.fingerprint, s.version = wanted, wanted
	case isTouched && !isIncremental:
		s.fingerprint = ""
	}
	// These have other rows without having run.
	isLive := node.Config.Materialized == graph.View || node.Kind == graph.Macro
	if !s.runs && s.wasBuilt && (isLive && r.anyChanges(node.Parents) || isIncremental && isTouched && r.schema.pending > 0) {
		s.version = project.Hash(s.version, strconv.Itoa(r.buildID()))
	}
	if s.IsStale && !s.runs {
		s.Status = Stale
	}
	return s
}

// keepsRows tells whether a table will be there, with whatever rows it has, when its model runs.
func (r *run) keepsRows(s *step) bool {
	return r.schema.owns(s.Node.Relation) || s.wasBuilt && s.before.Materialized != graph.View
}

func (r *run) isUsedByTests(macro *graph.Node) bool {
	for test := range r.selection.Tests {
		if graph.Ancestors(test.Parents...)[macro] {
			return true
		}
	}
	return false
}

func (r *run) inputOf(node *graph.Node) string {
	if input := r.inputs[node.Name]; node.Kind == graph.Source && input != nil {
		return input.Fingerprint
	}
	return ""
}

func (r *run) fingerprint(definition string, parents []*graph.Node) string {
	parts := []string{r.Version, definition}
	for _, parent := range parents {
		parts = append(parts, r.steps[parent].version)
	}
	return project.Hash(parts...)
}

func (r *run) allPresent(nodes []*graph.Node) bool {
	return !slices.ContainsFunc(nodes, func(node *graph.Node) bool { return !r.steps[node].isPresent })
}

func (r *run) anyStale(nodes []*graph.Node) bool {
	return slices.ContainsFunc(nodes, func(node *graph.Node) bool { return r.steps[node].IsStale })
}

// checkNode refuses, before anything is built, what can't be.
func (r *run) checkNode(node *graph.Node) error {
	s, path := r.steps[node], node.File.Path
	_, exists := r.existing[node.Key()]
	switch owned := node.Kind != graph.Macro && r.schema.owns(node.Relation); {
	case owned && node.Config.Materialized != graph.Table && node.Config.Materialized != graph.Incremental:
		return problem.At(path, 0, "a migration makes the table %s, so the model can't be materialized as %s", node, node.Config.Materialized)
	case s.runs && node.Kind != graph.Macro && exists && !owned && r.ownerOf(node.Key()) == nil:
		return problem.At(path, 0, "%s already has a %s %s that wqrun didn't make: drop or rename that, or rename this file",
			publish.Shown(r.Engine.Path), r.existing[node.Key()].Type, node)
	}
	if former := r.formerName(node); former != "" && !r.FullRefresh {
		return problem.At(path, 0, "this incremental model was %s and is now %s, so it would lose its rows: "+
			"keep its name with the settings schema and alias, or start again with --full-refresh", former, node)
	}
	for _, parent := range node.Parents {
		if s.runs && !r.steps[parent].isPresent {
			return problem.At(path, 0, "%s reads %s, which is not built yet: select its parents too, with +%s", node, parent.ID(), node)
		}
	}
	return r.checkOutside(node.Outside)
}

// formerName returns the table, about to be dropped, that an incremental model filled before it was moved or aliased.
func (r *run) formerName(node *graph.Node) string {
	if node.Config.Materialized != graph.Incremental || r.steps[node].wasBuilt {
		return ""
	}
	for _, gone := range r.obsolete() {
		isSame := strings.EqualFold(gone.Name, node.Name) || gone.Path == node.File.Path && node.Label == node.File.Name()
		if isSame && gone.Materialized == graph.Incremental && !r.schema.owns(gone.Relation()) {
			return gone.ID
		}
	}
	return ""
}

// ownerOf returns the record of the node that an earlier build stored under a relation's key.
func (r *run) ownerOf(key string) *meta.Node {
	for _, record := range r.state.Nodes {
		if record.BuildID != nil && record.Kind != string(graph.Macro) && record.Relation().Key() == key {
			return &record
		}
	}
	return nil
}

// checkOutside refuses a table that is not the project's, the engine's, the runner's, a migration's or a user's.
func (r *run) checkOutside(tables []graph.Outside) error {
	var all []error
	for _, table := range tables {
		_, exists := r.existing[table.Key()]
		schema, name, _ := strings.Cut(table.Key(), ".")
		isBuiltIn := slices.Contains([]string{meta.Schema, "information_schema", "pg_catalog"}, schema) || strings.HasPrefix(name, "duckdb_")
		if isBuiltIn || r.schema.owns(table.Relation) || exists && r.ownerOf(table.Key()) == nil {
			continue
		}
		var known []string
		for _, node := range r.graph.Nodes {
			if strings.EqualFold(node.Name, name) && node.Kind != graph.Macro {
				known = []string{node.ID()}
				break
			}
			known = append(known, node.ID())
		}
		all = append(all, table.Place().Errorf("unknown table %s%s", table.Relation, problem.Suggest(table.String(), known)))
	}
	return errors.Join(all...)
}

// obsolete lists what earlier builds stored and the project no longer has in that form.
func (r *run) obsolete() []meta.Node {
	records := maps.Clone(r.state.Nodes)
	for _, node := range r.graph.Nodes {
		if node.Config.Materialized != graph.Ephemeral {
			delete(records, node.ID())
		}
	}
	var gone []meta.Node
	for _, id := range slices.Sorted(maps.Keys(records)) {
		if records[id].BuildID != nil {
			gone = append(gone, records[id])
		}
	}
	return gone
}

// hasNothingToStore tells whether publishing would change nothing but the count of builds.
func (r *run) hasNothingToStore() bool {
	this, last := r.thisBuild(), r.state.Build
	if this.ProjectHash != last.ProjectHash || this.Vars != last.Vars || r.isTouched || r.schema.pending > 0 || len(r.obsolete()) > 0 {
		return false
	}
	for _, s := range r.steps {
		if s.runs || s.IsStale != s.before.IsStale {
			return false
		}
	}
	toRun, _ := r.planTests()
	return !slices.ContainsFunc(toRun, func(test *graph.Test) bool { return r.state.Tests[test.ID].Fingerprint != r.testFingerprint(test) })
}
