package build

import (
	"context"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"

	"github.com/wqrun/wqrun/runner/internal/cache"
	"github.com/wqrun/wqrun/runner/internal/chart"
	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// checkedCharts holds dashboards by the project and the columns that they were checked against.
const checkedCharts = cache.Folder("charts")

// recordCharts checks the declared charts against the candidate and stores them in it, unless neither they nor
// any column or macro has changed. It runs those whose rows may have changed.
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
	var all []engine.Relation
	trial := chart.Trial{IsAsReleased: w.isAsReleased}
	for _, s := range w.plan.Steps {
		node := s.Node
		all = append(all, node.Relation)
		if s.Runs {
			trial.Changed = append(trial.Changed, node.Relation)
		}
		if node.Config.Materialized == graph.View && !w.isAsReleased(node.File.Path) {
			trial.OwnViews = append(trial.OwnViews, node.Relation)
		}
		parts = append(parts, fmt.Sprint(node, node.Config.Materialized, s.IsPresent, s.IsStale))
		if node.Kind == graph.Macro {
			parts = append(parts, s.Version)
		} else if node.IsStored() {
			models = append(models, chart.Model{Relation: node.Relation, IsCurrent: s.IsPresent && !s.IsStale})
		}
	}
	fingerprint := project.Hash(parts...)
	if stored, err := chart.Load(ctx, w.db); err == nil && stored.Fingerprint == fingerprint && !w.facts.IsTouched {
		return stored.Try(ctx, w.db, w.project, trial)
	}
	key, dashboard := cache.OwnKey(fingerprint, w.project.Hash), &chart.Dashboard{}
	if w.options.FullRefresh || json.Unmarshal(checkedCharts.Read(key), dashboard) != nil {
		if dashboard, err = chart.Compile(ctx, w.db, w.project, models); err != nil {
			return err
		}
		dashboard.Fingerprint, dashboard.Tests = fingerprint, len(w.graph.Tests)
		if definition, err := json.Marshal(dashboard); err == nil {
			checkedCharts.Write(key, definition)
		}
	}
	trial.Changed = all
	if err := dashboard.Try(ctx, w.db, w.project, trial); err != nil {
		return err
	}
	return dashboard.Store(ctx, w.db)
}

// isAsReleased tells whether a file is shipped, or is a copy of this release's that nobody has changed.
func (w work) isAsReleased(path string) bool {
	if project.IsShipped(path) {
		return true
	}
	released, err := w.options.Release.ReadFile(path)
	if err != nil {
		return false
	}
	own, err := fs.ReadFile(os.DirFS(w.project.Dir), path)
	return err == nil && project.PlainText(string(own)) == project.PlainText(string(released))
}
