package e2e

import (
	"database/sql"
	"strings"
	"testing"

	"github.com/wqrun/wqrun/runner/internal/engine"
)

func TestTheTrustedTablesKeepTheirKeysInSQLite(t *testing.T) {
	t.Parallel()
	w := demoBuild.copied(t)
	w.ok("export", "trusted", "--to", "water.sqlite")
	file, err := sql.Open("sqlite", w.path("water.sqlite"))
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	for query, want := range map[string]string{
		"select name from pragma_table_info('locations') where pk":                                "location_id",
		"select name from pragma_table_info('parameters') where pk":                               "parameter_id",
		`select "from" || '>' || "table" from pragma_foreign_key_list('measurements') order by 1`: "location_id>locations parameter_id>parameters",
		"select count(value) from measurements join locations using (location_id)":                w.query("select count(value) from trusted.measurements"),
	} {
		if got, err := engine.Values[string](t.Context(), file, query); err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s: got %v (%v), want %s", query, got, err, want)
		}
	}
}
