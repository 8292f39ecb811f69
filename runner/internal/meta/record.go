package meta

import (
	"context"
	"encoding/json"
	"time"

	"github.com/wqrun/wqrun/runner/internal/engine"
)

// TestRun is a row of meta.test_results.
type TestRun struct {
	BuildID  int     `json:"build_id"`
	ID       string  `json:"test_id"`
	Status   string  `json:"status"`
	Message  string  `json:"message"`
	Failures int64   `json:"failures"`
	Seconds  float64 `json:"seconds"`
}

// Begin records a build before its models run, so that they can read meta.current_build.
func Begin(ctx context.Context, db engine.Querier, b Build) error {
	_, err := db.ExecContext(ctx, `
		insert into meta.builds (build_id, started_at, wqrun_version, project_name, project_hash, vars, selection, is_demo)
		values (?, ?, ?, ?, ?, ?::varchar, nullif(?, ''), ?)`,
		b.ID, b.StartedAt.UTC(), b.Version, b.ProjectName, b.ProjectHash, b.Vars, b.Selection, b.IsDemo)
	return err
}

// Finish replaces the state of the nodes and tests, and adds what the build ran to the history.
func Finish(ctx context.Context, db engine.Querier, buildID int, nodes []Node, tests []Test, runs []TestRun) error {
	if _, err := db.ExecContext(ctx, "truncate meta.nodes; truncate meta.tests"); err != nil {
		return err
	}
	for table, rows := range map[string]any{"meta.nodes": nodes, "meta.tests": tests, "meta.test_results": runs} {
		if err := insertRows(ctx, db, table, rows); err != nil {
			return err
		}
	}
	_, err := db.ExecContext(ctx, "insert into meta.node_runs select build_id, node_id, row_count, seconds from meta.nodes where build_id = ?", buildID)
	if err == nil {
		_, err = db.ExecContext(ctx, "update meta.builds set finished_at = ? where build_id = ?", time.Now().UTC(), buildID)
	}
	return err
}

// insertRows writes a slice of structs, whose JSON names are the table's columns, in one statement.
func insertRows(ctx context.Context, db engine.Querier, table string, rows any) error {
	columns, err := engine.Describe(ctx, db, table)
	if err != nil {
		return err
	}
	types := map[string]string{}
	for _, column := range columns {
		types[column.Name] = column.Type
	}
	shape, _ := json.Marshal([]any{types}) // A map of strings always encodes.
	data, err := json.Marshal(rows)
	if err == nil {
		_, err = db.ExecContext(ctx,
			"insert into "+table+" by name select unnest(from_json(?::varchar, "+engine.Literal(string(shape))+"), max_depth := 2)", string(data))
	}
	return err
}
