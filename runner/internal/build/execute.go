package build

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/wqrun/wqrun/runner/internal/check"
	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/materialize"
	"github.com/wqrun/wqrun/runner/internal/plan"
)

// execute runs the planned nodes and tests, and reads the project's summaries if all went well.
func (w work) execute(ctx context.Context) error {
	memory, err := check.OpenMemory(ctx, w.db, w.options.Version)
	if err != nil {
		return err
	} else if w.options.FullRefresh {
		memory = nil
	}
	if err := w.schedule(ctx, memory); err != nil {
		w.result.CanBeSettled = w.canBeSettled(ctx)
		return err
	}
	return w.readSummaries(ctx)
}

func (w work) threads() int { return cmp.Or(w.options.Engine.Threads, runtime.GOMAXPROCS(0)) }

// scheduler starts each task when the nodes it reads have finished, a few at a time.
type scheduler struct {
	work
	memory   *check.Memory
	budget   *engine.Budget
	outcomes map[*graph.Node]*NodeResult
	finished map[*graph.Node]chan struct{}
	width    int64
	slots    *semaphore.Weighted
	// loading lets sources take turns, since they all rewrite one view.
	loading sync.Mutex

	turn        sync.Mutex
	done, total int
}

// schedule goes on past a failure, so that one build shows every fault that doesn't follow from another.
// Without a memory, every planned unit test really runs.
func (w work) schedule(ctx context.Context, memory *check.Memory) error {
	budget, err := engine.NewBudget(ctx, w.db, w.options.Engine)
	if err != nil {
		return err
	}
	defer budget.Close(ctx)
	width := int64(w.threads())
	s := &scheduler{
		work: w, memory: memory, budget: budget, width: width, slots: semaphore.NewWeighted(width),
		outcomes: map[*graph.Node]*NodeResult{}, finished: map[*graph.Node]chan struct{}{},
	}
	toRun := s.settleTests()
	s.total = len(toRun)
	w.result.Nodes = make([]NodeResult, len(w.plan.Steps))
	for i, step := range w.plan.Steps {
		if rows := step.Before.RowCount; rows != nil {
			budget.Fit(ctx, *rows)
		}
		w.result.Nodes[i] = NodeResult{Node: step.Node, Status: Unchanged, IsStale: step.IsStale, Rows: -1}
		s.outcomes[step.Node], s.finished[step.Node] = &w.result.Nodes[i], make(chan struct{})
		if step.Runs && step.Node.IsStored() {
			s.total++
		} else if step.IsStale && !step.Runs && step.Node.Config.Materialized != graph.Ephemeral {
			w.result.Nodes[i].Status = Stale
		}
	}
	var tasks sync.WaitGroup
	for _, step := range w.plan.Steps {
		tasks.Go(func() { s.runNode(ctx, step) })
	}
	for _, group := range check.Group(toRun) {
		tasks.Go(func() { s.runTests(ctx, group) })
	}
	tasks.Wait()
	for _, outcome := range w.result.Nodes {
		if outcome.Node.Kind == graph.Source && outcome.Status == Built {
			w.result.Inputs = append(w.result.Inputs, w.inputs[outcome.Node.Name])
		}
	}
	slices.SortFunc(w.result.Tests, func(a, b check.Result) int { return cmp.Compare(a.Test.ID, b.Test.ID) })
	return cmp.Or(ctx.Err(), w.result.failure())
}

// settleTests gives the skipped and the reused tests their results, and returns those to run.
func (s *scheduler) settleTests() (toRun []*graph.Test) {
	for _, t := range s.plan.Tests {
		switch before := t.Before; t.Action {
		case plan.Run:
			toRun = append(toRun, t.Test)
		case plan.Skip:
			s.result.Tests = append(s.result.Tests, check.Result{Test: t.Test, Status: check.Skipped, Message: t.Reason})
		case plan.Reuse:
			s.result.Tests = append(s.result.Tests, check.Result{
				Test: t.Test, Status: check.Status(before.Status), Message: before.Message, Failures: before.Failures,
				FirstRows: before.FirstRows, IsReused: true,
			})
		case plan.Leave:
		}
	}
	return toRun
}

