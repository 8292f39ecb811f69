package source

import (
	"archive/zip"
	"bytes"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/project"
)

type sheet struct {
	name string
	rows [][]any
}

// styled is a cell with a number format.
type styled struct {
	value  any
	format string
}

func xlsx(t failer, sheets ...sheet) string {
	book := excelize.NewFile()
	for _, s := range sheets {
		_, err := book.NewSheet(s.name)
		must(t, err)
		for y, row := range s.rows {
			for x, value := range row {
				cell, err := excelize.CoordinatesToCellName(x+1, y+1)
				must(t, err)
				if v, ok := value.(styled); ok {
					style, err := book.NewStyle(&excelize.Style{CustomNumFmt: &v.format})
					must(t, err)
					must(t, book.SetCellStyle(s.name, cell, cell, style))
					value = v.value
				}
				must(t, book.SetCellValue(s.name, cell, value))
			}
		}
	}
	content, err := book.WriteToBuffer()
	must(t, err)
	return content.String()
}

// edited returns a workbook with a piece of its XML replaced.
func edited(t failer, workbook, old, replacement string) string {
	in, err := zip.NewReader(strings.NewReader(workbook), int64(len(workbook)))
	must(t, err)
	var content bytes.Buffer
	out, found := zip.NewWriter(&content), false
	for _, part := range in.File {
		r, err := part.Open()
		must(t, err)
		text, err := io.ReadAll(r)
		must(t, err)
		w, err := out.Create(part.Name)
		must(t, err)
		found = found || bytes.Contains(text, []byte(old))
		_, err = w.Write(bytes.ReplaceAll(text, []byte(old), []byte(replacement)))
		must(t, err)
	}
	must(t, out.Close())
	equal(t, found, true)
	return content.String()
}

func TestWorkbookCells(t *testing.T) {
	x := newFixture(t)
	tenth := 0.1
	for want, value := range map[string]any{
		"0.3":                 tenth + 0.2,
		"1234.5678":           styled{1234.5678, "#,##0.0"},
		"0.00001":             styled{1e-5, "0.00E+00"},
		"2.5":                 styled{2.5, `0.0 "mg/day"`},
		"-3":                  styled{-3, `0;[Red]\-0`},
		"1234567890123456789": int64(1234567890123456789),
		"01234":               styled{1234, "00000"},
		"1.10":                "1.10",
		"85.7%":               styled{0.857, "0%"},
		"<0.02":               styled{0.02, `"<"0.0`},
		"2024-02-01":          styled{45323, "dd/mm/yy"},
		"2024-02-02":          styled{45324, "mmm"},
		"1900-01-01":          styled{1, "yyyy"},
		"2024-02-01 13:20:00": time.Date(2024, 2, 1, 13, 20, 0, 0, time.UTC),
		"08:30:00":            styled{8.5 / 24, "h:mm AM/PM"},
		"36:00:00":            styled{1.5, "[h]:mm"},
		"TRUE":                true,
		"a\nb & _x0041_":      "a\nb & _x005F_x0041_",
	} {
		got, err := x.read(t, "f.xlsx", xlsx(t, sheet{"data", [][]any{{"id", "cell"}, {"x", value}}}), project.FileFormat{})
		must(t, err)
		equal(t, got, "id|cell / x|"+want)
	}
}

