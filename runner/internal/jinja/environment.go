package jinja

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/nikolalohinski/gonja/v2"
	"github.com/nikolalohinski/gonja/v2/exec"

	"github.com/wqrun/wqrun/runner/internal/engine"
)

func newEnvironment() *exec.Environment {
	environment := *gonja.DefaultEnvironment
	environment.Filters = exec.NewFilterSet(map[string]exec.FilterFunction{
		"literal":    filter(Literal),
		"identifier": filter(func(value any) string { return engine.Ident(fmt.Sprint(value)) }),
	}).Update(gonja.DefaultEnvironment.Filters)
	return &environment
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
