package chart

import (
	"context"
	"fmt"
	"slices"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// nodesTable is the runner's own list of a project's models.
const nodesTable = "meta.nodes"

// standardCharts are what every project gets without asking: a summary endpoint, and an overview if it shows no chart.
func standardCharts(p *project.Project, d *Dashboard) []project.Chart {
	hasOverview := slices.ContainsFunc(d.Charts, func(c *Chart) bool { return !c.Hidden })
	charts := []project.Chart{{
		Name: "summary", Model: nodesTable, Hidden: hasOverview,
		Query: `select
			count(*) filter (kind = 'source') as sources,
			cast(coalesce(sum(row_count) filter (kind = 'source'), 0) as bigint) as source_rows,
			count(*) filter (kind = 'seed') as seeds,
			count(*) filter (kind = 'model') as models,
			(select count(*) from meta.tests where status = 'pass') as tests_passed,
			(select count(*) from meta.tests where status = 'warn') as warnings
		from filtered`,
		Stats: fields("sources", "source_rows", "seeds", "models", "tests_passed", "warnings"),
	}}
	if !hasOverview {
		for i, summary := range p.Summary {
			charts = append(charts, project.Chart{Place: summary.Place, Name: fmt.Sprint("summary_", i+1),
				Title: summary.Title, Model: summary.Model})
		}
		charts = append(charts, project.Chart{
			Name: "models", Model: nodesTable, OrderBy: "name",
			Description: "This project declares no charts yet. The Project page shows each model's rows.",
			Query:       `select node_id as name, kind, materialized, row_count as "rows", description from filtered where kind <> 'macro'`,
		})
	}
	return slices.DeleteFunc(charts, func(c project.Chart) bool { return d.Chart(c.Name) != nil })
}

func fields(columns ...string) []project.Field {
	all := make([]project.Field, len(columns))
	for i, column := range columns {
		all[i].Column = column
	}
	return all
}

// Browse returns a plain table of a relation's rows.
func Browse(ctx context.Context, db engine.Querier, relation engine.Relation, isTable bool) (*Chart, error) {
	c := &Chart{Chart: project.Chart{Name: relation.String(), Model: relation.String(), Limit: tableLimit},
		HasOwnOrder: isTable}
	var err error
	c.Columns, err = describe(ctx, db, relation.SQL())
	return c, err
}
