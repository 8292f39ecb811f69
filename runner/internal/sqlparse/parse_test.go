package sqlparse

import (
	"strings"
	"testing"

	"github.com/wqrun/wqrun/runner/internal/engine"
)

func TestFindsTheTablesAndNotTheCTEs(t *testing.T) {
	db, err := engine.Open(t.Context(), engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	for sql, want := range map[string]string{
		"with a as (from a), b as (from A join c using (k)) from b":                       "a c",
		"with recursive r as (from x.seed union all from r) from r":                       "x.seed",
		"select (from s.one), 1e999 from (with t as (select 1) from t) as inner_, t":      "s.one t",
		`select 'é é é', 'from no' from "My S" . "my t" m where k in (from z) -- from no`: `"My S" . "my t" z`,
		"from o: main.orders":                                       "main.orders",
		"unpivot s.wide on columns(*)":                              "s.wide",
		"from (describe from s.t)":                                  "s.t",
		"pivot (from s.a join s.b using (k)) on k using sum(v)":     "s.a s.b",
		"pivot s.a on k in ('x') using sum(v) group by g":           "s.a",
		"with a as (select 1) from main.a union all by name from a": "main.a",
	} {
		queries, err := New(db).Parse(t.Context(), []string{sql})
		if err != nil || queries[0].Fault != nil {
			t.Fatalf("%s: %v, %v", sql, err, queries)
		}
		var got []string
		for _, table := range queries[0].Tables {
			got = append(got, sql[table.From:table.To])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q", sql, got)
		}
	}
}
