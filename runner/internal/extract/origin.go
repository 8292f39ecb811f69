package extract

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/extract/secret"
	"github.com/wqrun/wqrun/runner/internal/project"
)

var (
	userInfo        = regexp.MustCompile(`://[^/?]*@`)
	writtenPassword = regexp.MustCompile(`://[^/:@]*:[^@]+@|(?i)\bpassword=[^\s&]*[^\s&']`)
	hostPart        = regexp.MustCompile(`^(?:\w+://)?[^/?]*`)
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
		if token := c.API.BearerToken; token != "" && !namesVariable(token) {
			return errors.New("bearer_token is written in project.yaml: " + advice)
		}
		for name, value := range c.API.Headers {
			if strings.EqualFold(name, "Authorization") && !namesVariable(value) {
				return fmt.Errorf("the header %s is written in project.yaml: %s", name, advice)
			}
		}
	}
	if found := writtenPassword.FindString(secret.WithoutReferences(address, "\x00")); isWritten(found) {
		return errors.New("a password is written in project.yaml: " + advice)
	}
	return nil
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
