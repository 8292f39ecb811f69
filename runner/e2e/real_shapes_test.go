package e2e

import (
	"fmt"
	"testing"
)

func TestRealFilesOfEveryShape(t *testing.T) {
	t.Parallel()
	args := []string{"build"}
	for file, source := range map[string]string{
		"wqp_legacy.csv": "wqp", "wqp_wqx3.csv": "wqp", "england_ea.csv": "england_ea", "canada_eccc.csv": "canada_eccc",
		"wales_conwy.csv": "monitoring", "sonde_exo.csv": "monitoring",
	} {
		args = append(args, "--source", source+"="+realData(t, file))
	}
	w := newStarter(t)
	w.ok(args...)

	expect := func(file, columns, condition, want string) {
		t.Helper()
		w.expect(fmt.Sprintf("select %s from trusted.observations where parse_filename(source_file) = '%s' and %s", columns, file, condition), want)
	}
	w.expect(`select parse_filename(source_file), raw_rows, raw_measurement_rows = raw_rows,
			raw_measurement_rows = accepted_measurements + rejected_rows + duplicates_removed
		from trusted.ingestion_runs order by all`,
		`canada_eccc.csv|15846|true|true
england_ea.csv|5000|true|true
sonde_exo.csv|1149|false|true
wales_conwy.csv|1447|false|true
wqp_legacy.csv|1341|true|true
wqp_wqx3.csv|67|true|true`)

	expect("wqp_legacy.csv", "list(value order by value)::varchar", "censor = '<'", "[0.01, 0.1, 4.9, 4.9]")

	const july = "sample_date = '2023-07-25' and parameter_code = "
	expect("wqp_wqx3.csv", "value, unit, speciation", july+"'nitrate'", "2.71|mg/L|N")
	expect("wqp_wqx3.csv", "censor, value", july+"'ammonia'", "<|0.02")
	expect("wqp_wqx3.csv", "value", july+"'discharge'", "1.1")

	expect("england_ea.csv", "count(*), count(*) filter (censor = '<')", "parameter_code = 'ammonia'", "203|85")
	expect("england_ea.csv", "parameter_code, unit, count(*)", "parameter_code like 'dissolved_oxygen%' group by all order by all",
		"dissolved_oxygen|mg/L|117\ndissolved_oxygen_saturation|%|158")

	expect("canada_eccc.csv", "count(value), printf('%.2f', sum(value)), min(fraction)", "parameter_code = 'chloride'", "315|1733.44|dissolved")
	expect("canada_eccc.csv", "reported_parameter, count(*)", "parameter_code = 'ph' group by all order by all", "PH|316\nPH (FIELD)|287")

	expect("wales_conwy.csv", "count(value), min(year(sample_date)) > 2000", "parameter_code = 'ph'", "1309|true")
	// The file states no units, and its ions are in µmol/L and its alkalinity in µeq/L.
	expect("wales_conwy.csv", "distinct parameter_code", "true order by all", "conductivity\nph")

	expect("sonde_exo.csv", "count(*), count(distinct sample_time)", "parameter_code = 'ph' and sample_date = '2021-09-09'", "96|96")
	expect("sonde_exo.csv", "distinct location, count(*)", "true group by location, source_column", "GM|1149")
	w.expect(`select count(*) from trusted.rejected_rows where source_file like '%sonde_exo.csv'`, "0")
}
