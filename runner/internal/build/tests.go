package build

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/wqrun/wqrun/runner/internal/check"
	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/meta"
	"github.com/wqrun/wqrun/runner/internal/plan"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/publish"
)

// Test runs the selected tests on the published database, read-only, with the vars that built it.
func Test(ctx context.Context, p *project.Project, o Options) (result *Result, err error) {
	result = newResult(o)
	published, last, err := openPublished(ctx, o.Engine)
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, published.Close()) }()
	if result.BuildID, result.IsDemo = last.Build.ID, last.Build.IsDemo; last.Build.ID == 0 {
		return result, problem.Input("%s holds no build yet: run `wqrun build`", publish.Shown(o.Engine.Path))
	}
	c, err := compileGraph(ctx, p, o, last.Build.Vars)
	if err != nil {
		return result, err
	} else if last.Build.ProjectHash != p.Hash {
		result.note("the project has changed since build %d: these are its tests of today on the data of that build. "+
			"Run `wqrun build`", last.Build.ID)
	}
	planned := plan.Tests(plan.Facts{Graph: c.graph, Selection: c.selection, Last: last})
	w := work{compiled: c, plan: planned, options: o, db: published, result: result}
	if err := w.schedule(ctx, nil); err != nil {
		return result, err
	}
	didRun := func(t check.Result) bool { return t.Status != check.Skipped }
	if len(result.Tests) > 0 && !slices.ContainsFunc(result.Tests, didRun) {
		return result, fmt.Errorf("no test could run: %s", result.Tests[0].Message)
	}
	return result, nil
}

// openPublished opens the database without a build's lock, and reads its records.
func openPublished(ctx context.Context, o engine.Options) (db *engine.DB, last meta.State, err error) {
	if db, err = publish.Open(ctx, o); err != nil {
		return nil, last, err
	}
	if _, err = meta.CheckFormat(ctx, db, publish.Shown(o.Path)); err == nil {
		last, err = meta.ReadState(ctx, db)
	}
	if err != nil {
		return nil, last, errors.Join(err, db.Close())
	}
	return db, last, nil
}
