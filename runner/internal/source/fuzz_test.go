package source

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/wqrun/wqrun/runner/internal/source/grid"
)

// parsed runs the Go side of a load, which must give tables or a refusal that names the file.
func (x *fixture) parsed(t *testing.T, name, content string) []*table {
	f := &file{path: x.write(t, name, content), name: name}
	must(t, f.digest(x.ctx))
	p := &parser{}
	if err := p.parse(x.ctx, []*file{f}, t.TempDir()); err != nil {
		refused(t, err, name+":")
		return nil
	}
	return p.tables
}

// fieldWidths may make a text an RDB file, which has lines that are no data.
var fieldWidths = regexp.MustCompile(`(?i)\d[sdn].\d+[sdn]`)

// FuzzEveryLineIsAccountedFor checks that each line with a value is a data row, the header or above it.
func FuzzEveryLineIsAccountedFor(f *testing.F) {
	for _, content := range []string{clean, "Title\n\n" + clean, "sep=;\na;b\n;\n1;2", "# x\na\tb\n1\t2\t\n"} {
		f.Add(content)
	}
	x := newFixture(f)
	f.Fuzz(func(t *testing.T, content string) {
		if strings.ContainsAny(content, "\"\r\ufeff") || !utf8.ValidString(content) || fieldWidths.MatchString(content) {
			t.Skip()
		}
		for _, read := range x.parsed(t, "f.csv", content) {
			below := strings.Split(content, "\n")[read.HeaderLine:]
			below = slices.DeleteFunc(below, func(line string) bool { return grid.IsBlank(strings.ReplaceAll(line, read.Delimiter, "")) })
			equal(t, read.Rows, int64(len(below)))
		}
	})
}

// FuzzJSON checks that what is taken is valid JSON, and that a list gives no more rows than it has records.
func FuzzJSON(f *testing.F) {
	for _, content := range []string{`[{"a": 1}, {"b": {"c": []}, "": "2"}]`, "{\"a\": 1}\n{}", `[{"a"`, "[]]"} {
		f.Add(content)
	}
	x := newFixture(f)
	f.Fuzz(func(t *testing.T, content string) {
		if strings.Contains(content, "\ufeff") || !utf8.ValidString(content) {
			t.Skip()
		}
		for _, read := range x.parsed(t, "f.json", content) {
			var records int64
			for decoder := json.NewDecoder(strings.NewReader(content)); decoder.More(); {
				var value json.RawMessage
				must(t, decoder.Decode(&value))
				var list []json.RawMessage
				if records++; json.Unmarshal(value, &list) == nil {
					records += int64(len(list)) - 1
				}
			}
			equal(t, read.Rows <= records, true)
		}
	})
}

// FuzzWorkbook puts any XML among a sheet's rows, and any format on its cells.
func FuzzWorkbook(f *testing.F) {
	f.Add(`<row r="3"><c r="B3" s="1"><v>45323.5</v></c><c t="inlineStr"><is><t>_x000D_1</t></is></c></row>`, "[h]:mm")
	f.Add(`<row><c t="s"><v>-1</v></c><c s="1"><f/></c>`, `\&lt;0%`)
	x := newFixture(f)
	book := xlsx(f, sheet{"data", [][]any{{"id", "cell"}, {"x", styled{1.5, "0.0000"}}}})
	f.Fuzz(func(t *testing.T, rows, format string) {
		content := edited(t, edited(t, book, "0.0000", format), "</row></sheetData>", "</row>"+rows+"</sheetData>")
		for _, read := range x.parsed(t, "f.xlsx", content) {
			equal(t, read.Sheet, "data")
		}
	})
}
