package e2e

import "testing"

// trustedTables selects the trusted schema and all that it needs, which spares a test the reports.
var trustedTables = []string{"-s", "+trusted"}

const (
	resultCounts = `select raw_rows, raw_measurement_rows, accepted_measurements, rejected_rows, duplicates_removed
		from trusted.ingestion_runs order by ingestion_run_id desc limit 1`
	acceptedTotals = `select count(*), printf('%.3f', sum(value)), count(*) - count(distinct (location_id, parameter_id, sample_date))
		from trusted.measurements`
	gapCounts = `select count(*) filter (is_small), count(*) filter (not is_small) from trusted.gaps`
)

func TestIrishFileGivesTheKnownAnswers(t *testing.T) {
	t.Parallel()
	source := irishSource(t)
	w := irishBuild.copied(t)

	w.ok("test")
	w.expect(resultCounts, "29159|320749|161478|20|159251")
	w.expect(acceptedTotals, "161478|12191571.436|44972")
	w.expect(gapCounts, "45164|14179")
	w.expect(`select count(*) from trusted.duplicate_rows`, "159251")
	w.expect(`select (select count(*) from trusted.locations), (select count(*) from trusted.parameters)`, "160|11")
	w.expect(`select min(sample_date), max(sample_date), any_value(date_precision) from trusted.observations`, "2007-01-01|2023-04-01|month")
	w.expect(`select parameter_code, value < 0, reason, count(*) from trusted.rejected_rows group by all order by all`,
		"orthophosphate|false|out_of_range|13\northophosphate|true|out_of_range|2\ntemperature|false|out_of_range|5")

	w.ok(append([]string{"build", "--source", source, "--var", "duplicate_rule=value", "--var", "outlier_rule=pooled"}, trustedTables...)...)
	w.expect(resultCounts, "29159|320749|148360|20|172369")
	w.expect(acceptedTotals, "148360|11650820.152|31854")
	w.expect(gapCounts, "45164|14179")
	w.expect(`select count(*) filter (is_outlier) from trusted.measurements`, "10665")
	w.expect(`select ingestion_run_id, accepted_measurements from trusted.ingestion_runs order by all`, "1|161478\n2|148360")
}
