package generic

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/raw"
)

// measure is a test of one figure. passes and found are expressions over the one row of the query observed.
func (d *declaration) measure(observed, passes, found, expectation string) string {
	d.IsMeasure, d.Expectation = true, expectation
	return fmt.Sprintf("select coalesce(%s, false), %s || %s from (%s)", passes,
		engine.Literal("expected "+expectation+", found "), found, observed)
}

// ownColumns is a query of the subject's column names, without those that the runner adds to a source.
func (d *declaration) ownColumns() string {
	names := "select column_name from (describe select * from " + d.Subject.Relation.SQL() + ")"
	if d.Subject.Kind == graph.Source {
		names += " where column_name not in (" + engine.Literals(raw.Lineage) + ")"
	}
	return names
}

func rowCount(d *declaration) (string, error) { return d.count(Rows(d.Test), "rows") }

func columnCount(d *declaration) (string, error) { return d.count("("+d.ownColumns()+")", "columns") }

func (d *declaration) count(rows, noun string) (string, error) {
	limits := map[string]int{}
	for name, value := range d.arguments {
		limit, err := strconv.Atoi(fmt.Sprint(value))
		if err != nil {
			return "", fmt.Errorf("needs a whole number for %s, not %v", name, value)
		}
		limits[name] = limit
	}
	exact, hasExact := limits["equals"]
	least, hasLeast := limits["min_value"]
	most, hasMost := limits["max_value"]
	var passes, words string
	switch {
	case hasExact == (hasLeast || hasMost):
		return "", errors.New("needs either equals, or min_value or max_value")
	case hasExact:
		passes, words = fmt.Sprint("= ", exact), fmt.Sprint(exact)
	case hasLeast && hasMost:
		passes, words = fmt.Sprintf("between %d and %d", least, most), fmt.Sprintf("%d to %d", least, most)
	case hasLeast:
		passes, words = fmt.Sprint(">= ", least), fmt.Sprint("at least ", least)
	default:
		passes, words = fmt.Sprint("<= ", most), fmt.Sprint("at most ", most)
	}
	return d.measure("select count(*) as n from "+rows, "n "+passes, "n", words+" "+noun), nil
}

func columnsMatchSet(d *declaration) (string, error) {
	wanted, err := d.texts("columns")
	observed := fmt.Sprintf(`
		select
			string_agg(wanted, ', ' order by wanted) filter (column_name is null) as missing,
			string_agg(column_name, ', ' order by column_name) filter (wanted is null) as extra
		from (%s) full join unnest([%s]) as names(wanted) on lower(column_name) = lower(wanted)`,
		d.ownColumns(), engine.Literals(wanted))
	found := `coalesce(nullif(concat_ws('; ', 'missing: ' || missing, 'unexpected: ' || extra), ''), 'just those')`
	return d.measure(observed, "missing is null and extra is null", found,
		"the columns "+strings.Join(wanted, ", ")), err
}

func columnExists(d *declaration) (string, error) {
	name, _ := d.text("column")
	if name = cmp.Or(name, strings.Join(d.Columns, "")); name == "" {
		return "", errors.New("belongs under a column, or needs column")
	}
	d.Columns = []string{name}
	observed := fmt.Sprintf("select bool_or(lower(column_name) = lower(%s)) as is_there, string_agg(column_name, "+
		"', ') as names from (%s)",
		engine.Literal(name), d.ownColumns())
	return d.measure(observed, "is_there", "if(is_there, 'it', 'only ' || coalesce(names, 'none'))",
		"a column "+name), nil
}

var age = regexp.MustCompile(`^\d+ (minute|hour|day|week|month|year)s?$`)

func freshness(d *declaration) (string, error) {
	if field, err := d.text("field"); err == nil {
		d.Columns = []string{field}
	}
	column, err := d.column()
	if err != nil {
		return "", errors.New("belongs under a column, or needs a loaded_at_field")
	}
	maxAge, _ := d.text("max_age")
	maxAge = cmp.Or(maxAge, fmt.Sprint(d.arguments["interval"], " ", d.arguments["datepart"]))
	if !age.MatchString(maxAge) {
		return "", errors.New("needs a max_age such as 30 days")
	}
	observed := fmt.Sprintf("select max(try_cast(%s as timestamptz)) as newest from %s", column, Rows(d.Test))
	return d.measure(observed, "newest >= now() - interval "+engine.Literal(maxAge),
		"coalesce('the newest at ' || newest::timestamp, 'no date')",
		fmt.Sprintf("a %s within the last %s", strings.Join(d.Columns, ""), maxAge)), nil
}
