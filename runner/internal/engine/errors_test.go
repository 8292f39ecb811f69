package engine

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestFailuresOfStatements(t *testing.T) {
	db := open(t, Options{MemoryLimit: "10MB", Threads: 1})
	for statement, want := range map[string]Failure{
		"select list(range) from range(100000000)":                  OutOfMemory,
		"select error('Out of Memory Error: Could not write file')": Other,
		"select 'FATAL Error: Out of Memory Error'::integer":        Other,
	} {
		_, direct := db.Exec(statement)
		_, prepared := Values[any](t.Context(), db, statement)
		for _, err := range []error{direct, prepared, fmt.Errorf("wrapped: %w", direct)} {
			if got := FailureOf(err); err == nil || got != want {
				t.Errorf("%s: got %d from %v", statement, got, err)
			}
		}
	}
	if FailureOf(nil) != Other || FailureOf(errors.New("Out of Memory Error")) != Other {
		t.Error("an error that is not the engine's has a kind")
	}
}

func TestAnEngineThatHasFailedSaysSo(t *testing.T) {
	db := open(t, Options{Path: filepath.Join(t.TempDir(), "a.duckdb")})
	must(db.Exec("create table t as select 1; pragma debug_checkpoint_abort = 'before_header'"))
	if err := db.Checkpoint(t.Context()); FailureOf(err) != Fatal {
		t.Errorf("got %v", err)
	}
}

func TestFailuresOfOpening(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.duckdb")
	db := open(t, Options{Path: path})
	must(db.Exec("create table t as from range(10000); checkpoint; pragma disable_checkpoint_on_shutdown"))
	must(db.Exec("insert into t values (1)"))
	must(0, db.Close())
	whole, log := string(must(os.ReadFile(path))), string(must(os.ReadFile(path+".wal")))
	altered := func(text string, at int) string { return text[:at] + "damage" + text[at+6:] }
	for name, c := range map[string]struct {
		file, log, memory string
		want              Failure
	}{
		"too little memory": {whole, "", "10KB", OutOfMemory},
		"text":              {"not a database", "", "", Damaged},
		"cut short":         {whole[:3*4096+100], "", "", Damaged},
		"an altered header": {altered(whole, 100), "", "", Damaged},
		"an altered log":    {whole, altered(log, 30), "", BadLog},
	} {
		must(0, errors.Join(os.WriteFile(path, []byte(c.file), 0o600), os.WriteFile(path+".wal", []byte(c.log), 0o600)))
		_, err := Open(t.Context(), Options{Path: path, ReadOnly: true, MemoryLimit: c.memory})
		if at, isCorrupt := CorruptAt(err); FailureOf(err) != c.want || isCorrupt != (c.want == BadLog) || at > 30 {
			t.Errorf("%s: got %d from %v", name, FailureOf(err), err)
		}
	}
}

func TestThePartsOfAnError(t *testing.T) {
	db := open(t, Options{})
	_, err := db.Exec("select 1,\n2,\nnope")
	if text, line := Locate(err); line != 3 || text == err.Error() || Raised(err) != "" {
		t.Errorf("got line %d and %q", line, text)
	}
	_, err = db.Exec("select error('one' || chr(10) || 'two')")
	if Raised(err) != "one\ntwo" || Cause(err) != "Invalid Input Error: one" {
		t.Errorf("got %q and %q", Raised(err), Cause(err))
	}
}
