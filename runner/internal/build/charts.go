package build

import (
	"context"

	"github.com/wqrun/wqrun/runner/internal/chart"
)

// recordCharts checks the declared charts against the candidate, and stores them in it.
func (r *run) recordCharts(ctx context.Context) error {
	var models []chart.Model
	for _, node := range r.graph.Nodes {
		if s := r.steps[node]; node.IsStored() {
			models = append(models, chart.Model{Relation: node.Relation, IsCurrent: s.isPresent && !s.IsStale})
		}
	}
	dashboard, err := chart.Compile(ctx, r.db, r.project, models)
	if err != nil {
		return err
	}
	return dashboard.Store(ctx, r.db)
}
