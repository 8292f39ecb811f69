package e2e

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

// catchmentBuild has a gauge with a steady 2 m³/s, places that borrow it, a reference site and a plan.
var catchmentBuild = &fixture{name: "catchment", build: func(w *workspace) {
	var flows, samples strings.Builder
	flows.WriteString("Site,Date,Flow (L/s),Rainfall (in)\n")
	for day := time.Date(2023, 1, 1, 0, 0, 0, 0, time.UTC); day.Year() == 2023; day = day.AddDate(0, 0, 1) {
		rain := 0.01 * float64(day.Day())
		if day.YearDay() == 100 {
			rain = 5
		}
		fmt.Fprintf(&flows, "Gauge,%s,2000,%.2f\n", day.Format(time.DateOnly), rain)
	}
	samples.WriteString("Site,Date,Nitrate (mg/L as N),Zinc (ug/L)\n")
	add := func(site string, month int, nitrate, zinc string) {
		fmt.Fprintf(&samples, "%s,2023-%02d-15,%s,%s\n", site, month, nitrate, zinc)
	}
	for month := 1; month <= 12; month++ {
		add("Outfall", month, "3", "10")
		add("Above", month, "<1", []string{"9", "11"}[month%2])
		add("Open", month, map[bool]string{true: "900", false: "3"}[month == 6], "")
		add("Limits", month, "<2", "")
		if month != 2 && month < 11 {
			add("Patchy", month, "1", "")
		}
		if month <= 6 {
			add("Close", month, map[bool]string{true: "900", false: "3"}[month == 6], "")
		}
	}
	w.write("data/flows.csv", flows.String())
	w.write("data/samples.csv", samples.String())
	w.write("data/lab.csv", `Site,Date,Time,Parameter,Result,Unit,Analysis date
In time,13/03/2023,,Nitrate,1,mg/L as N,15/03/2023
Late,13/03/2023,,Nitrate,1,mg/L as N,16/03/2023
Late,13/03/2023,,Chloride,10,mg/L,03/04/2023
Late,13/03/2023,,Sulphate,10,mg/L,11/04/2023 09:30
Morning,13/03/2023,09:00,E. coli,10,cfu/100mL,14/03/2023
Night,13/03/2023,22:00,E. coli,10,cfu/100mL,14/03/2023
Timed,13/03/2023,09:00,Nitrite,1,mg/L,15/03/2023 11:00
Unstated,13/03/2023,,Nitrate,1,mg/L as N,
Unclear,13/03/2023,,Nitrate,1,mg/L as N,pending
Unclear,13/03/2023,,Sulphate,10,mg/L,13/02/2023
Unclear,13/03/2023,15:00,Chloride,10,mg/L,13/03/2023
`)
	w.write("data/other_lab.csv", "Site,Date,Chloride (mg/L),Date analysed\nEither order,2023-03-01,10,03/04/2023\n")
	w.write("seeds/known_locations.csv", `location,name,flow_location,flow_factor,upstream_location
Gauge,The old weir
Outfall,,the old weir,0.5,Above
Open,,Gauge
Limits,,Gauge,,Above
Close,,Gauge,,Above
`)
	w.write("seeds/sampling_plan.csv", `location,parameter_code,every,months,from_date,to_date
Patchy,nitrate,month
Patchy,zinc,quarter,Apr-Sep
Open,nitrate,monthly
Outfall,,week,,2023-05-08,2023-05-28
Outfall,nitrate,year
`)
	w.write("seeds/objectives.csv", "parameter_code,objective_max\nnitrate,5\n")
	w.build()
}}

