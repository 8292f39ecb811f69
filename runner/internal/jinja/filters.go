package jinja

import (
	"maps"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/wqrun/wqrun/runner/internal/jinja/python"
	"github.com/wqrun/wqrun/runner/internal/problem"
)

type filter = func(r *renderer, value any, args python.Args) any

var filters = map[string]filter{}

// The filters are gathered here, since map reaches them again.
func init() {
	for _, group := range []map[string]filter{valueFilters, textFilters, listFilters, orderFilters, sqlFilters} {
		maps.Copy(filters, group)
	}
}

func (r *renderer) filter(name string, value any, args python.Args) any {
	apply := filters[name]
	if apply == nil {
		python.Fail("there is no filter %q here%s", name, problem.Suggest(name, slices.Collect(maps.Keys(filters))))
	}
	r.step()
	args.Callee = "the filter " + name
	return r.keep(apply(r, value, args))
}

// taking makes a filter of a function that is given a value for each parameter.
func taking(apply func(value any, a []any) any, parameters string, defaults ...any) filter {
	return func(_ *renderer, value any, args python.Args) any {
		return apply(value, args.Bind(parameters, defaults...))
	}
}

// bare makes a filter that has no parameters.
func bare[T any](apply func(any) T) filter {
	return taking(func(value any, _ []any) any { return apply(value) }, "")
}

var valueFilters = map[string]filter{
	"default": taking(orDefault, "default_value boolean", "", false),
	"d":       taking(orDefault, "default_value boolean", "", false),
	"int":     taking(toInt, "default base", 0, 10),
	"float":   taking(toFloat, "default", 0.0),
	"round":   taking(round, "precision method", 0, "common"),
	"abs":     bare(absolute),
	"attr": taking(func(value any, a []any) any {
		if attribute, found := python.OwnAttribute(python.Defined(value), python.Text(a[0])); found {
			return attribute
		}
		return python.Missing("%s has no attribute %q", python.Kind(value), a[0])
	}, "name"),
	"is_list": bare(is[*python.List]),
	// dbt's as_number and the like matter only in YAML, whose settings read numbers from text.
	"as_number": bare(python.Defined), "as_text": bare(python.Defined), "as_native": bare(python.Defined),
	"as_bool": asBool,
}

func asBool(r *renderer, value any, args python.Args) any {
	if args.Bind(""); r.IsDbts && !r.isValue {
		return python.Defined(value)
	}
	truth, err := strconv.ParseBool(python.Str(value))
	if err != nil {
		python.Fail("%q is neither true nor false", python.Str(value))
	}
	return truth
}

func orDefault(value any, a []any) any {
	if is[*python.Undefined](value) || python.Truth(a[1]) && !python.Truth(value) {
		return a[0]
	}
	return value
}

func toInt(value any, a []any) any {
	if isText(value) {
		if whole, isWhole := python.ParseInt(python.Text(value), python.Int(a[1])); isWhole {
			return whole
		}
	}
	if is[*big.Int](value) || is[int](value) {
		return value
	} else if fraction, isNumber := toFloat(value, []any{nil}).(float64); isNumber && !math.IsNaN(fraction) {
		return python.Truncate(fraction)
	}
	return a[0]
}

func toFloat(value any, a []any) any {
	if isText(value) {
		if strings.ContainsFunc(python.Text(value), func(r rune) bool { return r > '9' && unicode.IsDigit(r) }) {
			python.Fail("only the digits 0 to 9 are read as a number")
		} else if fraction, isNumber := python.ParseFloat(python.Text(value)); isNumber {
			return fraction
		}
	} else if python.IsNumber(value) || is[*python.Undefined](value) || is[*python.Object](value) {
		return python.Float(value)
	}
	return a[0]
}

func absolute(value any) any {
	if math.Signbit(python.Float(value)) {
		return python.Signed("-", value)
	}
	return python.Signed("+", value)
}

func round(value any, a []any) any {
	value = python.Signed("+", value)
	if a[1] == "common" && a[0] == nil {
		return python.Truncate(python.Round(value, 0))
	} else if a[1] == "common" {
		return python.Round(value, python.Int(a[0]))
	}
	scale := python.Operate("**", 10, a[0])
	scaled := python.Operate("*", value, scale)
	switch a[1] {
	case "floor":
		scaled = python.Operate("//", scaled, 1)
	case "ceil":
		scaled = python.Signed("-", python.Operate("//", scaled, -1))
	default:
		python.Fail("round's method is common, ceil or floor")
	}
	return python.Operate("/", python.Truncate(scaled), scale)
}
