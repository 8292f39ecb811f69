// Package graph is a compiled project: its nodes in dependency order, its tests, and selection among them.
package graph

import (
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/sqltext"
)

// Kind says what a node is made from.
type Kind string

// The kinds of node.
const (
	Source Kind = "source"
	Seed   Kind = "seed"
	Model  Kind = "model"
	Macro  Kind = "macro"
)

// How a node is stored.
const (
	Table       = "table"
	View        = "view"
	Ephemeral   = "ephemeral"
	Incremental = "incremental"
	ScalarMacro = "macro"
	TableMacro  = "macro table"
)

// Config is a node's settings, from project.yaml, its YAML and its config() call.
type Config struct {
	Materialized string
	Tags         []string
	UniqueKey    []string
	// OnSchemaChange is "fail", "append_new_columns" or "sync_all_columns".
	OnSchemaChange string
	// KeepsHistory is full_refresh=false.
	KeepsHistory bool
	ColumnTypes  map[string]string
	// DeclaredColumns, if there are any, are all the columns of a seed's table, whichever of them its file has.
	DeclaredColumns []engine.Column
	Format          project.FileFormat
	Diff            Diff
}

// Diff says how two builds of a relation are compared.
type Diff struct {
	// Key names the columns that pair an old row with a new one. It need not be unique.
	Key []string `json:"key,omitempty"`
	// Ignore names the columns that are passed over.
	Ignore []string `json:"ignore,omitempty"`
	// IsOff leaves the relation out, unless a selector names it.
	IsOff bool `json:"is_off,omitempty"`
}

// Outside is a table that a query names and the project doesn't build.
type Outside struct {
	engine.Relation
	Place func() project.Place
}

// Reads is what a node or a test depends on.
type Reads struct {
	Parents []*Node
	Outside []Outside
	// NamesSource is false if any sources among the parents are there only because it reads the runner's records.
	NamesSource bool
	// Volatile means that unchanged parents don't promise an unchanged result.
	Volatile bool
	// ReadsFiles is true if the SQL, or a macro or ephemeral model in it, opens files itself.
	ReadsFiles bool
	// TooNew names what DuckDB 1.5 can't run of the SQL, or of a macro or ephemeral model in it.
	TooNew []string
}

// Node is a source, a seed, a model or a SQL macro.
type Node struct {
	engine.Relation
	Kind Kind
	// Label is the name that ref() and selectors use, which an alias doesn't change.
	Label string
	// SourceNames are the dbt sources that it stands for, as "group" and "group.table".
	SourceNames []string
	File        project.File
	Config      Config
	Reads

	// SQL is ready to run, with ephemeral models inlined. For a macro it is the whole create statement.
	SQL Query
	// IncrementalSQL is SQL as rendered when is_incremental() is true.
	IncrementalSQL Query

	Description string
	Columns     []project.Column
	// Glossary describes, by name in lower case, any column that Columns doesn't.
	Glossary map[string]string
	// Definition is a hash of all that shapes the node's rows, apart from its parents' rows.
	Definition string
}

// Query is a statement ready to run, and the same before ephemeral models were inlined.
type Query struct {
	sqltext.Text
	Written sqltext.Text
}

// ID is unique in a project: "schema.name", with "()" after a macro's.
func (n *Node) ID() string {
	if n.Kind == Macro {
		return n.String() + "()"
	}
	return n.String()
}

// IsStored tells whether the node is a table or a view in the database.
func (n *Node) IsStored() bool { return n.Kind != Macro && n.Config.Materialized != Ephemeral }

// StoredParents returns the node's parents, with each ephemeral model replaced by what that reads.
func (n *Node) StoredParents() []*Node {
	var parents []*Node
	for _, parent := range n.Parents {
		found := []*Node{parent}
		if parent.Config.Materialized == Ephemeral {
			found = parent.StoredParents()
		}
		parents = append(parents, slices.DeleteFunc(found, func(node *Node) bool { return slices.Contains(parents, node) })...)
	}
	return parents
}

// Graph is a compiled project.
type Graph struct {
	// Nodes come after their parents.
	Nodes []*Node
	Tests []*Test
	Vars  map[string]any
}

// Find returns the nodes, other than macros, with a name given as "name" or "schema.name".
func (g *Graph) Find(name string) []*Node {
	var found []*Node
	for _, node := range g.Nodes {
		if node.Kind != Macro && (strings.EqualFold(node.Label, name) || strings.EqualFold(node.String(), name)) {
			found = append(found, node)
		}
	}
	return found
}

// Set is a set of nodes.
type Set map[*Node]bool

// Ancestors returns the nodes and all that they read, directly or not.
func Ancestors(nodes ...*Node) Set {
	return reach(nodes, -1, func(node *Node) []*Node { return node.Parents })
}

// reach follows edges from some nodes for a number of steps, or without limit if that is negative.
func reach(from []*Node, steps int, next func(*Node) []*Node) Set {
	reached := Set{}
	for frontier := from; len(frontier) > 0; steps-- {
		var following []*Node
		for _, node := range frontier {
			if !reached[node] && steps != 0 {
				following = append(following, next(node)...)
			}
			reached[node] = true
		}
		frontier = following
	}
	return reached
}

// IDs lists the nodes' IDs, sorted.
func IDs(nodes []*Node) []string {
	ids := make([]string, len(nodes))
	for i, node := range nodes {
		ids[i] = node.ID()
	}
	slices.Sort(ids)
	return ids
}
