package export_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/export"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// fixture is a project with a published database, in the working folder.
type fixture struct {
	t       *testing.T
	project *project.Project
}

const dbPath = "test.duckdb"

func newFixture(t *testing.T, statements string, files map[string]string) fixture {
	t.Helper()
	t.Chdir(t.TempDir())
	f := fixture{t: t}
	f.writeFile("project.yaml", "name: test\ndatabase: "+dbPath+"\n"+files["project.yaml"])
	for name, text := range files {
		if name != "project.yaml" {
			f.writeFile(name, text)
		}
	}
	db, err := engine.Open(t.Context(), engine.Options{Path: dbPath})
	must(t, err)
	_, err = db.ExecContext(t.Context(), statements)
	must(t, err)
	must(t, db.Close())
	f.project, err = project.Load(".")
	must(t, err)
	return f
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect(t *testing.T, got, want any) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got: %#v\nwant: %#v", got, want)
	}
}

func request(to string, relations ...string) project.Export {
	return project.Export{To: to, Relations: relations}
}

func (f fixture) export(r project.Export) []export.Written {
	f.t.Helper()
	written, err := export.Write(f.t.Context(), f.project, dbPath, r)
	must(f.t, err)
	return written
}

// refuses also checks that no file was added, changed or removed.
func (f fixture) refuses(r project.Export, want string) {
	f.t.Helper()
	before := f.files(".")
	if _, err := export.Write(f.t.Context(), f.project, dbPath, r); err == nil || !strings.Contains(err.Error(), want) {
		f.t.Errorf("exporting to %s gave the error %v, want one with %q", r.To, err, want)
	}
	if !reflect.DeepEqual(f.files("."), before) {
		f.t.Errorf("the refused export to %s changed the folder", r.To)
	}
}

func (f fixture) files(dir string) map[string]string {
	f.t.Helper()
	files := map[string]string{}
	must(f.t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = f.readFile(filepath.Join(dir, path))
		}
		return err
	}))
	return files
}

func (f fixture) readFile(name string) string {
	f.t.Helper()
	data, err := os.ReadFile(name)
	must(f.t, err)
	return string(data)
}

func (f fixture) writeFile(name, text string) {
	f.t.Helper()
	must(f.t, os.MkdirAll(filepath.Dir(name), 0o750))
	must(f.t, os.WriteFile(name, []byte(text), 0o600))
}
