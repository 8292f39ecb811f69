package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/duckdb/duckdb-go/v2"
	"golang.org/x/sync/errgroup"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/raw"
)

// groupRows is the size of the engine's row groups. Rows are inserted in whole groups where they can be, because
// a checkpoint merges a partial group with those after it and compresses them all again.
const groupRows = 122_880

// insertion is one statement's worth of rows, and what came of inserting them.
type insertion struct {
	// query selects the lineage, then the named columns.
	query string
	names []string
	rows  int64
	err   error
}

// insert runs the insertions side by side, since one that numbers its rows is parsed and compressed on one thread.
// They commit in their order, so the table's is the same every time.
func (t *target) insert(ctx context.Context, insertions []*insertion) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(t.threads)
	turn := make(chan struct{})
	close(turn)
	for _, in := range insertions {
		mine, next := turn, make(chan struct{})
		turn = next
		group.Go(func() error {
			defer close(next)
			in.rows, in.err = t.insertInTurn(ctx, in, mine)
			if ctx.Err() != nil || isLackOfRoom(in.err) {
				return cmp.Or(ctx.Err(), in.err)
			}
			return nil
		})
	}
	return group.Wait()
}

func (t *target) insertInTurn(ctx context.Context, in *insertion, turn <-chan struct{}) (int64, error) {
	tx, err := t.db.BeginTx(ctx, nil)
	if err != nil {
		return 0, err
	}
	columns := engine.Idents(slices.Concat(raw.FileLineage, t.columns.spelled(in.names)))
	result, err := tx.ExecContext(ctx, fmt.Sprintf("insert into %s (%s) %s", t.relation.SQL(), columns, in.query))
	<-turn
	if err != nil {
		return 0, errors.Join(err, tx.Rollback())
	}
	if err := tx.Commit(); err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

// isLackOfRoom tells a want of memory or of disk from a fault in the file being read.
func isLackOfRoom(err error) bool {
	failure, ok := errors.AsType[*duckdb.Error](err)
	return ok && (failure.Type == duckdb.ErrorTypeOutOfMemory || failure.Type == duckdb.ErrorTypeFatal || strings.Contains(failure.Msg, "Could not write"))
}

// outcome adds up insertions.
func outcome(insertions []*insertion) (rows int64, err error) {
	for _, in := range insertions {
		rows, err = rows+in.rows, cmp.Or(err, in.err)
	}
	return rows, err
}
