package merge

import (
	"strings"
	"testing"
)

func TestLines(t *testing.T) {
	lines := func(letters string) string { return strings.Join(strings.Split(letters, ""), "\n") + "\n" }
	for name, c := range map[string]struct{ own, next, want string }{
		"apart":                 {"Abcdef", "abcdEf", "AbcdEf"},
		"the same change":       {"aBcdef", "aBcdeF", "aBcdeF"},
		"the same line":         {"aXcdef", "aYcdef", ""},
		"neighbouring lines":    {"aBcdef", "abCdef", ""},
		"inside a removed part": {"abCdef", "af", ""},
		"two additions":         {"abcdefX", "abcdefY", ""},
	} {
		merged, isClean := Lines(lines("abcdef"), lines(c.own), lines(c.next))
		if isClean != (c.want != "") || isClean && merged != lines(c.want) {
			t.Errorf("%s: got %q, %v", name, merged, isClean)
		}
	}
}
