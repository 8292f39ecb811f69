package e2e

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
)

const derivedSeed = "seeds/derived_parameters.csv"

var derivedBuild = &fixture{name: "derived", build: func(w *workspace) {
	w.write("data/lab.csv", `Site,Date,TKN (mg/L as N),Nitrate (mg/L as N),Nitrite (mg/L as N),Total nitrogen (mg/L as N),Ammonia (mg/L as N),pH,Temperature (C),Calcium (mg/L),Magnesium (mg/L),Total phosphorus (mg/L as P)
Range,2024-01-15,0.8,2.1,<0.02,,,,,,,0.1
Straddle,2024-01-15,0.8,1.19,<0.02,,,,,,,
Below,2024-01-15,0.8,1,<0.02,,,,,,,
Measured,2024-01-15,0.8,1,0.01,1.9,,,,,,
Open,2024-01-15,0.8,900,0.01,,,,,,,
Open,2024-02-15,0.8,1,0.01,,,,,,,
Ammonia,2024-01-15,,,,,1.2,8.4,20,,,
Bottle,2024-01-15,,,,,1.2,,,,,
Hard,2024-01-15,,,,,,,,10,10,
Hard,2024-02-15,,,,,,,,>100,2,
`)
	w.write("data/field.csv", "Site,Date,Time,pH,Temperature (C)\nBottle,2024-01-15,10:00,8.4,20\n")
	w.write("data/long.csv", `Site,Date,Sample ID,Parameter,Result,Unit
Long,2024-01-15,L1,Kjeldahl nitrogen,1,mg/L as N
Long,2024-01-15,L1,Nitrate + nitrite,0.5,mg/L as N
Apart,2024-01-15,L2,Kjeldahl nitrogen,1,mg/L as N
Apart,2024-01-15,L3,Nitrate + nitrite,0.5,mg/L as N
`)
	var trends strings.Builder
	trends.WriteString("Site,Date,TKN (mg/L as N),Nitrate (mg/L as N),Nitrite (mg/L as N)\n")
	for month := range 48 {
		year := month / 12
		date := fmt.Sprintf("%d-%02d-10", 2020+year, month%12+1)
		fmt.Fprintf(&trends, "Rising,%s,0.5,%.1f,<0.02\n", date, 1+0.1*float64(year))
		fmt.Fprintf(&trends, "New limit,%s,0.5,1,<%.2f\n", date, 0.08-0.02*float64(year))
	}
	w.write("data/trends.csv", trends.String())
	w.write("seeds/objectives.csv", "parameter_code,objective_max,statistic\ntotal_nitrogen,2,\ntotal_nitrogen,2,mean\nn_to_p,16,\n")
	w.write(derivedSeed, "parameter_code,formula\nn_to_p,nitrate / total_phosphorus\n")
	w.build()
}}

func TestDerivedResultsGiveTheKnownAnswers(t *testing.T) {
	t.Parallel()
	slow(t)
	w := derivedBuild.shared(t)
	w.expect(`select location, parameter_code, round(value_low, 4), round(value_high, 4), is_usable, derived_from
		from reports.derived_results where location not in ('RISING', 'NEW LIMIT') order by location, sample_date, 2`,
		`AMMONIA|ammonia_unionised|0.1085|0.1085|true|ammonia 1.2, ph 8.4, temperature 20
BELOW|total_nitrogen|1.8|1.82|true|kjeldahl_nitrogen 0.8, nitrate 1, nitrite <0.02
BOTTLE|ammonia_unionised|0.1085|0.1085|true|ammonia 1.2, ph 8.4, temperature 20
HARD|hardness|66.15|66.15|true|calcium 10, magnesium 10
HARD|hardness|257.936||true|calcium >100, magnesium 2
LONG|total_nitrogen|1.5|1.5|true|kjeldahl_nitrogen 1, nitrate_nitrite 0.5
OPEN|total_nitrogen|900.81|900.81|false|kjeldahl_nitrogen 0.8, nitrate 900, nitrite 0.01
OPEN|total_nitrogen|1.81|1.81|true|kjeldahl_nitrogen 0.8, nitrate 1, nitrite 0.01
RANGE|n_to_p|21|21|true|nitrate 2.1, total_phosphorus 0.1
RANGE|total_nitrogen|2.9|2.92|true|kjeldahl_nitrogen 0.8, nitrate 2.1, nitrite <0.02
STRADDLE|total_nitrogen|1.99|2.01|true|kjeldahl_nitrogen 0.8, nitrate 1.19, nitrite <0.02`)
}

