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
	ctx context.Context
	dir string
	db  *engine.DB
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
	x := &fixture{ctx: t.Context(), dir: t.TempDir(), db: db}
	must(t, os.Mkdir(filepath.Join(x.dir, ".work"), 0o750))
	return x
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
		Options{ProjectDir: x.dir, WorkDir: filepath.Join(x.dir, ".work"), AllowsLoss: !x.guardsLoss})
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

// read loads one file and returns its cells. It does so as a source and alone, which must agree.
func (x *fixture) read(t failer, name, content string, format project.FileFormat) (string, error) {
	t.Helper()
	path := x.write(t, name, content)
	conn, err := x.db.Conn(x.ctx)
	must(t, err)
	defer func() { must(t, conn.Close()) }()
	alone, aloneErr := ReadFile(x.ctx, conn, path, name, format, "alone")
	if _, err := x.load(project.Source{Path: []string{name}, FileFormat: format}); err != nil {
		refused(t, err, fmt.Sprint(aloneErr))
		return "", err
	}
	must(t, aloneErr)
	var differences int
	must(t, conn.QueryRowContext(x.ctx, `select count(*) from (
		select *, row_number() over (partition by source_sheet order by source_row) as place
		from (from raw.s union from temp.alone)
	) where source_row <> place`).Scan(&differences))
	equal(t, differences, 0)
	if len(alone.Columns) == 0 {
		return "", nil
	}
	return x.query(t, "select * exclude (source_file, source_sheet, source_row) from raw.s order by source_sheet, source_row"), nil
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
