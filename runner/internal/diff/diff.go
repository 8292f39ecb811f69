// Package diff compares two builds: what they were made from, and the columns and rows of each relation.
// It reads only the two database files, and never the project.
package diff

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/meta"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/publish"
)

// DefaultExamples is how many rows of each kind of change a report shows of a relation.
const DefaultExamples = 3

// Options say what to compare, and how much to show.
type Options struct {
	// Without Select, raw, meta and the relations with diff: false are left out.
	Select, Exclude []string
	Examples        int
	// KeepsRows holds on to the differing rows, for WriteRows.
	KeepsRows bool
}

// Report is how one build differs from another.
type Report struct {
	// From is 0 where there is no earlier build.
	From   int           `json:"from_build"`
	To     int           `json:"to_build"`
	Causes []meta.Change `json:"causes"`
	// Relations are those that differ, and Unchanged counts the others that were compared.
	Relations []*Relation `json:"relations"`
	Unchanged int         `json:"unchanged_relations"`
}

// Relation is how a table or a view differs.
type Relation struct {
	Name string `json:"name"`
	// Change is added or removed for a relation that one build lacks, and otherwise changed.
	Change  string         `json:"change"`
	Key     []string       `json:"key"`
	Columns []ColumnChange `json:"columns"`

	RowsBefore int64 `json:"rows_before"`
	RowsAfter  int64 `json:"rows_after"`
	Added      int64 `json:"added"`
	Removed    int64 `json:"removed"`
	Changed    int64 `json:"changed"`
	// ChangedIn counts the changed rows for each column in which some differ.
	ChangedIn map[string]int64 `json:"changed_in"`
	Examples  []Example        `json:"examples"`
	// Compared names the columns that were compared: the key's, then the others in their order.
	Compared []string `json:"-"`
	// Error is why the relation can't be read in one of the builds.
	Error string `json:"error,omitempty"`
}

// ColumnChange is a column that was added, removed or given another type.
type ColumnChange struct {
	Name    string `json:"name"`
	Change  string `json:"change"`
	OldType string `json:"old_type,omitempty"`
	NewType string `json:"new_type,omitempty"`
}

// Example is a row that was added, removed or changed. Old or New is nil where there is no such row.
type Example struct {
	Change string `json:"change"`
	// Columns are those in which a changed row differs.
	Columns []string       `json:"columns"`
	Old     map[string]any `json:"old"`
	New     map[string]any `json:"new"`
}

// side is one of the two builds.
type side struct {
	catalog string
	// sign is -1 for the old and 1 for the new, so that equal rows add up to nothing.
	sign int
	meta.State
}

// Comparison is two builds, open side by side.
type Comparison struct {
	conn     *sql.Conn
	old, new side
	// own is the engine, if the comparison started it.
	own *engine.DB
	// differing holds what Report found, for WriteRows.
	differing []*table
}

// Open compares two database files. The options give the engine's limits.
func Open(ctx context.Context, o engine.Options, oldPath, newPath string) (*Comparison, error) {
	o.Path = newPath
	db, err := publish.Open(ctx, o)
	if err != nil {
		return nil, err
	}
	c, err := Against(ctx, db, oldPath)
	if err != nil {
		return nil, errors.Join(err, db.Close())
	}
	c.own = db
	return c, nil
}

// Against compares an open database with an older file, or with nothing if its path is empty.
func Against(ctx context.Context, db *engine.DB, oldPath string) (c *Comparison, err error) {
	c = &Comparison{old: side{catalog: "wqrun_old", sign: -1}, new: side{catalog: engine.Catalog, sign: 1}}
	if c.conn, err = db.Conn(ctx); err != nil {
		return nil, err
	}
	if c.new.State, err = meta.ReadState(ctx, c.conn); err == nil && oldPath != "" {
		err = c.exec(ctx, "attach %s as %s (type duckdb, read_only); use %[2]s", engine.Literal(oldPath), c.old.catalog)
		if err != nil {
			err = problem.Input("%s can't be read: %w", publish.Shown(oldPath), err)
		} else {
			c.old.State, err = meta.ReadState(ctx, c.conn)
		}
	}
	if err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}

func (c *Comparison) exec(ctx context.Context, format string, args ...any) error {
	_, err := c.conn.ExecContext(ctx, fmt.Sprintf(format, args...))
	return err
}

// enter makes a side's names the connection's, so that its views and macros read its own tables.
func (c *Comparison) enter(ctx context.Context, s side) error {
	return c.exec(ctx, "use %s", s.catalog)
}

// Close lets go of the files.
func (c *Comparison) Close() error {
	err := c.exec(context.Background(), "use %s; detach database if exists %s", c.new.catalog, c.old.catalog)
	if err = errors.Join(err, c.conn.Close()); c.own != nil {
		err = errors.Join(err, c.own.Close())
	}
	return err
}

// Report compares the builds.
func (c *Comparison) Report(ctx context.Context, o Options) (*Report, error) {
	chosen, err := choose(c.old.State, c.new.State, o)
	if err != nil {
		return nil, err
	}
	report := &Report{
		From: c.old.Build.ID, To: c.new.Build.ID, Causes: meta.Changes(c.old.State, c.new.State), Relations: []*Relation{},
	}
	for i, node := range chosen {
		t := newTable(c, i, node)
		if err := t.compare(ctx, o); ctx.Err() != nil {
			return nil, ctx.Err()
		} else if err != nil {
			t.Error = err.Error()
		} else if t.Change == meta.Changed && len(t.Columns) == 0 && t.Added+t.Removed+t.Changed == 0 {
			report.Unchanged++
			continue
		}
		report.Relations, c.differing = append(report.Relations, t.Relation), append(c.differing, t)
	}
	return report, nil
}

// Err tells of the relations that couldn't be compared.
func (r *Report) Err() error {
	var all []error
	for _, relation := range r.Relations {
		if relation.Error != "" {
			all = append(all, fmt.Errorf("%s could not be compared", relation.Name))
		}
	}
	return errors.Join(all...)
}
