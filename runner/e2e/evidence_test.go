package e2e

import (
	"strings"
	"testing"
)

func TestAFileIsReadByItsEvidenceOrAskedAbout(t *testing.T) {
	t.Parallel()
	slow(t)
	w := withCases(newStarter(t), "evidence")
	stopped := w.stops("Nothing was published")
	offers := offeredRows.FindAllStringSubmatch(stopped.stderr, -1)
	if len(offers) != 1 || strings.Count(offers[0][2], "\n") != 3 || !strings.Contains(offers[0][2], ",Quality,status") ||
		!strings.Contains(offers[0][2], ",Lab says,qualifier") || !strings.Contains(offers[0][2], ",Part,fraction") {
		t.Fatalf("only the columns Quality, Lab says and Part have evidence for a row, but the build offers %q", offers)
	}
	w.paste(stopped)
	w.answer("decimal_guess", "1.956", "")
	w.answer("status_offered_as_location", "none: the whole file", "Lake")
	w.answer("coordinates_as_results", "another: leave", "")
	w.answer("Culture Sample", "another parameter", "E. coli (cfu/100mL)")
	w.answer("among columns about the weather", "air", "")
	w.stops("No unit is given")
	w.answer("weather_temperature", "not known", "")
	w.build(trustedTables...)

	w.expect(`select source_file[6:-5], string_agg(distinct location, ', ' order by location), min(sample_date), count(*),
			count(censor), count(*) filter (not is_usable)
		from trusted.observations group by 1 order by 1`,
		`beach_and_spot|NORTH BEACH LEFT, NORTH BEACH RIGHT, SOUTH BEACH LEFT, SOUTH BEACH RIGHT|2019-06-20|6|1|0
codes_that_are_symbols|SYMBOLS|2024-03-25|4|2|2
composite_flag_as_qualifier|COMP|2023-10-16|2|0|0
coordinates_as_results|XY, XY2|2010-03-15|2|0|0
date_order_other_column|ORDER, ORDER2|2023-10-11|2|0|0
decimal_guess|DEC|2020-05-23|4|0|0
full_date_offered_as_replicate|REPL|2005-08-13|6|0|0
publication_date|PUB1, PUB2|2017-07-10|3|0|0
quality_column|GQ|2025-01-01|20|0|2
remark_says_non_detect|REMARK|2019-03-14|6|0|1
results_taken_for_site_list|NORTH, SOUTH|2019-08-15|6|0|0
status_offered_as_location|LAKE|2011-05-16|6|0|0
total_is_a_fraction|PART|2024-03-25|2|0|0
weather_temperature|AIR|2018-01-15|15|0|0
withdrawn_in_comment|CM|2025-01-10|3|0|1
year_beats_date|YEAR|2005-08-13|6|0|0`)
	w.expect(`select distinct depth_m, depth_name from trusted.observations
		where location = 'LAKE' and parameter_code = 'chloride' order by all`, "0|\n|'-1.0 m ü. grund")
	w.expect(`select max(value) from trusted.observations where location = 'DEC' and parameter_code = 'turbidity'`, "2.28")
	w.expect(`select count(*) from trusted.observations where location = 'AIR' and parameter_code = 'temperature'`, "0")
}

func TestAnAnswerHoldsForItsLayoutAndNotAgainstAFilesValues(t *testing.T) {
	t.Parallel()
	slow(t)
	w := newStarter(t)
	const header = "Site,Date,Parameter,Result,Unit,Qualifier\n"
	w.write("data/april.csv", header+"A,03/04/2024,Zinc,5,ug/L,L\nA,03/04/2024,Lead,5,ug/L,L\n")
	w.stops("Which day")
	w.answer("Which day", "3 April 2024", "")
	w.answer(`"L"`, "it is below", "")
	w.write("data/may.csv", header+"B,03/05/2024,Zinc,5,ug/L,L\n")
	w.write("data/month_first.csv", header+"C,05/23/2024,Zinc,5,ug/L,\n")
	w.write("data/other_lab.csv", "Station,Date,Analyte,Result,Unit,Flag\nD,2024-05-03,Zinc,5,ug/L,L\n")
	w.build(trustedTables...)
	w.expect(`select location, sample_date, censor, doubt from trusted.observations where parameter_code = 'zinc' order by 1`,
		"A|2024-04-03|<|\nB|2024-05-03|<|\nC|2024-05-23||\nD|2024-05-03||unknown_qualifier")
}

func TestAnAbsurdOutcomeStopsTheBuild(t *testing.T) {
	t.Parallel()
	slow(t)
	w := newStarter(t)
	files := map[string][2]string{
		"no_results":  {"Site,Date,Count 1 no,Count 2 no\nA,2024-01-15,4,5\n", "no column of the file is taken for results"},
		"site_list":   {"Site,Lat,Lon,Yield\nA,53.1,-6.1,4\nA,53.1,-6.1,5\n", "like a list of sites, but 2 rows for 1"},
		"unusable":    {"Site,Date,Parameter,Result,Unit,Qualifier\nA,2024-01-15,pH,7,,ZZ9\nA,2024-02-15,pH,8,,ZZ9\n", `"ZZ9" is unknown`},
		"finer_date":  {"Site,Year,First,Second,pH\nA,2024,2024-01-15,2024-01-17,7\n", "give the date"},
		"two_names":   {"Site,Site name,Date,pH\n1,Alder Brook,2024-01-15,7\n1,Mill Pond,2024-01-16,7\n", "has several names"},
		"two_spots":   {"Site,Lat,Lon,Date,pH\nX,53.1,-6.1,2024-01-15,7\nX,54.2,-7.1,2024-01-16,7\n", "lies in several spots"},
		"sentence":    {"Site,Date,Parameter,Result,Unit\nA,2024-01-15,Glow,7,taken from the north bank\n", "reads like a sentence"},
		"dashed_site": {"Site,Date,pH\n----,2024-01-15,7\n", "give the place"},
	}
	for name, file := range files {
		w.write("data/"+name+".csv", file[0])
	}
	stopped := w.stops("Nothing was published")
	for name, file := range files {
		_, after, _ := strings.Cut(stopped.stderr, "data/"+name+".csv:")
		if section, _, _ := strings.Cut(after, "\n\n"); !strings.Contains(section, file[1]) {
			t.Errorf("%s: want %q in:\n%s", name, file[1], section)
		}
	}
}

func TestATemperatureTakenAtTheLabIsNotTheWaters(t *testing.T) {
	t.Parallel()
	slow(t)
	w := newStarter(t)
	w.write("data/lab.csv", `Site,Date,Parameter,Method,Result,Unit
Weir,2024-07-01,"Temperature, sample",LAB,3,°C
Weir,2024-07-02,Lab temp,,4,°C
Weir,2024-07-03,Temperature,Laboratory,5,°C
Weir,2024-07-04,"Temperature, sample",,18,°C
Weir,2024-07-05,Temperature,Field,19,°C
Weir,2024-07-05,pH,Lab,7,pH
Weir,2024-07-05,Total zinc,Dissolved and total metals by ICP,9,µg/L
`)
	w.build("-s", "+trusted.observations")
	w.expect("select parameter_code, list(value order by value) from trusted.observations group by all order by all",
		"ph|[7]\ntemperature|[18,19]\ntemperature_lab|[3,4,5]\nzinc|[9]")
}
