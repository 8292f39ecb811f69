package export_test

import (
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/wqrun/wqrun/runner/internal/engine"
)

func parquetText(t *testing.T, path string) []string {
	t.Helper()
	db, err := engine.Open(t.Context(), engine.Options{})
	must(t, err)
	defer func() { must(t, db.Close()) }()
	values, err := engine.Values[string](t.Context(), db, "select coalesce(v::varchar, 'NULL') from read_parquet(?)",
		path)
	must(t, err)
	return values
}

func TestParquetIsExactOrRefused(t *testing.T) {
	const big = "9007199254740993"
	for value, want := range map[string]string{
		"[" + big + "::hugeint]":                             "[" + big + "]",
		"[" + big + "::uhugeint]::uhugeint[1]":               "[" + big + "]",
		"{'HUGEINT': " + big + "::hugeint, 'a HUGEINT)': 1}": "{'HUGEINT': " + big + ", 'a HUGEINT)': 1}",
		"map([" + big + "::hugeint], [{'n': [1::hugeint]}])": "{" + big + "={'n': [1]}}",
		"'HUGEINT'::enum('HUGEINT', 'b')":                    "HUGEINT",
		"interval '1 month 2 days 0.003 seconds'":            "1 month 2 days 00:00:00.003",
		"interval '1 microsecond'":                           "",
		"[interval '-1 day']":                                "",
		"{'wait': interval '1200 hours'}":                    "",
		"'12:00:00+02'::timetz":                              "",
		"[170141183460469231731687303715884105727::hugeint]": "",
	} {
		t.Run(value, func(t *testing.T) {
			f := newFixture(t, "create table t as select "+value+" as v", nil)
			if want == "" {
				f.refuses(request("t.parquet", "t"), `Parquet can't hold the column "v" exactly`)
				return
			}
			f.export(request("t.parquet", "t"))
			expect(t, parquetText(t, "t.parquet"), []string{want})
		})
	}
}

func TestAMapIsJSONWhereTheFormatHasNoMaps(t *testing.T) {
	f := newFixture(t, `create table t as from (values
		(1, map {'lab': '=A "b", é', 'Batch': null}), (2, map {}), (3, null)) as t(n, v)`, nil)
	const object = `{"Batch":null,"lab":"=A \"b\", é"}`
	for _, name := range []string{"t.csv", "t.jsonl", "t.parquet", "t.sqlite", "t.xlsx"} {
		f.export(request(name, "t"))
	}
	expect(t, f.readFile("t.csv"), "n,v\n"+`1,"{""Batch"":null,""lab"":""=A \""b\"", é""}"`+"\n2,{}\n3,\n")
	expect(t, f.readFile("t.jsonl"), `{"n":1,"v":`+object+"}\n"+`{"n":2,"v":{}}`+"\n"+`{"n":3,"v":null}`+"\n")
	expect(t, parquetText(t, "t.parquet"), []string{`{lab='=A "b", é', Batch=NULL}`, "{}", "NULL"})
	expect(t, sqliteValues(t, "t.sqlite", "select coalesce(v ->> 'lab', v, 'NULL') from t"),
		[]string{`=A "b", é`, "{}", "NULL"})
	book, err := excelize.OpenFile("t.xlsx")
	must(t, err)
	rows, err := book.GetRows("t")
	must(t, err)
	expect(t, rows, [][]string{{"n", "v"}, {"1", object}, {"2", "{}"}, {"3"}})
}
