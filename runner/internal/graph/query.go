package graph

import (
	"context"
	"sync"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/sqltext"
)

// Query is a statement ready to run, and the same before ephemeral models were inlined.
type Query struct {
	sqltext.Text
	Written sqltext.Text
	// Late is set if the template asks the database something. The texts are only a sketch until Complete is called.
	Late *Late
}

// Late renders a query in a database that holds all that it reads.
type Late struct {
	Render func(context.Context, engine.Querier) (Query, error)
	once   sync.Once
	err    error
}

// Complete makes the query ready to run. It may be called often and from many goroutines.
func (q *Query) Complete(ctx context.Context, db engine.Querier) error {
	if q.Late == nil {
		return nil
	}
	q.Late.once.Do(func() {
		var rendered Query
		if rendered, q.Late.err = q.Late.Render(ctx, db); q.Late.err == nil {
			q.Text, q.Written = rendered.Text, rendered.Written
		}
	})
	return q.Late.err
}
