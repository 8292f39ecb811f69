package e2e

import (
	"errors"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestScript(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("XDG_CACHE_HOME", filepath.Join(env.WorkDir, ".cache"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "rows": rows},
	})
}

// exits CODE COMMAND... runs a command that must exit with that code.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("want exit code %s, got %d", args[0], code)
	}
}

// rows SQL LINE... checks a query's rows, each as a line of CSV.
func rows(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("wqrun", "query", "--csv", args[0]))
	_, got, _ := strings.Cut(strings.TrimSuffix(ts.ReadFile("stdout"), "\n"), "\n")
	if want := strings.Join(args[1:], "\n"); got != want {
		ts.Fatalf("want:\n%s\ngot:\n%s", want, got)
	}
}
