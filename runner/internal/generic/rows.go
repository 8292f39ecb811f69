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
	columns := engine.Idents(d.Columns)
	return fmt.Sprintf("select %s, count(*) as copies from %s where %s group by %s having count(*) > 1", columns, Rows(d.Test), filter, columns), err
}

func acceptedValues(d *declaration) (string, error) {
	column, columnErr := d.column()
	values, err := d.texts("values")
	list := engine.Literals(values)
	if d.arguments["quote"] == false {
		list = strings.Join(values, ", ")
	}
	condition := fmt.Sprintf("%s not in (%s)", column, list)
	return d.eachRow(condition, "%s among %s", strings.Join(d.Columns, ""), strings.Join(values, ", ")), errors.Join(columnErr, err)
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
	return fmt.Sprintf("select child.* from %s as child anti join %s as parent on child.%s = parent.%s where child.%s is not null",
		Rows(d.Test), d.Target.Relation.SQL(), column, engine.Ident(field), column), nil
}

func acceptedRange(d *declaration) (string, error) {
	column, err := d.column()
	var conditions, words []string
	for _, side := range []struct{ argument, outside, inside string }{{"min_value", "<", ">"}, {"max_value", ">", "<"}} {
		bound := d.arguments[side.argument]
		if bound == nil {
			continue
		}
		if d.arguments["inclusive"] == false {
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
	return d.eachRow(strings.Join(conditions, " or "), "%s %s", strings.Join(d.Columns, ""), strings.Join(words, " and ")), err
}

var isoDate = regexp.MustCompile(`^\d{4}-\d\d-\d\d([ T][\d:.]+)?$`)

// beyond is true of a value on the wrong side of a bound. Against a number, so is text that is no number.
// A date is quoted, or SQL would subtract its parts; other text is an expression, as in dbt.
func beyond(column, operator string, bound any) string {
	text, isText := bound.(string)
	switch {
	case !isText:
		number := fmt.Sprintf("try_cast(%s as double)", column)
		return fmt.Sprintf("(%s is not null and coalesce(%s %s %v or isnan(%s), true))", column, number, operator, bound, number)
	case isoDate.MatchString(text):
		text = engine.Literal(text)
	}
	return fmt.Sprintf("%s %s (%s)", column, operator, text)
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
