package e2e

import (
	"maps"
	"os"
	"testing"
)

func newRollbackProject(t *testing.T) *workspace {
	t.Helper()
	w := newWorkspace(t, map[string]string{
		"project.yaml":                     smallProject + "sources:\n  feed: {path: feed.csv}\n",
		"feed.csv":                         "n\n1\n",
		"models/migrations/00001_core.sql": "-- +goose Up\ncreate table core (n integer primary key);\n",
		"models/core.sql":                  "select n::int as n from raw.feed",
		"models/macros/twice.sql":          "create macro twice(x) as x * 2;",
		"models/inner_step.sql":            "{{ config(materialized='ephemeral') }} select twice(n) as n from core",
		"models/shown.sql":                 "{{ config(materialized='view') }} from inner_step",
		"models/added.sql":                 "{{ config(materialized='incremental') }} select n from core",
		"models/history.sql":               "{{ config(materialized='incremental', full_refresh=false) }} select n from core",
		"models/schema.yml":                "models: [{name: shown, description: Twice, columns: [{name: n, description: Even}]}]",
	})
	w.ok("build")
	return w
}

func TestARollbackBringsBackTheDataAndOnlyAddsToHistory(t *testing.T) {
	t.Parallel()
	w := newRollbackProject(t)
	first := w.contents("p.duckdb")
	replaced, _ := os.Stat(w.path("p.duckdb"))
	w.write("feed.csv", "n\n5\n")
	w.edit("models/macros/twice.sql", "2", "3")
	w.write("models/later/extra.sql", "select 1 as n")
	w.ok("build")
	if kept, err := os.Stat(w.path(".wqrun/p.duckdb/builds/1.duckdb")); err != nil || !os.SameFile(kept, replaced) {
		t.Errorf("the kept build is not the replaced file: %v", err)
	}
	second := w.contents("p.duckdb")

	w.fails(0, "as build 3, with the data of build 1", "rollback")
	first["main.history"] = second["main.history"]
	if got := w.contents("p.duckdb"); !maps.Equal(got, first) {
		t.Errorf("got %v\nwant %v", got, first)
	}
	w.expect("select build_id, restored_build_id from meta.builds order by 1", "1|\n2|\n3|1")
	w.expect("select comment from duckdb_columns() where table_name = 'shown'", "Even")
	w.fails(0, "a rollback to build 1", "builds")
	w.fails(2, "holds build 3 already", "rollback", "3")

	// The next build redoes what still differs from the project, and no more.
	w.fails(0, "main.core: 1 added, 1 removed", "build", "--dry-run")
	w.write("feed.csv", "n\n1\n")
	w.fails(0, "3 built, 3 unchanged", "build")
	w.expect("select (from shown), (select list(n) from added), (from later.extra)", "3|[1]|1")
}

func TestARollbackLeavesTheUsersTablesAsTheyAreNow(t *testing.T) {
	t.Parallel()
	w := newRollbackProject(t)
	w.exec("p.duckdb", "create table mine (n int primary key); insert into mine values (1); create table gone (n int); update core set n = 9")
	w.write("feed.csv", "n\n5\n")
	w.remove("models/added.sql")
	w.ok("build", "--full-refresh")
	w.exec("p.duckdb", "insert into mine values (2); drop table gone; create table added (mine int)")
	w.unchanged(func() { w.fails(2, "a table of that name that wqrun didn't make", "rollback") })
	w.exec("p.duckdb", "drop table added")

	w.fails(0, "build 1 was edited", "rollback")
	w.expect("select (select sum(n) from mine), (select count(*) from duckdb_tables() where table_name = 'gone')", "3|0")
	w.write("feed.csv", "n\n1\n")
	w.ok("build")
	w.expect("from core", "1")
}

func TestARollbackPastAMigration(t *testing.T) {
	t.Parallel()
	w := newRollbackProject(t)
	w.write("models/migrations/00002_more.sql", "-- +goose Up\nalter table core add column m int;\ncreate table more (n int not null);\n")
	w.write("models/core.sql", "select n::int as n, 7 as m from raw.feed")
	w.write("models/more.sql", "select n from core")
	w.ok("build")
	for _, target := range []string{"1", "2", "1"} {
		w.ok("rollback", target)
		w.expect("select *, (select count(*) from more) from core", map[string]string{"1": "1|0", "2": "1|7|1"}[target])
	}
	w.write("models/migrations/00003_wider.sql", "-- +goose Up\nalter table core alter column m type bigint;\n")
	w.edit("models/core.sql", "7", "7::bigint")
	w.ok("build", "-s", "more")
	w.expect("select *, typeof(m), (from more) from core", "1|7|BIGINT|1")
	w.expect("select count(*) from duckdb_constraints() where table_name = 'core' and constraint_type = 'PRIMARY KEY'", "1")
}

func TestABuildOfFormat1IsKeptComparedAndBroughtBack(t *testing.T) {
	if testing.Short() {
		t.Skip("it builds the water project twice")
	}
	t.Parallel()
	w := newFirstReleaseProject(t)
	w.write("water_quality.duckdb", unpacked(t, firstDatabase))
	w.edit("data/b.csv", "6.9", "6.8")
	w.ok("build")
	w.fails(0, "Files changed: data/b.csv", "diff")
	w.ok("rollback")
	w.fails(0, "No difference", "diff", "2", "--exclude", "config.materialized:incremental")
	w.ok("build")
	w.fails(0, "No difference", "diff", "3", "-s", "trusted.measurements")
}
