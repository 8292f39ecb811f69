package jinja

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/nikolalohinski/gonja/v2"
	"github.com/nikolalohinski/gonja/v2/exec"
	"github.com/nikolalohinski/gonja/v2/nodes"
	"github.com/nikolalohinski/gonja/v2/parser"

	"github.com/wqrun/wqrun/runner/internal/engine"
)

func newEnvironment() *exec.Environment {
	stock := gonja.DefaultEnvironment
	environment := *stock
	// dbt's as_number and the like matter only in its own YAML files.
	unchanged := func(_ *exec.Evaluator, in *exec.Value, _ *exec.VarArgs) *exec.Value { return in }
	environment.Filters = exec.NewFilterSet(map[string]exec.FilterFunction{
		"literal":    filter(Literal),
		"identifier": filter(func(value any) string { return engine.Ident(fmt.Sprint(value)) }),
		"as_number":  unchanged, "as_text": unchanged,
	}).Update(stock.Filters)
	environment.Filters.Update(exec.NewFilterSet(map[string]exec.FilterFunction{"format": format, "as_bool": asBool, "reverse": reverse, truthFilter: truth}))
	// To gonja, a name that holds none is undefined.
	environment.Tests = exec.NewTestSet(map[string]exec.TestFunction{}).Update(stock.Tests).Update(exec.NewTestSet(map[string]exec.TestFunction{
		"defined":   func(_ *exec.Context, in *exec.Value, _ *exec.VarArgs) (bool, error) { return !in.IsError(), nil },
		"undefined": func(_ *exec.Context, in *exec.Value, _ *exec.VarArgs) (bool, error) { return in.IsError(), nil },
	}))
	names := map[string]any{"none": nil, "zip": zip, "range": listedRange, operatorCall: operate}
	for name := range helpers {
		names[plainName(name)] = helperFunction(name)
	}
	environment.Context = stock.Context.Inherit().Update(exec.NewContext(names))
	set, _ := stock.ControlStructures.Get("set")
	defineMacro, _ := stock.ControlStructures.Get("macro")
	environment.ControlStructures = exec.NewControlStructureSet(map[string]parser.ControlStructureParser{}).Update(stock.ControlStructures).
		Update(exec.NewControlStructureSet(map[string]parser.ControlStructureParser{"set": parseSharingSet(set), "macro": parseHoisted(defineMacro)}))
	environment.Methods.List, environment.Methods.Dict = listMethods(), dictMethods(stock.Methods.Dict)
	environment.Methods.Str = textMethods(stock.Methods.Str)
	return &environment
}

// hoisted is a `{% macro %}` block that does nothing where it stands: every macro is bound before rendering starts.
type hoisted struct{ nodes.ControlStructure }

func (hoisted) Execute(*exec.Renderer, *nodes.ControlStructureBlock) error { return nil }

func parseHoisted(stock parser.ControlStructureParser) parser.ControlStructureParser {
	return func(p, args *parser.Parser) (nodes.ControlStructure, error) {
		definition, err := stock(p, args)
		return hoisted{definition}, err
	}
}

func asBool(_ *exec.Evaluator, in *exec.Value, _ *exec.VarArgs) *exec.Value {
	if in.IsError() {
		return in
	}
	value, err := strconv.ParseBool(in.String())
	if err != nil {
		return exec.AsValue(fmt.Errorf("%q is neither true nor false", in.String()))
	}
	return exec.AsValue(value)
}

func filter(write func(any) string) exec.FilterFunction {
	return func(_ *exec.Evaluator, in *exec.Value, _ *exec.VarArgs) *exec.Value {
		if in.IsError() {
			return in
		}
		return exec.AsValue(write(in.ToGoSimpleType(false)))
	}
}

// Literal writes a value as SQL: text is quoted, and a list becomes a list.
func Literal(value any) string {
	switch v := value.(type) {
	case nil:
		return "null"
	case bool:
		return strconv.FormatBool(v)
	case int, float64:
		if text := fmt.Sprint(v); text[0] != '-' {
			return text
		}
		return fmt.Sprintf("(%v)", v)
	case []any:
		items := make([]string, len(v))
		for i, item := range v {
			items[i] = Literal(item)
		}
		return "[" + strings.Join(items, ", ") + "]"
	default:
		return engine.Literal(fmt.Sprint(v))
	}
}
