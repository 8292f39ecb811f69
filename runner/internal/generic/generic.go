// Package generic writes the SQL of the tests that YAML can declare by name.
package generic

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// kind is a built-in test.
type kind struct {
	// arguments lists each argument's names: its own, then those that dbt's packages use, joined by "|".
	arguments []string
	write     func(*declaration) (string, error)
}

var bounds = []string{"equals|value", "min_value|min", "max_value|max"}

var kinds = map[string]kind{
	"not_null":           {nil, notNull},
	"unique":             {[]string{"columns|combination_of_columns|column_list", "quote_columns"}, unique},
	"accepted_values":    {[]string{"values|value_set", "quote|quote_values"}, acceptedValues},
	"relationships":      {[]string{"to", "field"}, relationships},
	"accepted_range":     {[]string{"min_value|min", "max_value|max", "inclusive", "strictly"}, acceptedRange},
	"matches_regex":      {[]string{"regex|pattern"}, matchesRegex},
	"expression_is_true": {[]string{"expression"}, expressionIsTrue},
	"freshness":          {[]string{"max_age", "field", "datepart", "interval"}, freshness},
	"row_count":          {bounds, rowCount},
	"column_count":       {bounds, columnCount},
	"columns_match_set":  {[]string{"columns|column_list|column_set"}, columnsMatchSet},
	"column_exists":      {[]string{"column"}, columnExists},
}

// otherNames are what dbt_utils, dbt_expectations and Great Expectations call the same tests.
var otherNames = map[string]string{
	"unique_combination_of_columns":           "unique",
	"recency":                                 "freshness",
	"expect_column_values_to_not_be_null":     "not_null",
	"expect_column_values_to_be_unique":       "unique",
	"expect_compound_columns_to_be_unique":    "unique",
	"expect_column_values_to_be_in_set":       "accepted_values",
	"expect_column_values_to_be_between":      "accepted_range",
	"expect_column_values_to_match_regex":     "matches_regex",
	"expect_table_row_count_to_equal":         "row_count",
	"expect_table_row_count_to_be_between":    "row_count",
	"expect_table_column_count_to_equal":      "column_count",
	"expect_table_column_count_to_be_between": "column_count",
	"expect_table_columns_to_match_set":       "columns_match_set",
	"expect_column_to_exist":                  "column_exists",
}

func ownName(name string) string {
	name = strings.TrimPrefix(strings.TrimPrefix(name, "dbt_utils."), "dbt_expectations.")
	if own, found := otherNames[name]; found {
		return own
	}
	return name
}

// Exists tells whether a test is built in.
func Exists(name string) bool {
	_, exists := kinds[ownName(name)]
	return exists
}

// Names lists the built-in tests.
func Names() []string { return slices.Collect(maps.Keys(kinds)) }

// declaration is a test and its arguments, under their own names.
type declaration struct {
	*graph.Test
	arguments map[string]any
	find      func(name string) (*graph.Node, error)
}

// Compile returns the SQL of a test whose Kind, Subject, Columns and Where are set, and fills in the rest of it.
func Compile(
	test *graph.Test, arguments project.Settings, find func(name string) (*graph.Node, error),
) (string, error) {
	test.Kind = ownName(test.Kind)
	own := map[string]string{}
	for _, spellings := range kinds[test.Kind].arguments {
		names := strings.Split(spellings, "|")
		for _, name := range names {
			own[name] = names[0]
		}
	}
	d := &declaration{test, map[string]any{}, find}
	for _, argument := range arguments {
		name, known := own[argument.Key]
		if !known {
			names := append(slices.Collect(maps.Values(own)), "severity", "where", "tolerance", "name",
				"config", "arguments")
			return "", argument.Errorf("%s takes no %q%s", test.Kind, argument.Key,
				problem.Suggest(argument.Key, names))
		}
		d.arguments[name] = argument.Value
	}
	sql, err := kinds[test.Kind].write(d)
	if err != nil {
		return "", test.Errorf("%s %w", test.Kind, err)
	} else if test.IsMeasure && test.Limits != (graph.Limits{OnlyWarns: test.OnlyWarns}) {
		return "", test.Errorf("%s takes no tolerance or threshold, as it doesn't count failing rows", test.Kind)
	}
	return sql, nil
}

// Rows is what a test looks at, to stand after `from`: its subject, limited by its where.
func Rows(test *graph.Test) string {
	if test.Where == "" {
		return test.Subject.Relation.SQL()
	}
	return fmt.Sprintf("(select * from %s where %s\n)", test.Subject.Relation.SQL(), test.Where)
}

var plainName = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// BareName quotes a column's name only if it must, as dbt's generic tests expect.
func BareName(column string) string {
	if plainName.MatchString(column) {
		return column
	}
	return columnSQL(column)
}

// expression is SQL that dbt projects write in place of a column, unlike a header such as "pH (field)".
var expression = regexp.MustCompile(
	`(?i)\|\||::|^(concat|concat_ws|coalesce|(try_)?cast|lower|upper|trim|md5|to_timestamp|strptime)\(`)

func columnSQL(column string) string {
	if expression.MatchString(column) {
		return "(" + column + ")"
	}
	return engine.Ident(column)
}

func (d *declaration) column() (string, error) {
	if len(d.Columns) != 1 {
		return "", fmt.Errorf("belongs under a column")
	}
	return columnSQL(d.Columns[0]), nil
}

func (d *declaration) text(name string) (string, error) {
	switch value := d.arguments[name].(type) {
	case nil, []any, project.Mapping:
		return "", fmt.Errorf("needs %s", name)
	default:
		return fmt.Sprint(value), nil
	}
}

// texts reads a list, leaving out its NULLs.
func (d *declaration) texts(name string) ([]string, error) {
	items, _ := d.arguments[name].([]any)
	var texts []string
	for _, item := range items {
		if item != nil {
			texts = append(texts, fmt.Sprint(item))
		}
	}
	if len(texts) == 0 {
		return nil, fmt.Errorf("needs a list under %s", name)
	}
	return texts, nil
}
