package e2e

import (
	"cmp"
	"database/sql"
	"fmt"
	"net/url"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/wqrun/wqrun/runner/internal/chart"
	"github.com/wqrun/wqrun/runner/internal/engine"
)

const oneScan = `select count(*), count(*) filter (is_outlier), max(location_id), max(parameter_id), min(sample_date), sum(value)
	from trusted.measurements`

// BenchmarkDashboardAPI serves the Irish file at ten times its size, or at WQRUN_BENCH_COPIES times. It reports each
// view's time over that of the same query run straight on the file with its rows scanned, as medians of alternating
// runs.
func BenchmarkDashboardAPI(b *testing.B) {
	check := func(err error) {
		b.Helper()
		if err != nil {
			b.Fatal(err)
		}
	}
	copies, err := strconv.Atoi(cmp.Or(os.Getenv("WQRUN_BENCH_COPIES"), "10"))
	check(err)
	w := newStarter(b)
	scratch, err := engine.Open(b.Context(), engine.Options{})
	check(err)
	_, err = scratch.ExecContext(b.Context(), fmt.Sprintf(
		"copy (select rows.* replace (WaterbodyName || ' ' || copy as WaterbodyName) from range(%d) as copies(copy), read_csv(%s, all_varchar = true) as rows) to %s",
		copies, engine.Literal(realData(b, "ireland.csv")), engine.Literal(w.path("large.csv"))))
	check(err)
	check(scratch.Close())
	w.ok("build", "--source", "monitoring=large.csv")

	s := w.serve()
	db, err := engine.Open(b.Context(), engine.Options{Path: w.path("water_quality.duckdb"), ReadOnly: true})
	check(err)
	defer func() { check(db.Close()) }()
	dashboard, err := chart.Load(b.Context(), db)
	check(err)

	var paths []string
	for _, view := range dashboard.Charts {
		// As its page first asks for it, and for one series where it can be filtered to that.
		queries := []url.Values{{}}
		if view.Page == "parameter" {
			queries = []url.Values{{"parameter": {"ph"}}}
		} else if view.Filters["location"] != "" {
			one := url.Values{"location": {"DARGLE_030 0"}}
			if view.Page == "location" {
				queries = []url.Values{{"location": one["location"]}}
			}
			if view.Filters["parameter"] != "" {
				one.Set("parameter", "ph")
			}
			queries = append(queries, one)
		}
		for i, query := range queries {
			request, err := dashboard.Parse(b.Context(), db, view, query)
			check(err)
			path := "/" + view.URL + "?" + query.Encode()
			paths = append(paths, path)
			b.Run(view.Name+[]string{"", "_filtered"}[i], func(b *testing.B) {
				text, args := view.SQL(request)
				compareWithBareQuery(b, site{t: b, url: s.url}, path,
					func() error { return scanAll(b, db, text, args) })
			})
		}
	}

	for _, headline := range []string{"summary", "verdict_counts"} {
		b.Run(headline+"_against_one_scan", func(b *testing.B) {
			compareWithBareQuery(b, site{t: b, url: s.url}, "/api/dashboard/"+headline, func() error {
				return scanAll(b, db, oneScan, nil)
			})
		})
	}

	b.Run("20_clients_while_a_build_publishes", func(b *testing.B) {
		for b.Loop() {
			answers := site{t: b, url: s.url}.crowd(paths,
				func() { w.ok("build", "--source", "monitoring=large.csv", "--full-refresh") })
			b.Log("answers by build:", strings.TrimPrefix(fmt.Sprint(answers), "map"))
		}
	})
}

func compareWithBareQuery(b *testing.B, s site, path string, bare func() error) {
	var served, direct []time.Duration
	for b.Loop() {
		for range 5 {
			start := time.Now()
			s.get(path, 200, "")
			middle := time.Now()
			if err := bare(); err != nil {
				b.Fatal(err)
			}
			served, direct = append(served, middle.Sub(start)), append(direct, time.Since(middle))
		}
	}
	median := func(times []time.Duration) float64 {
		return slices.Sorted(slices.Values(times))[len(times)/2].Seconds() * 1000
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(median(served), "api-ms")
	b.ReportMetric(median(direct), "bare-ms")
	b.ReportMetric(median(served)/median(direct), "api/bare")
}

func scanAll(b *testing.B, db engine.Querier, query string, args []any) error {
	var targets []any
	return engine.Each(b.Context(), db, query, func(rows *sql.Rows) error {
		if targets == nil {
			columns, _ := rows.Columns()
			for range columns {
				targets = append(targets, new(any))
			}
		}
		return rows.Scan(targets...)
	}, args...)
}
