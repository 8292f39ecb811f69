package export_test

import (
	"database/sql"
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/wqrun/wqrun/runner/internal/build"
	"github.com/wqrun/wqrun/runner/internal/engine"
)

func sqliteValues(t *testing.T, path, query string) []string {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	must(t, err)
	values, err := engine.Values[string](t.Context(), db, query)
	must(t, err)
	must(t, db.Close())
	return values
}

func TestSQLiteValues(t *testing.T) {
	f := newFixture(t, `create table t as select '01234' as a, 9223372036854775807 as b, -19.99 as c, 12345678901234567.89 as d, sum(5) as e,
		2::hugeint * 9223372036854775807 as f, 'nan'::double as g, '-inf'::double as h, true as i, date '2024-02-29' as j,
		timestamptz '2024-02-29 14:00:00.5+02' as k, '\x00\xFF'::blob as l, ''::blob as m, [1, 2] as n, null::date as o, 2::double as p`, nil)
	f.export(request("t.sqlite", "t"))
	query := "select quote(" + strings.Join(strings.Split("abcdefghijklmnop", ""), ") || ' ' || quote(") + ") || ' ' || datetime(k) from t"
	want := `'01234' 9223372036854775807 -19.99 '12345678901234567.89' 5 '18446744073709551614' 'NaN' -Inf 1 '2024-02-29' ` +
		`'2024-02-29 12:00:00.5+00:00' X'00FF' X'' '[1,2]' NULL 2.0 2024-02-29 12:00:00`
	infinity := strings.NewReplacer("-9.0e+999", "-Inf") // SQLite's versions spell it differently.
	expect(t, infinity.Replace(sqliteValues(t, "t.sqlite", query)[0]), want)

	t.Run("read by another build of SQLite", func(t *testing.T) {
		if _, err := exec.LookPath("sqlite3"); err != nil && os.Getenv("CI") == "" {
			t.Skip("the sqlite3 command is not installed")
		}
		out, err := exec.CommandContext(t.Context(), "sqlite3", "t.sqlite", "pragma integrity_check; "+query).Output()
		must(t, err)
		expect(t, infinity.Replace(string(out)), "ok\n"+want+"\n")
	})
}

const declaredKeys = `models:
- name: shops
  columns:
  - {name: code, data_tests: [unique]}
  - {name: shop_id, data_tests: [unique, not_null]}
  - {name: town, data_tests: [{unique: {severity: warn}}, {not_null: {where: shop_id > 1}}]}
- name: app.sales
  data_tests: [{unique: {columns: [shop_id, day]}}]
  columns:
  - {name: SHOP_ID, tests: [{relationships: {to: ref('shops'), field: shop_id}}]}
  - {name: day, tests: [{relationships: {to: days, field: day}}]}
`

// newKeyedFixture builds a project with declared tests, changes the database by hand, and then spoils the project.
func newKeyedFixture(t *testing.T, change string) fixture {
	t.Helper()
	f := newFixture(t, "select 1", map[string]string{
		"models/app/schema.yml": declaredKeys, "models/days.sql": "select 1 as day",
		"models/app/sales.sql": "select 1 as shop_id, 1 as day",
		"models/app/shops.sql": "select n::int as shop_id, null::text as code, n::text as town from range(1, 3) as r(n)",
		"models/migrations/00001_sales.sql": "-- +goose Up\n" +
			"create schema app; create table app.sales (shop_id int not null, day int not null);",
	})
	options := engine.Options{Path: f.project.Path(dbPath)}
	_, err := build.Run(t.Context(), f.project, build.Options{Engine: options})
	must(t, err)
	db, err := engine.Open(t.Context(), options)
	must(t, err)
	_, err = db.ExecContext(t.Context(), change)
	must(t, errors.Join(err, db.Close()))
	f.writeFile("models/app/schema.yml", "models: [")
	return f
}

func TestSQLiteKeysComeFromTheBuildsDeclaredTests(t *testing.T) {
	f := newKeyedFixture(t, "select 1")
	f.export(request("app.db", "app"))
	expect(t, sqliteValues(t, "app.db", "select sql from sqlite_schema where sql is not null order by name"), []string{
		`CREATE TABLE "sales" (
    "shop_id" INTEGER NOT NULL,
    "day" INTEGER NOT NULL,
    PRIMARY KEY ("shop_id", "day"),
    FOREIGN KEY ("shop_id") REFERENCES "shops" ("shop_id")
)`,
		`CREATE INDEX "sales by shop_id" ON "sales" ("shop_id")`,
		`CREATE TABLE "shops" (
    "shop_id" INTEGER NOT NULL,
    "code" TEXT,
    "town" TEXT,
    UNIQUE ("code"),
    PRIMARY KEY ("shop_id")
)`,
	})
}

func TestRowsThatBreakADeclaredKeyAreRefused(t *testing.T) {
	for _, change := range []string{
		"insert into app.sales values (3, 1)", "insert into app.sales values (1, 1)", "insert into app.shops values (null, null, null)",
	} {
		f := newKeyedFixture(t, change)
		f.refuses(request("app.db", "app"), "the rows break a key")
	}
}
