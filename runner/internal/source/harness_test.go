package source

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/meta"
	"github.com/wqrun/wqrun/runner/internal/output"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// failer is what testing's and rapid's tests share.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

func must(t failer, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

func equal[T comparable](t failer, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got  %#v\nwant %#v", got, want)
	}
}

func refused(t failer, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) || problem.ExitCode(err) != 2 {
		t.Fatalf("got error %v (exit %d), want exit 2 with %q", err, problem.ExitCode(err), want)
	}
}

// fixture is a project folder and a database, with one source called s.
type fixture struct {
	ctx          context.Context
	dir, workDir string
	db           *engine.DB
	// guardsLoss is off unless a test is about that.
	guardsLoss bool
}

func newFixture(t testing.TB) *fixture {
	t.Helper()
	return openFixture(t, engine.Options{})
}

func openFixture(t testing.TB, o engine.Options) *fixture {
	t.Helper()
	db, err := engine.Open(t.Context(), o)
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	must(t, meta.Migrate(t.Context(), db))
	return &fixture{ctx: t.Context(), dir: t.TempDir(), workDir: t.TempDir(), db: db}
}

func (x *fixture) write(t failer, name, content string) string {
	t.Helper()
	path := filepath.Join(x.dir, name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o750))
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func (x *fixture) inspect(s project.Source) (*Input, error) {
	inputs, err := Inspect(x.ctx, map[string]project.Source{"s": s}, x.db,
		Options{ProjectDir: x.dir, WorkDir: x.workDir, AllowsLoss: !x.guardsLoss})
	return inputs["s"], err
}

func (x *fixture) load(s project.Source) (*Input, error) {
	in, err := x.inspect(s)
	if err == nil {
		_, err = in.Load(x.ctx, x.db, false)
	}
	return in, err
}

func (x *fixture) mustLoad(t failer, patterns ...string) *Input {
	t.Helper()
	in, err := x.load(project.Source{Path: patterns})
	must(t, err)
	return in
}

// query writes a result with its header: cells between bars, rows between slashes, and ∅ for NULL.
func (x *fixture) query(t failer, query string) string {
	t.Helper()
	return x.queryOn(t, x.db, query)
}

func (x *fixture) queryOn(t failer, db engine.Querier, query string) string {
	t.Helper()
	var rows output.Rows
	_, err := output.Query(x.ctx, db, &rows, query)
	must(t, err)
	lines := []string{strings.Join(rows.Columns, "|")}
	for _, values := range rows.Values {
		cells := make([]string, len(values))
		for i, value := range values {
			if cells[i] = output.Text(value); value == nil {
				cells[i] = "∅"
			}
		}
		lines = append(lines, strings.Join(cells, "|"))
	}
	return strings.Join(lines, " / ")
}

// read loads one file and returns its cells. It does so alone and, but in a short run, as a source: the two must agree.
func (x *fixture) read(t failer, name, content string, format project.FileFormat) (string, error) {
	t.Helper()
	conn, err := x.db.Conn(x.ctx)
	must(t, err)
	defer func() { must(t, conn.Close()) }()
	const cellsOf = "select * exclude (source_file, source_sheet, source_row) from %s order by source_sheet, source_row"
	cells := ""
	alone, err := ReadFile(x.ctx, conn, x.write(t, name, content), name, format, "alone")
	if len(alone.Columns) > 0 {
		cells = x.queryOn(t, conn, fmt.Sprintf(cellsOf, "temp.alone"))
	}
	if testing.Short() {
		return cells, err
	}
	_, loadErr := x.load(project.Source{Path: []string{name}, FileFormat: format})
	if err != nil {
		refused(t, loadErr, err.Error())
	} else if must(t, loadErr); cells != "" {
		equal(t, x.query(t, fmt.Sprintf(cellsOf, "raw.s")), cells)
		equal(t, x.query(t, `select count(*) as n from (
			select source_row, row_number() over (partition by source_sheet order by source_row) as place from raw.s
		) where source_row <> place`), "n / 0")
	}
	return cells, err
}

func (x *fixture) exec(t failer, statement string) {
	t.Helper()
	_, err := x.db.ExecContext(x.ctx, statement)
	must(t, err)
}

func gzipped(t failer, content string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(content))
	must(t, err)
	must(t, w.Close())
	return packed.String()
}
