package e2e

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/wqrun/wqrun/runner/internal/upgrade"
)

func TestANewProjectHoldsLittleOutsideShipped(t *testing.T) {
	t.Parallel()
	w := newStarter(t)
	var own []string
	w.check(fs.WalkDir(os.DirFS(w.dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(path, "shipped/") {
			own = append(own, path)
		}
		return err
	}))
	if len(own) >= 25 {
		t.Errorf("there are %d: %s", len(own), own)
	}
	// The manual tells people to add rows to these, and a script may do so with >>.
	for _, name := range strings.Fields(`codes column_aliases conversions default_limits file_settings heading_patterns
		heading_words known_locations known_parameters location_aliases logger_checks objectives parameter_aliases
		parameter_variants qualifiers quality_objectives review_decisions units`) {
		seed := "seeds/" + name + ".csv"
		if header, _, _ := strings.Cut(w.read("shipped/"+seed), "\n"); !slices.Contains(own, seed) || w.read(seed) != header+"\n" {
			t.Errorf("%s is not a bare header", seed)
		}
	}
}

func TestACopyOfAShippedChartIsTriedOnTheDataOnceItIsChanged(t *testing.T) {
	t.Parallel()
	slow(t)
	w := newStarter(t)
	macros, charts := "models/macros/chart_labels.sql", "models/dashboard/rejected.yml"
	w.ok("edit", macros)
	w.ok("edit", charts)
	w.edit(macros, "else source_file end", "else source_file::integer::varchar end")
	only := []string{"build", "-s", "+dashboard.chart_rejections", "-s", macros, "--exclude", "test_type:unit"}
	w.ok(only...)
	w.edit(charts, "title: Rejected results", "title: Left out")
	w.fails(1, "the chart rejected_rows fails on the data", only...)
}

// newLayered is a small project with a shipped folder.
func newLayered(t *testing.T) *workspace {
	t.Helper()
	w := newWorkspace(t, nil)
	w.check(upgrade.Init(w.dir, upgrade.Release{Version: "0.1.1", Files: upgrade.Files{
		"project.yaml":                    smallProject + "vars: {factor: 2, offset: 0}\nseeds: {schema: seeds}\n",
		"models/sums/inner/total.sql":     "select sum(maximum) * {{ var('factor') }} + {{ var('offset') }} as n from seeds.limits\n",
		"models/migrations/00001_one.sql": "-- +goose Up\ncreate table one (n int);\n",
		"tests/small.sql":                 "from sums.total where n > 100\n",
		"seeds/limits.csv":                "site,maximum,unit\nweir,1,m\nford,2,m\n",
		"seeds/seeds.yml": "seeds:\n  - name: limits\n    config: {declared_columns: true, unique_key: site, line_column: line}\n" +
			"    columns: [{name: site}, {name: maximum, data_type: double}, {name: unit}]\n",
	}}))
	w.write("project.yaml", smallProject)
	return w
}

func TestAProjectsOwnFilesWinOverTheShipped(t *testing.T) {
	t.Parallel()
	w := newLayered(t)
	w.write("project.yaml", smallProject+"vars: {factor: 10}\n")
	w.write("models/migrations/00002_two.sql", "-- +goose Up\ncreate table two (n int);\n")
	w.ok("build")
	w.expect("select n, (select count(*) from one, two) from sums.total", "30|0")
	w.fails(0, "shipped/models/sums/inner/total.sql", "ls", "--csv", "models/sums")

	if o := w.ok("edit", "total"); o.stdout != "models/sums/inner/total.sql\n" {
		t.Error(o.text())
	}
	w.write("models/sums/total.sql", w.read("models/sums/inner/total.sql")+"union all select 500\n")
	w.remove("models/sums/inner")
	w.fails(0, ",models/sums/total.sql", "ls", "--csv")
	w.fails(1, "shipped/tests/small.sql", "build")
	w.write("tests/small.sql", "")
	w.ok("build")
	w.expect("select max(n) from sums.total", "500")

	w.fails(2, `did you mean "total"`, "edit", "totl")
	w.write("project.yaml", smallProject+"vars: {factr: 10}\n")
	w.fails(2, `no model reads the var "factr"; did you mean "factor"`, "build")
}

