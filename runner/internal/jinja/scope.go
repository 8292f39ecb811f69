package jinja

import (
	"maps"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/jinja/python"
	"github.com/wqrun/wqrun/runner/internal/problem"
)

// scope holds the variables of a file, a macro's call or one turn of a loop.
type scope struct {
	outer     *scope
	variables []python.Named
	// room holds the first variables, which are all that most turns of a loop have.
	room [2]python.Named
}

func newScope(outer *scope) *scope {
	s := &scope{outer: outer}
	s.variables = s.room[:0]
	return s
}

func (s *scope) position(name string) int {
	return slices.IndexFunc(s.variables, func(variable python.Named) bool { return variable.Name == name })
}

func (s *scope) set(name string, value any) {
	if at := s.position(name); at >= 0 {
		s.variables[at].Value = value
	} else {
		s.variables = append(s.variables, python.Named{Name: name, Value: value})
	}
}

// lookUp tries the variables from the inside out, and then what every template has.
func (r *renderer) lookUp(name string, s *scope) (any, bool) {
	for ; s != nil; s = s.outer {
		if at := s.position(name); at >= 0 {
			return s.variables[at].Value, true
		}
	}
	value, found := r.known[name]
	if !found {
		if value, found = r.global(name); found {
			r.known[name] = value
		}
	}
	return value, found
}

func (r *renderer) global(name string) (any, bool) {
	if node := r.macros[name]; node != nil {
		return r.macro(node, nil), true
	} else if value, found := r.globals[name]; found {
		return r.fromGo(value), true
	} else if function := functions[name]; function != nil {
		return python.Function(name, function), true
	} else if name == "return" {
		return python.Function(name, r.leaveMacro), true
	} else if name == r.projectName || packages[name] != nil {
		return r.namespace(name), true
	} else if node := r.inPackage("dbt", name); node != nil {
		return r.macro(node, nil), true
	}
	return nil, false
}

var unsupportedNames = strings.Fields("graph modules flags metric selected_resources fromyaml toyaml")

func (r *renderer) undefinedName(name string) {
	if slices.Contains(unsupportedNames, name) || strings.HasPrefix(name, "dbt_") {
		python.Fail("dbt's %q is not supported", name)
	}
	python.Fail("%q is not defined%s", name, problem.Suggest(name, slices.Collect(maps.Keys(r.macros))))
}
