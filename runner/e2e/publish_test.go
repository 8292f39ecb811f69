package e2e

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

func (w *workspace) check(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *workspace) glob(pattern string) []string {
	found, _ := filepath.Glob(w.path(pattern))
	return found
}

func TestDeletingTheWorkFolderPublishesNoUntestedFile(t *testing.T) {
	t.Parallel()
	for _, deleted := range []string{".wqrun", ".wqrun/p.duckdb/lock"} {
		w := newLedger(t)
		// The model waits for something to be written into the pipe.
		w.check(syscall.Mkfifo(w.path("gate"), 0o600))
		w.write("models/waiting.sql",
			"select n from small, read_csv('gate', columns = {'line': 'varchar'}, auto_detect = false)")
		w.unchanged(func() {
			var stderr strings.Builder
			first := w.command("wqrun", "build")
			first.Stderr = &stderr
			w.start(first)
			gate, err := os.OpenFile(w.path("gate"), os.O_WRONLY, 0)
			w.check(err)
			w.remove(deleted)
			w.remove("models/waiting.sql")
			second, _ := w.startEndlessBuild()
			w.check(gate.Close())
			if _ = first.Wait(); first.ProcessState.ExitCode() != 2 ||
				!strings.Contains(stderr.String(), "deleted during the build") {
				t.Errorf("%s: exit code %d: %s", deleted, first.ProcessState.ExitCode(), &stderr)
			}
			if len(w.glob(".wqrun/p.duckdb/scratch/*/candidate.duckdb")) != 1 {
				t.Error("the first build took the second's copy")
			}
			kill(second)
		})
	}
}

func TestRemovedInputIsGoneFromTheFilesBytes(t *testing.T) {
	t.Parallel()
	// The engine stores a few long texts as they are, where it would pack many short ones beyond a search's reach.
	secret := func(name string) string {
		var text strings.Builder
		for i := range 1500 {
			fmt.Fprintf(&text, "%s%x", name, sha256.Sum256(fmt.Append(nil, name, i)))
		}
		return text.String()
	}
	w := newWorkspace(t, map[string]string{
		"project.yaml": smallProject + "sources:\n  feed: {path: data/*.csv}\n",
		"data/a.csv": "n,owner,remark\n1," + secret("column") + ",\n2,," + secret(
			"cell") + "\n" + strings.Repeat("3,,\n", 50),
		"data/b.csv":                       "n,remark\n4," + secret("file") + "\n",
		"seeds/s.csv":                      "n,who,why\n1," + secret("seed") + ",\n2,," + secret("row") + "\n",
		"models/migrations/00001_kept.sql": "-- +goose Up\ncreate table kept (n integer not null);\n",
		"models/kept.sql":                  "select count(*)::integer as n from raw.feed",
		"models/copied.sql":                "-- Every column.\nfrom raw.feed",
	})
	w.ok("build")
	w.exec("p.duckdb", `create sequence ids;
		create table mine (id int primary key default nextval('ids'), n int check (n > 0));
		insert into mine (n) values (5); comment on table mine is 'Mine.'; create view my_view as from mine;
		create macro twice(n) as 2 * n; create index by_n on mine (n)`)
	for _, step := range []struct {
		name  string
		edit  func()
		flags []string
	}{
		{"cell", func() { w.edit("data/a.csv", secret("cell"), "") }, nil},
		{"column", func() { w.write("data/a.csv", "n\n1\n2\n"+strings.Repeat("3\n", 50)) }, []string{"--allow-loss"}},
		{"file", func() { w.remove("data/b.csv") }, nil},
		{"seed", func() { w.write("seeds/s.csv", "n,why\n1,\n2,"+secret("row")+"\n") }, nil},
		{"row", func() { w.write("seeds/s.csv", "n,why\n1,\n") }, []string{"--full-refresh"}},
	} {
		before, trace := w.read("p.duckdb"), secret(step.name)[:60]
		step.edit()
		w.ok(append([]string{"build"}, step.flags...)...)
		if after := w.read("p.duckdb"); !strings.Contains(before, trace) || strings.Contains(after, trace) ||
			len(after) >= len(before) {
			t.Errorf("%s: found %v in %d bytes, then %v in %d",
				step.name, strings.Contains(before, trace), len(before), strings.Contains(after, trace), len(after))
		}
	}
	w.exec("p.duckdb", "insert into mine (n) values (6)")
	w.write("models/migrations/00002_more.sql", "-- +goose Up\ncreate table more (n integer);\n")
	w.ok("build")
	w.expect("select id, twice(n), (from kept) from my_view order by 1", "1|10|52\n2|12|52")
	w.expect("select comment, index_count, check_constraint_count from duckdb_tables() where table_name = 'mine'",
		"Mine.|2|1")
	w.expect("select tags['storage_version'] from duckdb_databases() where path like '%p.duckdb'", "v1.0.0+")
}

