package e2e

import (
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/wqrun/wqrun/runner/internal/engine"
)

var series = flag.Int("series", 2, "how many seeded series of edits TestAnySeriesOfEditsEndsLikeOneBuild tries")

// editor makes random edits that keep a project valid. Model i reads only sources, seeds and models before it.
type editor struct {
	*workspace
	random *rand.Rand
}

const editedModels = 6

func (e editor) pick(choices ...string) string { return choices[e.random.IntN(len(choices))] }

func (e editor) numbers() string {
	return fmt.Sprintf("n\n%d\n%d\n", e.random.IntN(3), e.random.IntN(3))
}

func (e editor) model(i int) {
	inputs := []string{"raw.feed", "{{ ref('numbers') }}"}
	for j := range i {
		inputs = append(inputs, fmt.Sprintf("m%d", j), fmt.Sprintf("{{ ref('m%d') }}", j))
	}
	materialized := e.pick("table", "view", "ephemeral")
	if i == editedModels-1 && materialized == "table" {
		inputs = append(inputs[:1], "read_csv('outside.csv')")
	}
	term := e.pick("n::int + 1", "n::int + {{ var('k') }}", "stored(n::int)", "{{ templated('n::int') }}", "n::int + item_count()")
	query := fmt.Sprintf("select %s as n from %s union all select n::int from %s", term, e.pick(inputs...), e.pick(inputs...))
	e.write(fmt.Sprintf("models/m%d.sql", i), fmt.Sprintf("{{ config(materialized='%s') }} %s", materialized, query))
	// This test holds in every whole build, and in few mixes of two.
	test := fmt.Sprintf("tests/m%d_follows.sql", i)
	if e.remove(test); e.random.IntN(3) == 0 && !strings.Contains(query, "read_csv") {
		e.write(test, fmt.Sprintf("from m%d except all (%s)", i, query))
	}
}

func (e editor) edits() []func() {
	number := func() int { return e.random.IntN(3) }
	return []func(){
		func() {
			e.write("project.yaml", fmt.Sprintf("%svars: {k: %d}\nsources: {feed: {path: data/*.csv}}\n", smallProject, number()))
		},
		func() { e.write("data/a.csv", e.numbers()) },
		func() { e.write("data/"+e.pick("0", "b")+".csv", e.pick(e.numbers(), "other,N\nx,5\n")) },
		func() { e.remove("data/" + e.pick("0", "b") + ".csv") },
		func() { e.write("seeds/numbers.csv", e.numbers()) },
		func() { e.write("outside.csv", e.numbers()) },
		func() {
			e.write("models/macros/stored.sql", fmt.Sprintf("create macro stored(x) as nested(x) + %d; create macro nested(x) as x * %d;"+
				"create macro item_count() as (select sum(n)::int from numbers);", number(), number()))
		},
		func() {
			e.write("macros/templated.sql", fmt.Sprintf("{%% macro templated(x) %%}{{ x }} - %d{%% endmacro %%}", number()))
		},
		func() {
			e.write("models/"+e.pick("extra", "more")+"/leaf.sql", fmt.Sprintf("select n + %d as n from m%d", number(), number()))
		},
		func() { e.remove("models/" + e.pick("extra", "more")) },
		func() { e.model(e.random.IntN(editedModels)) },
		func() { e.model(e.random.IntN(editedModels)) },
	}
}

// contents is every relation outside meta, with its columns and rows.
func (w *workspace) contents(database string) map[string]string {
	w.t.Helper()
	db, err := engine.Open(w.t.Context(), engine.Options{Path: w.path(database), ReadOnly: true, Threads: 1})
	if err != nil {
		w.t.Fatal(err)
	}
	relations, err := engine.Relations(w.t.Context(), db)
	contents := map[string]string{}
	for key, object := range relations {
		if object.Schema != "meta" {
			rows, failed := engine.Values[string](w.t.Context(), db, "select to_json(r)::varchar from "+object.SQL()+" as r order by 1")
			contents[key], err = fmt.Sprint(object.Type, rows), errors.Join(err, failed)
		}
	}
	if err := errors.Join(err, db.Close()); err != nil {
		w.t.Fatal(err)
	}
	return contents
}

// fromNothing is what one whole build of the project gives.
func (w *workspace) fromNothing(flags ...string) map[string]string {
	w.t.Helper()
	defer w.remove("fresh")
	w.ok(append([]string{"build", "--db", "fresh/f.duckdb"}, flags...)...)
	return w.contents("fresh/f.duckdb")
}

// step edits and builds. Every relation must then be as it was or as a whole build makes it, and pass its tests.
func (e editor) step(before map[string]string) map[string]string {
	for range 1 + e.random.IntN(3) {
		e.edits()[e.random.IntN(len(e.edits()))]()
	}
	model := fmt.Sprint("m", e.random.IntN(editedModels))
	selection := e.pick("", "-s +"+model, "-s "+model, "-s "+model+"+", "-s raw", "--exclude "+model, "--exclude "+model+"+")
	vars := strings.Fields(e.pick("", "", "--var k=9"))
	if o := e.run(slices.Concat([]string{"build", "--allow-loss"}, vars, strings.Fields(selection))...); strings.Contains(o.stderr, "not built yet") {
		return before
	} else if o.code != 0 {
		e.t.Fatalf("build %s: %s", selection, o.text())
	}
	after, whole := e.contents("p.duckdb"), e.fromNothing(vars...)
	if selection == "" && !maps.Equal(after, whole) {
		e.t.Fatalf("after the edits:\n%s\nfrom nothing:\n%s", after, whole)
	}
	for key, rows := range after {
		if rows != before[key] && rows != whole[key] {
			e.t.Fatalf("after build %s, %s is a mix:\n%s\nbefore: %s\nwhole: %s", selection, key, rows, before[key], whole[key])
		}
	}
	if o := e.run("test"); o.code != 0 && !strings.Contains(o.stderr, "no test could run") {
		e.t.Fatalf("after build %s: %s", selection, o.text())
	}
	return after
}

func TestAnySeriesOfEditsEndsLikeOneBuild(t *testing.T) {
	t.Parallel()
	for seed := range uint64(*series) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			if seed > 0 && testing.Short() {
				t.Skip("one series is enough for a short run")
			}
			t.Parallel()
			e := editor{newWorkspace(t, nil), rand.New(rand.NewPCG(seed, 7))}
			for _, edit := range e.edits() {
				edit()
			}
			for i := range editedModels {
				e.model(i)
			}
			e.ok("build", "--allow-loss")
			first := e.contents("p.duckdb")
			e.ok("builds", "pin", "first")
			held := first
			for step := range 8 {
				if held = e.step(held); step != 4 || maps.Equal(held, first) {
					continue
				}
				e.ok("rollback", "first")
				if held = e.contents("p.duckdb"); !maps.Equal(held, first) {
					t.Fatalf("after the rollback:\n%s\nat first:\n%s", held, first)
				}
			}
			e.ok("build", "--allow-loss")
			if got, want := e.contents("p.duckdb"), e.fromNothing(); !maps.Equal(got, want) {
				t.Fatalf("after the edits:\n%s\nfrom nothing:\n%s", got, want)
			}
		})
	}
}
