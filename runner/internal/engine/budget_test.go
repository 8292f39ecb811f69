package engine

import "testing"

func TestWorkThatCannotSpillGetsMoreMemory(t *testing.T) {
	ctx := t.Context()
	o := Options{Threads: 1, MemoryLimit: "400MB"}
	db := open(t, o)
	// The limit stands in for a small machine's, so the budget is not told of it.
	budget := must(NewBudget(ctx, db, Options{}))
	budget.change(ctx, func() { budget.size = 20_000_000 })
	tries := 0
	listOf := func(length int) func() error {
		return func() error {
			tries++
			return db.QueryRowContext(ctx, "select len(list(range)) from range(?)", length).Scan(new(int))
		}
	}
	if err := budget.Lift(ctx, listOf(4_000_000)); err != nil || tries != 1 {
		t.Errorf("with the budget lifted: %d tries, %v", tries, err)
	}
	if err := budget.Repeat(ctx, listOf(4_000_000)); err != nil || tries < 3 {
		t.Errorf("want it to run out and then pass, got %d tries in all, and %v", tries, err)
	}
	if err := budget.Repeat(ctx, listOf(400_000_000)); FailureOf(err) != OutOfMemory {
		t.Errorf("want the engine's own limit to hold, got %v", err)
	}
}

func TestAChosenLimitLeavesRoomForWhatTheEngineDoesNotCount(t *testing.T) {
	ctx, o := t.Context(), Options{MemoryLimit: "2GiB"}
	db := open(t, o)
	limit := func() string { return must(Values[string](ctx, db, "select current_setting('memory_limit')"))[0] }
	budget := must(NewBudget(ctx, db, o))
	if budget.Fit(ctx, 1e9); limit() != "1.5 GiB" {
		t.Errorf("during the work the limit is %s", limit())
	}
	if budget.Close(ctx); limit() != "2.0 GiB" {
		t.Errorf("afterwards the limit is %s", limit())
	}
}
