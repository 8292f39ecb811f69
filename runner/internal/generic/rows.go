package generic

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
)

// eachRow is a test that one row alone can fail.
func (d *declaration) eachRow(condition, expectation string, args ...any) string {
	d.Condition, d.Expectation = condition, fmt.Sprintf(expectation, args...)
	return fmt.Sprintf("select * from %s where %s", Rows(d.Test), condition)
}

func notNull(d *declaration) (string, error) {
	column, err := d.column()
	return d.eachRow(column+" is null", "no NULL in %s", strings.Join(d.Columns, "")), err
}

// unique passes over NULL in a single column, as dbt does. In a combination, NULL is a value like any other.
func unique(d *declaration) (string, error) {
	filter := "true"
	column, err := d.column()
	if _, given := d.arguments["columns"]; given || err != nil {
		d.Columns, err = d.texts("columns")
	} else {
		filter = column + " is not null"
	}
	d.Expectation = "no repeats of " + strings.Join(d.Columns, ", ")
	keys := make([]string, len(d.Columns))
	for i, name := range d.Columns {
		keys[i] = columnSQL(name)
	}
	columns := strings.Join(keys, ", ")
	return fmt.Sprintf("select %s, count(*) as copies from %s where %s group by %s having count(*) > 1", columns,
		Rows(d.Test), filter, columns), err
}

func acceptedValues(d *declaration) (string, error) {
	column, columnErr := d.column()
	values, err := d.texts("values")
	list := engine.Literals(values)
	if d.arguments["quote"] == false {
		list = strings.Join(values, ", ")
	}
	condition := fmt.Sprintf("%s not in (%s)", column, list)
	if items, _ := d.arguments["values"].([]any); areFractions(items) {
		// The engine would round each value to the column's type, and so accept 2 for 1.5.
		condition = fmt.Sprintf("coalesce(try_cast(%s::varchar as double) not in (%s), %[1]s is not null)", column,
			engine.Literals(values))
	}
	return d.eachRow(condition, "%s among %s", strings.Join(d.Columns, ""),
		strings.Join(values, ", ")), errors.Join(columnErr, err)
}

// areFractions tells whether all the values are numbers, and one of them is written with a point.
func areFractions(values []any) (hasFraction bool) {
	for _, value := range values {
		switch value.(type) {
		case float64:
			hasFraction = true
		case int, nil:
		default:
			return false
		}
	}
	return hasFraction
}

func relationships(d *declaration) (string, error) {
	column, columnErr := d.column()
	to, toErr := d.text("to")
	field, fieldErr := d.text("field")
	err := errors.Join(columnErr, toErr, fieldErr)
	if err != nil {
		return "", err
	}
	if d.Target, err = d.find(to); err != nil {
		return "", fmt.Errorf("points nowhere: %w", err)
	}
	d.TargetColumn, d.Expectation = field, fmt.Sprintf("every %s in %s.%s", d.Columns[0], d.Target, field)
	return fmt.Sprintf("select child.* from %s as child anti join (select %s as wqrun_key from %s) on %s = "+
		"wqrun_key where %[4]s is not null",
		Rows(d.Test), columnSQL(field), d.Target.Relation.SQL(), column), nil
}

func acceptedRange(d *declaration) (string, error) {
	column, err := d.column()
	var conditions, words []string
	for _, side := range []struct{ argument, outside, inside string }{{"min_value", "<", ">"},
		{"max_value", ">", "<"}} {
		bound := d.arguments[side.argument]
		if bound == nil {
			continue
		}
		if d.arguments["inclusive"] == false || d.arguments["strictly"] == true {
			side.outside += "="
		} else {
			side.inside += "="
		}
		conditions = append(conditions, beyond(column, side.outside, bound))
		words = append(words, fmt.Sprint(side.inside, " ", bound))
	}
	if conditions == nil {
		return "", errors.New("needs min_value or max_value")
	}
	return d.eachRow(strings.Join(conditions, " or "), "%s %s", strings.Join(d.Columns, ""),
		strings.Join(words, " and ")), err
}

var (
	isoDate = regexp.MustCompile(`^\d{4}-\d\d-\d\d([ T][\d:.]+)?$`)
	number  = regexp.MustCompile(`^-?\d+(\.\d+)?(e[-+]?\d+)?$`)
	// longWhole may have more digits than a double holds.
	longWhole = regexp.MustCompile(`^-?\d{16,}$`)
)

// beyond is true of a value on the wrong side of a bound. Against a number or a date, so is text that is neither.
// Any other bound is an expression, as in dbt.
func beyond(column, operator string, bound any) string {
	text := fmt.Sprint(bound)
	var wrong string
	switch {
	case longWhole.MatchString(text):
		wrong = fmt.Sprintf("try_cast(%s as hugeint) %s %s", column, operator, text)
	case number.MatchString(text):
		// A FLOAT's 0.1 is a little more than a double's.
		wrong = fmt.Sprintf("try_cast(%s as double) %s case typeof(%[1]s) when 'FLOAT' then "+
			"'%[3]s'::float::double else '%[3]s'::double end "+
			"or isnan(try_cast(%[1]s as double))", column, operator, text)
	case isoDate.MatchString(text):
		wrong = fmt.Sprintf("try_cast(%s as timestamp) %s %s::timestamp", column, operator, engine.Literal(text))
	default:
		return fmt.Sprintf("%s %s (%s)", column, operator, text)
	}
	return fmt.Sprintf("(%s is not null and coalesce(%s, true))", column, wrong)
}

func matchesRegex(d *declaration) (string, error) {
	column, columnErr := d.column()
	pattern, err := d.text("regex")
	condition := fmt.Sprintf("not regexp_matches(%s::varchar, %s)", column, engine.Literal(pattern))
	return d.eachRow(condition, "%s to match %s", strings.Join(d.Columns, ""), pattern), errors.Join(columnErr, err)
}

var continuesColumn = regexp.MustCompile(`(?i)^\s*([<>=!]|(not\s+)?(in|between|i?like|similar)\b|is\s)`)

func expressionIsTrue(d *declaration) (string, error) {
	expression, err := d.text("expression")
	if column, noColumn := d.column(); noColumn == nil && continuesColumn.MatchString(expression) {
		expression = column + " " + expression
	}
	sql := d.eachRow(fmt.Sprintf("not (%s\n)", expression), "%s", strings.Join(strings.Fields(expression), " "))
	return sql, err
}
