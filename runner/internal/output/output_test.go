package output

import (
	"io"
	"strings"
	"testing"

	"github.com/wqrun/wqrun/runner/internal/engine"
)

func TestValuesKeepTheirMeaning(t *testing.T) {
	db, err := engine.Open(t.Context(), engine.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	for _, c := range []struct {
		writer      func(io.Writer) Writer
		query, want string
	}{
		{CSV, `select '=1+1' as "@a", ' -2+3' as b, '-2.5' as c, -2.5 as d, null as e, 'x,"y"' as f`, "'@a,b,c,d,e,f\n'=1+1,' -2+3,-2.5,-2.5,,\"x,\"\"y\"\"\"\n"},
		{CSV, "select null as a", "a\n\"\"\n"},
		{JSON, "select 1 as a where false", "[]\n"},
		{JSONLines, "select 2::hugeint ** 0 as a, 170141183460469231731687303715884105727 as a, 'nan'::double as n, 0.1::float as f",
			`{"a":1,"a_1":170141183460469231731687303715884105727,"n":"NaN","f":0.1}` + "\n"},
		{JSONLines, "select [date '2024-02-29'] as d, time '08:30:00' as t, timestamptz '2024-01-01 02:00:00+02' as z, {k: [1.50]} as s",
			`{"d":["2024-02-29"],"t":"08:30:00","z":"2024-01-01 00:00:00+00","s":{"k":[1.5]}}` + "\n"},
		{Table, "select chr(27) || '[2J' as a, null as b", "┌─────────┬──────┐\n│ a       │ b    │\n├─────────┼──────┤\n│ \\x1b[2J │ NULL │\n└─────────┴──────┘\n"},
	} {
		var got strings.Builder
		if _, err := Query(t.Context(), db, c.writer(&got), c.query); err != nil || got.String() != c.want {
			t.Errorf("%s\nwant %q\ngot  %q, %v", c.query, c.want, got.String(), err)
		}
	}
}
