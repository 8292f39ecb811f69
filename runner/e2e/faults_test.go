package e2e

import (
	"bufio"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/wqrun/wqrun/runner/internal/engine"
)

// newLedger is a built project with a migration, a history and a table of the user's own.
func newLedger(t *testing.T) *workspace {
	t.Helper()
	w := newWorkspace(t, map[string]string{
		"project.yaml":                        smallProject + "sources:\n  feed: {path: feed.csv}\n",
		"feed.csv":                            "n\n1\n",
		"models/migrations/00001_history.sql": "-- +goose Up\ncreate table history (n integer not null);\n",
		"models/big.sql":                      "select n::int as n, hash(range) as filler from raw.feed, range(150000)",
		"models/small.sql":                    "select max(n) as n from big",
		"models/history.sql":                  "{{ config(materialized='incremental', full_refresh=false) }} select n from small",
		"tests/positive.sql":                  "from small where n < 0",
	})
	w.ok("build")
	w.exec("p.duckdb", "create table mine as select 'kept' as note, md5(range::varchar) as filler from range(20000)")
	return w
}

// exec changes a database as a user's own client would.
func (w *workspace) exec(database, statements string) {
	w.t.Helper()
	db, err := engine.Open(w.t.Context(), engine.Options{Path: w.path(database)})
	if err != nil {
		w.t.Fatal(err)
	}
	if _, err := db.ExecContext(w.t.Context(), statements); err != nil {
		w.t.Fatal(err)
	}
	if err := db.Close(); err != nil {
		w.t.Fatal(err)
	}
}

// unchanged runs something that must leave the database byte for byte as it was.
func (w *workspace) unchanged(action func()) {
	w.t.Helper()
	before := w.read("p.duckdb")
	action()
	if w.read("p.duckdb") != before {
		w.t.Fatal("the database changed")
	}
}

// duckdbCLI is the path of DuckDB's own command line, which stands for the clients that people use.
func duckdbCLI(t testing.TB) string {
	t.Helper()
	path, err := exec.LookPath("duckdb")
	if err != nil {
		missing(t, "the duckdb command is not on the PATH")
	}
	return path
}

// client starts DuckDB's command line, and returns once it has run the statements and holds the file open.
func (w *workspace) client(statements string, args ...string) *exec.Cmd {
	w.t.Helper()
	cmd := w.command(duckdbCLI(w.t), append(args, "-list", "p.duckdb")...)
	input, _ := cmd.StdinPipe()
	output, _ := cmd.StdoutPipe()
	w.start(cmd)
	if _, err := fmt.Fprintln(input, statements+"; select 'ready';"); err != nil {
		w.t.Fatal(err)
	}
	w.awaitLine(output, "ready")
	return cmd
}

func (w *workspace) start(cmd *exec.Cmd) {
	w.t.Helper()
	if err := cmd.Start(); err != nil {
		w.t.Fatal(err)
	}
	w.t.Cleanup(func() { kill(cmd) })
}

func kill(cmd *exec.Cmd) {
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
}

func (w *workspace) awaitLine(from io.Reader, text string) {
	w.t.Helper()
	for lines := bufio.NewScanner(from); lines.Scan(); {
		if strings.Contains(lines.Text(), text) {
			return
		}
	}
	w.t.Fatalf("the output ended without %q", text)
}

// startEndlessBuild returns a build that is in the middle of a query, and its standard error.
func (w *workspace) startEndlessBuild() (*exec.Cmd, io.Reader) {
	w.t.Helper()
	w.write("feed.csv", "n\n2\n")
	w.write("models/endless.sql", "select max(sleep_ms(n + range::int % 2)) as nothing from small, range(100000)")
	cmd := w.command("wqrun", "build", "--verbose")
	progress, _ := cmd.StderrPipe()
	w.start(cmd)
	w.awaitLine(progress, "main.history")
	return cmd, progress
}

var keptBuild = regexp.MustCompile(`^\d+\.duckdb(\.edited)?$`)

func (w *workspace) expectNoLeftovers() {
	w.t.Helper()
	var found []string
	err := filepath.WalkDir(w.path(".wqrun"), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !keptBuild.MatchString(entry.Name()) {
			found = append(found, entry.Name())
		}
		return err
	})
	beside, _ := filepath.Glob(w.path("p.duckdb?*"))
	if err != nil || !slices.Equal(found, []string{"checksum", "lock"}) || len(beside) > 0 {
		w.t.Fatalf("left over: %v %v %v", found, beside, err)
	}
}

