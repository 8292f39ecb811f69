// Package secret fills in a connection's environment variables, and keeps their values out of messages and data.
package secret

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
)

// Values shorter than these turn up in other text by chance.
const (
	shortestInMessage = 4
	shortestInData    = 8
)

var (
	// reference matches ${NAME} and ${NAME:-default}.
	reference      = regexp.MustCompile(`\$\{([A-Za-z_]\w*)(:-[^}]*)?\}`)
	credentialName = regexp.MustCompile(`(?i)(key|auth)($|[^a-z])|authorization|token|secret|passw|pwd|credential|signature|cookie`)
)

// Vault remembers the values that it filled in. Its zero value is ready for use.
type Vault struct {
	// all and credentials map each spelling of a value to what stands in for it.
	all, credentials map[string]string
}

// Escaper adapts a value to the text that stands before and after its reference.
type Escaper func(before, value, after string) string

// HasReference reports whether text names an environment variable.
func HasReference(text string) bool { return reference.MatchString(text) }

// WithoutReferences is text with a filler in place of every reference.
func WithoutReferences(text, filler string) string {
	return reference.ReplaceAllLiteralString(text, filler)
}

// IsCredential reports whether a setting or a variable is named like a key, a token or a password.
func IsCredential(name string) bool { return credentialName.MatchString(name) }

// Expand fills in the references of the named setting. escape may be nil.
func (v *Vault) Expand(setting, text string, escape Escaper) (string, error) {
	if rest := WithoutReferences(text, ""); strings.Contains(rest, "${") || strings.Contains(rest, "env_var(") {
		return "", fmt.Errorf("%s: write an environment variable as ${NAME} or ${NAME:-default}", setting)
	}
	var filled strings.Builder
	end := 0
	for _, match := range reference.FindAllStringSubmatchIndex(text, -1) {
		filled.WriteString(text[end:match[0]])
		end = match[1]
		name := text[match[2]:match[3]]
		value := strings.TrimRight(os.Getenv(name), "\r\n")
		switch {
		case value != "":
			v.Keep("${"+name+"}", value, IsCredential(setting) || IsCredential(name))
		case match[4] >= 0:
			value = text[match[4]+len(":-") : match[5]]
		default:
			return "", fmt.Errorf("%s needs the environment variable %s, which is not set: set it, or reuse the last extract with --offline", setting, name)
		}
		if escape != nil {
			value = escape(filled.String(), value, text[end:])
		}
		filled.WriteString(value)
	}
	return filled.String() + text[end:], nil
}

// Keep adds a value to those that are hidden, in the spellings that URLs and JSON give it.
func (v *Vault) Keep(shownAs, value string, isCredential bool) {
	if v.all == nil {
		v.all, v.credentials = map[string]string{}, map[string]string{}
	}
	quoted, _ := json.Marshal(value) // A string always encodes.
	for _, spelling := range []string{
		value, url.QueryEscape(value), url.PathEscape(value), percentEncoded(value),
		string(quoted[1 : len(quoted)-1]), strings.ReplaceAll(value, "/", `\/`),
	} {
		if len(value) >= shortestInMessage {
			v.all[spelling] = cmp.Or(v.all[spelling], shownAs)
		}
		if isCredential && len(value) >= shortestInData {
			v.credentials[spelling] = cmp.Or(v.credentials[spelling], shownAs)
		}
	}
}

// Redact hides every kept value in a message.
func (v *Vault) Redact(message string) string { return replacer(v.all).Replace(message) }

// Scrubber hides the credentials in data. Other variables, such as a region or a start date, belong there.
func (v *Vault) Scrubber() *strings.Replacer { return replacer(v.credentials) }

func replacer(shownAs map[string]string) *strings.Replacer {
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
	var pairs []string
	for _, spelling := range slices.SortedFunc(maps.Keys(shownAs), longestFirst) {
		pairs = append(pairs, spelling, shownAs[spelling])
	}
	return strings.NewReplacer(pairs...)
}

// InURL is the Escaper for a URL: a value in the user, the password or the query is percent-encoded.
func InURL(before, value, after string) string {
	_, authority, hasScheme := strings.Cut(before, "://")
	restOfAuthority, _, _ := strings.Cut(after, "/")
	isUserInfo := hasScheme && !strings.ContainsAny(authority, "/@") && strings.Contains(restOfAuthority, "@")
	if isUserInfo || strings.Contains(before, "?") {
		return percentEncoded(value)
	}
	return value
}

func percentEncoded(value string) string {
	return strings.ReplaceAll(url.QueryEscape(value), "+", "%20")
}
