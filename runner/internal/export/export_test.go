package export_test

import (
	"encoding/csv"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/parquet-go/parquet-go"

	"github.com/wqrun/wqrun/runner/internal/export"
	"github.com/wqrun/wqrun/runner/internal/project"
)

const awkward = `create table t as from (values
	('=1+1', -1.50, 'infinity'::date, '{"n": 0.12345678901234567890}'::json, 'nan'::double),
	(E'a,"b"\nc', null, date '2024-02-29', null, -1e-7)
) as t("@text", amount, day, doc, ratio)`

func TestCSVAndJSONLines(t *testing.T) {
	f := newFixture(t, awkward, nil)
	expect(t, f.export(request("out/t.CSV", "t")), []export.Written{{Path: "out/t.CSV", Rows: 2}})
	records, err := csv.NewReader(strings.NewReader(f.readFile("out/t.CSV"))).ReadAll()
	must(t, err)
	expect(t, records, [][]string{
		{"'@text", "amount", "day", "doc", "ratio"},
		{"'=1+1", "-1.5", "infinity", `{"n": 0.12345678901234567890}`, "NaN"},
		{"a,\"b\"\nc", "", "2024-02-29", "", "-1e-07"},
	})
	f.export(request("t.jsonl", "main.t"))
	expect(t, f.readFile("t.jsonl"), `{"@text":"=1+1","amount":-1.5,"day":"infinity","doc":{"n":0.12345678901234567890},"ratio":"NaN"}
{"@text":"a,\"b\"\nc","amount":null,"day":"2024-02-29","doc":null,"ratio":-1e-07}
`)
}

func TestParquet(t *testing.T) {
	f := newFixture(t, "create table t as from (values ('a/b', -1, '=x'), (null, 2, null), ('', 3, '')) as t(site, n, note);"+
		"create table total as select sum(9007199254740993) as total; create table empty as from t limit 0", nil)
	type row struct {
		N    int32   `parquet:"n,optional"`
		Note *string `parquet:"note,optional"`
	}
	read := func(path string) []row {
		rows, err := parquet.ReadFile[row](path)
		must(t, err)
		return rows
	}
	f.export(request("t.parquet", "t"))
	expect(t, read("t.parquet"), []row{{-1, new("=x")}, {2, nil}, {3, new("")}})

	f.export(request("total.parquet", "total"))
	data := f.readFile("total.parquet")
	file, err := parquet.OpenFile(strings.NewReader(data), int64(len(data)))
	must(t, err)
	expect(t, file.Schema().Fields()[0].Type().String(), "DECIMAL(38,0)")

	partitioned := project.Export{Relations: []string{"t"}, To: "lake/t", PartitionBy: []string{"SITE"}}
	expect(t, f.export(partitioned)[0].Rows, int64(3))
	expect(t, read("lake/t/site=a%2Fb/data_0.parquet"), []row{{-1, new("=x")}})
	expect(t, len(read("lake/t/site=__HIVE_DEFAULT_PARTITION__/data_0.parquet")), 2)

	partitioned.Relations = []string{"empty"}
	f.export(partitioned)
	expect(t, f.files("lake"), map[string]string{"t/_wqrun_export": ""})
	f.writeFile("lake/t/notes.txt", "mine")
	f.refuses(partitioned, "holds notes.txt, which no export wrote")
	f.writeFile("theirs/data_0.parquet", "another tool's")
	partitioned.To = "theirs"
	f.refuses(partitioned, "which no export wrote")
	partitioned.To, partitioned.PartitionBy = "new", []string{"sit"}
	f.refuses(partitioned, `did you mean "site"?`)
}

