package diff

import (
	"context"
	"errors"
	"fmt"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/meta"
)

// table is the comparison of one relation. Rows that are equal on both sides cancel out, copy for copy, and only
// what is left is held and paired.
type table struct {
	*Comparison
	*Relation
	node    *graph.Node
	columns []column
	// rows and pairs name its working tables: the rows that didn't cancel, and their (old_id, new_id).
	rows, pairs string
}

func newTable(c *Comparison, number int, node *graph.Node) *table {
	relation := &Relation{
		Name: node.String(), Change: meta.Changed, Key: []string{}, Columns: []ColumnChange{},
		ChangedIn: map[string]int64{}, Examples: []Example{},
	}
	return &table{
		Comparison: c, Relation: relation, node: node,
		rows: fmt.Sprint("temp.main.wqrun_rows_", number), pairs: fmt.Sprint("temp.main.wqrun_pairs_", number),
	}
}

// describe returns nil for a side that lacks the relation.
func (t *table) describe(ctx context.Context, s side) ([]engine.Column, error) {
	if _, exists := s.Relations[t.node.Key()]; !exists {
		return nil, nil
	} else if err := t.enter(ctx, s); err != nil {
		return nil, err
	}
	return engine.Describe(ctx, t.conn, t.node.Relation.SQL())
}

func (t *table) compare(ctx context.Context, o Options) error {
	before, err := t.describe(ctx, t.old)
	if err != nil {
		return err
	}
	after, err := t.describe(ctx, t.new)
	switch {
	case err != nil:
		return err
	case before == nil:
		t.setColumns(after, after)
		t.Change, err = meta.Added, t.count(ctx, t.node.Relation.SQL(), &t.Added)
		t.RowsAfter = t.Added
		return err
	case after == nil:
		t.setColumns(before, before)
		t.Change, err = meta.Removed, t.count(ctx, t.node.Relation.SQL(), &t.Removed)
		t.RowsBefore = t.Removed
		return err
	}
	t.setColumns(before, after)
	if differs, err := t.fetchDiffering(ctx); err != nil || !differs {
		return err
	} else if err := t.pair(ctx); err != nil {
		return err
	}
	if err = t.summarize(ctx, o.Examples); !o.KeepsRows {
		err = errors.Join(err, t.exec(ctx, "drop table %s; drop table %s", t.rows, t.pairs))
	}
	return err
}

func (t *table) setColumns(before, after []engine.Column) {
	t.Columns, t.columns = columnChanges(before, after), sharedColumns(before, after, t.node.Config.Diff)
	for _, c := range t.columns {
		if t.Compared = append(t.Compared, c.Name); c.isKey {
			t.Key = append(t.Key, c.Name)
		}
	}
}

func (t *table) count(ctx context.Context, from string, into *int64) error {
	return t.conn.QueryRowContext(ctx, "select count(*) from "+from).Scan(into)
}

// fill makes a working table of a select from each side's rows, which have their side's sign and their hash.
func (t *table) fill(ctx context.Context, name, selected, condition string) error {
	head := "create or replace temp table " + name + " as"
	for _, s := range []side{t.old, t.new} {
		err := t.exec(ctx, "use %s; %s select %s from (select *, hash(%s) as hash from (select %s from %s)) where %s",
			s.catalog, head, selected, hashOf(t.columns),
			each(fmt.Sprintf("(%d)::tinyint as sign", s.sign), t.columns, column.value), t.node.Relation.SQL(), condition)
		if err != nil {
			return err
		}
		head = "insert into " + name
	}
	return nil
}

// fetchDiffering reads each side once for its hashes, and then for the rows whose hash one side has more often.
func (t *table) fetchDiffering(ctx context.Context) (differs bool, err error) {
	if err := t.fill(ctx, "temp.main.wqrun_hashes", "sign, hash", "true"); err != nil {
		return false, err
	}
	err = t.conn.QueryRowContext(ctx, `
		select count(*) filter (sign < 0), count(*) filter (sign > 0), coalesce(sum(sign * hash::hugeint), 0) <> 0
		from temp.main.wqrun_hashes`).Scan(&t.RowsBefore, &t.RowsAfter, &differs)
	if err != nil || !differs {
		return false, err
	}
	err = t.exec(ctx, `
		create or replace temp table wqrun_uneven as
		select hash, count(*) as copies from temp.main.wqrun_hashes group by hash having sum(sign) <> 0`)
	if err == nil {
		err = t.fill(ctx, t.rows, "*", "hash in (select hash from temp.main.wqrun_uneven)")
	}
	isWhole := false
	if err == nil {
		query := "select (select count(*) from " + t.rows + ") = (select sum(copies) from temp.main.wqrun_uneven)"
		err = t.conn.QueryRowContext(ctx, query).Scan(&isWhole)
	}
	if err == nil && !isWhole {
		// A view gave other rows at its second reading, so its hashes say nothing of them.
		err = t.fill(ctx, t.rows, "*", "true")
	}
	return true, err
}

// pair cancels equal rows, and pairs those left: first the rows that differ in fractions alone, which is no change if
// it is only noise, and then any with the same key.
func (t *table) pair(ctx context.Context) error {
	key := only(t.columns, func(c column) bool { return c.isKey })
	fractions := only(t.columns, column.isFraction)
	exact := only(t.columns, func(c column) bool { return !c.isFraction() })
	alias := func(c column) string { return c.alias }
	err := t.exec(ctx, `
		create or replace temp table wqrun_left as
		select rowid as id, %s as key_hash, %s as exact_hash, %s from %s
		qualify row_number() over (partition by hash, sign) <= sign * sum(sign) over (partition by hash);
		create or replace temp table %s (old_id bigint, new_id bigint)`,
		hashOf(key), hashOf(exact), each("sign", fractions, alias), t.rows, t.pairs)
	order := each("sign", fractions, alias) + ", exact_hash"
	anyDiffers := "list_bool_or([" + each("false", fractions, column.differs) + "])"
	switch {
	case err != nil || len(fractions) == 0:
	case len(key) == 0:
		err = t.pairBy(ctx, "exact_hash", order, "not "+anyDiffers, "false")
	default:
		err = t.pairBy(ctx, "exact_hash", order, "true", anyDiffers)
	}
	if err == nil && len(key) > 0 {
		err = t.pairBy(ctx, "key_hash", order, "true", "true")
	}
	if err != nil {
		return err
	}
	return t.exec(ctx, `
		insert into %s select case when sign < 0 then id end, case when sign > 0 then id end from temp.main.wqrun_left`,
		t.pairs)
}

// pairBy pairs the old and the new rows of each group in order. It takes the pairs that meet one condition out of the
// rows left, and keeps those that meet the other as changes.
func (t *table) pairBy(ctx context.Context, group, order, isPair, isChange string) error {
	return t.exec(ctx, `
		create or replace temp table wqrun_matched as
		with ranked as (
			select *, row_number() over (partition by %[1]s, sign order by %[2]s) as rank from temp.main.wqrun_left
		)
		select old.id as old_id, new.id as new_id, %[4]s as is_change
		from (from ranked where sign < 0) as old inner join (from ranked where sign > 0) as new using (%[1]s, rank)
		where %[3]s;
		insert into %[5]s select old_id, new_id from temp.main.wqrun_matched where is_change;
		delete from temp.main.wqrun_left where id in (select unnest([old_id, new_id]) from temp.main.wqrun_matched)`,
		group, order, isPair, isChange, t.pairs)
}
