package e2e

import (
	"encoding/csv"
	"fmt"
	"os"
	"strings"
	"testing"
)

// outgoingBuild has the demo, a volunteer group's real file, and a synthetic result of each listed parameter.
var outgoingBuild = &fixture{name: "outgoing", build: func(w *workspace) {
	for name, path := range map[string]string{
		"massbays": realData(w.t, "field/massbays.csv"), "logger": repoRoot + "/seeds/demo/logger.csv",
		"monitoring": repoRoot + "/seeds/demo/monitoring.csv", "sites": repoRoot + "/seeds/demo/sites.csv",
		"quality_control": repoRoot + "/seeds/demo/quality_control.csv",
	} {
		data, err := os.ReadFile(path)
		if err != nil {
			w.t.Fatal(err)
		}
		w.write("data/"+name+".csv", string(data))
	}
	every := [][]string{{"Site", "Date", "Parameter", "Result", "Unit"}}
	for i, row := range demoBuild.shared(w.t).rows(`select parameter_name,
		if(parameter_code like '%_dissolved', '<', '') || least(greatest(7.5, min_value), max_value),
		if(unit in ('pH', 'not stated'), '', concat(unit, ' as ' || speciation)) from seeds.known_parameters`) {
		every = append(every, []string{fmt.Sprint("P", i), "2024-05-01", row[0], row[1], row[2]})
	}
	var text strings.Builder
	if err := csv.NewWriter(&text).WriteAll(every); err != nil {
		w.t.Fatal(err)
	}
	w.write("data/every.csv", text.String())
	w.write("data/zoned.csv", "Site,Date,Nitrate (mg/L as N)\nZoned,2024-05-01T09:00-05:00,1\n")
	w.write("seeds/submission_details.csv", `column_name,value,parameter_code,location
Project ID,RIVERS
Result Analytical Method ID,300.0
Result Analytical Method ID,353.2,nitrate
LaboratoryName,County lab,,Zoned
`)
	w.build()
}}

func outgoing(t *testing.T) *workspace {
	t.Helper()
	slow(t)
	realData(t, "field/massbays.csv")
	return outgoingBuild.shared(t)
}

func TestWhatIsHandedOnReadsBackTheSame(t *testing.T) {
	t.Parallel()
	const results = `select location, sample_date, sample_time, utc_offset_minutes, depth_m, parameter_code, censor,
		value, sample_kind, is_usable from trusted.observations where value is not null or censor is not null order by all`
	const controls = `select location, sample_date, sample_kind, parameter_code, censor, value, reference_value
		from trusted.quality_control where value is not null or censor is not null order by all`
	// A spike goes under the code that its file's samples have, and the one file that is handed on has both.
	const checks = `select location, sample_date, replace(parameter_code, '_unspecified', ''), check_kind, sample_kind, outcome
		from reports.qc_checks order by all`
	for name, file := range map[string]string{"wide": "wide.xlsx", "wqx": "wqx.xlsx", "datastream": "datastream.csv"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			from, back := *outgoing(t), newStarter(t)
			from.ok("export", "reports."+name+"_results", "--to", back.path("data/"+file))
			back.build("-s", "+trusted", "-s", "+reports.qc_checks")
			for what, query := range map[string]string{"results": results, "controls": controls, "checks": checks} {
				expectSameLines(t, what, from.query(query), back.query(query))
			}
		})
	}
}

func TestEachListedParameterIsReadByItsOwnName(t *testing.T) {
	t.Parallel()
	outgoing(t).expect(`select parameter_code from seeds.known_parameters
		except select parameter_code from trusted.observations where source_file = 'data/every.csv'`, "")
}

func TestSamplesDatedByMonthReadBackFromAWideSheet(t *testing.T) {
	t.Parallel()
	slow(t)
	irishSource(t)
	from, back := irishBuild.shared(t), newStarter(t)
	from.ok("export", "reports.wide_results", "--to", back.path("data/wide.csv"))
	back.build("-s", "+trusted.observations")
	const results = `select location, sample_date, date_precision, parameter_code, count(*), round(sum(value), 6)
		from trusted.observations where value is not null group by all order by all`
	expectSameLines(t, "results", from.query(results), back.query(results))
	from.expect(`select distinct is_required from reports.submission_gaps where column_name = 'Activity Start Date'`, "true")
}

func TestASubmissionSaysWhatItLacks(t *testing.T) {
	t.Parallel()
	w := outgoing(t)
	w.expect(`select column_name from reports.submission_gaps where destination = 'wqx' and is_required order by 1`,
		strings.Join([]string{
			"Activity Start Time Zone", "Characteristic Name", "Monitoring Location ID",
			"Result Analytical Method Context", "Result Detection/Quantitation Limit Value", "Result Sample Fraction",
			"Result Status ID", "Sample Collection Equipment Name", "Sample Collection Method ID",
		}, "\n"))
	w.expect(`select problem, is_required from reports.submission_gaps where column_name like '%ReferenceSystem'`,
		"It says UNKWN.|false")
	w.expect(`select distinct "Characteristic Name", "Result Analytical Method ID" from reports.wqx_results
		where "Monitoring Location ID" = 'DEMO CEDAR FARM' and "Activity Type" in ('Sample-Routine', 'Field Msr/Obs')
			and "Characteristic Name" in ('Chloride', 'Nitrate', 'pH') order by 1`, "Chloride|300.0\nNitrate|353.2\npH|")
	w.expect(`select ActivityStartTimeZone, LaboratoryName, ResultSampleFraction, MonitoringLocationLatitude
		from reports.datastream_results where MonitoringLocationID = 'ZONED'`, "-05:00|County lab|Unspecified|")
	w.expect(`select "Activity ID" from reports.wqx_results group by 1 having length("Activity ID") > 35 or 1 < count(distinct
		("Activity Type", "Monitoring Location ID", "Activity Start Date", "Activity Start Time"))`, "")
	w.expect(`select count(*) from reports.datastream_results where ActivityDepthHeightMeasure > 0
		or (ResultValue is null) = (ResultDetectionCondition is null)
		or ResultDetectionCondition = 'Not Detected' and ResultDetectionQuantitationLimitMeasure is not null`, "0")
}
