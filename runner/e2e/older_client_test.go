package e2e

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/wqrun/wqrun/runner/internal/sqlparse"
)

var viewsToTry = []string{
	"select if(a > 1, 1, 2) from t", "select iffy(a) from t", "from inlined", "select case when a > 1 then 1 end from t",
	"unpivot t on a, b", "unpivot t on a + 1, b", "from t unpivot (v for k in (columns('^[ab]$')))",
	"unpivot t on columns(* exclude (s, l))", "pivot t on s in ('x', 'y') using sum(a) group by b",
	"select lag(a, 2) over (order by a) from t", "select lead(a, 1, 0) over () from t",
	"select lag(a) over (), nth_value(a, 2) over (), first_value(a ignore nulls) over () from t",
	"select overlay(s placing 'y' from 1) from t", "select binom(3) as own", "select json_strip_nulls('{}')",
	"with recursive r(n, m) using key (n, max(m)) as (select 1, 1 union all select n + 1, m from r where n < 3) from r",
	"with recursive r(n, m) using key (n) as (select 1, 1 union all select n + 1, m from r where n < 3) from r",
	"select [x + 1 for x in l if x > 1], list_transform(l, lambda x: x), l[1:2], a in l, try(a / 0) from t",
	"select * exclude (a) replace (b + 1 as b) from t qualify row_number() over () > 0",
	"select t.a from t asof left join t as u on t.a >= u.a union all by name select b from t",
	"select s, count(*) filter (a > 1), percentile_cont(0.5) within group (order by a) from t group by rollup (s)",
	"select s similar to 'x', s ~ 'x', a between 1 and 2, a is distinct from b, trim(both 'x' from s) from t",
}

func TestABuildNamesExactlyTheViewsThatAnOlderClientCannotRead(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, map[string]string{
		"project.yaml":          smallProject + "models: {materialized: view}\n",
		"models/t.sql":          "{{ config(materialized='table') }} select if(true, 1, 0) as a, 2 as b, 'x' as s, [1, 2] as l",
		"models/inlined.sql":    "{{ config(materialized='ephemeral') }} select if(a > 1, 1, 2) from t",
		"models/macros/own.sql": "create macro iffy(x) as if(x > 1, 1, 2); create macro binom(x) as x;",
	})
	script := ".bail off\n"
	for i, query := range viewsToTry {
		w.write(fmt.Sprintf("models/v%d.sql", i), query)
		script += fmt.Sprintf("select 'read v%d.' from (select max(v::text) from v%[1]d as v);\n", i)
	}
	warnings := w.ok("build").stderr
	client := w.command(duckdbCLI(t), "-readonly", "-list", "p.duckdb")
	client.Stdin = strings.NewReader(script)
	read := w.finish(client).stdout
	for i, query := range viewsToTry {
		isNamed := strings.Contains(warnings, fmt.Sprintf("models/v%d.sql: DuckDB 1.5 can't read", i))
		if isRead := strings.Contains(read, fmt.Sprintf("read v%d.", i)); isRead == isNamed {
			t.Errorf("%s\nread by the client: %t; named by the build: %t", query, isRead, isNamed)
		}
	}

	const names = `select lower(function_name) as name from duckdb_functions() where internal
		union select lower(type_name) from duckdb_types()`
	older := strings.Fields(w.finish(w.command(duckdbCLI(t), "-list", "-c", "load json; load icu; load parquet; "+names)).stdout)
	for _, row := range w.rows("from (" + names + ") where name ~ '[a-z][a-z_]+' and name not like '%collate_%'") {
		if slices.Contains(older, row[0]) == slices.Contains(sqlparse.NewerFunctions, row[0]) {
			t.Errorf("NewerFunctions is wrong about %s", row[0])
		}
	}

	w.write("models/v0.sql", "select '2020-01-01'::timestamptz_ns::text")
	w.fails(2, "models/v0.sql: with the type timestamptz_ns in a view or a macro", "build")
}