func TestWorkbookAsOtherProgramsWriteIt(t *testing.T) {
	x := newFixture(t)
	book := xlsx(t, sheet{"data", [][]any{{"id", "cell"}, {styled{45323, "d-mmm"}, 7}}})
	const cell = `<c r="B2"><v>7</v></c>`
	for _, c := range [][3]string{
		{"<workbookPr ", `<workbookPr date1904="1" `, "2028-02-02|7"},
		{cell, `<c t="inlineStr"><is><r><t>a</t></r><r><t>b</t></r><rPh><t>guide</t></rPh></is></c>`, "2024-02-01|ab"},
		{cell, `<c r="B2" t="inlineStr"><v>0</v><is><t>12</t></is></c>`, "2024-02-01|12"},
		{cell, `<c r="B2" t="inlineStr"><v>12</v></c>`, "2024-02-01|12"},
		{cell, `<c r="B2" t="s"><is><t>cell</t></is><v>1</v></c>`, "2024-02-01|cell"},
		{cell, `<c r="B2"><f>3+4</f><v>7</v></c>`, "2024-02-01|7"},
		{cell, `<c r="B2" t="e"><f>1/0</f><v>#DIV/0!</v></c>`, "2024-02-01|#DIV/0!"},
		{cell, `<c r="B2" t="str"><f>""</f><v></v></c>`, "2024-02-01|∅"},
		{cell, `<c r="B2" t="d"><v>2024-03-04T00:00:00Z</v></c>`, "2024-02-01|2024-03-04"},
	} {
		got, err := x.read(t, "f.xlsx", edited(t, book, c[0], c[1]), project.FileFormat{})
		must(t, err)
		equal(t, got, "id|cell / "+c[2])
	}
	for _, c := range [][3]string{
		{cell, `<c r="B2"><f>3+4</f></c>`, `f.xlsx:2: sheet "data": the formula in cell B2 has no saved result`},
		{cell, `<c r="B2" t="s"><v>99</v></c>`, "cell B2 refers to text that is not there"},
		{cell, `<c r="XFD2"><v>7</v></c>`, "more than the limit of 4096 columns"},
		{cell, "<c><v>" + strings.Repeat("7", 5<<20) + "</v></c>", "longer than the limit"},
		{"</row></sheetData></worksheet>", "", "the workbook is cut short or damaged"},
		{"</styleSheet>", strings.Repeat(" ", 33<<20), "styles.xml unpacks to more than the limit of 32 MiB"},
	} {
		_, err := x.read(t, "f.xlsx", edited(t, book, c[0], c[1]), project.FileFormat{})
		refused(t, err, c[2])
	}
	_, err := x.read(t, "f.xlsx", book[:len(book)/2], project.FileFormat{})
	refused(t, err, "f.xlsx: the workbook is cut short")
}

func TestWorkbookPastTheSizeLimit(t *testing.T) {
	var content bytes.Buffer
	out := zip.NewWriter(&content)
	_, err := out.CreateRaw(&zip.FileHeader{Name: "xl/worksheets/sheet1.xml", Method: zip.Deflate, UncompressedSize64: 3 << 30})
	must(t, err)
	must(t, out.Close())
	_, err = newFixture(t).read(t, "f.xlsx", content.String(), project.FileFormat{})
	refused(t, err, "f.xlsx: the workbook unpacks to more than the limit of 2 GiB")
}

func TestSheets(t *testing.T) {
	x := newFixture(t)
	x.write(t, "f.xlsx", xlsx(t,
		sheet{"Read me", [][]any{{"About"}, {"Two months"}}},
		sheet{"May", [][]any{{"Title"}, {}, {nil, "site", "mass"}, {nil, "A", 1}, {}, {nil, "B", 2, nil, "stray"}}},
		sheet{"June", [][]any{{"Mass", "site"}, {3, "C"}}},
	))
	load := func(sheet string) (*Input, error) {
		return x.load(project.Source{Path: []string{"f.xlsx"}, FileFormat: project.FileFormat{Sheet: sheet}})
	}
	in, err := load("")
	must(t, err)
	equal(t, x.query(t, "select * exclude (source_file) from raw.s order by mass"),
		"source_sheet|source_row|site|mass|column_5 / May|1|A|1|∅ / May|2|B|2|stray / June|1|C|3|∅")
	equal(t, strings.Contains(strings.Join(in.Notes, ""), `sheet "Read me"`), true)
	const sheets = "select string_agg(source_sheet || ':' || header_line, ' ' order by sheet_position) as s from meta.source_files where has_typed_cells"
	for setting, want := range map[string]string{"june": "June:1", "*": "Read me:1 May:3 June:1"} {
		_, err = load(setting)
		must(t, err)
		equal(t, x.query(t, sheets), "s / "+want)
	}
	_, err = load("July")
	refused(t, err, `f.xlsx: there is no sheet "July": the workbook has "Sheet1", "Read me", "May", "June"`)
	_, err = load("Sheet1")
	refused(t, err, `f.xlsx:1: sheet "Sheet1": the file is empty`)
}

