package chart_test

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/wqrun/wqrun/runner/internal/chart"
	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/output"
	"github.com/wqrun/wqrun/runner/internal/problem"
)

const views = `
filters: [{name: sale, type: exact}]
charts:
  - {name: sales, model: sales, limit: 4, filters: {shop: shop, from: day, to: day}}
  - {name: tied, model: sales, order_by: amount desc}
  - name: totals
    model: sales
    filters: {to: day}
    query: select count(*) as sales, shop from filtered group by shop;
    order_by: sales -- fewest first
  - name: lines
    model: sales
    query: select id, shop from filtered where id % 5 = 0 union all select -1, null
    page_by: shop
    order_by: count(*) desc
    limit: 1
    spec: {mark: line}
  - {name: one, model: sales, filters: {sale: id}}
  - name: given
    model: sales
    filters: {shop: , to: }
    query: select concat(len(shop), '/', "to") as given from filter_values
  - {name: huge, model: sales, query: "select i, 1 as one from range(30000) as t(i)", page_by: one, spec: {mark: point}}
`

// fetch returns the first column of a view's rows.
func fetch(t *testing.T, db *engine.DB, d *chart.Dashboard, name, query string) ([]string, chart.Part) {
	t.Helper()
	request := must(d.Parse(t.Context(), db, d.Chart(name), must(url.ParseQuery(query))))
	var rows output.Rows
	part := must(d.Chart(name).Fetch(t.Context(), db, request, &rows))
	var first []string
	for _, row := range rows.Values {
		first = append(first, output.Text(row[0]))
	}
	return first, part
}

func TestFetch(t *testing.T) {
	db := shop(t)
	d := must(compile(t, db, views))
	for _, test := range []struct {
		view, query, rows string
		total             int
	}{
		{"sales", "", "0 1 2 3", 30},
		{"sales", "shop=&from=&to=", "0 1 2 3", 30},
		{"sales", "offset=28", "28 29", 30},
		{"sales", "offset=99", "", 30},
		{"sales", "shop=C's", "25 26 27 28", 5},
		{"sales", "shop=+c's+&shop=B&limit=1", "15", 15},
		{"sales", "from=2024-01-02&to=2024-01-03", "1 2", 2},
		{"sales", "sort=-day&limit=2", "29 28", 30},
		{"sales", "search=01-27+c'S", "26", 1},
		{"sales", "search=%25", "", 0},
		{"sales", "search=')+or+true--", "", 0},
		{"one", "sale=7", "7", 1},
		{"given", "", "/", 1},
		{"given", "shop=a&shop=b&to=2024-01-05", "2/2024-01-05", 1},
		{"totals", "", "5 10 15", 3},
		{"totals", "to=2024-01-17", "2 15", 2},
		{"lines", "", "-1 0 5 10", 3},
		{"lines", "offset=7", "-1", 3},
		{"lines", "search=a&offset=7", "", 1},
		{"lines", "offset=1&limit=2", "-1 15 20 25", 3},
	} {
		rows, part := fetch(t, db, d, test.view, test.query)
		if got := strings.Join(rows, " "); got != test.rows || part.Total != test.total || part.IsCut {
			t.Errorf("%s?%s: rows %q of %+v, want %q of %d", test.view, test.query, got, part, test.rows, test.total)
		}
	}
	if rows, part := fetch(t, db, d, "huge", ""); len(rows) != chart.MaxRows || !part.IsCut {
		t.Errorf("huge: %d rows, %+v", len(rows), part)
	}
}

