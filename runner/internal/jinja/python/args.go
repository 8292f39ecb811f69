package python

import (
	"slices"
	"strings"
)

// Args are the arguments of a call.
type Args struct {
	// Callee names what is called, for messages.
	Callee     string
	Positional []any
	Named      []Named
}

// Named is an argument with a name.
type Named struct {
	Name  string
	Value any
}

// Bind returns a value for each parameter, whose names have spaces between them. The last ones have the defaults.
func (a Args) Bind(parameters string, defaults ...any) []any {
	names := strings.Fields(parameters)
	values := slices.Clone(a.Positional)
	named, required := 0, len(names)-len(defaults)
	for i := len(values); i < len(names); i++ {
		if value, given := a.Get(names[i]); given {
			values, named = append(values, value), named+1
		} else if i >= required {
			values = append(values, defaults[i-required])
		}
	}
	if len(values) != len(names) || named != len(a.Named) {
		Fail("%s takes (%s)", a.Callee, strings.Join(names, ", "))
	}
	return values
}

// Get returns an argument by its name.
func (a Args) Get(name string) (any, bool) {
	for _, argument := range a.Named {
		if argument.Name == name {
			return argument.Value, true
		}
	}
	return nil, false
}

// Dict is what Python's dict() makes of the arguments: a mapping or a list of pairs, and then those with names.
func (a Args) Dict() *Dict {
	dict := &Dict{}
	if len(a.Positional) > 1 {
		Fail("%s takes one mapping", a.Callee)
	}
	for _, source := range a.Positional {
		if other, isDict := source.(*Dict); isDict {
			source = Tuple(other.Pairs())
		}
		for _, item := range Items(source) {
			pair := Unpack(item, 2)
			dict.Set(pair[0], pair[1])
		}
	}
	for _, argument := range a.Named {
		dict.Set(argument.Name, argument.Value)
	}
	return dict
}
