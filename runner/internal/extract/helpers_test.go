package extract_test

import (
	"database/sql"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/extract"
	"github.com/wqrun/wqrun/runner/internal/meta"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// warehouse stands for the published database and for the next build's copy of it.
type warehouse struct {
	t       *testing.T
	db      *engine.DB
	options extract.Options
}

func newWarehouse(t *testing.T) *warehouse {
	t.Helper()
	db, err := engine.Open(t.Context(), engine.Options{})
	must(t, err)
	t.Cleanup(func() { must(t, db.Close()) })
	must(t, meta.Migrate(t.Context(), db))
	return &warehouse{t, db, extract.Options{
		ProjectDir: t.TempDir(), WorkDir: filepath.Join(t.TempDir(), "it's [a] *folder"), AllowsLoss: true,
	}}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// try extracts a connection into raw.s.
func (w *warehouse) try(c project.Connection) (*extract.Result, error) {
	results, err := extract.Run(w.t.Context(), map[string]project.Connection{"s": c}, w.db, w.options)
	if err != nil {
		return nil, err
	}
	_, err = results["s"].Load(w.t.Context(), w.db)
	return results["s"], err
}

func (w *warehouse) load(c project.Connection) *extract.Result {
	w.t.Helper()
	result, err := w.try(c)
	must(w.t, err)
	return result
}

func (w *warehouse) refuses(c project.Connection, want string) string {
	w.t.Helper()
	_, err := w.try(c)
	if err == nil || !strings.Contains(err.Error(), want) || problem.ExitCode(err) != 2 {
		w.t.Fatalf("got the error %v, want one with exit code 2 and %q", err, want)
	}
	return err.Error()
}

// expect compares a query's rows, with commas between the values and semicolons between the rows.
func (w *warehouse) expect(query, want string) {
	w.t.Helper()
	rows, err := engine.Values[string](w.t.Context(), w.db,
		"select concat_ws(',', *columns(*)) from (select coalesce(columns(*)::varchar, 'NULL') from ("+query+"))")
	must(w.t, err)
	if got := strings.Join(rows, "; "); got != want {
		w.t.Errorf("%s\n got: %s\nwant: %s", query, got, want)
	}
}

func (w *warehouse) expectUnchanged(c project.Connection, want bool) {
	w.t.Helper()
	if got := w.load(c).Unchanged; got != want {
		w.t.Errorf("Unchanged is %v, want %v", got, want)
	}
}

// sqlite runs statements on the project's SQLite file, which is called sqliteName.
func (w *warehouse) sqlite(statements string) {
	w.t.Helper()
	db, err := sql.Open("sqlite", filepath.Join(w.options.ProjectDir, sqliteName))
	must(w.t, err)
	_, err = db.ExecContext(w.t.Context(), statements)
	must(w.t, err)
	must(w.t, db.Close())
}

const sqliteName = "my shop #1 100%.db"