func TestNamesAndFolders(t *testing.T) {
	f := newFixture(t, `create schema a; create schema b; create table a.t as select 1 as n; create view a."x/../y" as select 2 as n;
		create table b.t as select 3 as n`, nil)
	f.export(project.Export{Relations: []string{"a", "A.T", "b.t"}, To: "out", Format: "csv"})
	expect(t, f.files("out"), map[string]string{"a.t.csv": "n\n1\n", "a.x%2F..%2Fy.csv": "n\n2\n", "b.t.csv": "n\n3\n"})
	f.export(project.Export{Relations: []string{"b"}, To: "one", Format: "jsonl"})
	expect(t, slices.Collect(maps.Keys(f.files("one"))), []string{"b.t.jsonl"})

	f.refuses(request("t.csv", "t"), `"t" could be a.t or b.t`)
	f.refuses(request("t.csv", "b.tt"), `did you mean "b.t"?`)
	f.refuses(request("t.csv", "a"), "a csv file holds one relation, not 2")
	f.refuses(request("t.xls", "a.t"), "t.xls names no format")
	f.refuses(project.Export{Relations: []string{"a.t"}, To: "t.csv", Format: "parquet"}, "named as a csv file")
	f.refuses(project.Export{Relations: []string{"a.t"}, To: "t.csv", PartitionBy: []string{"n"}}, "only Parquet")
}

func TestAFailureHalfWayLeavesTheOldFiles(t *testing.T) {
	f := newFixture(t, `create table good as select 1 as n;
		create view torn as select case when n < 200000 then n else error('torn') end as n from range(300000) as t(n)`, nil)
	for _, format := range []string{"csv", "jsonl", "parquet"} {
		f.writeFile("out/main.good."+format, "old")
		f.refuses(project.Export{Relations: []string{"good", "torn"}, To: "out", Format: format}, "torn")
	}
}

// With the engine's background writers on, about one in thirty of these never returned on a busy machine.
func TestAFailedParquetExportAlwaysReturns(t *testing.T) {
	if testing.Short() {
		t.Skip("it repeats an export to provoke a race")
	}
	f := newFixture(t, `create view torn as
		select case when n < 200000 then n else error('torn') end as n from range(300000) as t(n)`, nil)
	for range 40 {
		f.refuses(request("torn.parquet", "torn"), "torn")
	}
}

func TestReplacingKeepsPermissionsAndLinks(t *testing.T) {
	f := newFixture(t, "create table t as select 1 as n", map[string]string{"private.csv": "old"})
	must(t, os.Symlink("private.csv", "link.csv"))
	f.export(request("link.csv", "t"))
	info, err := os.Stat("private.csv")
	must(t, err)
	expect(t, []any{f.readFile("private.csv"), info.Mode().Perm()}, []any{"n\n1\n", os.FileMode(0o600)})
}

func TestInputsAreNeverReplaced(t *testing.T) {
	f := newFixture(t, "create table t as select 1 as n; create schema meta; create table meta.source_files as select 'flagged.csv' as source_file",
		map[string]string{
			"project.yaml":    "sources: {files: {path: data/*.csv}, shop: {sqlite: shop.db, table: t}}",
			"seeds/codes.csv": "n\n", "flagged.csv": "n\n", "app.db": "an application's own data",
		})
	f.refuses(request("data/NEW.CSV", "t"), "where the source files reads")
	f.refuses(request("shop.db", "t"), "where the source shop reads")
	f.refuses(request("seeds/codes.csv", "t"), "one of its inputs")
	f.refuses(request("flagged.csv", "t"), "one of its inputs")
	f.refuses(project.Export{Relations: []string{"t"}, To: dbPath, Format: "csv"}, "is the database")
	f.refuses(request("app.db", "t"), "was not written by an export")
	f.export(request("ours.db", "t"))
	f.export(request("ours.db", "t"))
	f.writeFile("ours.db-wal", "commits")
	f.refuses(request("ours.db", "t"), "a program is writing")
}

func TestOneDeclaredExportFailingDoesNotStopTheRest(t *testing.T) {
	f := newFixture(t, "create table t as select 1 as n", map[string]string{
		"project.yaml": "exports:\n- {relations: nope, to: a.csv}\n- {relations: t, to: b.csv}",
	})
	written, err := export.Declared(t.Context(), f.project, dbPath)
	expect(t, written, []export.Written{{Path: "b.csv", Rows: 1}})
	if err == nil || !strings.HasPrefix(err.Error(), "project.yaml:4: export to a.csv: ") {
		t.Errorf("got the error %v", err)
	}
}
