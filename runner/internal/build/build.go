// Package build runs a project: it works out what has changed, builds and tests that in a copy of the database,
// and publishes the copy.
package build

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/wqrun/wqrun/runner/internal/compile"
	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/meta"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/publish"
	"github.com/wqrun/wqrun/runner/internal/source"
	"github.com/wqrun/wqrun/runner/internal/sqlparse"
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
	// Version is wqrun's own. Another version builds everything again.
	Version string
	// Progress, if set, is called by one goroutine at a time.
	Progress func(Event)
}

// run is one command's work on a project.
type run struct {
	Options
	project *project.Project
	graph   *graph.Graph
	// scratch is a database in memory. It parses SQL, and the migrations are tried in it.
	scratch   *engine.DB
	parser    *sqlparse.Parser
	selection graph.Selection

	// published is nil before the first build. state and existing describe it.
	published *engine.DB
	state     meta.State
	existing  map[string]engine.Object
	isTouched bool

	schema schema
	inputs map[string]*source.Input
	steps  map[*graph.Node]*step
	result *Result
	// db is where nodes and tests run.
	db *engine.DB
}

func newRun(ctx context.Context, p *project.Project, o Options) (*run, error) {
	result := &Result{Database: o.Engine.Path, StartedAt: time.Now()}
	scratch, err := engine.Open(ctx, engine.Options{Threads: 1})
	r := &run{Options: o, project: p, scratch: scratch, parser: sqlparse.New(scratch), result: result}
	r.parser.Recall(r.parsedPath())
	return r, err
}

func (r *run) parsedPath() string { return filepath.Join(publish.WorkDir(r.Engine.Path), "parsed") }

// compile builds the graph with the project's vars, or those of an earlier build, under the command line's.
func (r *run) compile(ctx context.Context, earlierVars string) error {
	vars, err := r.project.ResolveVars(earlierVars, r.Vars)
	if err != nil {
		return err
	}
	if r.graph, err = compile.Compile(ctx, r.parser, r.project, vars); err != nil {
		return err
	}
	r.selection, err = r.graph.Select(r.Select, r.Exclude)
	return err
}

// load compiles the project and tries its migrations, side by side.
func (r *run) load(ctx context.Context) error {
	tried := make(chan error)
	go func() { tried <- r.loadSchema(ctx) }()
	return errors.Join(r.compile(ctx, ""), <-tried)
}

func (r *run) readState(ctx context.Context, published *engine.DB, format meta.Format) (err error) {
	r.published = published
	if r.state, err = meta.ReadState(ctx, published, format); err == nil && published != nil {
		r.existing, err = engine.Relations(ctx, published)
	}
	r.result.BuildID, r.result.IsDemo = r.state.Build.ID, r.state.Build.IsDemo
	return err
}

func (r *run) parallelism() int64 {
	return int64(cmp.Or(r.Engine.Threads, runtime.GOMAXPROCS(0)))
}

// Run builds a project. The result says what happened, also when there is an error.
func Run(ctx context.Context, p *project.Project, o Options) (result *Result, err error) {
	r, err := newRun(ctx, p, o)
	if err != nil {
		return r.result, err
	}
	defer func() { err = errors.Join(err, r.scratch.Close()) }()
	if err := r.load(ctx); err != nil {
		return r.result, err
	} else if err := r.checkDatabaseName(); err != nil {
		return r.result, err
	}
	lock, err := publish.Acquire(ctx, r.Engine)
	if err != nil {
		return r.result, err
	}
	defer func() { err = errors.Join(err, lock.Release()) }()
	r.parser.Save(r.parsedPath(), lock.Scratch)
	if err = r.buildLocked(ctx, lock); err != nil && ctx.Err() == nil {
		r.result.FailedDatabase = lock.KeepFailed(ctx)
	}
	return r.result, err
}

