package e2e

import (
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/upgrade"
)

var kills = flag.Int("kills", 4, "how many commands each TestAKilled... test kills")

// killer ends commands at seeded random moments, up to a little later than they last took.
type killer struct {
	*workspace
	random *rand.Rand
	span   time.Duration
	// outcomes counts what the kills left, and late those that came after the command's end.
	outcomes map[string]int
	late     int
}

func newKiller(t *testing.T) *killer {
	k := &killer{random: rand.New(rand.NewPCG(1, 2)), outcomes: map[string]int{}}
	t.Cleanup(func() { t.Logf("the kills left %v; %d came too late to end the command", k.outcomes, k.late) })
	return k
}

// time runs a command to its end.
func (k *killer) time(args ...string) {
	start := time.Now()
	k.ok(args...)
	k.span = time.Since(start)
}

func (k *killer) kill(args ...string) {
	cmd := k.command("wqrun", args...)
	k.start(cmd)
	// Most kills come late in the command, when it writes.
	time.Sleep(time.Duration(max(k.random.Float64(), k.random.Float64()) * 1.05 * float64(k.span)))
	if kill(cmd); cmd.ProcessState.Exited() {
		k.late++
	}
}

// killEach kills a command that publishes, time and again, and lets every few run to their end. prepare readies the
// project for a build of some number, and check looks at a file that should hold one.
func (k *killer) killEach(command string, id int, prepare func(id int), check func(path string, id int)) {
	publish := func(run func(...string)) (isPublished bool) {
		prepare(id + 1)
		before := k.read("p.duckdb")
		if run(command); k.read("p.duckdb") == before {
			return false
		}
		id++
		check("p.duckdb", id)
		check(fmt.Sprintf(".wqrun/p.duckdb/builds/%d.duckdb", id-1), id-1)
		return true
	}
	finish := func() {
		if !publish(k.time) {
			k.t.Fatalf("wqrun %s published nothing", command)
		}
		k.expectNoLeftovers()
	}
	for i := range *kills {
		if i%8 == 0 {
			finish()
		}
		k.outcomes[map[bool]string{false: "the old build", true: "the new build"}[publish(k.kill)]]++
	}
	finish()
}

// newSmallLedger is a ledger whose builds are quick, and which keeps one earlier build.
func newSmallLedger(t *testing.T) *workspace {
	w := newLedger(t)
	w.edit("models/big.sql", "150000", "5000")
	w.write("project.yaml", w.read("project.yaml")+"keep_builds: 1\n")
	return w
}

// expectBuild checks a build's file: its data is of one feed, its history is whole, and the user's table is there.
func (w *workspace) expectBuild(path string, feed, history, builds int) {
	w.t.Helper()
	db, err := engine.Open(w.t.Context(), engine.Options{Path: w.path(path), ReadOnly: true, Threads: 1})
	if err != nil {
		w.t.Fatal(err)
	}
	defer func() { _ = db.Close() }()
	got, err := engine.Values[string](w.t.Context(), db, `select concat_ws(' ',
		(select n from raw.feed), (select n from small), (select min(n) from big), (select count(*) from history),
		(select count(distinct n) from history), (select count(finished_at) from meta.builds), (select min(note) from mine))`)
	if want := fmt.Sprintf("%d %[1]d %[1]d %d %[2]d %d kept", feed, history, builds); err != nil || got[0] != want {
		w.t.Fatalf("%s: want %s, got %v, %v", path, want, got, err)
	}
}

func TestAKilledBuildLeavesTheOldFileOrTheNew(t *testing.T) {
	t.Parallel()
	k := newKiller(t)
	k.workspace = newSmallLedger(t)
	k.killEach("build", 1, func(id int) {
		k.write("feed.csv", fmt.Sprintf("n\n%d\n", id))
		if id%5 == 3 {
			k.write(fmt.Sprintf("models/migrations/%05d_next.sql", id), fmt.Sprintf("-- +goose Up\ncreate table t%d (n int);\n", id))
		}
	}, func(path string, id int) { k.expectBuild(path, id, id, id) })
}

func TestAKilledRollbackLeavesTheOldFileOrTheNew(t *testing.T) {
	t.Parallel()
	k := newKiller(t)
	k.workspace = newSmallLedger(t)
	k.write("feed.csv", "n\n2\n")
	k.ok("build")
	// Each rollback undoes the one before, so odd builds hold the first feed and even ones the second.
	k.killEach("rollback", 2, func(int) {}, func(path string, id int) { k.expectBuild(path, 2-id%2, 2, id) })
}

// files reads every file of the folder.
func (w *workspace) files() map[string]string {
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(w.dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[path] = w.read(path)
		}
		return err
	})
	if err != nil {
		w.t.Fatal(err)
	}
	return files
}

func TestAKilledUpgradeIsUndoneOrFinished(t *testing.T) {
	if testing.Short() {
		t.Skip("each round writes the whole water project")
	}
	t.Parallel()
	k := newKiller(t)
	k.workspace = newWorkspace(t, nil)
	startAgain := func() map[string]string {
		k.remove(".")
		release := upgrade.Release{Version: "0.1.1", Files: upgrade.Files{"project.yaml": smallProject, "models/old.sql": "select 1"}}
		if err := upgrade.Init(k.dir, release); err != nil {
			t.Fatal(err)
		}
		k.write("models/mine.sql", "select 2")
		return k.files()
	}
	startAgain()
	k.time("upgrade")
	upgraded := k.files()
	for range *kills {
		before := startAgain()
		k.kill("upgrade")
		left := k.files()
		// A file on its way into place has a hidden name, which no build reads.
		maps.DeleteFunc(left, func(path, _ string) bool { return strings.Contains("/"+path, "/.") && upgraded[path] == "" })
		switch {
		case maps.Equal(left, before):
			k.outcomes["the old project"]++
		case maps.Equal(left, upgraded):
			k.outcomes["the new project"]++
			continue
		default:
			k.outcomes["an unfinished upgrade"]++
			k.fails(2, "wqrun upgrade", "build")
		}
		if k.time("upgrade"); !maps.Equal(k.files(), upgraded) {
			t.Fatal("the second upgrade didn't end as an unbroken one does")
		}
	}
}
