package meta

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/wqrun/wqrun/runner/internal/graph"
)

// What can become of a file, a node, a column or a row between two builds.
const (
	Added   = "added"
	Changed = "changed"
	Removed = "removed"
)

// Change is one thing that two builds were made from, and that differs between them.
type Change struct {
	// Kind is "wqrun", "file", "var", "migration" or a kind of node.
	Kind   string `json:"kind"`
	Name   string `json:"name"`
	Change string `json:"change"`
	// Detail is a file's source, or the old and the new value of a var or of wqrun's version.
	Detail string `json:"detail"`
}

// Changes lists the causes of whatever differs between two builds.
func Changes(before, after State) []Change {
	changes := []Change{}
	isSameRunner := before.Build.ID == 0 || before.Build.Version == after.Build.Version
	if !isSameRunner {
		changes = append(changes, Change{"wqrun", "version", Changed, before.Build.Version + " → " + after.Build.Version})
	}
	hasOtherFiles := map[string]bool{}
	compare(before.Files, after.Files, func(a, b File) bool { return a == b }, func(_, change string, file File) {
		changes, hasOtherFiles[file.Source] = append(changes, Change{"file", file.Name, change, file.Source}), true
	})
	vars := varChanges(before.Build, after.Build)
	changes = append(changes, vars...)
	isApplied := func(a, b bool) bool { return a == b }
	compare(before.Migrations, after.Migrations, isApplied, func(number, change string, _ bool) {
		changes = append(changes, Change{"migration", number, change, ""})
	})
	isSameNode := func(a, b Node) bool {
		switch graph.Kind(b.Kind) {
		case graph.Source:
			// Its settings or its extract differ, where nothing else explains other rows.
			return a.Version == b.Version || hasOtherFiles[b.Name] || !isSameRunner
		case graph.Seed:
			return a.FileHash == b.FileHash || a.FileHash == "" || b.FileHash == ""
		}
		// Other SQL from the same file comes of a var or else of a Jinja macro.
		isSameSQL := a.CompiledSQL == b.CompiledSQL || a.SourceSQL == b.SourceSQL && len(vars) > 0
		return isSameSQL && a.Materialized == b.Materialized
	}
	compare(before.activeNodes(), after.activeNodes(), isSameNode, func(id, change string, node Node) {
		changes = append(changes, Change{node.Kind, id, change, ""})
	})
	return changes
}

// activeNodes leaves out what was never built, and what the project no longer has.
func (s State) activeNodes() map[string]Node {
	nodes := maps.Clone(s.Nodes)
	maps.DeleteFunc(nodes, func(_ string, node Node) bool {
		return node.IsRetired || node.BuildID == nil && node.Materialized != graph.Ephemeral
	})
	return nodes
}

func varChanges(before, after Build) (changes []Change) {
	var old, now map[string]json.RawMessage
	if json.Unmarshal([]byte(before.Vars), &old) != nil || json.Unmarshal([]byte(after.Vars), &now) != nil {
		return nil
	}
	isSame := func(a, b json.RawMessage) bool { return slices.Equal(a, b) }
	compare(old, now, isSame, func(name, change string, value json.RawMessage) {
		detail := string(value)
		if change == Changed {
			detail = string(old[name]) + " → " + detail
		}
		changes = append(changes, Change{"var", name, change, detail})
	})
	return changes
}

// compare calls found, in the order of the keys, with the latest value of each key that differs.
func compare[V any](before, after map[string]V, isSame func(a, b V) bool, found func(key, change string, value V)) {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(before)), maps.Keys(after))
	slices.Sort(keys)
	for _, key := range slices.Compact(keys) {
		old, wasThere := before[key]
		switch now, isThere := after[key]; {
		case !wasThere:
			found(key, Added, now)
		case !isThere:
			found(key, Removed, old)
		case !isSame(old, now):
			found(key, Changed, now)
		}
	}
}