func TestADerivedResultIsAssessedSummarisedAndDrawnAsARange(t *testing.T) {
	t.Parallel()
	slow(t)
	w := derivedBuild.shared(t)
	w.expect(`select location, parameter_code, list(distinct outcome)::varchar, count(*), max(awaiting_review)
		from reports.assessments where standard = 'own' and year = 2024 group by all order by all`,
		`BELOW|total_nitrogen|[met]|2|0
LONG|total_nitrogen|[met]|2|0
MEASURED|total_nitrogen|[met]|2|0
OPEN|total_nitrogen|[needs review]|2|1
RANGE|n_to_p|[failed]|1|0
RANGE|total_nitrogen|[failed]|2|0
STRADDLE|total_nitrogen|[cannot judge]|2|0`)
	w.expect(`select location, floor_value, value, outcome from reports.exceedances where parameter_code = 'total_nitrogen'
		order by 1`, "OPEN||900.81|needs review\nRANGE|2.9|2.92|failed")
	w.expect(`select stake from reports.review_results where location = 'OPEN'`, "1")
	w.expect(`select method, mean, mean_low, mean_high from reports.summaries
		where location = 'RANGE' and parameter_code = 'total_nitrogen' and year is null`, "bounds||2.9|2.92")
	w.expect(`select location, trend, s, round(slope_per_year, 6) from reports.trends
		where parameter_code = 'total_nitrogen' and months = 48 order by 1`, "NEW LIMIT|no trend|0|0\nRISING|increasing|72|0.1")
	w.expect(`select location, status from dashboard.chart_results where parameter_code = 'total_nitrogen' and value is not null
		and location in ('BELOW', 'MEASURED', 'RANGE') order by 1`, "BELOW|Derived\nMEASURED|Result\nRANGE|Failing")
}

