package sqltext

import (
	"slices"
	"strings"
	"testing"

	"github.com/wqrun/wqrun/runner/internal/project"
)

func TestStatementsEndOnlyAtRealSemicolons(t *testing.T) {
	for sql, want := range map[string][]string{
		"select 1; -- done; really\n":              {"select 1"},
		"select ';', 'it''s;'; select 2":           {"select ';', 'it''s;'", " select 2"},
		`select "a;'b" ; /* x; /* y; */ z; */`:     {`select "a;'b" `},
		`select e'\';', $$;$$, $t$ $$; $t$, a$b$;`: {`select e'\';', $$;$$, $t$ $$; $t$, a$b$`},
		`select date'\'; select 2`:                 {`select date'\'`, " select 2"},
		"-- nothing\n;;":                           nil,
	} {
		var got []string
		for _, statement := range FromFile(project.File{Text: sql}).Statements() {
			got = append(got, statement.SQL)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q", sql, got)
		}
	}
}

func FuzzMaskKeepsOffsetsAndLines(f *testing.F) {
	f.Add("select 'a\n', $x$;$x$ /* \n */ -- \"\n e'\\")
	f.Add("'")
	f.Fuzz(func(t *testing.T, sql string) {
		if masked := Mask(sql); len(masked) != len(sql) || strings.Count(masked, "\n") != strings.Count(sql, "\n") {
			t.Errorf("%q became %q", sql, masked)
		}
	})
}
