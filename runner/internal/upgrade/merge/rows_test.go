package merge

import (
	"fmt"
	"strings"
	"testing"
)

// table reads "a,b 1,2" as a header and a row.
func table(text string) Table {
	lines := strings.Fields(text)
	parsed := Table{Columns: strings.Split(lines[0], ",")}
	for _, line := range lines[1:] {
		row := Row{}
		for i, cell := range strings.Split(line, ",") {
			row[parsed.Columns[i]] = cell
		}
		parsed.Rows = append(parsed.Rows, row)
	}
	return parsed
}

func TestRows(t *testing.T) {
	for name, c := range map[string]struct{ key, base, own, next, want, clashes string }{
		"shipped rows come first": {"k", "k,v a,1", "k,v z,9 a,1 y,8", "k,v a,1 b,2", "k,v a,1 b,2 z,9 y,8",
			""},
		"different cells of a row": {"k", "k,v,w a,1,1", "w,k,v 1,a,2", "k,v,w,x a,1,3,4", "k,v,w,x a,2,3,4",
			""},
		"the same cell": {"k", "k,v a,1", "k,v a,2", "k,v a,3", "k,v a,2",
			"[{row a, column v 2 3}]"},
		"the user's row wins its key": {"k", "id,k 1,a", "id,k 1,a 122,u", "id,k 1,a ,u ,b", "id,k 1,a ,b 122,u",
			"[{row u 122,u ,u}]"},
		"an override after a shipped row": {"k", "k,v a,1", "k,v a,1 a,7", "k,v a,2", "k,v a,2 a,7", ""},
		"a row that the user removed":     {"k", "k,v a,1 b,1", "k,v", "k,v a,1 b,2 c,3", "k,v c,3", "[{row b  b,2}]"},
		"a row that the release removed": {"k", "k,v a,1 b,1", "k,v a,1 b,2", "k,v c,3", "k,v c,3 b,2",
			"[{row b b,2 }]"},
		"a key with a new column": {"k f", "k,v a,1", "k,v a,2", "k,v,f a,5,x a,1,", "k,v,f a,5,x a,2", ""},
		"rows whose key gained a value": {
			"k f", "k,v a,1 b,1 c,1", "k,v a,2 c,1", "k,v,f a,1,x b,1,x c,1,x a,5,y", "k,v,f c,1,x a,5,y a,2",
			"[{row a a,2 a,1,x} {row b  b,1,x}]",
		},
		"the user's column":               {"", "k a b", "k,why a,mine b", "k a b c", "k,why a,mine b c", ""},
		"a column that the release drops": {"k", "k,v a,1", "k,v a,1 b,", "k a", "k a b", ""},
		"whole rows": {"", "k,v a,1 b,1", "k,v a,1 b,2 c,1", "k,v,w a,1,x b,1,y c,1,z",
			"k,v,w a,1,x b,2 c,1", ""},
		"repeated rows": {"", "k a", "k a b b", "k a c", "k a c b b", ""},
		"values as a spreadsheet saves it": {"k", "k,v,w a,1e-6,true", "k,v,w a,0.000001,TRUE", "k,v,w a,2,false",
			"k,v,w a,2,false", ""},
		"a code is not a number": {"k", "k,v 007,1", "k,v 007,1 7,2", "k,v 007,3", "k,v 007,3 7,2", ""},
	} {
		t.Run(name, func(t *testing.T) {
			merged, clashes := Rows(table(c.base), table(c.own), table(c.next), strings.Fields(c.key))
			got := strings.Join(merged.Columns, ",")
			for _, row := range merged.Rows {
				got += " " + merged.Line(row)
			}
			if got != c.want || len(clashes)+len(c.clashes) > 0 && fmt.Sprint(clashes) != c.clashes {
				t.Errorf("got %s and %v", got, clashes)
			}
		})
	}
}
