package serve

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"

	"github.com/wqrun/wqrun/runner/internal/chart"
	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/output"
)

var projectQueries = map[string]string{
	"nodes": `
		select
			node_id, kind, schema_name, name, materialized, path, description, source_sql, compiled_sql, parents,
			is_stale, row_count, build_id, seconds, strftime(finished_at, '%Y-%m-%dT%H:%M:%SZ') as built_at
		from meta.nodes left join meta.builds using (build_id)
		order by node_id`,
	"columns": `
		select node_id, column_name as name, data_type as type, comment as description
		from duckdb_columns() as columns
		inner join meta.nodes on lower(nodes.schema_name) = lower(columns.schema_name) and lower(nodes.name) = lower(table_name)
		where database_name = current_database() and kind <> 'macro'
		order by node_id, column_index`,
	"tests": `select test_id, parents, status, message from meta.tests order by status desc, test_id`,
}

func serveProject(ctx context.Context, c call) (any, error) {
	parts := map[string]json.RawMessage{}
	for name, query := range projectQueries {
		var rows bytes.Buffer
		if _, err := output.Query(ctx, c.db, output.JSON(&rows), query); err != nil {
			return nil, err
		}
		parts[name] = rows.Bytes()
	}
	return parts, nil
}

// serveModel gives the rows of a model or a seed. Sources, and tables that people made in the file, are not served.
func serveModel(ctx context.Context, c call) (any, error) {
	if err := chart.CheckText("the model's name", c.name); err != nil {
		return nil, err
	}
	var relation engine.Relation
	var isTable bool
	err := c.db.QueryRowContext(ctx, `
		select schema_name, name, materialized <> 'view' from meta.nodes
		where lower(node_id) = lower(?) and kind in ('model', 'seed') and materialized <> 'ephemeral'`,
		c.name).Scan(&relation.Schema, &relation.Name, &isTable)
	if errors.Is(err, sql.ErrNoRows) {
		return nil, notFound("there is no model %q: /api/project lists them", c.name)
	} else if err != nil {
		return nil, err
	}
	view, err := chart.Browse(ctx, c.db, relation, isTable)
	if err != nil {
		return nil, err
	}
	return c.serveRows(ctx, view)
}
