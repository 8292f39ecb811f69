package build

import (
	"context"
	"errors"
	"maps"
	"os"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/meta"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/publish"
)

// Compile returns a project's graph and what the options select of it. It opens no database.
func Compile(ctx context.Context, p *project.Project, o Options) (g *graph.Graph, selection graph.Selection, err error) {
	r, err := newRun(ctx, p, o)
	if err != nil {
		return nil, selection, err
	}
	err = r.compile(ctx, "")
	return r.graph, r.selection, errors.Join(err, r.scratch.Close())
}

// Workbench is a throwaway copy of the database, in which some models' parents are up to date.
type Workbench struct {
	DB      *engine.DB
	Targets []*graph.Node

	run *run
	dir string
}

// Chooser picks a workbench's targets.
type Chooser func(g *graph.Graph, hasMigration func(*graph.Node) bool) ([]*graph.Node, error)

// OpenWorkbench prepares to run the SQL of the nodes that choose picks, and publishes nothing. Sources and seeds
// among them are loaded. Sources that are loaded already stay as they are, unless --source names one.
func OpenWorkbench(ctx context.Context, p *project.Project, o Options, choose Chooser) (*Workbench, error) {
	r, err := newRun(ctx, p, o)
	if err != nil {
		return nil, err
	}
	w := &Workbench{run: r}
	if err = r.load(ctx); err == nil {
		w.Targets, err = choose(r.graph, w.HasMigration)
	}
	if err == nil {
		err = w.fill(ctx)
	}
	if err != nil {
		return nil, errors.Join(err, w.Close())
	}
	return w, nil
}

// HasMigration tells whether a migration makes the node's table.
func (w *Workbench) HasMigration(node *graph.Node) bool {
	return node.Kind != graph.Macro && w.run.schema.owns(node.Relation)
}

func (w *Workbench) fill(ctx context.Context) (err error) {
	r := w.run
	if w.dir, err = os.MkdirTemp("", "wqrun-"); err != nil {
		return err
	}
	var file *os.File
	if _, missing := os.Stat(r.Engine.Path); missing != nil {
		err = r.readState(ctx, nil, meta.Absent)
	} else if err = r.openPublished(ctx); err == nil {
		defer func() { err = errors.Join(err, r.published.Close(), file.Close()) }()
		file, err = os.Open(r.Engine.Path)
	}
	if err != nil {
		return err
	}
	w.selectParents()
	if err := r.inspectSources(ctx, w.dir); err != nil {
		return err
	}
	w.selectParents()
	if err := r.plan(ctx); err != nil {
		return err
	}
	if r.db, err = publish.Copy(ctx, file, w.dir, r.Engine); err != nil {
		return err
	}
	w.DB = r.db
	// A model that no longer matches its table is what people come here to look at, so here no table constrains one.
	for _, s := range r.steps {
		s.isUnconstrained = s.runs && !s.adds && w.HasMigration(s.Node)
	}
	if err := r.prepare(ctx); err != nil {
		return err
	}
	return r.schedule(ctx)
}

func (w *Workbench) selectParents() {
	r := w.run
	var needed []*graph.Node
	for _, node := range w.Targets {
		needed = append(needed, node.Parents...)
		if node.Kind != graph.Model {
			needed = append(needed, node)
		}
	}
	r.Select, r.selection = []string{"parents"}, graph.Selection{Nodes: graph.Ancestors(needed...)}
	maps.DeleteFunc(r.selection.Nodes, func(node *graph.Node, _ bool) bool {
		return node.Kind == graph.Source && len(r.Sources) == 0 && r.state.Nodes[node.ID()].BuildID != nil
	})
}

// Close deletes the copy.
func (w *Workbench) Close() error {
	if w.DB != nil {
		publish.Discard(w.DB)
	}
	return errors.Join(w.run.scratch.Close(), os.RemoveAll(w.dir))
}
