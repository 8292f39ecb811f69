package diff

import (
	"cmp"
	"maps"
	"slices"

	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/meta"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/raw"
)

// choose returns the relations to compare, by name.
func choose(before, after meta.State, o Options) ([]*graph.Node, error) {
	g := recordedGraph(before, after)
	selection, err := g.Select(o.Select, o.Exclude)
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(g.Nodes, func(node *graph.Node) bool {
		_, wasThere := before.Relations[node.Key()]
		_, isThere := after.Relations[node.Key()]
		isLeftOut := node.Config.Diff.IsOff || node.Schema == raw.Schema || node.Schema == meta.Schema
		return !selection.Nodes[node] || node.Kind == graph.Macro || !wasThere && !isThere || isLeftOut && o.Select == nil
	}), nil
}

// recordedGraph is enough of the two builds' graphs for selectors, with a node for every other relation too.
// Where both builds have a node, it is as the later build has it.
func recordedGraph(before, after meta.State) *graph.Graph {
	states := []meta.State{before, after}
	slices.SortFunc(states, func(a, b meta.State) int { return a.Build.ID - b.Build.ID })
	records := map[string]meta.Node{}
	for _, state := range states {
		for _, object := range state.Relations {
			if _, isKnown := records[object.Key()]; !isKnown {
				records[object.Key()] = meta.Node{Schema: object.Schema, Name: object.Name, Materialized: object.Type}
			}
		}
		for _, record := range state.Nodes {
			if record.Kind == string(graph.Macro) {
				records[record.ID] = record
			} else {
				records[record.Relation().Key()] = record
			}
		}
	}
	g, byID, parents := &graph.Graph{}, map[string]*graph.Node{}, map[*graph.Node][]string{}
	for _, key := range slices.Sorted(maps.Keys(records)) {
		record := records[key]
		node := &graph.Node{
			Relation: record.Relation(), Kind: graph.Kind(record.Kind), Label: record.Name,
			File:   project.File{Path: cmp.Or(record.Path, ".")},
			Config: graph.Config{Materialized: record.Materialized, Tags: record.Tags, Diff: record.Diff},
		}
		g.Nodes, byID[node.ID()], parents[node] = append(g.Nodes, node), node, record.Parents
	}
	for _, node := range g.Nodes {
		for _, id := range parents[node] {
			if byID[id] != nil {
				node.Parents = append(node.Parents, byID[id])
			}
		}
	}
	return g
}
