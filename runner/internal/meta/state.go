package meta

import (
	"context"
	"database/sql"
	"encoding/json"
	"time"

	"github.com/wqrun/wqrun/runner/internal/engine"
)

// Build is a row of meta.builds.
type Build struct {
	ID          int
	StartedAt   time.Time
	Version     string
	ProjectName string
	ProjectHash string
	// Vars is a JSON object.
	Vars      string
	Selection string
	IsDemo    bool
}

// Node is a row of meta.nodes.
type Node struct {
	ID           string   `json:"node_id"`
	Kind         string   `json:"kind"`
	Schema       string   `json:"schema_name"`
	Name         string   `json:"name"`
	Materialized string   `json:"materialized"`
	Path         string   `json:"path"`
	Description  string   `json:"description"`
	SourceSQL    string   `json:"source_sql"`
	CompiledSQL  string   `json:"compiled_sql"`
	Parents      []string `json:"parents"`
	Tags         []string `json:"tags"`
	HasMigration bool     `json:"has_migration"`
	IsStale      bool     `json:"is_stale"`
	RowCount     *int64   `json:"row_count"`
	// BuildID is nil for a node that no build has run.
	BuildID *int     `json:"build_id"`
	Seconds *float64 `json:"seconds"`
	// Fingerprint stands for what the node was built from, and Version for the rows that came of it.
	Fingerprint string `json:"fingerprint"`
	Version     string `json:"version"`
}

// Relation is where the node is stored.
func (n Node) Relation() engine.Relation { return engine.Relation{Schema: n.Schema, Name: n.Name} }

// Test is a row of meta.tests.
type Test struct {
	ID          string   `json:"test_id"`
	Kind        string   `json:"kind"`
	Path        string   `json:"path"`
	Parents     []string `json:"parents"`
	Status      string   `json:"status"`
	Message     string   `json:"message"`
	Failures    int64    `json:"failures"`
	FirstRows   string   `json:"first_rows"`
	BuildID     int      `json:"build_id"`
	Fingerprint string   `json:"fingerprint"`
}

// State is what the last build left.
type State struct {
	// Build has the ID 0 before the first build.
	Build Build
	Nodes map[string]Node
	Tests map[string]Test
}

// ReadState reads the records of a database in the given format.
func ReadState(ctx context.Context, db engine.Querier, format Format) (State, error) {
	state := State{Nodes: map[string]Node{}, Tests: map[string]Test{}}
	if format == Absent {
		return state, nil
	}
	b := &state.Build
	err := engine.Each(ctx, db, `
		select build_id, started_at, wqrun_version, project_name, project_hash, vars::varchar, coalesce(selection, ''), is_demo
		from meta.builds order by build_id desc limit 1`, func(rows *sql.Rows) error {
		return rows.Scan(&b.ID, &b.StartedAt, &b.Version, &b.ProjectName, &b.ProjectHash, &b.Vars, &b.Selection, &b.IsDemo)
	})
	if err == nil {
		err = readRows(ctx, db, "meta.nodes", func(node Node) { state.Nodes[node.ID] = node })
	}
	if err == nil {
		err = readRows(ctx, db, "meta.tests", func(test Test) { state.Tests[test.ID] = test })
	}
	return state, err
}

func readRows[T any](ctx context.Context, db engine.Querier, table string, keep func(T)) error {
	texts, err := engine.Values[string](ctx, db, "select to_json(records)::varchar from "+table+" as records")
	for _, text := range texts {
		var row T
		if err := json.Unmarshal([]byte(text), &row); err != nil {
			return err
		}
		keep(row)
	}
	return err
}