// A table that refers to itself is one that the engine can't copy, which here shows whether a copy was tried.
func TestTheFileIsWrittenAfreshOnlyWhenInputHasGone(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, map[string]string{
		"project.yaml": smallProject + "sources:\n  feed: {path: data/*.csv}\n",
		"data/a.csv":   "n\n1\n", "seeds/s.csv": "n\n1\n", "models/m.sql": "select 1 as a, 2 as b from raw.feed",
	})
	w.ok("build")
	w.exec("p.duckdb", `create table tree (id int primary key, parent int references tree (id));
		insert into tree values (1, null); insert into tree values (2, 1)`)
	const warning = "removed data can still be read in the bytes of p.duckdb"
	for name, text := range map[string]string{
		"data/a.csv": "n\n1\n2\n", "data/b.csv": "m\n3\n", "seeds/s.csv": "n\n2\n", "models/m.sql": "select 1 as a",
	} {
		w.write(name, text)
		if built := w.ok("build"); strings.Contains(built.stderr, warning) {
			t.Errorf("after a change to %s: %s", name, built.stderr)
		}
	}
	w.write("data/a.csv", "n\n7\n2\n")
	w.fails(0, warning, "build")
	w.expect("select count(*), (select max(n) from raw.feed) from tree", "2|7")
}

func TestATornLogGivesUpItsWholeCommits(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, map[string]string{"project.yaml": smallProject, "models/one.sql": "select 1 as n"})
	w.ok("build")
	w.exec("p.duckdb", "create table mine (n integer)")
	w.exec("p.duckdb",
		"pragma disable_checkpoint_on_shutdown; insert into mine values (1); insert into mine values (2)")
	file, log := w.read("p.duckdb"), w.read("p.duckdb.wal")
	for name, c := range map[string]struct{ log, rows string }{
		"in its first commit": {log[:20], "0"},
		"in its last commit":  {log[:len(log)-10], "1"},
		"altered":             {log[:len(log)-30] + "damage" + log[len(log)-24:], "1"},
		"followed by zeros":   {log + strings.Repeat("\x00", 500), "2"},
		"no log at all":       {"some other file's text", "0"},
	} {
		w.remove(".wqrun")
		w.write("p.duckdb", file)
		w.write("p.duckdb.wal", c.log)
		if name == "altered" {
			w.fails(2, "a writer left p.duckdb.wal torn", "query", "from mine")
		}
		w.fails(0, "p.duckdb.wal was torn: its whole commits up to the tear are saved", "build")
		w.expect("select count(*) from mine", c.rows)
		aside := w.glob(".wqrun/p.duckdb/torn-*.wal")
		if len(aside) != 1 || w.read(strings.TrimPrefix(aside[0], w.dir)) != c.log || len(w.glob("*.wal")) > 0 {
			t.Errorf("%s: set aside %v, and left %v", name, aside, w.glob("*.wal"))
		}
	}
}

func TestTooLittleMemoryIsNotTakenForDamage(t *testing.T) {
	t.Parallel()
	w := newLedger(t)
	w.write("feed.csv", "n\n2\n")
	for _, limit := range []string{"10KB", "100KB", "1MB"} {
		for _, args := range [][]string{{"build"}, {"test"}, {"query", "select list(filler) from big"},
			{"show", "big"}} {
			o := w.run(append(args, "--memory-limit", limit)...)
			if strings.Contains(o.text(), "damaged") || o.code != 0 && !strings.Contains(o.text(), "--memory-limit") {
				t.Errorf("%s in %s: %+v", args[0], limit, o)
			}
		}
	}
	w.fails(2, "too little memory to open p.duckdb", "query", "from small", "--memory-limit", "10KB")
}

func TestModelsTakeTurnsWhereMemoryIsShortForTheLargestTable(t *testing.T) {
	t.Parallel()
	waiter := "select now() as started, sleep_ms(300) is null as has_waited, max(n) as n from big"
	w := newWorkspace(t, map[string]string{
		"project.yaml":   smallProject,
		"models/big.sql": "select range as n from range(1000000)",
		"models/one.sql": waiter,
		"models/two.sql": waiter,
	})
	w.ok("build", "--threads", "2", "--memory-limit", "100MB")
	w.expect("select abs(epoch_ms(one.started) - epoch_ms(two.started)) >= 300 from one, two", "true")
}

func TestALinkWithNoFileYetIsFollowed(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t,
		map[string]string{"project.yaml": smallProject, "models/one.sql": "select 1 as n", "far/away/keep": ""})
	for link, target := range map[string]string{
		"p.duckdb": "near/hop", "near": "far/away", "far/away/hop": "../real.duckdb",
		"one.csv": "far/one.csv", "loop": "loop",
	} {
		w.check(os.Symlink(target, w.path(link)))
	}
	w.ok("build")
	w.ok("export", "one", "--to", "one.csv")
	if got := w.query("from one", "--db", "far/real.duckdb") + w.read("far/one.csv"); got != "1n\n1\n" {
		t.Errorf("got %q", got)
	}
	w.check(os.Symlink("models/new.sql", w.path("seed.csv")))
	w.fails(2, "seed.csv is a file of the project", "export", "one", "--to", "seed.csv")
	w.fails(2, "too many levels of symbolic links", "build", "--db", "loop")
}

