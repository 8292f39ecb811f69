package build

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/wqrun/wqrun/runner/internal/check"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/meta"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/publish"
)

func (r *run) testFingerprint(test *graph.Test) string {
	if test.Unit != nil {
		// A unit test reads no data but the seeds', which its definition covers.
		return project.Hash(r.Version, test.Definition)
	}
	return r.fingerprint(test.Definition, test.Parents)
}

// planTests sorts the selected tests into those to run, and those with a result already: reused or skipped.
func (r *run) planTests() (toRun []*graph.Test, settled []TestResult) {
	for _, test := range r.graph.Tests {
		if !r.selection.Tests[test] {
			continue
		}
		before := r.state.Tests[test.ID]
		if reason := r.whyUntestable(test); reason != "" {
			settled = append(settled, TestResult{Result: check.Result{Test: test, Status: check.Skipped, Message: reason}})
		} else if before.Fingerprint != r.testFingerprint(test) || test.Volatile || r.FullRefresh || r.isTouched {
			toRun = append(toRun, test)
		} else {
			settled = append(settled, TestResult{check.Result{
				Test: test, Status: check.Status(before.Status), Message: before.Message, Failures: before.Failures, FirstRows: before.FirstRows,
			}, true})
		}
	}
	return toRun, settled
}

// whyUntestable names a parent that is missing, or stale and so not comparable with the selected parents.
// A stale parent that they were built from is comparable.
func (r *run) whyUntestable(test *graph.Test) string {
	selected := slices.DeleteFunc(slices.Clone(test.Parents), func(node *graph.Node) bool { return !r.selection.Nodes[node] })
	for _, parent := range test.Parents {
		if s := r.steps[parent]; !s.isPresent {
			return parent.ID() + " is not built"
		} else if s.IsStale && len(selected) > 0 && !graph.Ancestors(selected...)[parent] {
			return parent.ID() + " is stale"
		}
	}
	return ""
}

// Test runs the selected tests on the published database, read-only, with the vars that built it.
func Test(ctx context.Context, p *project.Project, o Options) (result *Result, err error) {
	r, err := newRun(ctx, p, o)
	if err != nil {
		return r.result, err
	}
	defer func() { err = errors.Join(err, r.scratch.Close()) }()
	if err := r.openPublished(ctx); err != nil {
		return r.result, err
	}
	defer func() { err = errors.Join(err, r.published.Close()) }()
	if r.state.Build.ID == 0 {
		return r.result, problem.Input("%s holds no build yet: run `wqrun build`", publish.Shown(o.Engine.Path))
	} else if err := r.compile(ctx, r.state.Build.Vars); err != nil {
		return r.result, err
	}
	if r.state.Build.ProjectHash != p.Hash {
		r.result.note("the project has changed since build %d: these are its tests of today on the data of that build. Run `wqrun build`", r.state.Build.ID)
	}
	r.steps = map[*graph.Node]*step{}
	for _, node := range r.graph.Nodes {
		before := r.state.Nodes[node.ID()]
		s := &step{NodeResult: NodeResult{Node: node, Status: Unchanged, Rows: -1}, isPresent: before.BuildID != nil}
		if node.Config.Materialized == graph.Ephemeral {
			s.isPresent = r.allPresent(node.Parents)
		} else if before.IsStale {
			s.Status, s.IsStale = Stale, true
		}
		r.steps[node] = s
	}
	r.db, r.state.Tests = r.published, nil
	if err := r.schedule(ctx); err != nil {
		return r.result, err
	}
	if !slices.ContainsFunc(r.result.Tests, func(t TestResult) bool { return t.Status != check.Skipped }) && len(r.result.Tests) > 0 {
		return r.result, fmt.Errorf("no test could run: %s", r.result.Tests[0].Message)
	}
	return r.result, nil
}

func (r *run) openPublished(ctx context.Context) error {
	db, err := publish.Open(ctx, r.Engine)
	if err != nil {
		return err
	}
	format, err := meta.CheckFormat(ctx, db, publish.Shown(r.Engine.Path))
	if err == nil {
		err = r.readState(ctx, db, format)
	}
	if err != nil {
		return errors.Join(err, db.Close())
	}
	return nil
}