func TestABareSerialHasItsDateSystem(t *testing.T) {
	x := newFixture(t)
	book := xlsx(t, sheet{"data", [][]any{{"day"}, {styled{43538, "d-mmm"}}, {43539}}})
	x.write(t, "mac.xlsx", edited(t, book, "<workbookPr ", `<workbookPr date1904="1" `))
	x.write(t, "pc.xlsx", book)
	x.mustLoad(t, "*.xlsx")
	equal(t, x.query(t, "select date_system, day from raw.s inner join meta.source_files using (source_file) order by all"),
		"date_system|day / 1900|2019-03-14 / 1900|43539 / 1904|2023-03-15 / 1904|43539")
}

func TestNotesBesideATable(t *testing.T) {
	x := newFixture(t)
	table := sheet{"data", [][]any{{"site", "day", "mass"}, {"A", "2024-01-05", 1}}}
	for name, c := range map[string]struct {
		rows [][]any
		want string
	}{
		"labels and values":    {[][]any{{"Project", "Rivers"}, {"Lab", "North"}, {"Issued", "2024-02-01"}, {"Samples", 12}}, "data"},
		"a date first":         {[][]any{{"Issued", "2024-02-01"}, {"By", "the lab"}}, "data"},
		"labels with colons":   {[][]any{{"About"}, {"Issued:", "2024-02-01"}, {"Samples:", 12}}, "data"},
		"only figures":         {[][]any{{"Issued", "2024-02-01"}, {"Samples", 12}}, "data"},
		"numbered notes":       {[][]any{{"Notes"}, {1, "Kept cold"}, {2, "Filtered"}}, "data"},
		"a legend":             {[][]any{{"Code", "Meaning"}, {"U", "not found"}}, "data"},
		"wide with no header":  {[][]any{{"Notes"}, {"Version", 2, "draft"}, {"By", "the lab", "north"}, {"For", "us", "all"}}, "data"},
		"a table, two columns": {[][]any{{"day", "pH"}, {"2024-01-05", "n.d."}}, "data other"},
		"a table of words":     {[][]any{{"site", "river", "county"}, {"A", "B", "C"}}, "data other"},
	} {
		t.Run(name, func(t *testing.T) {
			x.write(t, "f.xlsx", xlsx(t, table, sheet{"other", c.rows}))
			in := x.mustLoad(t, "f.xlsx")
			equal(t, x.query(t, "select string_agg(source_sheet, ' ' order by sheet_position) as s from meta.source_files"), "s / "+c.want)
			equal(t, strings.Contains(strings.Join(in.Notes, ""), `not read, as notes and not a table: sheet "other"`), c.want == "data")
		})
	}
	headless := sheet{"more", [][]any{{"B", "2024-01-06", 2}, {"C", "2024-01-07", 3}}}
	_, err := x.read(t, "f.xlsx", xlsx(t, table, headless), project.FileFormat{})
	refused(t, err, `f.xlsx:1: sheet "more": this row holds values`)
	got, err := x.read(t, "f.xlsx", xlsx(t, sheet{"only", [][]any{{"Code", "Meaning"}, {"U", "not found"}}}), project.FileFormat{})
	must(t, err)
	equal(t, got, "Code|Meaning / U|not found")
}

func TestParquet(t *testing.T) {
	x := newFixture(t)
	path := filepath.Join(x.dir, "made.parquet")
	_, err := x.db.ExecContext(x.ctx, `copy (from (values
		({'x': 1}, 0.1::float, 1.50::decimal(5, 2), date '2024-02-01', ''), (null, null, null, null, null),
		(null, 2, null, null, chr(30) || '5' || chr(31))
	) as made(nested, " mass ", price, day, note)) to `+engine.Literal(path))
	must(t, err)
	content, err := os.ReadFile(path)
	must(t, err)
	got, err := x.read(t, "site=x/f[1].parquet", string(content), project.FileFormat{})
	must(t, err)
	equal(t, got, "nested|mass|price|day|note / {'x': 1}|0.1|1.50|2024-02-01|∅ / ∅|2.0|∅|∅|\x1e5\x1f")

	odd, err := x.read(t, `f\[1].parquet`, string(content), project.FileFormat{})
	must(t, err)
	equal(t, odd, got)

	x.mustLoad(t, "site=x/f[1].parquet")
	equal(t, x.query(t, "select source_row, source_line from meta.source_rows"), "source_row|source_line / 1|1 / 2|3")

	repeated, err := x.read(t, "f.parquet", strings.ReplaceAll(string(content), "price", "MASS "), project.FileFormat{})
	must(t, err)
	equal(t, repeated, strings.Replace(got, "mass|price", "mass_1|MASS_2", 1))
	_, err = x.read(t, "f.parquet", string(content[:50]), project.FileFormat{})
	refused(t, err, "f.parquet: the Parquet file is cut short or damaged")
}