func TestAReplacedFileKeepsItsOwnerAndMode(t *testing.T) {
	t.Parallel()
	w := newWorkspace(t, map[string]string{"project.yaml": smallProject + "exports: [{relations: one, to: one.csv}]\n"})
	owner, group := os.Getuid(), os.Getgid()
	if owner == 0 {
		owner, group = 1234, 5678
	}
	w.write("models/one.sql", "select 1 as n")
	w.ok("build")
	for _, mode := range []os.FileMode{0o440, 0o664} {
		for _, name := range []string{"p.duckdb", "one.csv"} {
			w.check(os.Chown(w.path(name), owner, group))
			w.check(os.Chmod(w.path(name), mode))
		}
		w.write("models/one.sql", fmt.Sprintf("select %d as n", mode))
		w.ok("build")
		for _, name := range []string{"p.duckdb", "one.csv"} {
			info, err := os.Stat(w.path(name))
			w.check(err)
			if ids := info.Sys().(*syscall.Stat_t); info.Mode() != mode || int(ids.Uid) != owner ||
				int(ids.Gid) != group {
				t.Errorf("%s is %v, of %d:%d", name, info.Mode(), ids.Uid, ids.Gid)
			}
		}
	}
}

func TestNoTemporaryFolderIsLeftForGood(t *testing.T) {
	t.Parallel()
	w := newLedger(t)
	w.check(os.Mkdir(w.path("tmp"), 0o700))
	w.env = []string{"TMPDIR=" + w.path("tmp")}

	var stderr strings.Builder
	query := w.command("wqrun", "query", "--csv", "from big")
	rows, _ := query.StdoutPipe()
	query.Stderr = &stderr
	w.start(query)
	w.awaitLine(rows, "filler")
	w.check(rows.Close())
	if _ = query.Wait(); query.ProcessState.ExitCode() != 141 || stderr.Len() > 0 || len(w.glob("tmp/*")) > 0 {
		t.Errorf("exit code %d, with %q and %v", query.ProcessState.ExitCode(), &stderr, w.glob("tmp/*"))
	}

	w.exec("p.duckdb", "create view slow as select max(sleep_ms(range::int % 2 + 1)) as nothing from range(100000)")
	export := w.command("wqrun", "export", "slow", "--to", "out/slow.csv")
	w.start(export)
	for deadline := time.Now().Add(time.Minute); len(w.glob("out/*")) == 0 && time.Now().Before(deadline); {
		time.Sleep(10 * time.Millisecond)
	}
	kill(export)
	if len(w.glob("tmp/*")) == 0 || len(w.glob("out/*")) == 0 {
		t.Fatal("the killed export left nothing to clear")
	}
	build, _ := w.startEndlessBuild()
	kill(build)
	w.ok("export", "small", "--to", "out/small.csv")
	if left := append(w.glob("tmp/*"), w.glob("out/.*")...); len(left) > 0 {
		t.Errorf("left over: %v", left)
	}
}

func TestAnEditedMigrationIsNamed(t *testing.T) {
	t.Parallel()
	const file = "models/migrations/00001_kept.sql"
	const text = "-- +goose Up\ncreate table kept (n integer);\ninsert into kept values (length('a b'));\n"
	w := newWorkspace(t, map[string]string{"project.yaml": smallProject, file: text, "models/one.sql": "select 1"})
	w.ok("build")
	w.write(file, "-- +goose Up\r\n-- Why.\r\ncreate table kept (\r\n  n integer -- A count.\r\n);\r\n"+
		"insert into kept values (length('a b'));\r\n-- +goose Down\r\ndrop table kept;\r\n")
	w.ok("build")
	for old, edited := range map[string]string{"integer": "bigint", "a b": "a  b"} {
		w.write(file, strings.Replace(text, old, edited, 1))
		w.unchanged(func() { w.fails(2, file+": this migration was edited after the database had it", "build") })
	}

	// wqrun 0.1.0 recorded no text.
	w.exec("p.duckdb", "alter table meta.project_migrations drop column applied_text")
	w.write(file, strings.Replace(text, "integer", "bigint", 1))
	w.fails(0, file+": this migration seems to have been edited after the database had it: "+
		"a new one would have main.kept (n BIGINT), and this one has (n INTEGER)", "build")
	w.write(file, text)
	if built := w.ok("build", "--full-refresh"); strings.Contains(built.stderr, "edited") {
		t.Error(built.stderr)
	}
	w.write(file, strings.Replace(text, "a b", "c", 1))
	w.fails(2, "+insert into kept values (length('c'));", "build")
}
