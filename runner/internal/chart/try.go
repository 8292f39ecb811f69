package chart

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// Trial says which charts to run.
type Trial struct {
	// Changed are the relations whose rows may have changed, and OwnViews the views that are not as released.
	Changed, OwnViews []engine.Relation
	IsAsReleased      func(path string) bool
}

// Try runs the charts that may read one of the changed relations, to find the faults that only the data shows.
// A document's are left until it is written. The shipped ones were tried with their release, and would take as long as
// the build itself, so they run only if they may read one of the project's own views.
func (d *Dashboard) Try(ctx context.Context, db engine.Querier, p *project.Project, t Trial) error {
	// A dashboard that was stored doesn't know where its charts are declared.
	places := map[string]project.Place{}
	for _, declared := range slices.Concat(standardCharts(p, &Dashboard{}), declaredCharts(p)) {
		places[declared.Name] = declared.Place
	}
	all := make([]error, len(d.Charts))
	var trials errgroup.Group
	trials.SetLimit(runtime.NumCPU())
	for i, c := range d.Charts {
		isStored := c.HasOwnOrder && c.OrderBy == ""
		isShipped := t.IsAsReleased(places[c.Name].File) && !c.mayRead(t.OwnViews)
		if isStored || isShipped || c.IsStale || d.isInDocument(c) || !c.mayRead(t.Changed) {
			continue
		}
		trials.Go(func() error {
			if _, err := db.ExecContext(ctx, c.trial()); err != nil {
				all[i] = fmt.Errorf("%s: the chart %s fails on the data: %s", places[c.Name].Position(), c.Name,
					engine.Cause(err))
			}
			return ctx.Err()
		})
	}
	if err := trials.Wait(); err != nil {
		return err
	}
	return errors.Join(all...)
}

// mayRead tells whether the chart's model is one of these, or its SQL holds the name of one.
func (c *Chart) mayRead(relations []engine.Relation) bool {
	sql := strings.ToLower(c.Query + " " + c.OrderBy)
	return slices.ContainsFunc(relations, func(relation engine.Relation) bool {
		return relation.String() == c.Model || strings.Contains(sql, strings.ToLower(relation.Name))
	})
}

// trial asks for the row with the least hash, with no filter set: the engine must work out every cell, and keeps one row.
func (c *Chart) trial() string {
	grouping, order := "", "hash("+engine.Idents(c.columnNames())+")"
	if c.PageBy != "" {
		grouping, order = "group by "+engine.Ident(c.PageBy), "max("+order+")"
	}
	if c.OrderBy != "" {
		order += ", " + c.OrderBy
	}
	return fmt.Sprintf("%s select 1 from result %s order by %s\nlimit 1", c.statement(Request{}).with, grouping, order)
}