func TestAnInputIsPassedOverOnlyForOneThatIsKnownToBeNearer(t *testing.T) {
	t.Parallel()
	slow(t)
	w := newStarter(t)
	w.write("data/depths.csv", `Site,Date,Time,Depth,Ammonia (mg/L as N),Temperature (C),pH
Words,2024-01-15,10:00,surface,1,20,
Words,2024-01-15,10:01,bottom,,,6.5
Words,2024-01-15,10:05,surface,,,9
No word,2024-01-15,10:00,,1,20,
No word,2024-01-15,10:00,surface,,,9
No word,2024-01-15,16:00,,,,6.5
No metres,2024-01-15,10:00,,1,20,
No metres,2024-01-15,10:00,0.5,,,9
No metres,2024-01-15,16:00,,,,6.5
No pH depth,2024-01-15,10:00,1,1,20,
No pH depth,2024-01-15,10:00,1.5,,,9
No pH depth,2024-01-15,16:00,,,,6.5
No pH time,2024-01-15,10:00,,1,20,
No pH time,2024-01-15,10:05,,,,9
No pH time,2024-01-15,,,,,6.5
Profile,2024-01-15,10:00,,1,20,
Profile,2024-01-15,09:55,0.5,,,9
Profile,2024-01-15,10:00,10,,,6.5
Profile,2024-01-15,16:00,10,,,6
Same,2024-01-15,10:00,1,1,20,
Same,2024-01-15,10:00,1,,,9
Same,2024-01-15,10:00,,,,6.5
Same,2024-01-15,,1,,,6
Span,2024-01-15,10:00,0-2,1,20,
Span,2024-01-15,09:50,0.5,,,9
Span,2024-01-15,09:55,2,,,8.8
Span,2024-01-15,10:00,3,,,6.5
Surface,2024-01-15,10:00,Surface,1,20,
Surface,2024-01-15,09:50,0.5,,,9
Surface,2024-01-15,10:00,3,,,6.5
Top metre,2024-01-15,10:00,surface,1,20,
Top metre,2024-01-15,10:00,0.1,,,9
Top metre,2024-01-15,18:00,surface,,,6.5
Two spans,2024-01-15,10:00,0-10,1,20,
Two spans,2024-01-15,10:30,0-2,,,9
Two spans,2024-01-15,10:00,8-10,,,6.5
Wide span,2024-01-15,10:00,1,1,20,
Wide span,2024-01-15,10:00,1.2,,,9
Wide span,2024-01-15,10:00,0-20,,,6.5
Untimed,2024-01-15,,,1,20,
Untimed,2024-01-15,,surface,,,9
Untimed,2024-01-15,,,,,6.5
`)
	w.write("seeds/objectives.csv", "parameter_code,objective_max\nammonia_unionised,0.02\n")
	w.build("-s", "+reports.compliance")
	w.expect(`select location, derived_from, outcome from reports.derived_results
		join reports.compliance using (location, parameter_code) where standard = 'own' order by all`,
		`NO METRES|ammonia 1, ph 6.5 to 9, temperature 20|cannot judge
NO PH DEPTH|ammonia 1, ph 6.5 to 9, temperature 20|cannot judge
NO PH TIME|ammonia 1, ph 6.5 to 9, temperature 20|cannot judge
NO WORD|ammonia 1, ph 6.5 to 9, temperature 20|cannot judge
PROFILE|ammonia 1, ph 6.5 to 9, temperature 20|cannot judge
SAME|ammonia 1, ph 9, temperature 20|failed
SPAN|ammonia 1, ph 8.8 to 9, temperature 20|failed
SURFACE|ammonia 1, ph 9, temperature 20|failed
TOP METRE|ammonia 1, ph 6.5 to 9, temperature 20|cannot judge
TWO SPANS|ammonia 1, ph 6.5 to 9, temperature 20|cannot judge
UNTIMED|ammonia 1, ph 6.5 to 9, temperature 20|cannot judge
WIDE SPAN|ammonia 1, ph 6.5 to 9, temperature 20|cannot judge
WORDS|ammonia 1, ph 9, temperature 20|failed`)
}

func TestASondesWaveringDepthDoesNotOutrankTheTimeOfItsReadings(t *testing.T) {
	t.Parallel()
	slow(t)
	sonde := "Site,Timestamp,Depth (m),pH,Temperature (C)\n"
	for hour := range 24 {
		at, pH := fmt.Sprintf("2024-01-15 %02d:00", hour), 7+float64(hour)/10
		for _, site := range []string{"Stated", "Unstated"} {
			sonde += fmt.Sprintf("%s,%s,%.2f,%.1f,20\n", site, at, 1.2+float64(hour)/100, pH)
		}
		sonde += fmt.Sprintf("Winch,%s,%d,%.1f,20\n", at, 1+hour%4*5, pH)
		sonde += fmt.Sprintf("Flood,%s,%d,%.1f,20\n", at, 1+hour/6, pH)
	}
	w := newStarter(t)
	w.write("data/sonde.csv", sonde)
	w.write("data/lab.csv", `Site,Date,Time,Depth (m),Ammonia (mg/L as N)
Stated,2024-01-15,15:10,1.2,1
Unstated,2024-01-15,15:10,,1
Winch,2024-01-15,15:10,1.2,1
Flood,2024-01-15,15:10,0.5,1
`)
	w.build("-s", "+reports.derived_results")
	w.expect("select location, derived_from from reports.derived_results order by all",
		`FLOOD|ammonia 1, ph 7.5 to 8.8, temperature 20
STATED|ammonia 1, ph 8.5, temperature 20
UNSTATED|ammonia 1, ph 8.5, temperature 20
WINCH|ammonia 1, ph 8.5 to 8.6, temperature 20`)
}

