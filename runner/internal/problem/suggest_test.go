package problem

import (
	"strings"
	"testing"
)

func TestASuggestionIsOfferedOnlyWhenItIsClose(t *testing.T) {
	known := strings.Fields(
		"--junit --full-refresh --db --to build name y trusted.gaps trusted.locations models/gone.sql")
	for typed, want := range map[string]string{
		"--ful-refresh": "--full-refresh", "--full": "--full-refresh", "--refresh": "--full-refresh",
		"--JUnit": "--junit",
		"biuld":   "build", "nmae": "name", "trustd.gap": "trusted.gaps", "cleaned.gaps": "trusted.gaps",
		"locations": "trusted.locations", "models/gon.sql": "models/gone.sql",
		"--frobnicate": "", "--foo": "", "date": "", "x": "", "": "",
		"trusted.maps_of": "", "trusted.units": "", "deploy": "",
	} {
		if want != "" {
			want = `; did you mean "` + want + `"?`
		}
		if got := Suggest(typed, known); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}
