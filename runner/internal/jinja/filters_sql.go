package jinja

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/jinja/python"
)

var sqlFilters = map[string]filter{
	"identifier": bare(func(value any) string { return engine.Ident(python.Str(value)) }),
	"literal":    bare(func(value any) string { return literal(value, 0) }),
}

// literal writes a value as SQL: text is quoted, and a list becomes a list.
func literal(value any, depth int) string {
	python.CheckDepth(depth)
	switch v := value.(type) {
	case nil:
		return "null"
	case bool, int, float64, *big.Int:
		if text := fmt.Sprint(v); strings.HasPrefix(text, "-") {
			return "(" + text + ")"
		}
		return fmt.Sprint(v)
	case *python.List, python.Tuple, *python.Generator, *python.Set:
	case *python.Object:
		if v.Items == nil {
			return engine.Literal(python.Str(v))
		}
	default:
		return engine.Literal(python.Str(v))
	}
	var out python.Builder
	for i, item := range python.Items(value) {
		if i > 0 {
			out.Add(", ")
		}
		out.Add(literal(item, depth+1))
	}
	return "[" + out.String() + "]"
}
