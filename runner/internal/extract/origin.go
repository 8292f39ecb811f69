package extract

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/extract/secret"
	"github.com/wqrun/wqrun/runner/internal/project"
)

var (
	userInfo        = regexp.MustCompile(`://[^/?]*@`)
	writtenPassword = regexp.MustCompile(`://[^/:@]*:[^@]+@|(?i)\bpassword=[^\s&]*[^\s&']`)
	// keyParameter is narrower than secret.IsCredential, since a sort_key or a page_token is no secret.
	keyParameter = regexp.MustCompile(
		`(?i)^((api|access|app|auth|client|private|subscription)[-_]?(key|token|secret)|token|secret|password)$`)
	hostPart = regexp.MustCompile(`^(?:\w+://)?[^/?]*`)
)

// origin is built from the settings as written, so it holds the names of variables and never their values.
func origin(c project.Connection) string {
	if c.API != nil {
		address, _, _ := strings.Cut(c.API.URL, "?")
		return userInfo.ReplaceAllString(address, "://")
	}
	return cmp.Or(c.SQLite, "postgres") + ":" + cmp.Or(c.Table, "query")
}

func apiHost(address string) string { return hostPart.FindString(address) }

// refuseWrittenSecrets keeps passwords and tokens out of project.yaml, a file that gets committed and shared.
func refuseWrittenSecrets(c project.Connection) error {
	const advice = "put it in an environment variable, and write ${NAME} in its place"
	address := c.Postgres
	if c.API != nil {
		address, _, _ = strings.Cut(c.API.URL, "?")
		if setting := writtenKey(c.API); setting != "" {
			return fmt.Errorf("%s is written in project.yaml: %s", setting, advice)
		}
	}
	if found := writtenPassword.FindString(secret.WithoutReferences(address, "\x00")); isWritten(found) {
		return errors.New("a password is written in project.yaml: " + advice)
	}
	return nil
}

// writtenKey names a setting of an API that holds a key or a token as it is, or returns "".
func writtenKey(api *project.API) string {
	isWrittenOut := func(value string) bool { return value != "" && !namesVariable(value) }
	if isWrittenOut(api.BearerToken) {
		return "bearer_token"
	}
	for _, name := range slices.Sorted(maps.Keys(api.Headers)) {
		if secret.IsCredential(name) && isWrittenOut(api.Headers[name]) {
			return "the header " + name
		}
	}
	_, query, _ := strings.Cut(api.URL, "?")
	parameters := strings.Split(query, "&")
	for _, name := range slices.Sorted(maps.Keys(api.Params)) {
		parameters = append(parameters, name+"="+api.Params[name])
	}
	for _, parameter := range parameters {
		if name, value, _ := strings.Cut(parameter, "="); keyParameter.MatchString(name) && isWrittenOut(value) {
			return "the parameter " + name
		}
	}
	return ""
}

// namesVariable also passes dbt's env_var, for which expanding has the better message.
func namesVariable(text string) bool {
	return secret.HasReference(text) || strings.Contains(text, "env_var(")
}

// isWritten tells a match of writtenPassword from one whose password is a reference, or that is a port and a path.
func isWritten(match string) bool {
	password := match[strings.LastIndexAny(match, ":=")+1:]
	return match != "" && !strings.ContainsAny(password, "\x00/{")
}
