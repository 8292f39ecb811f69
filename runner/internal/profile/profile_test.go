package profile

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"pgregory.net/rapid"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/project"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T) *engine.DB {
	t.Helper()
	db, err := engine.Open(t.Context(), engine.Options{})
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	return db
}

func ofFile(t *testing.T, db *engine.DB, name, content string, o Options) *Profile {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	must(t, os.WriteFile(path, []byte(content), 0o600))
	p, err := File(t.Context(), db, path, project.FileFormat{}, o)
	must(t, err)
	return p
}

// expect checks that a value's JSON has each of some members, written between bars.
func expect(t *testing.T, value any, members string) {
	t.Helper()
	text, err := json.Marshal(value)
	must(t, err)
	for member := range strings.SplitSeq(members, " | ") {
		if !strings.Contains(string(text), member+",") && !strings.Contains(string(text), member+"}") {
			t.Errorf("no %s in %s", member, text)
		}
	}
}

func TestColumns(t *testing.T) {
	db := open(t)
	for _, c := range []struct {
		values, want string
		Options
	}{
		{values: "1|2.0| 2|NA|", want: `"type":"integer" | "missing":2 | "distinct":2 | "min":1 | "max":2 | "numbers_as_text":0`},
		{values: strings.Repeat("1|", 30_000) + "1.6", want: `"type":"number" | "max":1.6 | "outliers":null`},
		{values: "12345678901234567891|12345678901234567892", want: `"distinct":2 | "min":12345678901234567891 | "max":12345678901234567892`},
		{values: "1e308|-1e308|1e308|-1e308|1e999", want: `"type":"text" | "max":1e+308`},
		{values: "1|2|3|ND|inf", want: `"type":"text" | "numbers_as_text":3 | "mean":2`},
		{values: "01234|90210", want: `"type":"text" | "min":"01234" | "mean":null`},
		{values: "1,5|1.234,5", want: `"type":"number" | "min":1.5 | "max":1234.5`},
		{values: "1 200|1'300|5", want: `"type":"integer" | "max":1300`},
		{values: "1,269|2.5", want: `"max":1269`},
		{values: "1.250|2.500", want: `"max":2.5`},
		{values: "1,269|2,500", want: `"type":"text" | "notes":["a comma could mark decimals or thousands: give --decimal"]`},
		{values: "1,269|2,500", want: `"max":2.5`, Options: Options{Decimal: ","}},
		{values: "0.1|0.2|0.3|0.4|0.7", want: `"lower_fence":-0.1 | "upper_fence":0.7 | "outliers":0`},
		{values: "0.1|0.2|0.3|0.4|0.71", want: `"outliers":1`},
		{values: "TRUE|false|true", want: `"type":"boolean" | "distinct":2`},
		{values: "2024-02-01|2023/12/31|5 March 2024", want: `"type":"date" | "min":"2023-12-31" | "max":"2024-03-05"`},
		{values: "13.02.24|01.03.24", want: `"min":"2024-02-13" | "max":"2024-03-01"`},
		{values: "2/13/2024 1:05 PM|3/1/2024", want: `"type":"timestamp" | "min":"2024-02-13 13:05:00"`},
		{values: "2024-02-01T10:00:00+02:00", want: `"min":"2024-02-01 08:00:00"`},
		{values: "01/02/2024|03/04/2024", want: `"type":"date" | "distinct":2 | "min":null`},
		{values: "01/02/2024|03/04/2024", want: `"min":"2024-01-02"`, Options: Options{DateOrder: "mdy"}},
		{values: "2024-02-30|2024-02-01", want: `"type":"text"`},
		{values: "9:30|10:00:05", want: `"type":"time" | "min":"09:30:00"`},
		{values: "NA|FR|FR", want: `"type":"text" | "missing":0 | "samples":["FR","NA"]`},
		{values: "Lée|Le\u0301e |LEE|St. Anne|St Anne|v1.5|v15", want: `"distinct":6 | "distinct_as_written":7 | "spelling_variant_groups":2`},
		{values: "NA| ", want: `"type":"empty" | "missing":2 | "distinct":0`},
	} {
		p := ofFile(t, db, "f.csv", "id;text\nx;"+strings.ReplaceAll(c.values, "|", "\nx;"), c.Options)
		expect(t, p.Columns[1], c.want)
	}
}