func TestAFailedBuildLeavesTheFileAsItWas(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		file, text string
		code       int
		want       string
	}{
		"failing test":      {"feed.csv", "n\n-1\n", 1, "FAIL positive"},
		"broken model":      {"models/small.sql", "select nope from big", 1, "models/small.sql:1:"},
		"ragged file":       {"feed.csv", "n,m\n1,2\n3,4,5\n6,7\n", 2, "feed.csv:3:"},
		"failing migration": {"models/migrations/00002_x.sql", "-- +goose Up\nalter table history add column m int default 0;\ncreate table mine (a int);\n", 1, "00002_x.sql: the migration failed"},
		"the user's table":  {"models/mine.sql", "select 1", 2, "already has a table main.mine that wqrun didn't make"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := newLedger(t)
			w.write(c.file, c.text)
			w.unchanged(func() {
				if o := w.fails(c.code, c.want, "build"); !strings.Contains(o.stderr, "p.duckdb still holds build 1") {
					t.Error(o.stderr)
				}
			})
		})
	}
}

func TestCtrlCLeavesTheFileAsItWas(t *testing.T) {
	t.Parallel()
	w := newLedger(t)
	w.unchanged(func() {
		cmd, progress := w.startEndlessBuild()
		if err := cmd.Process.Signal(syscall.SIGINT); err != nil {
			t.Fatal(err)
		}
		w.awaitLine(progress, "Nothing was published")
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
			t.Errorf("exit code %d", cmd.ProcessState.ExitCode())
		}
	})
	w.expectNoLeftovers()
}

func TestARunningBuildKeepsOutBuildsAndWritersButNotReaders(t *testing.T) {
	t.Parallel()
	w := newLedger(t)
	cmd, _ := w.startEndlessBuild()
	w.fails(2, fmt.Sprintf("another build of p.duckdb is running (PID %d)", cmd.Process.Pid), "build")
	w.expect("from small", "1")
	if o := w.finish(w.command(duckdbCLI(t), "p.duckdb", "-c", "drop table mine")); o.code == 0 || !strings.Contains(o.stderr, "Conflicting lock") {
		t.Errorf("a writer got in: %+v", o)
	}
}

func TestAReaderDoesNotBlockABuildAndAWriterDoes(t *testing.T) {
	t.Parallel()
	w := newLedger(t)
	w.client("from small", "-readonly")
	w.write("feed.csv", "n\n2\n")
	w.ok("build")
	w.expect("from small", "2")

	writer := w.client("select 1")
	w.write("feed.csv", "n\n3\n")
	w.unchanged(func() { w.fails(2, fmt.Sprintf("duckdb (PID %d): close it", writer.Process.Pid), "build") })
}

func TestADeadWritersCommitsSurviveOnce(t *testing.T) {
	t.Parallel()
	w := newLedger(t)
	kill(w.client("insert into mine values ('late', ''); create table newer as select 7 as n"))
	if w.read("p.duckdb.wal") == "" {
		t.Fatal("the writer left no log")
	}
	w.write("feed.csv", "n\n2\n")
	w.ok("build")
	w.expectNoLeftovers()
	w.expect("select (from small), (from newer), (select count(*) from mine where note = 'late'), (select count(*) from history)", "2|7|1|2")
}

func TestTheLogOfADeletedDatabaseIsNotReplayed(t *testing.T) {
	t.Parallel()
	w := newLedger(t)
	kill(w.client("insert into history values (99)"))
	w.remove("p.duckdb")
	w.ok("build")
	w.expect("from history", "1")
}

func TestAnEditByHandIsUndone(t *testing.T) {
	t.Parallel()
	w := newLedger(t)
	w.ok("build")
	w.exec("p.duckdb", "update small set n = 9; drop table big; update meta.file_rows set cells_text = '0'")
	w.fails(0, "not as the last build here left it", "build", "-s", "raw")
	w.ok("build")
	w.expect("select (from small), (select count(*) from history), (select count(*) from mine)", "1|1|20000")
}

