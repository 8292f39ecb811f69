package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/wqrun/wqrun/runner/internal/check"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/materialize"
	"github.com/wqrun/wqrun/runner/internal/output"
	"github.com/wqrun/wqrun/runner/internal/problem"
)

// execute runs the planned nodes and tests, and reads the project's summaries if all went well.
func (r *run) execute(ctx context.Context) error {
	if err := r.schedule(ctx); err != nil {
		return err
	}
	return r.readSummaries(ctx)
}

// scheduler starts each task when the nodes it reads have finished, a few at a time.
type scheduler struct {
	*run
	finished map[*graph.Node]chan struct{}
	slots    *semaphore.Weighted

	turn        sync.Mutex
	done, total int
}

// schedule goes on past a failure, so that one build shows every fault that doesn't follow from another.
func (r *run) schedule(ctx context.Context) error {
	s := &scheduler{run: r, finished: map[*graph.Node]chan struct{}{}, slots: semaphore.NewWeighted(r.parallelism())}
	var toRun []*graph.Test
	toRun, r.result.Tests = r.planTests()
	s.total = len(toRun)
	for node, step := range r.steps {
		s.finished[node] = make(chan struct{})
		if step.runs && node.IsStored() {
			s.total++
		}
	}
	var tasks sync.WaitGroup
	for _, node := range r.graph.Nodes {
		tasks.Go(func() { s.runNode(ctx, r.steps[node]) })
	}
	for _, group := range check.Group(toRun) {
		tasks.Go(func() { s.runTests(ctx, group) })
	}
	tasks.Wait()
	for _, node := range r.graph.Nodes {
		r.result.Nodes = append(r.result.Nodes, r.steps[node].NodeResult)
		if node.Kind == graph.Source && r.steps[node].Status == Built {
			r.result.Inputs = append(r.result.Inputs, r.inputs[node.Name])
		}
	}
	slices.SortFunc(r.result.Tests, func(a, b TestResult) int { return cmp.Compare(a.Test.ID, b.Test.ID) })
	return cmp.Or(ctx.Err(), r.result.failure())
}

// await returns a parent that failed or was blocked, once all have finished.
func (s *scheduler) await(parents []*graph.Node) (broken *graph.Node) {
	for _, parent := range parents {
		<-s.finished[parent]
		if status := s.steps[parent].Status; status == Failed || status == Blocked {
			broken = parent
		}
	}
	return broken
}

func (s *scheduler) runNode(ctx context.Context, step *step) {
	defer close(s.finished[step.Node])
	if s.await(step.Node.Parents) != nil {
		step.Status = Blocked
	}
	if !step.runs || step.Status == Blocked {
		return
	}
	width := int64(1)
	if step.Node.Kind == graph.Source && s.inputs[step.Node.Name].LoadsAlone() {
		width = s.parallelism()
	}
	if s.slots.Acquire(ctx, width) != nil {
		step.Status = Blocked
		return
	}
	defer s.slots.Release(width)
	s.report(Event{Started: step.Node.ID()})
	start := time.Now()
	step.Rows, step.Err = s.store(ctx, step)
	step.Status, step.Duration = Built, time.Since(start)
	if ctx.Err() != nil {
		step.Status, step.Err = Blocked, nil
		return
	} else if step.Err != nil {
		step.Status = Failed
	}
	if step.Node.IsStored() {
		s.report(Event{Node: &step.NodeResult})
	}
}

func (r *run) store(ctx context.Context, s *step) (int64, error) {
	if s.Node.Kind == graph.Source {
		reload := r.FullRefresh || !s.wasBuilt || r.isTouched || s.before.Fingerprint == "" || r.state.Build.Version != r.Version
		return r.inputs[s.Node.Name].Load(ctx, r.db, reload)
	}
	job := materialize.Job{Node: s.Node, ProjectDir: r.project.Dir, HasMigration: r.schema.owns(s.Node.Relation), Adds: s.adds}
	if s.isUnconstrained {
		job.HasMigration = false
		if _, err := r.db.ExecContext(ctx, "drop table "+s.Node.Relation.SQL()); err != nil {
			return 0, err
		}
	}
	return job.Run(ctx, r.db)
}

func (s *scheduler) runTests(ctx context.Context, group []*graph.Test) {
	var results []check.Result
	if broken := s.await(group[0].Parents); broken != nil {
		for _, test := range group {
			results = append(results, check.Result{Test: test, Status: check.Skipped, Message: broken.ID() + " could not be built"})
		}
	} else if s.slots.Acquire(ctx, 1) == nil {
		results = check.Run(ctx, s.db, group)
		s.slots.Release(1)
	}
	for _, result := range results {
		if ctx.Err() == nil {
			s.report(Event{Test: &TestResult{Result: result}})
		}
	}
}

func (s *scheduler) report(event Event) {
	s.turn.Lock()
	defer s.turn.Unlock()
	if event.Test != nil {
		s.result.Tests = append(s.result.Tests, *event.Test)
	}
	if event.Started == "" {
		s.done++
	}
	if event.Done, event.Total = s.done, s.total; s.Progress != nil {
		s.Progress(event)
	}
}

// failure joins the errors of the nodes with the count of failed tests.
func (r *Result) failure() error {
	var all []error
	for _, node := range r.Nodes {
		if node.Err != nil && !slices.ContainsFunc(all, func(other error) bool { return other.Error() == node.Err.Error() }) {
			all = append(all, node.Err)
		}
	}
	failed, isInput := 0, false
	for _, test := range r.Tests {
		if test.IsFailure() {
			failed++
			isInput = isInput || problem.ExitCode(test.Err) == 2
		}
	}
	if isInput {
		all = append(all, problem.Input("%s failed", output.Count(failed, "test")))
	} else if failed > 0 {
		all = append(all, fmt.Errorf("%s failed", output.Count(failed, "test")))
	}
	return errors.Join(all...)
}

const summaryRows = 40

func (r *run) readSummaries(ctx context.Context) error {
	for _, declared := range r.project.Summary {
		found := r.graph.Find(declared.Model)
		node := found[len(found)-1]
		if s := r.steps[node]; !s.isPresent || s.IsStale && !s.runs {
			continue
		}
		summary := Summary{Title: cmp.Or(declared.Title, node.String())}
		query := "select * from " + node.Relation.SQL()
		if !node.IsStored() {
			query = node.SQL.Wrap("select * from (", ")")
		}
		count, err := output.Query(ctx, r.db, &summary.Rows, fmt.Sprintf("%s limit %d", query, summaryRows))
		if err == nil && count == summaryRows {
			err = r.db.QueryRowContext(ctx, fmt.Sprintf("select count(*) - %d from (%s)", summaryRows, query)).Scan(&summary.Omitted)
		}
		if err != nil {
			return wrap(node.File.Path, err)
		} else if count > 0 {
			r.result.Summaries = append(r.result.Summaries, summary)
		}
	}
	return nil
}