func TestTheChoptanksLoadsAreTheKnownOnes(t *testing.T) {
	t.Parallel()
	slow(t)
	source := "monitoring=" + strings.Replace(realData(t, "choptank_flow.csv"), "_flow", "_*", 1)
	w := newStarter(t)
	w.build("--source", source, "--var", "year_start_month=10")
	w.expect(`select year, method, round(load_kg), samples, flow_share from reports.loads where year in (2003, 2005)
		order by 1, 2`, "2003|beale|255900|20|1\n2003|interpolation|295727|20|1\n2005|beale|112220|15|1\n2005|interpolation|149235|15|1")
	w.expect(`select count(*), count(*) filter (is_outlier) from trusted.observations where parameter_code = 'discharge'`, "11688|0")
	w.expect(`select trend, flow_adjusted_trend from reports.trends order by parameter_code`, "no trend|\nincreasing|increasing")
}

func TestALoadIsAFigureARangeOrAReason(t *testing.T) {
	t.Parallel()
	slow(t)
	// 86.4 x 365 days is 31,536 kg for each mg/L at 1 m³/s.
	catchmentBuild.shared(t).expect(`select location, parameter_code, method, round(load_kg, 2), round(load_low_kg, 2),
			round(load_high_kg, 2), flow_weighted_mean, samples, awaiting_review, split_part(note, ':', 1)
		from reports.loads order by all`, `CLOSE|nitrate|beale|||||5|1|too few samples
CLOSE|nitrate|interpolation|||||5|1|too few samples
LIMITS|nitrate|beale||0|126144||12|0|a range
LIMITS|nitrate|interpolation||0|126144||12|0|a range
OPEN|nitrate|beale||189216|4903848||11|1|a range
OPEN|nitrate|interpolation||189216|4916764.8||11|1|a range
OUTFALL|nitrate|beale|94608|94608|94608|3|12|0|
OUTFALL|nitrate|interpolation|94608|94608|94608|3|12|0|
OUTFALL|zinc|beale|315.36|315.36|315.36|10|12|0|
OUTFALL|zinc|interpolation|315.36|315.36|315.36|10|12|0|`)
}

func TestRainIsInMillimetresAndMakesNoOutliers(t *testing.T) {
	t.Parallel()
	slow(t)
	catchmentBuild.shared(t).expect(`select parameter_code, unit, max(value), count(*) filter (is_outlier)
		from trusted.observations where location = 'GAUGE' group by all order by 1`, "discharge|m³/s|2|0\nrainfall_mm|mm|127|0")
}

func TestAPlaceIsComparedWithItsReferenceSite(t *testing.T) {
	t.Parallel()
	slow(t)
	w := catchmentBuild.shared(t)
	// Twelve heads of twelve have a chance of 2 / 4096, either way.
	w.expect(`select location, parameter_code, outcome, days, higher_days, lower_days, open_days, round(p_value * 4096, 6),
			median_difference, median_low, median_high
		from reports.upstream_comparisons where year is null order by all`, `CLOSE|nitrate|needs review|5|5|0|1|||2|3
LIMITS|nitrate|no difference|12|0|0|0|4096||-1|2
OUTFALL|nitrate|higher|12|12|0|0|2||2|3
OUTFALL|zinc|no difference|12|6|6|0|4096|0|0|0`)
	w.expect(`select location, parameter_code, difference, difference_low, difference_high from reports.upstream_differences
		where sample_date = '2023-06-15' and location <> 'LIMITS' order by all`,
		"CLOSE|nitrate||899|900\nOUTFALL|nitrate||2|3\nOUTFALL|zinc|1|1|1")
}

func TestAPlanListsEachMissedSample(t *testing.T) {
	t.Parallel()
	slow(t)
	w := catchmentBuild.shared(t)
	w.expect(`select location, parameter_code, from_date, to_date from reports.missed_samples order by all`,
		`OUTFALL||2023-05-08|2023-05-14
OUTFALL||2023-05-22|2023-05-28
PATCHY|nitrate|2023-02-01|2023-02-28
PATCHY|nitrate|2023-11-01|2023-11-30
PATCHY|nitrate|2023-12-01|2023-12-31
PATCHY|zinc|2023-04-01|2023-06-30
PATCHY|zinc|2023-07-01|2023-09-30`)
	w.expect(`select location, year, planned, taken, uncertain, missed, round(completeness, 3) from reports.plan_completeness
		where parameter_code = 'nitrate' order by all`, "OPEN|2023|12|11|1|0|0.917\nOUTFALL|2023|1|1|0|0|1\nPATCHY|2023|12|9|0|3|0.75")
}

