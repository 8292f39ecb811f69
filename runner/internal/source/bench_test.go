package source

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/raw"
)

// BenchmarkLoad reports the time to load the same synthetic rows from 2,000 files, and to add one file to those,
// as ratios to loading them from one; and that as a ratio to the engine storing the one file with no lineage.
func BenchmarkLoad(b *testing.B) {
	const files, rowsEach = 2000, 150
	const header = "site,year,month,a,b,c,d,e,f,g,h,i,j,k\n"
	inputs := newFixture(b)
	var all strings.Builder
	for i := range files {
		var rows strings.Builder
		for row := i * rowsEach; row < (i+1)*rowsEach; row++ {
			fmt.Fprintf(&rows, "SITE_%d,%d,%d", row%1601, 2007+row%17, 1+row%12)
			for column := range 11 {
				fmt.Fprintf(&rows, ",%.2f", float64(row*(7+column)%(300+211*column))/8)
			}
			rows.WriteString("\n")
		}
		inputs.write(b, fmt.Sprintf("many/%04d.csv", i), header+rows.String())
		all.WriteString(rows.String())
	}
	one := inputs.write(b, "one.csv", header+all.String())
	inputs.write(b, "more.csv", header+"SITE_1,2024,1"+strings.Repeat(",1", 11))

	var x *fixture
	open := func() {
		x = openFixture(b, engine.Options{Path: filepath.Join(b.TempDir(), "bench.duckdb"), Disposable: true})
		x.dir = inputs.dir
	}
	timed := func(work func()) float64 {
		start := time.Now()
		work()
		must(b, x.db.Checkpoint(x.ctx))
		return time.Since(start).Seconds()
	}
	var bare, single, many, added float64
	for b.Loop() {
		open()
		bare += timed(func() {
			x.exec(b, "create table bare as from read_csv("+raw.PathLiteral(one)+", all_varchar = true)")
		})
		open()
		single += timed(func() { x.mustLoad(b, "one.csv") })
		open()
		many += timed(func() { x.mustLoad(b, "many/*.csv") })
		added += timed(func() { x.mustLoad(b, "many/*.csv", "more.csv") })
	}
	b.ReportMetric(single/bare, "one/bare")
	b.ReportMetric(many/single, "many/one")
	b.ReportMetric(added/single, "added/one")
	b.ReportMetric(single/float64(b.N), "s/one")
}
