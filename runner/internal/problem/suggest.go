package problem

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Suggest returns the end of a message, `; did you mean "x"?`, or "" if no known name is close.
func Suggest(name string, known []string) string {
	best, least := "", 0
	for _, candidate := range slices.Sorted(slices.Values(known)) {
		typed, meant := strings.ToLower(name), strings.ToLower(candidate)
		if edits := levenshtein.ComputeDistance(typed, meant); isClose(typed, meant) && (best == "" || edits < least) {
			best, least = candidate, edits
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", best)
}

// shortestPart is the length from which the start or the end of a name is taken to stand for all of it.
const shortestPart = 3

// isClose allows a slip for every three letters, a name cut short, and the right name in another schema or folder.
func isClose(typed, meant string) bool {
	typedPlace, typedName := splitName(typed)
	meantPlace, meantName := splitName(meant)
	if typedName == meantName {
		return true
	} else if typedPlace != "" && meantPlace != "" && !isMistyped(typedPlace, meantPlace) {
		return false
	}
	shorter, longer := typedName, meantName
	if len(shorter) > len(longer) {
		shorter, longer = longer, shorter
	}
	isPart := len(shorter) >= shortestPart && (strings.HasPrefix(longer, shorter) || strings.HasSuffix(longer, shorter))
	return isPart || isMistyped(typedName, meantName)
}

// splitName parts a name from its folder or schema, or a flag from its dashes.
func splitName(full string) (place, name string) {
	at := strings.LastIndex(full, "/")
	if at < 0 {
		at = strings.Index(full, ".")
	}
	return full[:at+1], strings.TrimLeft(full[at+1:], "-")
}

func isMistyped(typed, meant string) bool {
	length := utf8.RuneCountInString(typed)
	edits := levenshtein.ComputeDistance(typed, meant)
	letters := func(word string) []rune { return slices.Sorted(slices.Values([]rune(word))) }
	if edits == 2 && slices.Equal(letters(typed), letters(meant)) {
		// Two letters that changed places are one slip.
		edits = 1
	}
	return edits < length && edits <= max(1, length/3)
}
