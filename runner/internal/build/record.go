package build

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/check"
	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/meta"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/sqlparse"
)

// record writes the state of every node and test into the candidate.
func (r *run) record(ctx context.Context) error {
	nodes := []meta.Node{}
	for _, node := range r.graph.Nodes {
		nodes = append(nodes, r.nodeRecord(r.steps[node]))
	}
	ran := map[*graph.Test]check.Result{}
	runs, tests := []meta.TestRun{}, []meta.Test{}
	for _, t := range r.result.Tests {
		if !t.IsReused && t.Status != check.Skipped {
			ran[t.Test] = t.Result
			runs = append(runs, meta.TestRun{
				BuildID: r.buildID(), ID: t.Test.ID, Status: string(t.Status), Message: t.Message, Failures: t.Failures, Seconds: t.Duration.Seconds(),
			})
		}
	}
	for _, test := range r.graph.Tests {
		fingerprint := r.testFingerprint(test)
		if t, didRun := ran[test]; didRun {
			tests = append(tests, meta.Test{
				ID: test.ID, Kind: test.Kind, Path: test.File, Parents: graph.IDs(test.Parents), Status: string(t.Status),
				Message: t.Message, Failures: t.Failures, FirstRows: t.FirstRows, BuildID: r.buildID(), Fingerprint: fingerprint,
			})
		} else if before := r.state.Tests[test.ID]; before.Fingerprint == fingerprint && !r.isTouched {
			tests = append(tests, before)
		}
	}
	return wrap("recording the build", meta.Finish(ctx, r.db, r.buildID(), nodes, tests, runs))
}

// nodeRecord describes the relation as it is stored: for a node that didn't run, as an earlier build made it.
func (r *run) nodeRecord(s *step) meta.Node {
	node, record := s.Node, s.before
	if s.runs || !s.wasBuilt || !node.IsStored() && node.Kind != graph.Macro {
		record = meta.Node{
			ID: node.ID(), Kind: string(node.Kind), Schema: node.Schema, Name: node.Name, Materialized: node.Config.Materialized,
			CompiledSQL: node.SQL.Written.SQL, Parents: graph.IDs(node.Parents),
		}
	}
	if s.runs {
		record.BuildID, record.Seconds = new(r.buildID()), new(s.Duration.Seconds())
		if s.Rows >= 0 {
			record.RowCount = &s.Rows
		}
	}
	if node.Kind == graph.Model && (s.runs || !s.IsStale || !s.wasBuilt) {
		record.SourceSQL = node.File.Text
	}
	record.Path, record.Description, record.Tags = node.File.Path, node.Description, append([]string{}, node.Config.Tags...)
	record.HasMigration = node.Kind != graph.Macro && r.schema.owns(node.Relation)
	record.IsStale, record.Fingerprint, record.Version = s.IsStale, s.fingerprint, s.version
	return record
}

// comment brings the COMMENTs in line with the descriptions, and warns of a described column that isn't there.
func (r *run) comment(ctx context.Context) error {
	// Both are by relation key, then by column, with "" for the relation itself.
	stored := map[string]map[string]string{}
	err := engine.Each(ctx, r.db, `
		select lower(schema_name || '.' || name), lower(column_name), coalesce(comment, '') from (
			select database_name, schema_name, table_name as name, '' as column_name, comment from duckdb_tables()
			union all select database_name, schema_name, view_name, '', comment from duckdb_views()
			union all select database_name, schema_name, table_name, column_name, comment from duckdb_columns()
		) where database_name = current_database()`, func(rows *sql.Rows) error {
		var key, column, comment string
		err := rows.Scan(&key, &column, &comment)
		if stored[key] == nil {
			stored[key] = map[string]string{}
		}
		stored[key][column] = comment
		return err
	})
	if err != nil {
		return wrap("reading the comments", err)
	}
	var statements []string
	for _, node := range r.graph.Nodes {
		if s := r.steps[node]; node.IsStored() && s.isPresent && s.Status != Stale {
			statements = append(statements, r.commentStatements(node, stored[node.Key()])...)
		}
	}
	return wrap("writing the descriptions", r.exec(ctx, statements))
}

func (r *run) commentStatements(node *graph.Node, stored map[string]string) []string {
	wanted := map[string]string{"": node.Description}
	for _, column := range node.Columns {
		name := strings.ToLower(sqlparse.Unquote(column.Name))
		if _, exists := stored[name]; !exists {
			r.result.note("%s: %s has no column %q%s", column.Position(), node, column.Name, problem.Suggest(name, slices.Collect(maps.Keys(stored))))
		} else if column.Description != "" {
			wanted[name] = column.Description
		}
	}
	var statements []string
	for _, column := range slices.Sorted(maps.Keys(stored)) {
		// A migration may have comments of its own.
		if wanted[column] == stored[column] || wanted[column] == "" && r.schema.owns(node.Relation) {
			continue
		}
		target, text := "column "+node.Relation.SQL()+"."+engine.Ident(column), "null"
		if column == "" && node.Config.Materialized == graph.View {
			target = "view " + node.Relation.SQL()
		} else if column == "" {
			target = "table " + node.Relation.SQL()
		}
		if wanted[column] != "" {
			text = engine.Literal(wanted[column])
		}
		statements = append(statements, fmt.Sprintf("comment on %s is %s", target, text))
	}
	return statements
}