func (r *run) buildLocked(ctx context.Context, lock *publish.Lock) (err error) {
	if err := r.readState(ctx, lock.Published, lock.Format); err != nil {
		return err
	}
	r.isTouched = lock.Touched && r.state.Build.ID > 0
	if err := r.inspectSources(ctx, lock.Scratch); err != nil {
		return err
	} else if err := r.plan(ctx); err != nil {
		return err
	}
	if r.isTouched {
		r.result.note("%s is not as the last build here left it, so its models are built again", publish.Shown(r.Engine.Path))
	}
	if lock.Format == meta.Current && r.hasNothingToStore() {
		r.db = r.published
		return r.execute(ctx)
	}
	if r.db, err = lock.Candidate(ctx); err != nil {
		return err
	}
	for _, stage := range []func(context.Context) error{r.prepare, r.execute, r.comment, r.record, r.recordCharts, lock.Publish} {
		if err := stage(ctx); err != nil {
			return err
		}
	}
	r.result.BuildID, r.result.IsPublished = r.buildID(), true
	return nil
}

func (r *run) buildID() int { return r.state.Build.ID + 1 }

func (r *run) thisBuild() meta.Build {
	vars, _ := json.Marshal(r.graph.Vars) // Vars hold only what YAML's plain values give.
	selection := strings.Join(r.Select, " ")
	if len(r.Exclude) > 0 {
		selection = strings.TrimSpace(selection + " --exclude " + strings.Join(r.Exclude, " "))
	}
	return meta.Build{
		ID: r.buildID(), StartedAt: r.result.StartedAt, Version: r.Version, ProjectName: r.project.Name,
		ProjectHash: r.project.Hash, Vars: string(vars), Selection: selection, IsDemo: r.result.IsDemo,
	}
}

// checkDatabaseName refuses a file that other clients would attach under the name of one of its schemas.
func (r *run) checkDatabaseName() error {
	catalog, _, _ := strings.Cut(strings.TrimLeft(filepath.Base(r.Engine.Path), "."), ".")
	clashes := strings.EqualFold(catalog, meta.Schema)
	for _, node := range r.graph.Nodes {
		clashes = clashes || strings.EqualFold(catalog, node.Schema) && node.Schema != "main"
	}
	if clashes {
		return problem.Input("%s is named like its schema %s, which makes every name in that schema ambiguous to DuckDB: choose another file name",
			publish.Shown(r.Engine.Path), catalog)
	}
	return nil
}

// inspectSources finds out what the sources hold now. If none is selected, that only serves to mark them stale.
func (r *run) inspectSources(ctx context.Context, workDir string) (err error) {
	isSelected := len(r.Sources) > 0 || len(r.Select)+len(r.Exclude) == 0
	for node := range r.selection.Nodes {
		isSelected = isSelected || node.Kind == graph.Source
	}
	var published engine.Querier
	if r.state.Build.ID > 0 {
		published = r.published
	}
	r.inputs, err = source.Inspect(ctx, r.project.Sources, published, source.Options{
		ProjectDir: r.project.Dir, WorkDir: workDir, Overrides: r.Sources, FullRefresh: r.FullRefresh && isSelected, Offline: r.Offline || !isSelected,
	})
	if !isSelected && err != nil {
		r.inputs = nil
		return ctx.Err()
	} else if !isSelected || err != nil {
		return err
	}
	r.result.IsDemo = false
	for _, input := range r.inputs {
		r.result.IsDemo = r.result.IsDemo || input.IsDemo
	}
	if r.result.IsDemo != r.state.Build.IsDemo && r.state.Build.ID > 0 && len(r.Select)+len(r.Exclude) > 0 {
		// Otherwise what is left out would keep demo rows beside real ones.
		r.Select, r.Exclude = nil, nil
		r.selection, err = r.graph.Select(nil, nil)
		r.result.note("everything is built, not only the selection, since demo data and real data must not mix")
	}
	return err
}

func wrap(action string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", action, err)
}
