package build

import (
	"context"
	"database/sql"
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/plan"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/sqlparse"
)

// comment brings the COMMENTs in line with the descriptions.
func (w work) comment(ctx context.Context) error {
	// Both are by relation key, then by column, with "" for the relation itself.
	stored := map[string]map[string]string{}
	err := engine.Each(ctx, w.db, `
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
	var writing errgroup.Group
	writing.SetLimit(w.threads())
	for _, s := range w.plan.Steps {
		if node := s.Node; node.IsStored() && s.IsPresent && !s.IsStale {
			w.checkColumnsNamed(node, stored[node.Key()])
			writing.Go(func() error { return w.exec(ctx, w.commentStatements(s, stored[node.Key()])) })
		}
	}
	return wrap("writing the descriptions", writing.Wait())
}

// checkColumnsNamed warns of a column that the YAML or the config names, and the relation lacks.
func (w work) checkColumnsNamed(node *graph.Node, stored map[string]string) {
	check := func(where, name string) {
		key := strings.ToLower(sqlparse.Unquote(name))
		if _, exists := stored[key]; !exists {
			w.result.note("%s: %s has no column %q%s", where, node, name,
				problem.Suggest(key, slices.Collect(maps.Keys(stored))))
		}
	}
	for _, column := range node.Columns {
		check(column.Position(), column.Name)
	}
	for _, name := range node.Config.Diff.Key {
		check(node.File.Path+": diff_key", name)
	}
}

func (w work) commentStatements(s *plan.Step, stored map[string]string) []string {
	node := s.Node
	wanted := map[string]string{"": node.Description}
	maps.Copy(wanted, node.Glossary)
	for _, column := range node.Columns {
		if column.Description != "" {
			wanted[strings.ToLower(sqlparse.Unquote(column.Name))] = column.Description
		}
	}
	var statements []string
	for _, column := range slices.Sorted(maps.Keys(stored)) {
		// A migration may have comments of its own.
		if wanted[column] == stored[column] || wanted[column] == "" && s.HasMigration {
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
