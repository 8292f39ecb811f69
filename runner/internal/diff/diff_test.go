package diff_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/wqrun/wqrun/runner/internal/diff"
	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/meta"
	"github.com/wqrun/wqrun/runner/internal/output"
)

type row struct{ key, rest string }

const relations = 24

// randomBuild writes a build whose tables have few distinct values, so that keys and whole rows repeat.
// The tables of even number have a key.
func randomBuild(t *testing.T, random *rand.Rand, id int) (path string, tables [relations][]row) {
	t.Helper()
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	state := meta.State{Build: meta.Build{ID: id, Vars: "{}"}, Nodes: map[string]meta.Node{}}
	var script strings.Builder
	for i := range tables {
		name := fmt.Sprintf("t%02d", i)
		fmt.Fprintf(&script, "create table %s (place text, value double, codes text[], line int);", name)
		for range random.IntN(12) {
			r := row{pick("'a'", "'b'", "''", "null"), pick("0", "1.5", "'nan'", "'inf'", "null") + ", " + pick("[]", "null")}
			tables[i] = append(tables[i], r)
			fmt.Fprintf(&script, "insert into %s values (%s, %s, %d);", name, r.key, r.rest, random.IntN(99))
		}
		node := meta.Node{ID: "main." + name, Kind: "model", Schema: "main", Name: name, Parents: []string{}, Tags: []string{}}
		if node.Diff.Ignore = []string{"LINE"}; i%2 == 0 {
			node.Diff.Key = []string{"place"}
		}
		state.Nodes[node.ID] = node
	}
	path = t.TempDir() + "/build.duckdb"
	db, err := engine.Open(t.Context(), engine.Options{Path: path, Disposable: true})
	if err != nil {
		t.Fatal(err)
	}
	_, err = db.ExecContext(t.Context(), script.String())
	err = errors.Join(err, meta.Migrate(t.Context(), db), meta.Begin(t.Context(), db, state.Build),
		meta.Finish(t.Context(), db, state, nil, nil), db.Checkpoint(t.Context()), db.Close())
	if err != nil {
		t.Fatal(err)
	}
	return path, tables
}

// countPlainly cancels equal rows, and pairs what is left of each key.
func countPlainly(before, after []row, hasKey bool) (added, removed, changed int64) {
	surplus := map[row]int64{}
	for _, r := range before {
		surplus[r]--
	}
	for _, r := range after {
		surplus[r]++
	}
	came, went := map[string]int64{}, map[string]int64{}
	for r, n := range surplus {
		came[r.key], went[r.key] = came[r.key]+max(n, 0), went[r.key]+max(-n, 0)
	}
	for key := range came {
		if added, removed = added+came[key], removed+went[key]; hasKey {
			changed += min(came[key], went[key])
		}
	}
	return added - changed, removed - changed, changed
}

func TestRowsCancelAsMultisetsAndThenPairByKey(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	oldPath, before := randomBuild(t, random, 1)
	newPath, after := randomBuild(t, random, 2)
	c, err := diff.Open(t.Context(), engine.Options{}, oldPath, newPath)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = c.Close() }()
	report, err := c.Report(t.Context(), diff.Options{KeepsRows: true})
	if err != nil || report.Err() != nil {
		t.Fatal(err, report)
	}
	found := map[string][3]int64{}
	for _, r := range report.Relations {
		found[r.Name] = [3]int64{r.Added, r.Removed, r.Changed}
	}
	var lines int64
	for i := range relations {
		added, removed, changed := countPlainly(before[i], after[i], i%2 == 0)
		if got := found[fmt.Sprintf("main.t%02d", i)]; got != [3]int64{added, removed, changed} {
			t.Errorf("from %v to %v: got %v, want %d %d %d", before[i], after[i], got, added, removed, changed)
		}
		lines += added + removed + 2*changed
	}
	if count, err := c.WriteRows(t.Context(), &output.Rows{}); err != nil || count != lines {
		t.Errorf("wrote %d rows, want %d: %v", count, lines, err)
	}
}
