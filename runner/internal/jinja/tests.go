package jinja

import (
	"maps"
	"math/big"
	"slices"

	"github.com/wqrun/wqrun/runner/internal/jinja/python"
	"github.com/wqrun/wqrun/runner/internal/problem"
)

func is[T any](value any) bool {
	_, matches := value.(T)
	return matches
}

func isText(value any) bool { return is[string](value) || is[python.Markup](value) }

func leaves(value, divisor any, remainder int) bool {
	return python.Equal(python.Operate("%", value, divisor), remainder)
}

// plainTests take no argument.
var plainTests = map[string]func(any) bool{
	"defined": func(v any) bool { return !is[*python.Undefined](v) }, "undefined": is[*python.Undefined],
	"boolean": is[bool], "float": is[float64], "number": python.IsNumber, "string": isText,
	"mapping": is[*python.Dict], "escaped": is[python.Markup],
	"integer":  func(v any) bool { return is[int](v) || is[*big.Int](v) },
	"none":     func(v any) bool { return v == nil },
	"true":     func(v any) bool { return v == true },
	"false":    func(v any) bool { return v == false },
	"odd":      func(v any) bool { return leaves(v, 2, 1) },
	"even":     func(v any) bool { return leaves(v, 2, 0) },
	"lower":    func(v any) bool { return python.CallText(python.Str(v), "islower") == true },
	"upper":    func(v any) bool { return python.CallText(python.Str(v), "isupper") == true },
	"iterable": python.IsIterable,
	"callable": func(v any) bool {
		object, isObject := v.(*python.Object)
		return isObject && object.Call != nil || is[*python.Undefined](v)
	},
	"sequence": func(v any) bool {
		if object, isObject := v.(*python.Object); isObject {
			return object.IsSequence
		}
		return python.IsIterable(v) && !is[*python.Set](v) && !is[*python.Generator](v)
	},
}

var comparingTests = map[string]string{
	"==": "==", "eq": "==", "equalto": "==", "!=": "!=", "ne": "!=", "in": "in",
	"<": "<", "lt": "<", "lessthan": "<", "<=": "<=", "le": "<=",
	">": ">", "gt": ">", "greaterthan": ">", ">=": ">=", "ge": ">=",
}

func (r *renderer) test(name string, value any, args python.Args) bool {
	r.step()
	args.Callee = "the test " + name
	switch {
	case plainTests[name] != nil:
		args.Bind("")
		return plainTests[name](value)
	case comparingTests[name] != "":
		return python.Compare(comparingTests[name], value, args.Bind("other")[0])
	case name == "divisibleby":
		return leaves(value, args.Bind("num")[0], 0)
	case name == "sameas":
		return isSame(value, args.Bind("other")[0])
	}
	python.Fail("there is no test %q%s", name, problem.Suggest(name, slices.Collect(maps.Keys(plainTests))))
	return false
}

// isSame refuses the values whose identity Python leaves open.
func isSame(a, b any) bool {
	for _, value := range []any{a, b} {
		if value == nil || is[bool](value) || is[*python.List](value) || is[*python.Dict](value) {
			return a == b
		}
	}
	python.Fail("sameas is for none, true, false, lists and mappings: use ==")
	return false
}
