package e2e

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestAnInstalledBinaryWorksAwayFromTheCheckout(t *testing.T) {
	t.Parallel()
	slow(t)
	w := newWorkspace(t, nil)
	install := w.command("go", "install", "./runner/cmd/wqrun")
	install.Dir, install.Env = repoRoot, append(install.Env, "GOBIN="+w.path("bin"))
	if o := w.finish(install); o.code != 0 {
		t.Fatal(o.text())
	}
	for _, step := range []struct {
		args string
		code int
		want string
	}{
		{"build", 2, "wqrun init"},
		{"init .", 0, "Wrote the project"},
		{"init .", 2, "nothing was written"},
		{"build", 0, "This is synthetic demo data"},
		{"test", 0, "tests passed"},
	} {
		if o := w.finish(w.command(w.path("bin/wqrun"), strings.Fields(step.args)...)); o.code != step.code || !strings.Contains(o.text(), step.want) {
			t.Fatalf("%s: %+v", step.args, o)
		}
	}
}

func TestAnOlderDuckDBReadsEveryRelationOfAMovedFile(t *testing.T) {
	t.Parallel()
	cli, w := duckdbCLI(t), demoBuild.copied(t)
	var selects []string
	for _, row := range w.rows("select table_schema, table_name from information_schema.tables") {
		// Casting whole rows makes the engine compute every column.
		selects = append(selects, fmt.Sprintf("select '%[1]s.%[2]s', count(*), count(distinct r::varchar) from %[1]s.%[2]s as r", row[0], row[1]))
	}
	counts := strings.Join(selects, " union all ") + " order by 1"
	want := w.query(counts)
	elsewhere := newWorkspace(t, nil)
	if err := os.Rename(w.path("water_quality.duckdb"), elsewhere.path("river 2024.db")); err != nil {
		t.Fatal(err)
	}
	o := elsewhere.finish(elsewhere.command(cli, "-readonly", "-list", "-noheader", "river 2024.db", "-c", counts))
	if strings.TrimSpace(o.text()) != want || !strings.Contains(want, "trusted.observations") {
		t.Errorf("want:\n%s\ngot:\n%s", want, o.text())
	}
}

func TestTheSameInputsGiveTheSameRowsAndIDs(t *testing.T) {
	t.Parallel()
	slow(t)
	w := newStarter(t)
	lines := strings.SplitAfter(w.read("seeds/demo/monitoring.csv"), "\n")
	// The files overlap, so which copy is kept depends on their order.
	w.write("data/Ä.csv", strings.Join(lines[:300], ""))
	w.write("data/z.csv", lines[0]+strings.Join(lines[250:], ""))
	w.write("data/i.csv", "Site,Date,pH\nistasyon,2020-06-01T23:30:00-05:00,7.1\n")
	var dumps []string
	for i, c := range []struct {
		threads, files string
		env            []string
	}{
		{"1", "Ä z i", []string{"TZ=UTC", "LC_ALL=C"}},
		{"4", "i z Ä", []string{"TZ=Pacific/Kiritimati", "LC_ALL=tr_TR.UTF-8"}},
		{"2", "z Ä i", []string{"TZ=America/Adak", "LC_ALL=th_TH.UTF-8"}},
	} {
		database := fmt.Sprintf("run%d.duckdb", i)
		args := []string{"build", "--db", database, "--threads", c.threads, "--exclude", "test_type:unit"}
		for name := range strings.FieldsSeq(c.files) {
			args = append(args, "--source", "monitoring=data/"+name+".csv")
		}
		w.env = c.env
		w.ok(args...)
		var selects []string
		for _, row := range w.rows(`select table_schema || '.' || table_name from information_schema.tables
			where table_schema in ('trusted', 'reports') and table_name not like '%ingestion%'`, "--db", database) {
			selects = append(selects, fmt.Sprintf("select '%[1]s', count(*), sum(hash(r::varchar)) from %[1]s as r", row[0]))
		}
		dumps = append(dumps, w.query(strings.Join(selects, " union all ")+" order by 1", "--db", database))
		if dumps[i] != dumps[0] {
			t.Errorf("with %+v:\n%s\nat first:\n%s", c, dumps[i], dumps[0])
		}
	}
}
