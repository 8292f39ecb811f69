package jinja

import (
	"errors"
	"regexp"
	"strconv"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/project"
)

var (
	renderLine = regexp.MustCompile(`at line (\d+)`)
	parseLine  = regexp.MustCompile(`\s*\(Line: (\d+) Col: \d+, near "((?s).*?)"\)`)
	undefined  = regexp.MustCompile(`Unable to evaluate name "(\w+)"|(\w+) is not callable`)
	opening    = regexp.MustCompile(`\{[{%#]`)
	cutShort   = regexp.MustCompile(`^\{[{%]-?[^}]*?(?:[-+*/~|=<>,.]|\b(?:if|elif|in|and|or|not))\s+-?[%}]\}`)
	dbtBlock   = regexp.MustCompile(`\{%[-+]?\s*(snapshot|materialization)\b`)
	dbtName    = regexp.MustCompile(`^(adapter|run_query|statement|load_result|load_relation|graph|api|modules|flags|builtins|metric|dbt|dbt_\w+)$`)
)

func syntaxError(file project.File, err error) error {
	place := project.Place{File: file.Path}
	if span := dbtBlock.FindStringSubmatchIndex(file.Text); span != nil {
		place.Line = 1 + strings.Count(file.Text[:span[0]], "\n")
		return place.Errorf("dbt's %s blocks are not supported", file.Text[span[2]:span[3]])
	}
	// The outer error quotes the whole template.
	if inner := errors.Unwrap(err); inner != nil {
		err = inner
	}
	message := err.Error()
	for _, match := range parseLine.FindAllStringSubmatch(message, -1) {
		if line, _ := strconv.Atoi(match[1]); line > 0 {
			place.Line = line
		}
	}
	if place.Line == 0 {
		// gonja names no line for a tag that is cut short, so the first such tag is found here.
		for _, span := range opening.FindAllStringIndex(file.Text, -1) {
			if rest := file.Text[span[0]:]; place.Line == 0 && (cutShort.MatchString(rest) || !strings.HasPrefix(rest, piece.FindString(rest))) {
				place.Line = 1 + strings.Count(file.Text[:span[0]], "\n")
			}
		}
	}
	return place.Errorf("Jinja syntax: %s", lastClause(parseLine.ReplaceAllString(message, "")))
}

// locate gives the error of a rendering the innermost line that gonja names, once.
func (c *call) locate(file project.File, err error) error {
	if c.located {
		return c.raised
	}
	c.located = true
	place, message := project.Place{File: file.Path}, ""
	if err != nil {
		message = err.Error()
	}
	for _, match := range renderLine.FindAllStringSubmatch(message, -1) {
		place.Line, _ = strconv.Atoi(match[1])
	}
	if c.raised != nil {
		return place.Errorf("%w", c.raised)
	}
	match := undefined.FindStringSubmatch(message)
	if match == nil {
		return place.Errorf("Jinja: %s", lastClause(message))
	}
	name := match[1] + match[2]
	if dbtName.MatchString(name) {
		return place.Errorf("dbt's %q is not supported: templates can't use packages or query the database", name)
	}
	return place.Errorf("Jinja: %q is not defined", name)
}

func lastClause(message string) string {
	if at := strings.LastIndex(message, ": "); at >= 0 {
		return message[at+2:]
	}
	return message
}
