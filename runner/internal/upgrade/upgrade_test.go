package upgrade

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const rule = "select\n  1 as a,\n  2 as b,\n  3 as c,\n  4 as d\n"

var (
	older = Release{"1.0.0", Files{
		"project.yaml":          "name: p\ndatabase: p.duckdb\nvars:\n  a: 1\n",
		"models/old/gone.sql":   "select 1 as n\n",
		"models/old/moved.sql":  rule,
		"models/rules/rule.sql": rule,
		"models/same.sql":       "select 1 as n\n",
		"seeds/limits.csv":      "Site,maximum\nweir,1.0\n",
		"seeds/retired.csv":     "word,flag\nx,true\n",
	}}
	newer = Release{"1.1.0", Files{
		"project.yaml":          "name: p\ndatabase: p.duckdb\nvars:\n  a: 1\n  b: 2\n",
		"models/new/moved.sql":  strings.Replace(rule, "4", "40", 1),
		"models/new/fresh.sql":  "select 2 as n\n",
		"models/rules/rule.sql": strings.Replace(rule, "4", "40", 1),
		"models/same.sql":       "select 1 as n\n",
		"seeds/limits.csv":      "Site,maximum,unit\nweir,1.0,m\nford,2,m\n",
		"seeds/seeds.yml": "seeds:\n  - name: limits\n    config: {declared_columns: true, unique_key: site}\n" +
			"    columns: [{name: site}, {name: maximum}, {name: unit}]\n",
	}}
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// newProject is a project of the older release, with the user's edits. An empty one removes the file.
func newProject(t *testing.T, edits Files) string {
	t.Helper()
	dir := t.TempDir()
	must(0, Init(dir, older))
	must(0, edits.write(dir))
	for path, text := range edits {
		if text == "" {
			must(0, removeFile(dir, path))
		}
	}
	return dir
}

func contents(dir string) Files { return must(NewRelease("", os.DirFS(dir))).Files }

// upgraded is a project of the newer release with some edits, as newProject takes them.
func upgraded(edits Files) Files {
	files := maps.Clone(newer.Files)
	files[RecordFile] = must(newer.pack())
	maps.Copy(files, edits)
	maps.DeleteFunc(files, func(_, text string) bool { return text == "" })
	return files
}

func expectFiles(t *testing.T, dir string, want Files) {
	t.Helper()
	got := contents(dir)
	for _, path := range append(got.paths(), want.paths()...) {
		if got[path] != want[path] {
			t.Fatalf("%s is %.300q, want %.300q", path, got[path], want[path])
		}
	}
}

func TestTheUsersChangesAreKept(t *testing.T) {
	edited, both := strings.Replace(rule, "1", "10", 1), strings.NewReplacer("1", "10", "4", "40").Replace(rule)
	windows := strings.NewReplacer("\n", "\r\n").Replace
	for name, c := range map[string]struct {
		edits, want Files
		faults      string
	}{
		"none": {},
		"saved again, not changed": {edits: Files{
			"models/old/gone.sql": "\ufeffselect 1 as n", "models/rules/rule.sql": windows(rule),
			"seeds/limits.csv":  "\ufeff\"Site\";\"maximum\"\r\n\"weir\";1\r\n;\r\n",
			"seeds/retired.csv": "word,flag\rx,TRUE\r",
		}},
		"files of their own, and one that the release left alone": {
			edits: Files{"models/old/mine.sql": "select 3", "models/same.sql": "select 4"},
			want:  Files{"models/old/mine.sql": "select 3", "models/same.sql": "select 4"},
		},
		"other lines, also of a file that moved": {
			edits: Files{"models/rules/rule.sql": windows(edited), "models/old/moved.sql": edited},
			want:  Files{"models/rules/rule.sql": windows(both), "models/new/moved.sql": both},
		},
		"deleted files": {
			edits: Files{"models/rules/rule.sql": "", "models/old/moved.sql": "", "models/old/gone.sql": ""},
			want:  Files{"models/rules/rule.sql": "", "models/new/moved.sql": ""},
		},
		"a seed from a spreadsheet, with a column of their own": {
			edits: Files{"seeds/limits.csv": "\ufeffSite;maximum;Who\r\n\"mill; upper\";5;Åsa\r\nweir;1;\r\n"},
			want: Files{
				"seeds/limits.csv": "\ufeffSite;maximum;unit;Who\r\nweir;1.0;m;\r\nford;2;m;\r\n\"mill; " +
					"upper\";5;;Åsa\r\n",
				"seeds/limits_own_columns.yml": "seeds:\n  - name: limits\n    columns:\n      - {name: \"who\", " +
					"data_type: varchar}\n",
			},
		},
		"a comment above a seed's header": {
			edits: Files{"seeds/limits.csv": "# Checked in May\n" + older.Files["seeds/limits.csv"]},
			want:  Files{"seeds/limits.csv": "# Checked in May\n" + newer.Files["seeds/limits.csv"]},
		},
		"a model that reads one that is gone": {
			edits: Files{"models/mine.sql": "select *\nfrom old.gone"}, want: Files{"models/mine.sql": "select " +
				"*\nfrom old.gone"},
			faults: "models/mine.sql:2: it reads old.gone, which the project no longer has",
		},
		"a model with the name of a new one": {
			edits: Files{"models/new/own/fresh.sql": "select 1"}, want: Files{"models/new/own/fresh.sql": "select 1"},
			faults: "models/new/own/fresh.sql: new.fresh is also made by models/new/fresh.sql: rename one of them",
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir := newProject(t, c.edits)
			before := contents(dir)
			preview := must(Run(t.Context(), dir, newer, Options{DryRun: true}))
			expectFiles(t, dir, before)
			if !IsWaiting(dir, newer) {
				t.Error("no upgrade is waiting")
			}
			result := must(Run(t.Context(), dir, newer, Options{}))
			expectFiles(t, dir, upgraded(c.want))
			if strings.Join(result.Faults, "\n") != c.faults || fmt.Sprint(preview) != fmt.Sprint(result) {
				t.Errorf("got %+v after a dry run of %+v", result, preview)
			}
			if again := must(Run(t.Context(), dir, newer, Options{})); len(again.Changes) > 0 || IsWaiting(dir, newer) {
				t.Errorf("a second upgrade: %+v", again)
			}
		})
	}
}