func TestADownloadIsWrittenAsOtherCSVIs(t *testing.T) {
	db := shop(t)
	c := must(compile(t, db, `
charts:
  - name: c
    model: sales
    order_by: text
    query: |
      select unnest(['=1+1', ' -2+3', '-2.5', '@a', 'x,"y"', 'µg/L', chr(9) || 'b', null]) as text,
        7::double as "=whole", -0.25::double as part, date '2024-01-02' as day, ['a'] as list, true as yes`)).Chart("c")
	path := filepath.Join(t.TempDir(), "c.csv")
	if err := c.WriteCSV(t.Context(), db, chart.Request{}, path); err != nil {
		t.Fatal(err)
	}
	var want strings.Builder
	must(c.Fetch(t.Context(), db, chart.Request{Limit: 100}, output.CSV(&want)))
	if got := string(must(os.ReadFile(path))); got != want.String() || !strings.Contains(got, "'=1+1") {
		t.Errorf("got\n%s\nwant\n%s", got, want.String())
	}
}

func TestPagesHoldEveryRowOnceThoughTheOrderHasTies(t *testing.T) {
	db := shop(t)
	d := must(compile(t, db, views))
	var paged []string
	for offset := 0; offset < 30; offset += 7 {
		rows, _ := fetch(t, db, d, "tied", "limit=7&offset="+strconv.Itoa(offset))
		paged = append(paged, rows...)
	}
	if whole, _ := fetch(t, db, d, "tied", "limit=30"); len(whole) != 30 || !slices.Equal(paged, whole) {
		t.Errorf("pages gave %v, one request %v", paged, whole)
	}
}

func TestRequestValuesNeverEnterTheQueryText(t *testing.T) {
	db := shop(t)
	d := must(compile(t, db, views))
	query := url.Values{"shop": {"C's"}, "from": {"2024-01-05"}, "search": {"needle"}, "limit": {"777"},
		"offset": {"888"}}
	text, args := d.Chart("sales").SQL(must(d.Parse(t.Context(), db, d.Chart("sales"), query)))
	for name := range query {
		if strings.Contains(text, query.Get(name)) {
			t.Errorf("%s is in %s", name, text)
		}
	}
	if len(args) != len(query) {
		t.Errorf("arguments: %v", args)
	}
}

func TestBadParametersAreExplained(t *testing.T) {
	db := shop(t)
	d := must(compile(t, db, views))
	for query, want := range map[string]string{
		"shpo=a":                                "it takes from, shop, to, search",
		"shop=z":                                `there is no shop "z"`,
		"shop=%ff":                              "not valid UTF-8",
		"search=%00":                            "not valid UTF-8",
		"search=" + strings.Repeat("x", 1001):   "longer than 1000 bytes",
		"search=" + strings.Repeat("x+", 11):    "at most 10 words",
		strings.Repeat("shop=a&", 101):          "at most 100 values",
		"from=2024-02-30":                       "must be a date",
		"from=2024-02-02&to=2024-02-01":         "is after To",
		"from=2024-01-01&from=2024-01-02":       "only once",
		"limit=0":                               "from 1 to 20000",
		"limit=ten":                             "whole number",
		"offset=-1":                             "from 0 to",
		"offset=99999999999999999999":           "whole number",
		"sort=" + url.QueryEscape("id; drop x"): "has no column",
	} {
		_, err := d.Parse(t.Context(), db, d.Chart("sales"), must(url.ParseQuery(query)))
		if problem.ExitCode(err) != 2 || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", query, err, want)
		}
	}
	if _, err := d.Parse(t.Context(), db, d.Chart("totals"),
		url.Values{"from": {"2025-01-01"}, "to": {"2024-01-01"}}); err == nil {
		t.Error("totals took a filter that only another chart has")
	}
}

func TestChoicesComeFromTheChartsColumn(t *testing.T) {
	db := shop(t)
	filter := must(compile(t, db, views)).Filter("shop")
	for text, want := range map[string][]chart.Choice{"": {{"a", "a"}, {"b", "b"}, {"C's", "C's"}},
		"'S": {{"C's", "C's"}}, "z": {}} {
		choices, total, err := filter.Search(t.Context(), db, text)
		if err != nil || !slices.Equal(choices, want) || total != len(want) {
			t.Errorf("%q: %v of %d, %v", text, choices, total, err)
		}
	}
}