func TestWholeTable(t *testing.T) {
	db := open(t)
	expect(t, ofFile(t, db, "f.csv", "n,source_row\nx,1\nx,1\nx,\nx,\ny,1\n", Options{}),
		`"row_count":5 | "column_count":2 | "duplicate_rows":2 | "missing_cells":2 | "completeness":0.8 | "name":"source_row"`)
	expect(t, ofFile(t, db, "f.csv", "a,b\n", Options{}), `"row_count":0 | "column_count":2 | "completeness":null`)
	expect(t, ofFile(t, db, "f.json", "[]", Options{}), `"row_count":0 | "columns":[]`)
}

func TestOtherColumnsSettleWhatOneLeavesOpen(t *testing.T) {
	p := ofFile(t, open(t), "f.csv", "count;day;mass;due\n1.200;01/02/2024;1,5;02/13/2024\n15;03/04/2024;2;02/14/2024\n", Options{})
	expect(t, p.Columns[0], `"max":1200`)
	expect(t, p.Columns[1], `"min":"2024-01-02" | "notes":[]`)
}

func TestNumbersStoredAsText(t *testing.T) {
	db := open(t)
	book := excelize.NewFile()
	must(t, book.SetSheetCol("Sheet1", "A1", &[]any{"mass", 1, "2.5", 3}))
	content, err := book.WriteToBuffer()
	must(t, err)
	expect(t, ofFile(t, db, "f.xlsx", content.String(), Options{}), `"type":"number" | "numbers_as_text":1`)
	expect(t, ofFile(t, db, "f.jsonl", `{"mass": 1} {"mass": "2"}`, Options{}), `"type":"integer" | "numbers_as_text":1`)

	path := filepath.Join(t.TempDir(), "f.parquet")
	_, err = db.ExecContext(t.Context(), "create view v as from (values ('1', 1.25), ('2', 2.5)) as v(a, b); copy (from v) to "+engine.Literal(path))
	must(t, err)
	file, err := File(t.Context(), db, path, project.FileFormat{}, Options{})
	must(t, err)
	relation, err := Relation(t.Context(), db, "V", Options{})
	must(t, err)
	for _, p := range []*Profile{file, relation} {
		expect(t, p.Columns[0], `"stored_type":"VARCHAR" | "numbers_as_text":2`)
		expect(t, p.Columns[1], `"type":"number" | "numbers_as_text":0 | "mean":1.875`)
	}
}

func TestFencesAreThoseOfTheEnginesQuartiles(t *testing.T) {
	db := open(t)
	for seed := range 15 {
		numbers := rapid.SliceOfN(rapid.IntRange(-30, 30), 1, 40).Example(seed)
		_, err := db.ExecContext(t.Context(), "create or replace table t as select unnest("+strings.ReplaceAll(fmt.Sprint(numbers), " ", ",")+") as n")
		must(t, err)
		var want string
		must(t, db.QueryRowContext(t.Context(), `
			with box as (select quantile_cont(n, 0.25) as q1, quantile_cont(n, 0.75) as q3 from t)
			select case when any_value(q1 = q3) then 'null'
				else (count(*) filter (n not between q1 - 1.5 * (q3 - q1) and q3 + 1.5 * (q3 - q1)))::varchar end
			from t, box`).Scan(&want))
		p, err := Relation(t.Context(), db, "main.t", Options{})
		must(t, err)
		expect(t, p.Columns[0], `"outliers":`+want)
	}
}
