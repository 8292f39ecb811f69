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
func (w work) recordCharts(ctx context.Context) error {
	var columns string
	err := w.db.QueryRowContext(ctx, `
		select md5(string_agg(
			concat_ws(' ', schema_name, table_name, column_name, data_type), ',' order by schema_name, table_name, column_index
		))
		from duckdb_columns() where database_name = current_database()`).Scan(&columns)
	if err != nil {
		return err
	}
	parts := []string{w.options.Version, w.project.YAMLHash, columns, fmt.Sprint(len(w.graph.Tests))}
	var models []chart.Model
	for _, s := range w.plan.Steps {
		node := s.Node
		parts = append(parts, fmt.Sprint(node, node.Config.Materialized, s.IsPresent, s.IsStale))
		if node.Kind == graph.Macro {
			parts = append(parts, s.Version)
		} else if node.IsStored() {
			models = append(models, chart.Model{Relation: node.Relation, IsCurrent: s.IsPresent && !s.IsStale})
		}
	}
	fingerprint := project.Hash(parts...)
	if stored, err := chart.Load(ctx, w.db); err == nil && stored.Fingerprint == fingerprint && !w.facts.IsTouched {
		return nil
	}
	dashboard, err := chart.Compile(ctx, w.db, w.project, models)
	if err != nil {
		return err
	}
	dashboard.Fingerprint, dashboard.Tests = fingerprint, len(w.graph.Tests)
	return dashboard.Store(ctx, w.db)
}
