package jinja

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/nikolalohinski/gonja/v2/exec"
)

// helper is one of dbt's cross-database macros: its parameters, and DuckDB's SQL with a numbered verb for each.
type helper struct{ parameters, sql string }

var helpers = map[string]helper{
	"dbt.type_string":       {"", "text"},
	"dbt.type_int":          {"", "integer"},
	"dbt.type_bigint":       {"", "bigint"},
	"dbt.type_float":        {"", "float"},
	"dbt.type_numeric":      {"", "numeric(28, 6)"},
	"dbt.type_boolean":      {"", "boolean"},
	"dbt.type_timestamp":    {"", "timestamp"},
	"dbt.current_timestamp": {"", "now()"},
	"dbt.cast":              {"field type", "cast(%s as %s)"},
	"dbt.hash":              {"field", "md5(cast(%s as text))"},
	"dbt.concat":            {"fields", "%s"},
	"dbt.date_trunc":        {"datepart date", "date_trunc('%s', %s)"},
	"dbt.dateadd":           {"datepart interval from_date_or_timestamp", "(%[3]s + (%[2]s) * interval '1 %[1]s')"},
	"dbt.datediff":          {"first_date second_date datepart", "date_diff('%[3]s', (%[1]s)::timestamp, (%[2]s)::timestamp)"},
	"dbt_utils.safe_divide": {"numerator denominator", "(%s) / nullif(%s, 0)"},
	surrogateKey:            {"field_list", "md5(%s)"},
}

const surrogateKey = "dbt_utils.generate_surrogate_key"

var helperCall = regexp.MustCompile(`adapter\.dispatch\(\s*(?:macro_name\s*=\s*)?['"](\w+)['"][^()]*\)|\bdbt(?:_utils)?\.\w+|` + quoted)

// renameHelpers gives plain names to the helpers there are, so that any other is still reported as unsupported.
func renameHelpers(code string) string {
	return helperCall.ReplaceAllStringFunc(code, func(call string) string {
		if _, exists := helpers[call]; exists {
			return plainName(call)
		} else if dispatched := helperCall.FindStringSubmatch(call)[1]; dispatched != "" {
			return "duckdb__" + dispatched + strings.Repeat("\n", strings.Count(call, "\n"))
		}
		return call
	})
}

func plainName(helper string) string { return strings.Replace(helper, ".", "__", 1) }

// dispatchDefaults lets adapter.dispatch('x') find default__x where there is no duckdb__x.
func (l *Library) dispatchDefaults() {
	for name, standard := range l.macros {
		if name, isDefault := strings.CutPrefix(name, "default__"); isDefault && l.macros["duckdb__"+name].node == nil {
			l.macros["duckdb__"+name] = standard
		}
	}
}

func helperFunction(name string) func(*exec.VarArgs) *exec.Value {
	return func(arguments *exec.VarArgs) *exec.Value {
		parameters := strings.Fields(helpers[name].parameters)
		var values []any
		for i, parameter := range parameters {
			if i < len(arguments.Args) {
				values = append(values, helperArgument(name, arguments.Args[i]))
			} else if value, given := arguments.KwArgs[parameter]; given {
				values = append(values, helperArgument(name, value))
			}
		}
		if len(values) != len(parameters) || len(values) != len(arguments.Args)+len(arguments.KwArgs) {
			return exec.AsValue(fmt.Errorf("%s takes (%s)", name, strings.Join(parameters, ", ")))
		} else if name == "dbt.datediff" && strings.EqualFold(fmt.Sprint(values[2]), "week") {
			// dbt's weeks start on Sunday.
			return exec.AsValue(fmt.Sprintf("(date_diff('day', date_trunc('week', (%s)::date + 1), date_trunc('week', (%s)::date + 1)) // 7)", values[:2]...))
		}
		return exec.AsValue(fmt.Sprintf(helpers[name].sql, values...))
	}
}

// helperArgument concatenates a list of fields. A surrogate key hashes the same text as dbt's, so stored keys carry over.
func helperArgument(name string, value *exec.Value) string {
	if !value.IsList() {
		return value.String()
	}
	each, between := "%s", " || "
	if name == surrogateKey {
		each, between = "coalesce(cast(%s as text), '_dbt_utils_surrogate_key_null_')", " || '-' || "
	}
	var fields []string
	for _, field := range items(value) {
		fields = append(fields, fmt.Sprintf(each, field.String()))
	}
	return strings.Join(fields, between)
}
