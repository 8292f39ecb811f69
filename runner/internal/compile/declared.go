package compile

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/generic"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/sqlparse"
	"github.com/wqrun/wqrun/runner/internal/sqltext"
)

func (c *compiler) declaredTests(d *draft) []*testDraft {
	var tests []*testDraft
	for _, properties := range d.properties {
		for _, spec := range slices.Concat(properties.Tests, properties.DataTests, freshnessTests(properties)) {
			tests = append(tests, c.declaredTest(d, spec, ""))
		}
		for _, column := range properties.Columns {
			for _, spec := range slices.Concat(column.Tests, column.DataTests) {
				tests = append(tests, c.declaredTest(d, spec, sqlparse.Unquote(column.Name)))
			}
		}
	}
	return tests
}

// freshnessTests reads dbt's freshness block of a source as tests.
func freshnessTests(table project.SourceTable) []project.TestSpec {
	rules, field := table.Freshness.Freshness, table.LoadedAtField
	if inConfig, found := table.Config.Get("freshness"); found {
		rules = inConfig.Nested
	}
	if inConfig, found := table.Config.Get("loaded_at_field"); found {
		field = fmt.Sprint(inConfig.Value)
	}
	var specs []project.TestSpec
	for _, rule := range rules {
		after := rule.Nested.Map()
		spec := project.TestSpec{Place: rule.Place, Kind: "freshness"}
		for key, value := range map[string]any{
			"column_name": field, "max_age": fmt.Sprint(after["count"], " ", after["period"]), "severity": strings.TrimSuffix(rule.Key, "_after"),
		} {
			spec.Arguments = append(spec.Arguments, project.Setting{Place: rule.Place, Key: key, Value: value})
		}
		if filter, found := rules.Get("filter"); found {
			spec.Arguments = append(spec.Arguments, project.Setting{Place: filter.Place, Key: "where", Value: filter.Value})
		}
		if rule.Key != "filter" {
			specs = append(specs, spec)
		}
	}
	return specs
}

func (c *compiler) declaredTest(d *draft, spec project.TestSpec, column string) *testDraft {
	t := newTest(spec.Kind, spec.Place)
	t.Subject = d.Node
	config := t.setters()
	config["where"], config["column_name"] = text(&t.Where), text(&column)
	var settings, arguments project.Settings
	for _, argument := range spec.Arguments {
		argument.Value = c.evaluate(argument.Place, argument.Value)
		if config[argument.Key] != nil || slices.Contains(unsupportedSettings, argument.Key) {
			settings = append(settings, argument)
		} else {
			arguments = append(arguments, argument)
		}
	}
	c.apply(config, settings)
	if column != "" {
		t.Columns = []string{column}
	}
	var sql string
	var err error
	switch own := c.library.GenericTests(); {
	case slices.Contains(own, spec.Kind):
		sql, err = c.ownTest(t, column, arguments)
		// What the YAML says wins over a config() in the test's own SQL.
		c.apply(config, settings)
	case generic.Exists(spec.Kind):
		sql, err = generic.Compile(t.Test, arguments, c.findNode)
	default:
		err = t.Errorf("there is no test %q%s", spec.Kind, problem.Suggest(spec.Kind, append(own, generic.Names()...)))
		if strings.Contains(spec.Kind, ".") {
			err = t.Errorf("dbt's packages are not supported, and %q is not among the tests built in: write it as a generic test", spec.Kind)
		}
	}
	if c.fail(err) {
		return nil
	}
	t.ID = cmp.Or(t.ID, strings.Join(append([]string{t.Kind, d.Label}, t.Columns...), "_"))
	t.ID = strings.Join(strings.Fields(t.ID), "_")
	t.text = sqltext.Generated(sql, t.Place)
	return t
}

var relationCall = regexp.MustCompile(`^\s*(ref|source|var|env_var)\(.*\)\s*$`)

// evaluate renders the Jinja in a test's argument. As in dbt, a bare ref('x') needs no braces.
func (c *compiler) evaluate(place project.Place, value any) any {
	switch v := value.(type) {
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = c.evaluate(place, item)
		}
		return items
	case string:
		if relationCall.MatchString(v) {
			v = "{{ " + v + " }}"
		}
		rendered, err := c.library.RenderAt(place, v, c.globals(nil, false))
		c.fail(err)
		return rendered
	default:
		return value
	}
}

// findNode takes a name as find does, or as ref() prints it.
func (c *compiler) findNode(name string) (*graph.Node, error) {
	for _, d := range c.byKey {
		if d.Relation.SQL() == name {
			return d.Node, nil
		}
	}
	d, err := c.find(name)
	if err != nil {
		return nil, err
	}
	return d.Node, nil
}

// ownTest calls a generic test that the project defines.
func (c *compiler) ownTest(t *testDraft, column string, arguments project.Settings) (string, error) {
	values := arguments.Map()
	values["model"] = relation(t.Subject.Relation)
	if t.Where != "" {
		values["model"] = generic.Rows(t.Test)
	}
	if column != "" {
		values["column_name"] = generic.BareName(column)
	}
	globals := c.testGlobals(t)
	var named []string
	for _, key := range slices.Sorted(maps.Keys(values)) {
		globals["argument_"+key] = values[key]
		named = append(named, key+"=argument_"+key)
	}
	return c.library.RenderAt(t.Place, fmt.Sprintf("{{ test_%s(%s) }}", t.Kind, strings.Join(named, ", ")), globals)
}
