package source

import (
	"strings"
	"testing"

	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// FuzzDirectAgreesWithSpool holds the engine's parser and ours to the same cells, or the same refusal, on any rows.
func FuzzDirectAgreesWithSpool(f *testing.F) {
	for _, rows := range []string{"x,1\n", "\"x\"\"\",\r\n", " \"x\" ,\"\n\"", ",\n,,\n", "x,1,\n", "x\r,\xff"} {
		f.Add(rows, false)
		f.Add(rows, true)
	}
	x := newFixture(f)
	f.Fuzz(func(t *testing.T, rows string, isWindows bool) {
		start := "a,b\n" + strings.Repeat("x,1\n", 1000)
		if isWindows {
			start = strings.ReplaceAll(start, "\n", "\r\n")
		}
		if _, err := x.read(t, "f.csv", start+rows, project.FileFormat{}); err != nil {
			equal(t, problem.ExitCode(err), 2)
		}
	})
}