func TestASourceThatChangesDuringTheBuildIsRefused(t *testing.T) {
	t.Parallel()
	w := newLedger(t)
	w.write("feed.csv", "n\n2\n")
	// The candidate is made after the file is hashed, and its migrations run before the file is loaded.
	w.write("models/migrations/00002_slow.sql", "-- +goose Up\nselect sleep_ms(3000);\n")
	w.unchanged(func() {
		var stderr strings.Builder
		cmd := w.command("wqrun", "build")
		cmd.Stderr = &stderr
		w.start(cmd)
		for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(10 * time.Millisecond) {
			if found, _ := filepath.Glob(w.path(".wqrun/p.duckdb/scratch/*/candidate.duckdb")); len(found) > 0 {
				break
			}
		}
		w.write("feed.csv", "n\n33\n")
		if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 2 || !strings.Contains(stderr.String(), "changed while") {
			t.Errorf("exit code %d: %s", cmd.ProcessState.ExitCode(), &stderr)
		}
	})
}

func TestAFileSizeLimitLosesNothing(t *testing.T) {
	t.Parallel()
	w := newLedger(t)
	w.edit("models/big.sql", "150000", "1500000")
	size := len(w.read("p.duckdb"))
	// The first limit stops the copy, the second the build.
	for _, limit := range []int{size / 2, size * 2} {
		w.unchanged(func() {
			o := w.finish(w.command("bash", "-c", fmt.Sprintf("ulimit -f %d; exec wqrun build", limit/1024)))
			if o.code != 2 || !strings.Contains(strings.ToLower(o.stderr), "file too large") || !strings.Contains(o.stderr, "still holds build 1") {
				t.Errorf("limit %d: %+v", limit, o)
			}
		})
	}
	w.ok("build")
	w.expectNoLeftovers()
}

func TestAnUnwritableFolderIsRefused(t *testing.T) {
	t.Parallel()
	w := newLedger(t)
	w.write("feed.csv", "n\n2\n")
	w.remove(".wqrun")
	if os.Geteuid() == 0 {
		// Permissions don't stop root; a file in the way does.
		w.write(".wqrun", "")
	} else if err := os.Chmod(w.dir, 0o555); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = os.Chmod(w.dir, 0o755) })
	w.unchanged(func() { w.fails(2, "can't write beside p.duckdb", "build") })
}

func TestANewerOrDamagedDatabaseIsRefused(t *testing.T) {
	t.Parallel()
	w := newLedger(t)
	w.ok("build")
	whole := w.read("p.duckdb")
	// The user's table is one that no model reads, so only reading all of the file finds damage there.
	block := w.query("select max(block_id) from pragma_storage_info('mine')")
	var at int
	if _, err := fmt.Sscan(block, &at); err != nil {
		t.Fatal(err)
	}
	at = 3*4096 + at*engine.BlockSize + 100
	w.write("feed.csv", "n\n2\n")
	for _, damaged := range []string{"", "not a database", whole[:len(whole)/2], whole[:at] + "damage" + whole[at+6:]} {
		w.write("p.duckdb", damaged)
		w.unchanged(func() { w.fails(2, "p.duckdb can't be read, and was left as it is", "build") })
	}
	w.write("p.duckdb", whole)
	w.exec("p.duckdb", "insert into meta.runner_migrations (version_id, is_applied) values (999, true)")
	w.unchanged(func() {
		w.fails(2, "from a newer wqrun", "build")
		w.fails(2, "from a newer wqrun", "test")
	})
}

func TestALinkedDatabaseStaysLinkedAndPrivate(t *testing.T) {
	t.Parallel()
	w := newLedger(t)
	for _, err := range []error{os.Rename(w.path("p.duckdb"), w.path("it's #1 [real].duckdb")), os.Symlink("it's #1 [real].duckdb", w.path("p.duckdb")), os.Chmod(w.path("p.duckdb"), 0o600)} {
		if err != nil {
			t.Fatal(err)
		}
	}
	w.write("feed.csv", "n\n2\n")
	w.ok("build")
	info, err := os.Lstat(w.path("it's #1 [real].duckdb"))
	if got := w.query("from small", "--db", "it's #1 [real].duckdb"); got != "2" || err != nil || info.Mode() != 0o600 {
		t.Errorf("got %s, %v, %v", got, info.Mode(), err)
	}
}

func TestTwentyRebuildsKeepTheFileWithinTwiceItsSize(t *testing.T) {
	t.Parallel()
	w := newLedger(t)
	w.remove("p.duckdb")
	w.ok("build")
	first := len(w.read("p.duckdb"))
	for range 20 {
		w.ok("build", "--full-refresh")
		if size := len(w.read("p.duckdb")); size > 2*first {
			t.Fatalf("%d bytes, from %d", size, first)
		}
	}
}