func TestManyParquetFiles(t *testing.T) {
	x := newFixture(t)
	for name, query := range map[string]string{
		"a":    "select 1 as n, 'a' as file",
		"b[1]": "from (values (1, 'b[1]'), (null, null), (2, 'b[1]')) as made(n, file)",
		"b1":   "select 1 as n, 'b1' as file limit 0",
		"c":    "select range::integer + 1 as n, 'c' as file from range(5000)",
		"d":    "select 1.4 as n, 'd' as file",
		"e":    "select 1 as n, 'e' as file, 7 as file_index",
		"f":    "select 1 as n, 'f' as file, 7 as file_index",
	} {
		x.exec(t, "copy ("+query+") to "+engine.Literal(filepath.Join(x.dir, name+".parquet")))
	}
	x.mustLoad(t, "*.parquet")
	equal(t, x.query(t, "select n from raw.s where n <> source_row::varchar or file || '.parquet' <> source_file"), "n / 1.4")
	equal(t, x.query(t, "select row_count from meta.source_files order by source_file"), "row_count / 1 / 0 / 2 / 5000 / 1 / 1 / 1")

	whole, err := os.ReadFile(filepath.Join(x.dir, "c.parquet"))
	must(t, err)
	x.write(t, "c2.parquet", string(whole))
	for _, damaged := range []string{string(whole[:99]), "PAR1" + strings.Repeat("\xff", 95) + string(whole[99:])} {
		x.write(t, "c3.parquet", damaged)
		_, err = x.load(project.Source{Path: []string{"*.parquet"}})
		refused(t, err, "c3.parquet: the Parquet file is cut short or damaged")
	}
}

func TestJSON(t *testing.T) {
	x := newFixture(t)
	const (
		first  = `{"id": 12345678901234567890, "mass": 1.50, "tags": [1, {"a": "b c"}], "none": null}`
		second = `{"MASS": "\u00e9", "ok": true}`
		want   = `id|mass|tags|none|ok / 12345678901234567890|1.50|[1,{"a":"b c"}]|∅|∅ / ∅|é|∅|∅|true`
	)
	for _, c := range [][3]string{
		{"f.json", "[" + first + ",\n" + second + "]", ""},
		{"f.JSONL", "\ufeff" + first + "\r\n\n{}\n" + second + "\n", ""},
		{"f.ndjson.gz", gzipped(t, first+"\n"+second), ""},
		{"f.json", `{"page": {"n": [1]}, "data": {"rows": [` + first + "," + second + `]}, "next": null}`, "data.rows"},
	} {
		got, err := x.read(t, c[0], c[1], project.FileFormat{RecordsKey: c[2]})
		must(t, err)
		equal(t, got, want)
	}
	for _, c := range [][3]string{
		{" ", "", "f.json:1: the file is empty"},
		{"[\n{\"a\": 1},\n{\"a\": 2}", "", "f.json:3: the JSON is cut short"},
		{"{\"a\": 1}\n\n{\"a\": nope}", "", "f.json:3: invalid JSON"},
		{"[{\"a\": 1},]", "", "f.json:1: invalid JSON"},
		{"[{\"a\": 1}]]", "", "f.json:1: invalid JSON"},
		{"[{\"a\": 1},\n2]", "", "f.json:2: expected a record in braces, found 2"},
		{`{"a": 1, "A": 2}`, "", `f.json:1: the key "A" is repeated`},
		{"{\"a\": \"\xe9\"}", "", "f.json:1: the text is not valid UTF-8"},
		{`{"data": {"rows": [{"a": 1}]}}`, "", `set records_key to "data.rows"`},
		{`{"data": []}`, "rows", `records_key looks for "rows", which this object lacks`},
		{`{"a": "` + strings.Repeat("x", 9<<20) + `"}`, "", "f.json:1: this record is longer than the limit"},
	} {
		_, err := x.read(t, "f.json", c[0], project.FileFormat{RecordsKey: c[1]})
		refused(t, err, c[2])
	}
}
