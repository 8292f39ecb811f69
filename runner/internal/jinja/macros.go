package jinja

import (
	"slices"

	"github.com/wqrun/wqrun/runner/internal/jinja/python"
	"github.com/wqrun/wqrun/runner/internal/jinja/syntax"
)

// macro makes a definition callable. It sees the scope that it was defined in, which is nil for one of the library.
func (r *renderer) macro(node *syntax.Macro, outer *scope) *python.Object {
	return &python.Object{Kind: "macro", Call: func(args python.Args) (result any) {
		defer r.enter()()
		caller := r.place.Load()
		defer func() {
			if r.returned != nil {
				_ = recover()
				result, r.returned = *r.returned, nil
				r.place.Store(caller)
			}
		}()
		text := r.capture(node.Body, r.bindParameters(node, args, newScope(outer)))
		r.place.Store(caller)
		return text
	}}
}

// leaveMacro is dbt's return(), which may stand deep inside an expression.
func (r *renderer) leaveMacro(args python.Args) any {
	r.returned = &args.Bind("value")[0]
	python.Fail("return() belongs inside a macro")
	return nil
}

func (r *renderer) bindParameters(node *syntax.Macro, args python.Args, s *scope) *scope {
	given := min(len(args.Positional), len(node.Parameters))
	for i, value := range args.Positional[:given] {
		s.set(node.Parameters[i].Name, value)
	}
	otherNamed := &python.Dict{}
	for _, named := range args.Named {
		isParameter := slices.ContainsFunc(node.Parameters[given:], func(p syntax.Argument) bool {
			return p.Name == named.Name
		})
		if isParameter || named.Name == "caller" && node.Mentions["caller"] {
			s.set(named.Name, named.Value)
		} else if otherNamed.Set(named.Name, named.Value); !node.Mentions["kwargs"] {
			python.Fail("the macro %s takes no argument %q, or was given it twice", node.Name, named.Name)
		}
	}
	if len(args.Positional) > given && !node.Mentions["varargs"] {
		python.Fail("the macro %s takes at most %d arguments", node.Name, len(node.Parameters))
	}
	for _, parameter := range node.Parameters[given:] {
		if s.position(parameter.Name) >= 0 {
			continue
		}
		s.set(parameter.Name, python.Missing("the macro %s was called without %s", node.Name, parameter.Name))
		if parameter.Value != nil {
			s.set(parameter.Name, r.eval(parameter.Value, s))
		}
	}
	for _, special := range []python.Named{
		{Name: "varargs", Value: python.Tuple(args.Positional[given:])},
		{Name: "kwargs", Value: otherNamed},
		{Name: "caller", Value: &python.Undefined{Reason: "caller() needs a call block"}},
	} {
		if node.Mentions[special.Name] && s.position(special.Name) < 0 {
			s.set(special.Name, special.Value)
		}
	}
	return s
}
