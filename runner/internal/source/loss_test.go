package source

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wqrun/wqrun/runner/internal/project"
)

func TestALargeLossOfRowsIsRefused(t *testing.T) {
	a, b, c := numbered(45, "a"), numbered(45, "b"), numbered(10, "c")
	rowsOf := func(file string) string { return strings.TrimPrefix(file, "n,text\n") }
	all := project.Source{Path: []string{"*.csv"}}
	x := newFixture(t)
	x.guardsLoss = true
	for name, test := range map[string]struct {
		files    []string
		settings project.Source
		want     string
	}{
		"a tenth goes":               {[]string{"a", a, "b", b}, all, ""},
		"a file goes":                {[]string{"a", a, "c", c}, all, "lose 45 of its 100 rows: it no longer has b.csv"},
		"a file is cut short":        {[]string{"a", a, "b", numbered(30, "b"), "c", c}, all, "lose 15 of its 100 rows: rows are gone from b.csv"},
		"a new file hides the loss":  {[]string{"a", a, "c", c, "d", numbered(90, "d")}, all, "lose 45 of its 100 rows"},
		"two small losses":           {[]string{"a", a, "b", numbered(44, "b")}, all, "lose 11 of its 100 rows"},
		"a file is renamed":          {[]string{"a", a, "B2", b, "c", c}, all, ""},
		"renamed and corrected":      {[]string{"a", a, "b2", strings.Replace(b, "7,b", "7,x", 1), "c", c}, all, ""},
		"files are merged":           {[]string{"all", a + rowsOf(b) + rowsOf(c)}, all, ""},
		"every value is corrected":   {[]string{"a", a, "b", numbered(45, "x"), "c", c}, all, ""},
		"the path is narrowed":       {[]string{"a", a}, project.Source{Path: []string{"a*.csv"}}, ""},
		"a file is excluded by name": {[]string{"a", a, "b", b}, project.Source{Path: all.Path, Exclude: []string{"b.csv"}}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			must(t, Drop(x.ctx, x.db, "s"))
			x.dir = t.TempDir()
			paths := []string{x.write(t, "a.csv", a), x.write(t, "b.csv", b), x.write(t, "c.csv", c)}
			x.mustLoad(t, "*.csv")
			for _, path := range paths {
				must(t, os.Remove(path))
			}
			for i := 0; i < len(test.files); i += 2 {
				x.write(t, test.files[i]+".csv", test.files[i+1])
			}
			if _, err := x.load(test.settings); test.want == "" {
				must(t, err)
			} else {
				refused(t, err, test.want)
			}
		})
	}
}

func TestAForgottenFlagIsALoss(t *testing.T) {
	x := newFixture(t)
	x.guardsLoss = true
	x.write(t, "data/small.csv", numbered(1, "x"))
	settings := project.Source{DefaultPath: []string{"data/**"}}
	for i := range 2 {
		x.write(t, fmt.Sprint(i, ".csv"), numbered(9-i, fmt.Sprint(i)))
		o := Options{ProjectDir: x.dir, Overrides: map[string][]string{"s": {filepath.Join(x.dir, fmt.Sprint(i, ".csv"))}}}
		inputs, err := Inspect(x.ctx, map[string]project.Source{"s": settings}, x.db, o)
		must(t, err)
		_, err = inputs["s"].Load(x.ctx, x.db, false)
		must(t, err)
	}
	_, err := x.load(settings)
	refused(t, err, "source s: it would lose 8 of its 8 rows: it no longer has 1.csv")
}