func TestAConflictChangesNothingUntilItIsSettled(t *testing.T) {
	for name, c := range map[string]struct{ path, text, nextPath, shown string }{
		"the same line": {"models/rules/rule.sql", strings.Replace(rule, "4", "5", 1), "models/rules/rule.sql",
			"+  40 as d"},
		"a moved file": {"models/old/moved.sql", strings.Replace(rule, "4", "5", 1), "models/new/moved.sql",
			"+  5 as d"},
		"a removed model":      {"models/old/gone.sql", "select 7 as n\n", "models/old/gone.sql", "no longer has it"},
		"a removed seed":       {"seeds/retired.csv", "word,flag\nx,true\ny,false\n", "seeds/retired.csv", "+y,false"},
		"a name that is taken": {"models/new/fresh.sql", "select 7 as n\n", "models/new/fresh.sql", "rename yours"},
		"a seed that is ragged": {"seeds/limits.csv", "site,maximum\nweir,1,5\n", "seeds/limits.csv",
			"line 2: expected 2 fields"},
	} {
		t.Run(name, func(t *testing.T) {
			edits := Files{c.path: c.text, c.nextPath + ".mine": "from an earlier upgrade"}
			dir := newProject(t, edits)
			before := contents(dir)
			conflicts := must(Run(t.Context(), dir, newer, Options{})).Conflicts
			if len(conflicts) != 1 || conflicts[0].Path != c.path || !strings.Contains(fmt.Sprint(conflicts), c.shown) {
				t.Fatalf("got %+v", conflicts)
			}
			expectFiles(t, dir, before)
			must(Run(t.Context(), dir, newer, Options{Replace: []string{"."}}))
			expectFiles(t, dir,
				upgraded(Files{c.nextPath + ".mine": "from an earlier upgrade", c.nextPath + ".2.mine": c.text}))

			dir = newProject(t, Files{c.path: c.text})
			must(Run(t.Context(), dir, newer,
				Options{Keep: []string{"./" + c.path}, Replace: []string{"models/", "seeds"}}))
			expectFiles(t, dir, upgraded(Files{c.nextPath: c.text}))
		})
	}
}