func TestAnInputIsTheNearestOfItsDayWhenEveryPairIsCompared(t *testing.T) {
	t.Parallel()
	slow(t)
	random := rand.New(rand.NewPCG(29, 1))
	var file strings.Builder
	file.WriteString("Site,Date,Time,Depth (m),Parameter,Result,Unit,Qualifier\n")
	for site := range 200 {
		for i := range 2 + random.IntN(20) {
			name, value, clock, mark := "Zinc", 1+i, "", ""
			if random.IntN(10) > 0 {
				clock = fmt.Sprintf("%02d:%02d", 9+random.IntN(1+site%3), 5*random.IntN(12))
			}
			unit := "µg/L"
			if random.IntN(3) > 0 {
				name, unit, mark = "Temperature", "°C", []string{"", "", "", "H"}[random.IntN(4)]
			}
			depth := []string{"1", "", "2", "4"}[random.IntN(1+site%4)]
			fmt.Fprintf(&file, "S%d,2024-01-15,%s,%s,%s,%d,%s,%s\n", site, clock, depth, name, value, unit, mark)
		}
	}
	w := newStarter(t)
	w.write("data/day.csv", file.String())
	w.write(derivedSeed, "parameter_code,formula\nwarm_zinc,zinc * temperature\n")
	w.build("-s", "+reports.derived_results", "-s", "+trusted.observations")
	w.expect("select count(*) > 500 from reports.derived_results", "true")
	expectSameLines(t, "inputs", w.query(`
		with pairs as (
			select own.result_id, other.result_id as other_id, other.is_usable, other.depth_m as depth,
				if(own.depth_m is null and depth is null, 0, abs(own.depth_m - depth)) as metres,
				if(own.sample_time is null, 0, abs(epoch(own.sample_time) - epoch(other.sample_time))) as seconds
			from trusted.observations as own join trusted.observations as other using (location)
			where own.parameter_code = 'zinc' and other.parameter_code = 'temperature'
		)
		select list_sort(list(other_id) || [result_id]) from pairs as one
		where not exists (
			from pairs as rival where rival.result_id = one.result_id and rival.is_usable and case
				when rival.depth is not distinct from one.depth or rival.metres = one.metres
					then rival.seconds < coalesce(one.seconds, 1)
				when one.metres is null
					then rival.metres = 0 and rival.seconds < coalesce(one.seconds, 1) + (one.depth is null)::integer
				else rival.metres < one.metres
			end
		) group by result_id order by all`), w.query("select input_ids from reports.derived_results order by all"))
}

func TestADaysExtremeAloneIsNoInputOfABound(t *testing.T) {
	t.Parallel()
	slow(t)
	w := newStarter(t)
	w.write("data/days.csv", `Site,Date,Zinc (ug/L),Temp_Max (C),Temp_Avg (C)
Alone,2024-01-15,18,20,
Both,2024-01-15,18,20,19
`)
	w.write("seeds/objectives.csv", "parameter_code,max_formula,unit\nzinc,temperature,µg/L\n")
	w.build("-s", "+reports.compliance")
	w.expect("select location, outcome from reports.compliance where standard = 'own' order by all",
		"ALONE|cannot judge\nBOTH|met")
}

func TestAMistakenFormulaIsNamedAndAShippedOneCanBeRemoved(t *testing.T) {
	t.Parallel()
	slow(t)
	w := derivedBuild.copied(t)
	only := []string{"build", "-s", "+trusted.derived_parameters", "--exclude", "test_type:unit"}
	for row, message := range map[string]string{
		"x,nitrate +":             `derived_parameters.csv, row 2 (x): the formula "nitrate +" can't be read`,
		"x,1 + 2":                 "names no parameter",
		"nitrate,2 * nitrate":     "names the parameter itself",
		"hardness,calcium,mmol/L": "it is stored in mg/L",
	} {
		w.write(derivedSeed, "parameter_code,formula,unit\n"+row+"\n")
		w.fails(2, message, only...)
	}
	w.write(derivedSeed, "parameter_code,formula,remove\nn_to_p,nitrat / 2\nhardness,,true\n")
	if text := w.build().text(); !strings.Contains(text, "formulas_name_known_parameters") {
		t.Errorf("no warning of the misspelt parameter:\n%s", text)
	}
	w.expect("select count(*) from reports.derived_results where parameter_code in ('n_to_p', 'hardness')", "0")
}
