package e2e

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

var series = flag.Int("series", 4, "how many seeded series of edits TestAnySeriesOfEditsEndsLikeOneBuild tries")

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
	e.write(fmt.Sprintf("models/m%d.sql", i), fmt.Sprintf("{{ config(materialized='%s') }} select %s as n from %s union all select n::int from %s",
		materialized, term, e.pick(inputs...), e.pick(inputs...)))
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

// dump is every relation outside meta, with its columns and rows.
func (w *workspace) dump(database string) string {
	w.t.Helper()
	var selects []string
	for _, row := range w.rows("select table_schema, table_name, table_type from information_schema.tables where table_schema <> 'meta'", "--db", database) {
		selects = append(selects, fmt.Sprintf("select '%[1]s.%[2]s %[3]s', list(to_json(r)::varchar order by r) from %[1]s.%[2]s as r", row[0], row[1], row[2]))
	}
	return w.query(strings.Join(selects, " union all ")+" order by 1", "--db", database)
}

func TestAnySeriesOfEditsEndsLikeOneBuild(t *testing.T) {
	t.Parallel()
	for seed := range uint64(*series) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			e := editor{newWorkspace(t, nil), rand.New(rand.NewPCG(seed, 7))}
			for _, edit := range e.edits() {
				edit()
			}
			for i := range editedModels {
				e.model(i)
			}
			for round := range 4 {
				for range 4 {
					for range 1 + e.random.IntN(3) {
						e.edits()[e.random.IntN(len(e.edits()))]()
					}
					model := fmt.Sprint("m", e.random.IntN(editedModels))
					args := strings.Fields(e.pick("build", "build --var k=9", "build -s +"+model, "build -s "+model, "build -s "+model+"+", "build --exclude "+model+"+"))
					if o := e.run(args...); o.code != 0 && !strings.Contains(o.stderr, "not built yet") {
						t.Fatalf("%v: %s", args, o.text())
					}
				}
				fresh := fmt.Sprintf("fresh%d.duckdb", round)
				e.ok("build")
				e.ok("build", "--db", fresh)
				if got, want := e.dump("p.duckdb"), e.dump(fresh); got != want {
					t.Fatalf("after the edits:\n%s\nfrom nothing:\n%s", got, want)
				}
			}
		})
	}
}
