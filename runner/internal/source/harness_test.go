package source

import (
	"bytes"
	"compress/gzip"
	"context"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/meta"
	"github.com/wqrun/wqrun/runner/internal/output"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/raw"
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
	ctx context.Context
	dir string
	db  *engine.DB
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
	return &fixture{ctx: t.Context(), dir: t.TempDir(), db: db}
}

func (x *fixture) write(t failer, name, content string) string {
	t.Helper()
	path := filepath.Join(x.dir, name)
	must(t, os.MkdirAll(filepath.Dir(path), 0o750))
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func (x *fixture) inspect(s project.Source) (*Input, error) {
	inputs, err := Inspect(x.ctx, map[string]project.Source{"s": s}, x.db, Options{ProjectDir: x.dir})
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
	var rows output.Rows
	_, err := output.Query(x.ctx, x.db, &rows, query)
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

// read loads one file and returns its cells. It does so both ways, through the spool and directly, which must agree.
func (x *fixture) read(t failer, name, content string, format project.FileFormat) (string, error) {
	t.Helper()
	path := x.write(t, name, content)
	var results [2]string
	var err error
	for i, size := range []int64{0, math.MaxInt64} {
		f := &file{path: path, name: name}
		must(t, f.digest(x.ctx, size))
		into := &target{db: x.db, threads: 2, relation: raw.Table("one"), format: format}
		if err = into.fill(x.ctx, []*file{f}); err != nil {
			results[i] = err.Error()
			continue
		}
		equal(t, x.query(t, `select count(*) as n from (
			select source_row, row_number() over (partition by source_sheet order by source_row) as place from raw.one
		) where source_row <> place`), "n / 0")
		if len(into.columns.names) > 0 {
			results[i] = x.query(t, "select * exclude (source_file, source_sheet, source_row) from raw.one order by source_sheet, source_row")
		}
	}
	equal(t, results[0], results[1])
	return results[1], err
}

func gzipped(t failer, content string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err := w.Write([]byte(content))
	must(t, err)
	must(t, w.Close())
	return packed.String()
}
