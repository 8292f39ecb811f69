package engine

import (
	"context"
	"fmt"
	"sync"
)

// startingBudget is in bytes. With what the engine doesn't count, it keeps the process under 1.2 GB.
const startingBudget = 700_000_000

// countedShare is about how much of the process's memory the engine counts, while it spills.
const countedShare = 0.75

// bytesForARow is about what a few joins and a grouping hold for each row.
const bytesForARow = 150

// Budget holds the engine to less memory than it may have, since it would otherwise keep all that it has ever read.
// Work that can spill to disk does, and work that can't gets more.
type Budget struct {
	db   *DB
	turn sync.Mutex
	// size grows up to ceiling, which is the engine's own limit.
	size, ceiling int64
	// isChosen means that the user set the ceiling.
	isChosen bool
	isTight  bool
	// lifts counts the work that is running with no budget.
	lifts int
	// limit is what the engine has now. Each time that it is set, the engine gives up the memory that it would reuse.
	limit int64
}

// NewBudget lowers the limit of an engine that was opened with these options, until Close.
// Where they set a limit, the budget starts where the whole process about keeps to that.
func NewBudget(ctx context.Context, db *DB, o Options) (*Budget, error) {
	b := &Budget{db: db, isChosen: o.MemoryLimit != ""}
	err := db.QueryRowContext(ctx, "select parse_formatted_bytes(current_setting('memory_limit'))::bigint").Scan(&b.ceiling)
	if err != nil {
		return nil, err
	}
	size := min(startingBudget, b.ceiling)
	if b.isChosen {
		size = int64(countedShare * float64(b.ceiling))
	}
	b.change(ctx, func() { b.size = size })
	return b, nil
}

// Repeat runs work that leaves nothing behind when it fails, with twice the budget each time that it runs out.
// A budget that the user's limit set does not grow.
func (b *Budget) Repeat(ctx context.Context, work func() error) error {
	for {
		b.turn.Lock()
		tried := b.size
		b.turn.Unlock()
		err := work()
		if FailureOf(err) != OutOfMemory || tried == b.ceiling || b.isChosen {
			return err
		}
		b.change(ctx, func() { b.size = max(b.size, min(2*tried, b.ceiling)) })
	}
}

// Fit raises the budget to suit a table of this many rows, so that large jobs don't spend their time spilling.
func (b *Budget) Fit(ctx context.Context, rows int64) {
	needed := rows * bytesForARow
	b.change(ctx, func() {
		if !b.isChosen {
			b.size = max(b.size, min(needed, b.ceiling))
		}
		b.isTight = b.isTight || needed > b.size
	})
}

// IsTight tells whether the budget is too little for the largest table so far. Work that ran side by side would then
// push each other's rows to disk.
func (b *Budget) IsTight() bool {
	b.turn.Lock()
	defer b.turn.Unlock()
	return b.isTight
}

// Lift runs work that won't be repeated, with all the memory that the engine may have.
func (b *Budget) Lift(ctx context.Context, work func() error) error {
	b.change(ctx, func() { b.lifts++ })
	defer b.change(ctx, func() { b.lifts-- })
	return work()
}

// Close gives the engine its own limit back.
func (b *Budget) Close(ctx context.Context) {
	b.change(ctx, func() { b.size = b.ceiling })
}

func (b *Budget) change(ctx context.Context, change func()) {
	b.turn.Lock()
	defer b.turn.Unlock()
	change()
	limit := b.size
	if b.lifts > 0 {
		limit = b.ceiling
	}
	if limit == b.limit {
		return
	}
	// The engine refuses a limit below what running work holds. It then keeps the higher one, which harms nothing.
	if _, err := b.db.ExecContext(ctx, fmt.Sprintf("set global memory_limit = '%d bytes'", limit)); err == nil {
		b.limit = limit
	}
}
