package build

import (
	"context"
	"fmt"

	"github.com/wqrun/wqrun/runner/internal/chart"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// recordCharts checks the declared charts against the candidate and stores them in it, unless neither they nor
// any column or macro has changed.
func (r *run) recordCharts(ctx context.Context) error {
	var columns string
	err := r.db.QueryRowContext(ctx, `
		select md5(string_agg(concat_ws(' ', schema_name, table_name, column_name, data_type), ',' order by schema_name, table_name, column_index))
		from duckdb_columns() where database_name = current_database()`).Scan(&columns)
	if err != nil {
		return err
	}
	parts := []string{r.Version, r.project.YAMLHash, columns, fmt.Sprint(len(r.graph.Tests))}
	var models []chart.Model
	for _, node := range r.graph.Nodes {
		s := r.steps[node]
		if parts = append(parts, fmt.Sprint(node, node.Config.Materialized, s.isPresent, s.IsStale)); node.Kind == graph.Macro {
			parts = append(parts, s.version)
		} else if node.IsStored() {
			models = append(models, chart.Model{Relation: node.Relation, IsCurrent: s.isPresent && !s.IsStale})
		}
	}
	fingerprint := project.Hash(parts...)
	if stored, err := chart.Load(ctx, r.db); err == nil && stored.Fingerprint == fingerprint && !r.isTouched {
		return nil
	}
	dashboard, err := chart.Compile(ctx, r.db, r.project, models)
	if err != nil {
		return err
	}
	dashboard.Fingerprint, dashboard.Tests = fingerprint, len(r.graph.Tests)
	return dashboard.Store(ctx, r.db)
}