// Each file in turn is made unwritable by a folder in its draft's place, which stops the upgrade there.
func TestAnUpgradeThatIsCutShortIsFinishedByTheNext(t *testing.T) {
	edits := Files{"seeds/limits.csv": "site,maximum\nweir,1\nmill,5\n", "models/old/gone.sql": "select 7\n"}
	want := upgraded(Files{"seeds/limits.csv": newer.Files["seeds/limits.csv"] + "mill,5,\n",
		"models/old/gone.sql.mine": "select 7\n"})
	options := Options{Replace: []string{"models"}}
	for _, path := range want.paths() {
		if path == "models/same.sql" {
			continue
		}
		dir := newProject(t, edits)
		before := contents(dir)
		_, draft := draftOf(dir, path)
		must(0, os.MkdirAll(draft, 0o777))
		if _, err := Run(t.Context(), dir, newer, options); err == nil || CheckFinished(dir) == nil {
			t.Fatalf("%s: the upgrade was not cut short: %v", path, err)
		}
		must(0, os.Remove(draft))
		must(0, os.WriteFile(draft, []byte("half"), 0o666))
		if preview := must(Run(t.Context(), dir, newer, Options{DryRun: true})); len(preview.Conflicts) != 1 {
			t.Errorf("%s: the dry run gave %+v", path, preview)
		}
		must(Run(t.Context(), dir, newer, Options{}))
		expectFiles(t, dir, before)
		must(Run(t.Context(), dir, newer, options))
		expectFiles(t, dir, want)
	}
}

func TestAnEditAfterAnUpgradeWasCutShortIsKept(t *testing.T) {
	dir := newProject(t, nil)
	_, draft := draftOf(dir, RecordFile)
	must(0, os.Mkdir(draft, 0o777))
	if _, err := Run(t.Context(), dir, newer, Options{}); err == nil {
		t.Fatal("the upgrade was not cut short")
	}
	edits := Files{"seeds/limits.csv": newer.Files["seeds/limits.csv"] + "mill,5,m\n"}
	must(0, edits.write(dir))
	must(Run(t.Context(), dir, newer, Options{}))
	expectFiles(t, dir, upgraded(edits))
}

func TestALinkedFileStaysLinkedAndPrivate(t *testing.T) {
	dir, shared := newProject(t, Files{"seeds/limits.csv": ""}), filepath.Join(t.TempDir(), "limits.csv")
	must(0, os.WriteFile(shared, []byte(older.Files["seeds/limits.csv"]), 0o600))
	must(0, os.Symlink(shared, filepath.Join(dir, "seeds/limits.csv")))
	must(Run(t.Context(), dir, newer, Options{}))
	if string(must(os.ReadFile(shared))) != newer.Files["seeds/limits.csv"] || must(os.Stat(shared)).Mode() != 0o600 {
		t.Error("the link was replaced, or the file's mode changed")
	}
}

func TestOnlyAProjectFromInitIsUpgraded(t *testing.T) {
	first := must(FirstRelease())
	checkout, reworked := maps.Clone(first.Files), Release{"1.0.0", maps.Clone(first.Files)}
	checkout["starter.go"], reworked.Files["models/more.sql"] = "package wqrun", "select 1"
	for name, c := range map[string]struct {
		files Files
		next  Release
		want  string
	}{
		"another project":  {older.Files, newer, "`wqrun init` did not make this project"},
		"a lost record":    {reworked.Files, reworked, "restore " + RecordFile},
		"the repository":   {checkout, newer, "wqrun's own repository"},
		"a newer project":  {upgraded(nil), older, "this project is from wqrun 1.1.0, and this is 1.0.0"},
		"a damaged record": {upgraded(Files{RecordFile: "PK"}), newer, "restore it"},
	} {
		dir := t.TempDir()
		must(0, c.files.write(dir))
		if _, err := Run(t.Context(), dir, c.next, Options{}); err == nil || !strings.Contains(err.Error(), c.want) ||
			IsWaiting(dir, c.next) {
			t.Errorf("%s: got %v", name, err)
		}
		expectFiles(t, dir, c.files)
	}
}
