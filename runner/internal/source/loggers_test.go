package source

import (
	"strings"
	"testing"

	"github.com/wqrun/wqrun/runner/internal/project"
)

func TestFormatsThatDeclareTheirHeader(t *testing.T) {
	const (
		rdb      = "site_no\tday\tremark\tvalue\n15s\t10d\t1s\t12N\n0999\t2023-05-14\t\t12\n"
		rdbCells = "site_no|day|remark|value / 0999|2023-05-14|∅|12"
		toa5     = `"TOA5","Alder","CR6","4401","CR6.Std.09","CPU:alder.CR6","7710","Table1"` + "\r\n"
	)
	comments := "# Data, as provided, are \"provisional\"\n#\n#\tcode\tname\tunit\tmethod\tnote\n"
	x := newFixture(t)
	for name, c := range map[string][2]string{
		"RDB with one row":        {"# made-up\n" + rdb, rdbCells},
		"RDB with no comments":    {rdb, rdbCells},
		"RDB with many comments":  {strings.Repeat(comments, 500) + rdb + "# end\n", rdbCells},
		"RDB with no rows":        {comments + "site_no\tday\n15s\t10d\n", "site_no|day"},
		"RDB saved with commas":   {"# made-up,,,\n" + strings.ReplaceAll(rdb, "\t", ","), rdbCells},
		"RDB with a second table": {rdb + comments + "site_no\tflow\n15s\t14n\n0998\t3\n", "site_no|day|remark|value|flow / 0998|∅|∅|∅|3 / 0999|2023-05-14|∅|12|∅"},
		"RDB with a column added": {strings.NewReplacer("value\n", "value\tby\n", "N\n", "N\t\n", "12\n", "12\tme\n").Replace(rdb), "site_no|day|remark|value|by / 0999|2023-05-14|∅|12|me"},
		"TOA5 under a title":      {"Spring survey\n\n" + toa5 + "a,b\n1,2\n", "a|b / 1|2"},
		"TOA5 as a value":         {"format,files\nTOA5,2\nRDB,1\n", "format|files / TOA5|2 / RDB|1"},
		"narrow TOA5":             {toa5 + "\"TIMESTAMP\",\"pH\"\r\n\"TS\",\"\"\r\n\"\",\"Smp\"\r\n\"2023-05-14\",7.1\r\n", "TIMESTAMP|pH / TS|∅ / ∅|Smp / 2023-05-14|7.1"},
		"TOA5 as wide as line 1":  {toa5 + "a,b,c,d,e,f,g,h\n1,2,3,4,5,6,7,8\n", "a|b|c|d|e|f|g|h / 1|2|3|4|5|6|7|8"},
		"a serial number":         {"Serial 1234\nTime (sec),T (deg C),DO\n1684058400,+11.2,+9.6\n", "Time (sec)|T (deg C)|DO / 1684058400|+11.2|+9.6"},
		"a crosstab":              {"Analyte,Unit,Alder\nDate sampled,,2023-05-14\nZinc,ug/L,<1\n", "Analyte|Unit|Alder / Date sampled|∅|2023-05-14 / Zinc|ug/L|<1"},
	} {
		t.Run(name, func(t *testing.T) {
			got, err := x.read(t, "f.txt", c[0], project.FileFormat{})
			must(t, err)
			equal(t, got, c[1])
		})
	}
	x.write(t, "a.rdb", comments+rdb)
	x.write(t, "b.rdb", rdb)
	equal(t, strings.Join(x.mustLoad(t, "*.rdb").Notes, "\n"),
		"a.rdb and 1 more: read as RDB: comments and the row of field widths were passed over")
	_, err := x.read(t, "f.txt", rdb+"0999\t2023-05-15\n", project.FileFormat{})
	refused(t, err, "f.txt:4: expected 4 fields, found 2")
}