func TestAProjectsRowsComeAfterTheShipped(t *testing.T) {
	t.Parallel()
	w := newLayered(t)
	w.fails(0, "seeds/limits.csv", "edit", "limits")
	w.add("seeds/limits.csv", "WEIR,5")
	w.ok("build")
	w.expect("select site, maximum, unit, line from seeds.limits order by rowid", "ford|2|m|\nweir|5|m|2")

	w.write("seeds/limits.csv", "\ufeffSite;Maximum;Checked by;Remove\r\nford;;;TRUE\r\nmill;1,250;Åsa;FALSE\r\n;;;\r\n")
	w.ok("build")
	w.expect(`select site, maximum, "Checked by" from seeds.limits order by rowid`, "weir|1|\nmill|1.25|Åsa")

	for text, message := range map[string]string{
		"site,maximum\nweir,\"0,5\"\nmill,\"1,250\"\n": `seeds/limits.csv:3: the column "maximum" is double, which can't hold "1,250"`,
		"site,maximun\nmill,1\n":                       `did you mean "maximum"`,
		"site,remove\nmill,true\n":                     "seeds/limits.csv:2: there is no row to remove",
		"pond,1,ft\n":                                  "must be a header",
	} {
		w.write("seeds/limits.csv", text)
		w.fails(2, message, "build")
	}
}

func TestAnEditInsideShippedIsMovedOut(t *testing.T) {
	t.Parallel()
	w := newStarter(t)
	const rule = "models/cleaned/rejected/out_of_range.sql"
	original := w.read("shipped/" + rule)
	w.write("shipped/"+rule, original+"-- Ours\n")
	w.add("shipped/seeds/parameter_aliases.csv", "Sourness,ph")
	w.write("shipped/seeds/units.csv", strings.ReplaceAll(w.read("shipped/seeds/units.csv"), "\n", "\r\n"))
	if o := w.fails(2, "`wqrun edit shipped/"+rule+"`", "build"); strings.Contains(o.text(), "units.csv") {
		t.Error(o.text())
	}
	w.fails(0, "your change is now in seeds/parameter_aliases.csv", "edit", "shipped/"+rule)
	if w.read(rule) != original+"-- Ours\n" || w.read("shipped/"+rule) != original ||
		!strings.Contains(w.read("seeds/parameter_aliases.csv"), "\nSourness,ph,") {
		t.Error("the edits were not moved")
	}
	w.fails(0, ","+rule, "ls", "--csv", "out_of_range")
	w.fails(0, "seeds/objectives.csv", "edit", "objectives")
	w.fails(0, "models/trusted/objectives.sql", "edit", "trusted.objectives")
	w.fails(2, "set it under vars in project.yaml", "edit", "swap_factor")
}

func TestAReportingLimitLeavesTheOtherChecksOn(t *testing.T) {
	t.Parallel()
	slow(t)
	w := newStarter(t)
	w.add("seeds/quality_objectives.csv", "barium,0.5", "*,,25")
	w.add("seeds/default_limits.csv", "zinc,2", "copper,9,other.csv")
	w.write("data/lab.csv", `Site,Date,Sample Type,Barium (ug/L),Zinc (ug/L),Copper (ug/L)
Weir,2024-05-14,Sample,20,30,BDL
Weir,2024-05-14,Field Replicate,26,30,
Weir,2024-05-14,Field Blank,0.4,3,3
`)
	w.build("-s", "+reports.qc_checks")
	w.expect(`select parameter_code, check_kind, outcome from reports.qc_checks order by all`,
		"barium|blank|passed\nbarium|replicate|failed\ncopper|blank|failed\nzinc|blank|failed\nzinc|replicate|passed")
	w.expect(`select censor, value from staging.results where raw_value = 'BDL'`, "<|")
	w.expect(`select parameter_code, max_field_rpd, min_recovery from seeds.quality_objectives
		where parameter_code in ('barium', 'ph', 'zinc') order by 1`, "barium|25|75\nph||\nzinc|30|75")
}