// await returns a parent that failed or was blocked, once all have finished.
func (s *scheduler) await(parents []*graph.Node) (broken *graph.Node) {
	for _, parent := range parents {
		<-s.finished[parent]
		if status := s.outcomes[parent].Status; status == Failed || status == Blocked {
			broken = parent
		}
	}
	return broken
}

func (s *scheduler) runNode(ctx context.Context, step *plan.Step) {
	node, outcome := step.Node, s.outcomes[step.Node]
	defer close(s.finished[node])
	if s.await(node.Parents) != nil {
		outcome.Status = Blocked
	}
	if !step.Runs || outcome.Status == Blocked {
		return
	}
	width := s.share()
	if node.Kind == graph.Source {
		s.loading.Lock()
		defer s.loading.Unlock()
		if s.inputs[node.Name].LoadsAlone() {
			width = s.width
		}
	}
	if s.slots.Acquire(ctx, width) != nil {
		outcome.Status = Blocked
		return
	}
	defer s.slots.Release(width)
	s.report(Event{Started: node.ID()})
	start := time.Now()
	store := func() (err error) {
		outcome.Rows, err = s.store(ctx, step)
		return err
	}
	// Only these are stored by a single statement, which can be tried again.
	if node.Kind == graph.Macro ||
		node.Kind == graph.Model && node.Config.Materialized != graph.Incremental && !s.facts.IsPreview {
		outcome.Err = s.repeat(ctx, width, store)
	} else {
		outcome.Err = s.budget.Lift(ctx, store)
	}
	s.budget.Fit(ctx, outcome.Rows)
	outcome.Status, outcome.Duration = Built, time.Since(start)
	if ctx.Err() != nil {
		outcome.Status, outcome.Err = Blocked, nil
		return
	} else if outcome.Err != nil {
		outcome.Status = Failed
	}
	if node.IsStored() {
		s.report(Event{Node: outcome})
	}
}

// share is how many slots a task takes. Where memory is short, tasks take turns.
func (s *scheduler) share() int64 {
	if s.budget.IsTight() {
		return s.width
	}
	return 1
}

// repeat runs work that holds some slots. If the budget is too little, it has a last try alone, with all the memory.
func (s *scheduler) repeat(ctx context.Context, held int64, work func() error) error {
	err := s.budget.Repeat(ctx, work)
	if engine.FailureOf(err) != engine.OutOfMemory {
		return err
	}
	s.slots.Release(held)
	// The caller must get its slots back. Cancelling stops the other work, so this wait is then short.
	_ = s.slots.Acquire(context.WithoutCancel(ctx), s.width)
	defer s.slots.Release(s.width - held)
	return s.budget.Lift(ctx, work)
}

func (w work) store(ctx context.Context, s *plan.Step) (int64, error) {
	if s.Node.Kind == graph.Source {
		return w.inputs[s.Node.Name].Load(ctx, w.db, s.Reloads)
	}
	job := materialize.Job{
		Node: s.Node, ProjectDir: w.project.Dir, HasMigration: s.HasMigration,
		Adds: s.Adds, Inherits: s.Inherits, MayRepeat: s.MayRepeat,
	}
	// A model that no longer matches its table is what people preview, so there no table constrains one.
	if w.facts.IsPreview && s.HasMigration && !s.Adds {
		job.HasMigration = false
		if _, err := w.db.ExecContext(ctx, "drop table "+s.Node.Relation.SQL()); err != nil {
			return 0, err
		}
	}
	return job.Run(ctx, w.db)
}

func (s *scheduler) runTests(ctx context.Context, group []*graph.Test) {
	var results []check.Result
	if broken := s.await(group[0].Parents); broken != nil {
		for _, test := range group {
			reason := broken.ID() + " could not be built"
			results = append(results, check.Result{Test: test, Status: check.Skipped, Message: reason})
		}
	} else if width := s.share(); s.slots.Acquire(ctx, width) == nil {
		// Each result carries its own error.
		_ = s.repeat(ctx, width, func() (err error) {
			results = check.Run(ctx, s.db, group, s.memory)
			for _, result := range results {
				err = cmp.Or(err, result.Err)
			}
			return err
		})
		s.slots.Release(width)
	}
	for _, result := range results {
		if ctx.Err() == nil {
			s.report(Event{Test: &result})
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
	if event.Done, event.Total = s.done, s.total; s.options.Progress != nil {
		s.options.Progress(event)
	}
}
