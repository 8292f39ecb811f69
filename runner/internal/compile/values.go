package compile

import (
	"fmt"
	"regexp"

	"github.com/wqrun/wqrun/runner/internal/jinja"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// eachText replaces the texts of a YAML value, in its lists and mappings too.
func eachText(value any, replace func(string) any) any {
	switch v := value.(type) {
	case string:
		return replace(v)
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = eachText(item, replace)
		}
		return items
	case project.Mapping:
		pairs := make(project.Mapping, len(v))
		for i, pair := range v {
			pairs[i] = project.Pair{Key: pair.Key, Value: eachText(pair.Value, replace)}
		}
		return pairs
	}
	return value
}

// renderAll renders the Jinja in a setting.
func (c *compiler) renderAll(place project.Place, value any) any {
	return eachText(value, func(text string) any { return c.renderValue(place, text) })
}

var relationCall = regexp.MustCompile(`^\s*(ref|source|var|env_var)\(.*\)\s*$`)

// evaluate renders the Jinja in a test's argument. As in dbt, a bare ref('x') needs no braces.
func (c *compiler) evaluate(place project.Place, value any) any {
	return eachText(value, func(text string) any {
		if relationCall.MatchString(text) {
			text = "{{ " + text + " }}"
		}
		return c.renderValue(place, text)
	})
}

// renderValue renders a YAML value. One that is a single expression keeps its type, such as a list or a number.
func (c *compiler) renderValue(place project.Place, value any) any {
	template, isText := value.(string)
	if !isText || !jinja.HasTags(template) {
		return value
	}
	rendered, err := c.library.Evaluate(place, template, c.globals(nil, false))
	if c.fail(err) {
		return ""
	}
	return rendered
}

func (c *compiler) renderText(place project.Place, text string) string {
	return fmt.Sprint(c.renderValue(place, text))
}
