package plan

import (
	"maps"
	"slices"

	"github.com/wqrun/wqrun/runner/internal/graph"
)

// Widening is a relation that a build adds to its selection.
type Widening struct {
	Node   *graph.Node
	Reason string
}

// widen adds to the selection what it takes for every relation to be left either as it was or as a whole build would
// make it, and for every test to see one build. It tells whether it added anything, which may call for more.
func (p *planner) widen() bool {
	count := len(p.selected)
	switchesDemo := p.Last.Build.ID > 0 && p.plan.Build.IsDemo != p.Last.Build.IsDemo
	for _, s := range p.plan.Steps {
		if switchesDemo {
			p.add("demo data and real data must not mix", s.Node)
		} else if p.IsOlderFormat && s.WasBuilt {
			p.add("an earlier wqrun stored it", s.Node)
		} else if p.isMigrated(s) {
			p.add("a migration may change its table", s.Node)
		} else if parent := p.changedUnder(s); parent != "" {
			p.add("it shows the rows of "+parent, s.Node)
		}
	}
	for _, s := range p.plan.Steps {
		if p.selected[s.Node] && p.changed[s.Node.ID()] && s.Node.Config.Materialized != graph.Ephemeral {
			p.add(s.Node.ID()+" is built from it", s.Node.Parents...)
		}
	}
	for _, test := range p.Graph.Tests {
		if test.Unit == nil && p.mustRun(test) {
			p.add("the test "+test.ID+" reads it with "+p.firstChanged(test.Parents).ID(), test.Parents...)
		}
	}
	return len(p.selected) > count
}

// add selects some nodes and all that they are built from.
func (p *planner) add(reason string, nodes ...*graph.Node) {
	for _, node := range nodes {
		if !p.selected[node] {
			p.selected[node], p.reasons[node] = true, reason
		}
		if !p.isWhole[node] {
			p.isWhole[node] = true
			p.add(node.ID()+" is built from it", node.Parents...)
		}
	}
}

// changedUnder names what this build changes beneath a view or a macro as it is stored, which may not be as it is
// written now.
func (p *planner) changedUnder(s *Step) string {
	isLive := s.Before.Materialized == graph.View || s.Node.Kind == graph.Macro
	if !s.WasBuilt || !isLive || p.selected[s.Node] {
		return ""
	}
	parents := s.Before.StoredParents
	if parents == nil {
		parents = slices.Sorted(maps.Keys(p.Last.Nodes))
	}
	if at := slices.IndexFunc(parents, func(id string) bool { return p.changed[id] }); at >= 0 {
		return parents[at]
	}
	return ""
}

// selectUnstored selects the macros and ephemeral models that selected nodes use, and those that selected tests use
// where what they read is there.
func (p *planner) selectUnstored() {
	var use func(parents []*graph.Node)
	use = func(parents []*graph.Node) {
		for _, parent := range parents {
			if !parent.IsStored() && !p.selected[parent] {
				p.selected[parent] = true
				use(parent.Parents)
			}
		}
	}
	for _, node := range slices.Collect(maps.Keys(p.selected)) {
		use(node.Parents)
	}
	for test := range p.Selection.Tests {
		if p.areAvailable(test.Parents) {
			use(test.Parents)
		}
	}
}

// areAvailable tells whether the nodes will be there without a table or a view being built for the first time for them.
func (p *planner) areAvailable(nodes []*graph.Node) bool {
	return first(nodes, func(node *graph.Node) bool {
		if node.IsStored() {
			return !p.selected[node] && !p.wasBuilt(node)
		}
		return !p.areAvailable(node.Parents)
	}) == nil
}
