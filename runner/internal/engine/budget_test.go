package engine

import "testing"

func TestWorkThatCannotSpillGetsMoreMemory(t *testing.T) {
	ctx := t.Context()
	db, err := Open(ctx, Options{Threads: 1, MemoryLimit: "400MB"})
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = db.Close() }()
	budget, err := NewBudget(ctx, db, 20_000_000)
	if err != nil {
		t.Fatal(err)
	}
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
