package e2e

import (
	"fmt"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

var overviewCharts = []string{
	"ph_over_time", "temperature_over_time", "dissolved_oxygen_over_time", "ammonia_spikes", "missing_data",
	"outliers_by_parameter", "completeness", "before_after", "scores", "score_bands",
}

// reportTab writes a report and opens it, in a tab that may ask for nothing but that file.
func (w *workspace) reportTab(flags ...string) browserTab {
	w.t.Helper()
	w.ok(append([]string{"report", "--to", "out/report.html"}, flags...)...)
	address := (&url.URL{Scheme: "file", Path: w.path("out/report.html")}).String()
	tab := newBrowserTab(w.t, address)
	tab.open(address)
	return tab
}

func TestDashboardOnTheIrishFile(t *testing.T) {
	w := newStarter(t)
	w.ok("build", "--source", "monitoring="+realData(t, "ireland.csv"))
	s := w.serve()
	tab := newBrowserTab(t, s.url)
	tab.open(s.url + "/data_viz")
	tab.draws(overviewCharts...)
	if figures := tab.text(".stats .figure"); !strings.HasPrefix(figures, "161,478|160|11|159,251|20|") {
		t.Errorf("headline counts: %s", figures)
	}
	tab.sees(cardOf("ph_over_time"), "1–3 of 160 locations")
	tab.press(cardOf("scores")+".pager button + button", "\r")
	tab.sees(cardOf("scores"), "13–24 of 160 locations")

	// The highest spike leads to its cell.
	origin := w.query("select source_row from trusted.observations where parameter_code = 'ammonia' and value = 40")
	x, y := tab.point(marksOf("ammonia_spikes") + `[aria-label*="value: 40;" i]`)
	tab.sees(".tooltip", "ireland.csvRow"+origin+"Raw text40")
	tab.do(chromedp.MouseClickXY(x, y))
	tab.sees("dialog tbody", "40"+origin+"Ammonia-Total (as N)")
	tab.do(chromedp.KeyEvent("\x1b"))
	tab.until("!document.querySelector('dialog')")

	tab.press("#filter-location", "dargle_030\r")
	tab.until("location.search === '?location=DARGLE_030'")
	tab.sees(".stats", w.rows("select format('{:,}', count(*)) from trusted.observations where location = 'DARGLE_030'")[0][0])
	if legend := tab.text(cardOf("ph_over_time") + ".role-legend-label"); legend != "DARGLE_030" {
		t.Errorf("pH is drawn for %s", legend)
	}
	tab.press("nav a:nth-child(2)", "\r")
	tab.sees(".subject", "DARGLE_030")
	tab.draws("location_series", "yearly_scores")
	if panels := tab.count(cardOf("location_series") + "figure"); panels != "11" {
		t.Errorf("%s panels", panels)
	}
	tab.do(chromedp.Evaluate[chromedp.Void]("history.go(-2)"))
	tab.sees(".stats", "161,478")

	tab.open(s.url + "/?page=rejected")
	tab.sees(cardOf("rejected_rows"), "20 rejected results")
	tab.press(cardOf("rejected_rows")+"input", "temperature")
	tab.sees(cardOf("rejected_rows"), "5 rejected results")

	want := w.query("select count(*) from trusted.observations where location = 'ALLUA' and parameter_code = 'ph'")
	if page := s.view("timeseries?location=Allua&parameter=pH"); fmt.Sprint(page.Total) != want || len(page.Rows) != page.Total {
		t.Errorf("timeseries: %d rows of %d, want %s", len(page.Rows), page.Total, want)
	}

	report := w.reportTab()
	report.draws(overviewCharts...)
	report.sees(".stats", "161,478")
	for range 14 {
		report.press(cardOf("ph_over_time")+".pager button + button", "\r")
		report.until("true")
	}
	report.sees(cardOf("ph_over_time"), "The rest are not in this report.")
}

func TestDashboardOnTheDemo(t *testing.T) {
	w := newStarter(t)
	w.ok("build", "--var", "fill_small_gaps=true")
	s := w.serve()
	tab := newBrowserTab(t, s.url)
	tab.do(chromedp.EmulateViewport(375, 800))
	tab.open(s.url)
	tab.sees(".notice:not([hidden])", "Synthetic demo data")
	tab.draws(overviewCharts...)
	if scales := tab.text(cardOf("dissolved_oxygen_over_time") + "figcaption"); scales != "Dissolved oxygen|Dissolved oxygen saturation" {
		t.Errorf("oxygen's panels: %s", scales)
	}
	for page, chart := range map[string]string{"location": "locations", "rejected": "rejected_rows", "review": "review_queue", "ingestion": "ingestion_history"} {
		if tab.open(s.url + "/?page=" + page); tab.count(cardOf(chart)+"tbody tr") == "0" {
			t.Errorf("%s has no rows", chart)
		}
	}
	header, _, _ := strings.Cut(w.read("seeds/review_decisions.csv"), "\n")
	s.get("/api/dashboard/review_queue?format=csv", 200, header+"\n")

	tab.open(s.url + "/?page=location&location=demo+birch+brook")
	for _, kind := range []string{"Result", "Outlier", "Non-detect", "Suspected fill", "Suspected unit shift", "Estimate", "Objective"} {
		if tab.count(marksOf("location_series")+fmt.Sprintf(`[aria-label*=": %s;"]`, kind)) == "0" {
			t.Errorf("no mark is a %s", kind)
		}
	}
	// By keyboard, a point is a row of the chart's table.
	tab.press(cardOf("location_series")+".tools button", "\r")
	tab.press(cardOf("location_series")+"tbody button", "\r")
	tab.sees("dialog tbody", "monitoring.csv")

	var trends int
	for _, row := range s.view("location_series?location=demo+cedar+farm").Rows {
		if row["status"] == "Trend" {
			trends++
		}
	}
	if trends == 0 {
		t.Error("the worsening site has no trend line")
	}
	w.reportTab("--page", "location", "--filter", "location=Demo Cedar Farm", "--filter", "from=2020-01-01").draws("location_series")
}

func TestDashboardKeepsDataAsText(t *testing.T) {
	const markup = "<IMG SRC=X ONERROR=ALERT(1)>"
	w := newStarter(t)
	data := "Site,Date,pH,Ammonia (mg/L as N)\n"
	for month := 1; month <= 9; month++ {
		data += fmt.Sprintf("%s,2020-0%[2]d-01,7.%[2]d,0.%[2]d5\n=1+1,2020-0%[2]d-01,6.%[2]d,0.0%[2]d\n", strings.ToLower(markup), month)
	}
	w.write("<b>.csv", data+"=1+1,2020-10-01,</script><script>alert(2)</script>,0.01\n</script><img src=y>,2020-10-01,7,0.01\n")
	w.ok("build", "--source", "monitoring=<b>.csv")
	s := w.serve()
	isText := func(tab browserTab) {
		t.Helper()
		if found := tab.count("body img, body b, main script"); found != "0" {
			t.Errorf("data became %s elements", found)
		}
	}

	tab := newBrowserTab(t, s.url)
	tab.open(s.url)
	for _, page := range []browserTab{tab, w.reportTab()} {
		page.draws("ph_over_time", "ammonia_spikes")
		page.point(marksOf("ammonia_spikes"))
		page.sees(".tooltip", markup+"Date2020-01-01")
		page.sees(".tooltip", "<b>.csv")
		page.press(cardOf("scores")+".tools button", "\r")
		page.sees(cardOf("scores")+"tbody", markup)
		isText(page)
	}
	// The first of the month, in a zone west of UTC.
	tab.do(chromedp.MouseClickXY(tab.point(marksOf("ammonia_spikes"))))
	tab.sees("dialog tbody", "2020-01-01")
	isText(tab)
	tab.open(s.url + "/?page=location&location=" + url.QueryEscape(markup))
	tab.sees(".subject", markup)
	isText(tab)
	tab.open(s.url + "/?page=rejected")
	tab.sees(cardOf("rejected_rows"), "</script><script>alert(2)</script>")
	isText(tab)
	s.get("/api/dashboard/timeseries?format=csv&location="+url.QueryEscape("=1+1"), 200, "\n'=1+1,")
}

func TestDashboardOfAnotherProject(t *testing.T) {
	w := newShop(t)
	charts := w.read("models/sales.yml")
	withoutCharts, _, _ := strings.Cut(charts, "    charts:")
	w.write("models/sales.yml", withoutCharts)
	w.write("models/total.sql", "select sum(amount) as amount from sales")
	s := w.serve()
	tab := newBrowserTab(t, s.url, "status of 503")
	tab.do(chromedp.Navigate(s.url))
	tab.sees(".error", "run `wqrun build`")

	// The open page follows each build.
	w.ok("build")
	tab.sees(cardOf("models"), "What was sold.")
	w.write("models/sales.yml", charts)
	w.ok("build")
	tab.sees(".build", "Build 2")
	tab.draws("shares")
	tab.press(cardOf("sales")+"[data-column=product]", "\r")
	tab.sees(cardOf("sales")+"tbody tr", "=1+1")

	tab.press("nav a:last-child", "\r")
	tab.until("document.querySelectorAll('.index .node').length === 3")
	tab.press(`.index a[href*="main.sales"]`, "\r")
	for _, text := range []string{"What was sold.", "In euros.", "not_null", "var('days')", "build 1", "30 rows", "main.total"} {
		tab.sees(`[data-model="main.sales"]`, text)
	}
	tab.press("[data-model] summary", "\r")
	tab.sees("[data-model]", "1–25 of 30 rows")
}

func TestDashboardThinsALoggersSeriesAndSaysSo(t *testing.T) {
	w := newStarter(t)
	var data strings.Builder
	data.WriteString("Site,Date,pH\n")
	start := time.Date(2024, 3, 1, 0, 0, 0, 0, time.UTC)
	for i := range 30_000 {
		value := 7 + float64(i%97)/100
		if i == 12_345 {
			value = 11.5
		}
		fmt.Fprintf(&data, "Sonde,%s,%.2f\n", start.Add(time.Duration(i)*time.Minute).Format(time.DateTime), value)
	}
	w.write("logger.csv", data.String())
	w.ok("build", "--source", "monitoring=logger.csv")
	s := w.serve()
	if body := s.get("/api/dashboard/location_series?location=sonde", 200, `"value":11.5,`); strings.Count(body, `"panel"`) > 600 {
		t.Errorf("%d points", strings.Count(body, `"panel"`))
	}
	tab := newBrowserTab(t, s.url)
	tab.open(s.url + "/?page=location&location=sonde")
	tab.sees(cardOf("location_series"), "the highs and lows of 30,000 results")
	tab.draws("location_series")
	// One month of one parameter leaves most of the overview empty, which is no error.
	tab.open(s.url)
	tab.draws("ph_over_time")
	tab.sees(cardOf("temperature_over_time"), "no usable results")
}
