package graph

import (
	"maps"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/project"
)

// excuse takes the names of what the project can't do out of the selectors to exclude, and returns what is not named.
func (g *Graph) excuse(exclude []string) (selectors []string, left []project.Unsupported) {
	terms := strings.Fields(strings.Join(exclude, " "))
	left = slices.DeleteFunc(slices.Clone(g.Unsupported), func(u project.Unsupported) bool {
		return slices.Contains(terms, u.Name)
	})
	if len(left) == len(g.Unsupported) {
		return exclude, left
	}
	return slices.DeleteFunc(terms, func(term string) bool {
		return slices.ContainsFunc(g.Unsupported, func(u project.Unsupported) bool { return u.Name == term })
	}), left
}

// excludeReaders extends an exclusion to all that reads a faulty node in it, since none of that can be built.
func (g *Graph) excludeReaders(excluded Selection) {
	faulty := slices.DeleteFunc(slices.Collect(maps.Keys(excluded.Nodes)), func(node *Node) bool {
		return node.Fault == nil
	})
	readers := reach(faulty, -1, g.children())
	maps.Copy(excluded.Nodes, readers)
	for _, test := range g.Tests {
		if readsAny(test, readers) {
			excluded.Tests[test] = true
		}
	}
}
