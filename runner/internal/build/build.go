// Package build runs a project in stages, each of which returns what the next one takes: it compiles the project,
// inspects the database and the sources, plans, executes the plan in a copy of the database, records what it did, and
// publishes the copy.
package build

import (
	"context"
	"embed"
	"errors"
	"time"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/history"
	"github.com/wqrun/wqrun/runner/internal/meta"
	"github.com/wqrun/wqrun/runner/internal/plan"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/publish"
)

// Options are what the command line adds to a project.
type Options struct {
	// Engine has the database's absolute path, and the limits on threads and memory.
	Engine engine.Options
	// Vars are --var values as typed, and Sources are --source patterns, made absolute.
	Vars            map[string]string
	Sources         map[string][]string
	Select, Exclude []string
	FullRefresh     bool
	Offline         bool
	AllowsLoss      bool
	// DryRun compares the finished copy with the database, in place of publishing it.
	DryRun bool
	// Version is wqrun's own. Another version builds everything again.
	Version string
	// Release holds the project that this wqrun ships.
	Release embed.FS
	// EnterProject, if set, is called before any SQL runs that may open a file itself. The engine looks for a relative
	// path in the working folder, and has no setting that stops it.
	EnterProject func() error
	// Progress, if set, is called by one goroutine at a time.
	Progress func(Event)
}

func newResult(o Options) *Result {
	return &Result{Database: o.Engine.Path, StartedAt: time.Now(), IsDryRun: o.DryRun}
}

// Run builds a project. The result says what happened, also when there is an error.
func Run(ctx context.Context, p *project.Project, o Options) (result *Result, err error) {
	result = newResult(o)
	c, err := compileWithSchema(ctx, p, o)
	if err != nil {
		return result, err
	} else if err := checkDatabaseName(o.Engine.Path, c.graph); err != nil {
		return result, err
	} else if c.graph.Warning != "" {
		result.note("%s", c.graph.Warning)
	}
	lock, err := history.Lock(ctx, o.Engine)
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, lock.Release()) }()
	defer func() { result.Notes = append(result.Notes, lock.Notes...) }()
	lock.AlwaysPurges = o.FullRefresh
	if err = runLocked(ctx, c, o, lock, result); err != nil && ctx.Err() == nil {
		result.FailedDatabase = lock.KeepFailed(ctx)
	}
	return result, err
}

func runLocked(ctx context.Context, c *compiled, o Options, lock *publish.Lock, result *Result) error {
	last, err := readLast(ctx, lock.Published)
	if err != nil {
		return err
	}
	result.BuildID, result.IsDemo = last.Build.ID, last.Build.IsDemo
	found, err := inspect(ctx, c, o, lock.Published, last, lock.Scratch)
	if err != nil {
		return err
	}
	result.Notes = append(result.Notes, unsharedNames(c.project, found.inputs)...)
	found.facts.Build.StartedAt, found.facts.IsOlderFormat = result.StartedAt, lock.Format == meta.Older
	if found.facts.IsTouched = lock.Touched && last.Build.ID > 0; found.facts.IsTouched {
		result.note("%s is not as the last build here left it, so its models are built again", found.facts.Database)
	}

	earlier := lock.Published
	if found.carried, err = findCarried(ctx, &found.facts, o.Engine.Path); err != nil {
		return err
	}
	if found.carried != nil {
		earlier = found.carried.kept
		// It is only read, so closing it can lose nothing.
		defer func() { _ = earlier.Close() }()
	}

	planned, err := makePlan(ctx, found.facts, earlier)
	if err != nil {
		return err
	}
	result.takePlan(planned)
	w := work{compiled: c, inspected: found, plan: planned, options: o, db: lock.Published, result: result}
	if planned.IsIdle {
		return w.execute(ctx)
	}

	if w.db, err = lock.Candidate(ctx); err != nil {
		return err
	}
	for _, stage := range []func(context.Context) error{w.prepare, w.carry, w.execute, w.record} {
		if err := stage(ctx); err != nil {
			return err
		}
	}
	if o.DryRun {
		return w.compare(ctx, lock.Published != nil)
	}
	warning, err := history.Of(o.Engine.Path).Publish(ctx, lock, last.Build.ID, c.project.BuildsToKeep())
	if err != nil {
		return err
	} else if warning != nil {
		result.note("%v", warning)
	}
	result.BuildID, result.IsPublished = planned.Build.ID, true
	return nil
}

// work is a plan, what it was made from, and the database in which to carry it out. Only its result changes.
type work struct {
	*compiled
	inspected
	plan    *plan.Plan
	options Options
	db      *engine.DB
	result  *Result
}