func TestAResultPastItsHoldingTimeIsDoubted(t *testing.T) {
	t.Parallel()
	slow(t)
	catchmentBuild.shared(t).expect(`select location, parameter_code, doubt, is_usable from trusted.observations
		where source_file like '%lab%.csv' order by all`, `EITHER ORDER|chloride||true
IN TIME|nitrate||true
LATE|chloride||true
LATE|nitrate|holding_time|false
LATE|sulphate|holding_time|false
MORNING|e_coli|holding_time|false
NIGHT|e_coli||true
TIMED|nitrite_unspecified|holding_time|false
UNCLEAR|chloride||true
UNCLEAR|nitrate|unclear_analysis_date|false
UNCLEAR|sulphate|unclear_analysis_date|false
UNSTATED|nitrate||true`)
}

func TestAMistakenPlanStopsTheBuild(t *testing.T) {
	t.Parallel()
	slow(t)
	w := catchmentBuild.copied(t)
	for row, message := range map[string]string{
		"Patchy,nitrat,month":         `sampling_plan.csv, row 2: the parameter_code "nitrat"`,
		"Patchy,nitrate,fortnight":    `every is "fortnight"`,
		"Patchy,nitrate,month,09-May": `the months "09-May"`,
	} {
		w.write("seeds/sampling_plan.csv", "location,parameter_code,every,months\n"+row+"\n")
		w.fails(2, message, "build", "-s", "+trusted.sampling_plan", "--exclude", "test_type:unit")
	}
}

func TestTheDemosPlanAndGaugeAreOnlyTheDemos(t *testing.T) {
	t.Parallel()
	slow(t)
	const counts = `select (select count(*) from trusted.place_links), (select count(*) from trusted.sampling_plan),
		(select count(*) > 0 from reports.loads), (select count(*) > 0 from reports.missed_samples),
		(select count(*) > 0 from reports.upstream_comparisons), (select count(*) from reports.whats_new)`
	demoBuild.shared(t).expect(counts, "1|2|true|true|true|0")
	derivedBuild.shared(t).expect(counts, "0|0|false|false|false|0")
}

func TestWhatIsNewIsWhatTheBuildsFilesBrought(t *testing.T) {
	t.Parallel()
	slow(t)
	const news = "select kind, location, detail from reports.whats_new where parameter_code = 'nitrate'"
	const expected = `breach|OUTFALL|7 mg/L against "each result at most 5 mg/L", on 2023-12-20
possible breach|LIMITS|800 mg/L against "each result at most 5 mg/L", on 2023-12-20
verdict|LIMITS|2023, own: needs review, could fail (was met)
verdict|OUTFALL|2023, own: failed (was met)
record|OUTFALL|highest so far, 7 mg/L, on 2023-12-20 (was 3 mg/L)
missed sample|PATCHY|Jan 2024`
	w := catchmentBuild.copied(t)
	w.expect(news, "")

	// The file that grows holds an old possible breach too.
	w.add("data/samples.csv", "Outfall,2023-12-20,7,\nLimits,2023-12-20,800,\nOpen,2024-01-15,3,")
	if text := w.build().stdout; !strings.Contains(text, "What is new") || strings.Index(text, "What is new") > strings.Index(text, "Verdicts") {
		t.Errorf("what is new should lead the summary:\n%s", text)
	}
	w.expect(news, expected)
	if text := w.build().stdout; strings.Contains(text, "What is new") {
		t.Errorf("a build with nothing to do has no news:\n%s", text)
	}

	w.ok("rollback")
	w.expect(news, "")
	w.build()
	w.expect(news, expected)

	w.write("seeds/objectives.csv", "parameter_code,objective_max\nnitrate,2\n")
	w.build()
	w.expect("select count(*) from reports.whats_new", "0")
}
