package compile

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strconv"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/jinja"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// relation prints as a quoted name, and has dbt's attributes.
func relation(r engine.Relation) *jinja.Object {
	return &jinja.Object{Kind: "relation", Text: r.SQL(), Value: r, Attributes: jinja.Globals{
		"schema": r.Schema, "name": r.Name, "identifier": r.Name, "table": r.Name,
	}}
}

// globals are the names in a template's reach. The draft is nil outside a model.
func (c *compiler) globals(d *draft, isIncremental bool) jinja.Globals {
	silent := jinja.Func(func([]any, map[string]any) (any, error) { return "", nil })
	globals := jinja.Globals{
		"ref":            jinja.Func(c.ref),
		"source":         jinja.Func(c.sourceCall),
		"var":            jinja.Func(c.variable),
		"env_var":        jinja.Func(environmentVariable),
		"is_incremental": jinja.Func(func([]any, map[string]any) (any, error) { return isIncremental, nil }),
		"exceptions": &jinja.Object{Kind: "exceptions", Attributes: jinja.Globals{
			"warn": silent,
			"raise_compiler_error": jinja.Func(func(args []any, _ map[string]any) (any, error) {
				return nil, errors.New(fmt.Sprint(args...))
			}),
		}},
		"adapter":        &jinja.Object{Kind: "adapter", Attributes: jinja.Globals{"dispatch": jinja.Func(c.library.Dispatch)}},
		"log":            silent,
		"print":          silent,
		"execute":        true,
		"project_name":   c.project.Name,
		"target":         project.Mapping{{Key: "name", Value: "default"}, {Key: "type", Value: "duckdb"}, {Key: "schema", Value: "main"}},
		"run_started_at": c.startedAt.UTC().Format("2006-01-02 15:04:05.000000+00:00"),
		"invocation_id":  strconv.FormatInt(c.startedAt.UnixNano(), 36),
	}
	if d != nil {
		globals["var"] = jinja.Func(func(args []any, named map[string]any) (any, error) {
			if len(args) > 0 {
				d.vars = append(d.vars, fmt.Sprint(args[0]))
			}
			return c.variable(args, named)
		})
		globals["this"] = relation(d.Relation)
		globals["config"] = jinja.Func(func(args []any, named map[string]any) (any, error) {
			return "", new(nodeConfig).setters(graph.Model).setAll(args, named)
		})
		if d.item != nil {
			globals["item"] = d.item
		}
	}
	return globals
}

func nameArguments(function string, args []any) ([]string, error) {
	var names []string
	if err := moreNames(&names)(args); err != nil || len(names) < 1 || len(names) > 2 {
		return nil, fmt.Errorf("%s() takes a name in quotes", function)
	}
	return names, nil
}

func (c *compiler) ref(args []any, named map[string]any) (any, error) {
	names, err := nameArguments("ref", args)
	if err != nil {
		return nil, err
	} else if len(named) > 0 || len(names) == 2 && names[0] != c.project.Name {
		return nil, errors.New("dbt's packages and model versions are not supported: ref() takes one name")
	}
	d, err := c.find(names[len(names)-1])
	if err != nil {
		return nil, err
	}
	return relation(d.Relation), nil
}

func (c *compiler) sourceCall(args []any, _ map[string]any) (any, error) {
	names, err := nameArguments("source", args)
	if err != nil {
		return nil, err
	}
	stored, err := c.sourceRelation(names)
	return relation(stored), err
}

// lookUp answers a call with a name and perhaps a default.
func lookUp(function string, args []any, named map[string]any, get func(string) (any, bool), missing func(string) error) (any, error) {
	if standard, given := named["default"]; given {
		args = append(args, standard)
	}
	if len(args) < 1 || len(args) > 2 {
		return nil, fmt.Errorf("%s() takes a name and, optionally, a default", function)
	}
	name := fmt.Sprint(args[0])
	if value, found := get(name); found {
		return value, nil
	} else if len(args) == 2 {
		return args[1], nil
	}
	return nil, missing(name)
}

func (c *compiler) variable(args []any, named map[string]any) (any, error) {
	return lookUp("var", args, named, func(name string) (any, bool) {
		value, found := c.vars[name]
		// Only what project.yaml says is a template: the text of a --var stays text.
		if written, _ := c.project.Vars.Get(name); found && reflect.DeepEqual(written.Value, value) && !c.rendering[name] {
			c.rendering[name] = true
			value = c.renderValue(written.Place, value)
			delete(c.rendering, name)
		}
		return value, found
	}, func(name string) error {
		return fmt.Errorf("project.yaml has no var %q%s", name, problem.Suggest(name, slices.Collect(maps.Keys(c.vars))))
	})
}

func environmentVariable(args []any, named map[string]any) (any, error) {
	return lookUp("env_var", args, named, func(name string) (any, bool) { return os.LookupEnv(name) }, func(name string) error {
		return fmt.Errorf("the environment variable %s is not set", name)
	})
}
