package diff

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/meta"
	"github.com/wqrun/wqrun/runner/internal/output"
)

// paired joins some pairs to their rows, called old and new.
func (t *table) paired(pairs string) string {
	return fmt.Sprintf("%s left join %s as old on old.rowid = old_id left join %[2]s as new on new.rowid = new_id",
		pairs, t.rows)
}

var isOfKind = map[string]string{
	meta.Changed: "old_id is not null and new_id is not null", meta.Removed: "new_id is null",
	meta.Added: "old_id is null",
}

func (t *table) pairsOfKind(kind string) string {
	return fmt.Sprintf("(from %s where %s)", t.pairs, isOfKind[kind])
}

// summarize counts the pairs, and takes the first few of each kind for examples.
func (t *table) summarize(ctx context.Context, examples int) error {
	counts, targets := make([]int64, len(t.columns)), []any{&t.Changed}
	for i := range counts {
		targets = append(targets, &counts[i])
	}
	err := t.conn.QueryRowContext(ctx, fmt.Sprintf("select %s from %s",
		each("count(*)", t.columns, func(c column) string { return "count(*) filter " + c.differs() }),
		t.paired(t.pairsOfKind(meta.Changed)))).Scan(targets...)
	for i, count := range counts {
		if count > 0 {
			t.ChangedIn[t.columns[i].Name] = count
		}
	}
	for kind, count := range map[string]*int64{meta.Added: &t.Added, meta.Removed: &t.Removed} {
		if err == nil {
			err = t.count(ctx, t.pairsOfKind(kind), count)
		}
	}
	found := map[string]int64{meta.Changed: t.Changed, meta.Removed: t.Removed, meta.Added: t.Added}
	for _, kind := range []string{meta.Changed, meta.Removed, meta.Added} {
		if err == nil && found[kind] > 0 && examples > 0 {
			err = t.eachPair(ctx, t.firstPairs(kind, examples), func(example Example) error {
				t.Examples = append(t.Examples, example)
				return nil
			})
		}
	}
	return err
}

// sortedBy is the columns by which rows are put in order: the key, or else the first few.
func (t *table) sortedBy() []column {
	if len(t.Key) > 0 {
		return t.columns[:len(t.Key)]
	}
	return t.columns[:min(len(t.columns), 4)]
}

func (t *table) order() string {
	either := func(c column) string { return fmt.Sprintf("coalesce(new.%s, old.%[1]s)", c.alias) }
	return each("null::integer", t.sortedBy(), either) + ", coalesce(new.hash, old.hash)"
}

func (t *table) firstPairs(kind string, count int) string {
	return fmt.Sprintf("(select old_id, new_id from %s order by %s limit %d)", t.paired(t.pairsOfKind(kind)), t.order(),
		count)
}

// eachPair reads some pairs in order.
func (t *table) eachPair(ctx context.Context, pairs string, found func(Example) error) error {
	query := fmt.Sprintf("select %s, %s, %s from %s order by %s",
		each("old_id", t.columns, func(c column) string { return c.shown("old.") }),
		each("new_id", t.columns, func(c column) string { return c.shown("new.") }),
		each("null", t.columns, column.differs), t.paired(pairs), t.order())
	width := len(t.columns) + 1
	_, err := output.Query(ctx, t.conn, eachRow(func(values []any) error {
		example := Example{Change: meta.Changed, Columns: []string{}, Old: t.named(values), New: t.named(values[width:])}
		if example.Old == nil {
			example.Change = meta.Added
		} else if example.New == nil {
			example.Change = meta.Removed
		}
		for i, c := range t.columns {
			if example.Change == meta.Changed && values[2*width+1+i] == true {
				example.Columns = append(example.Columns, c.Name)
			}
		}
		return found(example)
	}), query)
	return err
}

// shown has the engine print JSON, whose numbers the driver would round.
func (c column) shown(prefix string) string {
	if c.Type == "JSON" {
		return c.comparable(prefix)
	}
	return prefix + c.alias
}

// named takes a row's id and then its values. It returns nil where there is no such row.
func (t *table) named(values []any) map[string]any {
	if values[0] == nil {
		return nil
	}
	row := make(map[string]any, len(t.columns))
	for i, c := range t.columns {
		row[c.Name] = values[i+1]
	}
	return row
}

// eachRow is an output.Writer that hands on the rows alone.
type eachRow func(values []any) error

func (eachRow) Header([]string) error    { return nil }
func (f eachRow) Row(values []any) error { return f(values) }
func (eachRow) Flush() error             { return nil }

// WriteRows writes every row that a Report with KeepsRows found to differ, under the columns of all their relations.
// A changed row is written twice, as old and as new.
func (c *Comparison) WriteRows(ctx context.Context, w output.Writer) (count int64, err error) {
	tables := slices.DeleteFunc(slices.Clone(c.differing), func(t *table) bool {
		return t.Error != "" || t.Added+t.Removed+t.Changed == 0
	})
	var names []string
	for _, t := range tables {
		names = append(names, slices.DeleteFunc(slices.Clone(t.Compared), func(name string) bool {
			return slices.Contains(names, name)
		})...)
	}
	if err := w.Header(append([]string{"diff_relation", "diff_change", "diff_columns"}, names...)); err != nil {
		return 0, err
	}
	for _, t := range tables {
		write := func(change string, columns []string, row map[string]any) error {
			values := []any{t.Name, change, strings.Join(columns, ", ")}
			for _, name := range names {
				values = append(values, row[name])
			}
			count++
			return w.Row(values)
		}
		if err := t.writeRows(ctx, write); err != nil {
			return count, err
		}
	}
	return count, w.Flush()
}

type rowWriter func(change string, columns []string, row map[string]any) error

func (t *table) writeRows(ctx context.Context, write rowWriter) error {
	if t.Change != meta.Changed {
		if err := t.enter(ctx, map[string]side{meta.Added: t.new, meta.Removed: t.old}[t.Change]); err != nil {
			return err
		}
		query := fmt.Sprintf("select %s from (select %s from %s)",
			each("true", t.columns, func(c column) string { return c.shown("") }),
			each("true", t.columns, column.value), t.node.Relation.SQL())
		_, err := output.Query(ctx, t.conn, eachRow(func(values []any) error {
			return write(t.Change, nil, t.named(values))
		}), query)
		return err
	}
	return t.eachPair(ctx, t.pairs, func(e Example) error {
		switch e.Change {
		case meta.Added:
			return write(e.Change, nil, e.New)
		case meta.Removed:
			return write(e.Change, nil, e.Old)
		}
		if err := write("old", e.Columns, e.Old); err != nil {
			return err
		}
		return write("new", e.Columns, e.New)
	})
}
