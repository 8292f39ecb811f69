package chart

import (
	"context"
	"fmt"
	"maps"
	"math"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/problem"
)

// Limits on one request.
const (
	MaxRows         = 20000
	maxFilterValues = 100
	maxValueBytes   = 1000
	maxSearchWords  = 10
)

// Request asks for some of a chart's rows.
type Request struct {
	// filters holds the values of each filter that is set: any of them for a choice, or the one date.
	filters    []condition
	words      []string
	sort       string
	descending bool
	// Limit 0 asks for every row.
	Limit, Offset int
}

type condition struct {
	filter, kind string
	values       []string
}

// CheckText refuses a value that the engine can't take as text, or that is too long to be meant.
func CheckText(name, value string) error {
	switch {
	case !utf8.ValidString(value) || strings.ContainsRune(value, 0):
		return problem.Input("%s is not valid UTF-8 text", name)
	case len(value) > maxValueBytes:
		return problem.Input("%s is longer than %d bytes", name, maxValueBytes)
	}
	return nil
}

// Parse reads URL parameters; an empty one counts as absent. A fault in them is a problem.Input.
func (d *Dashboard) Parse(ctx context.Context, db engine.Querier, c *Chart, query url.Values) (Request, error) {
	r := Request{Limit: c.Limit}
	known := append(slices.Sorted(maps.Keys(c.Filters)), "search", "sort", "limit", "offset")
	for _, name := range slices.Sorted(maps.Keys(query)) {
		values := slices.DeleteFunc(slices.Clone(query[name]), func(value string) bool { return value == "" })
		if len(values) == 0 {
			continue
		}
		if !slices.Contains(known, name) {
			return r, problem.Input("%s has no parameter %q: it takes %s and format", c.Name, name,
				strings.Join(known, ", "))
		}
		for _, value := range values {
			if err := CheckText(name, value); err != nil {
				return r, err
			}
		}
		var err error
		switch filter := d.Filter(name); {
		case filter != nil && filter.Type == choiceFilter:
			values, err = d.resolve(ctx, db, filter, values)
			r.filters = append(r.filters, condition{name, filter.Type, values})
		case len(values) > 1:
			err = problem.Input("%s can be given only once", name)
		case filter != nil:
			if filter.takesDate() {
				err = checkDate(name, values[0])
			}
			r.filters = append(r.filters, condition{name, filter.Type, values})
		default:
			err = r.set(c, name, values[0])
		}
		if err != nil {
			return r, err
		}
	}
	if from, to := query.Get(fromFilter), query.Get(toFilter); to != "" && from > to &&
		d.Filter(toFilter).Type == toFilter {
		return r, problem.Input("From (%s) is after To (%s): change one of them", from, to)
	}
	return r, nil
}

func checkDate(name, value string) error {
	if _, err := time.Parse(time.DateOnly, value); err != nil {
		return problem.Input("%s must be a date such as 2024-03-31; found %q", name, value)
	}
	return nil
}

func (r *Request) set(c *Chart, name, value string) (err error) {
	switch name {
	case "limit":
		r.Limit, err = wholeNumber(name, value, 1, MaxRows)
	case "offset":
		r.Offset, err = wholeNumber(name, value, 0, math.MaxInt32)
	case "search":
		if r.words = strings.Fields(value); len(r.words) > maxSearchWords {
			err = problem.Input("search takes at most %d words", maxSearchWords)
		}
	case "sort":
		r.sort, r.descending = strings.CutPrefix(value, "-")
		if names := c.columnNames(); !slices.Contains(names, r.sort) {
			err = problem.Input("sort: %s has no column %q%s", c.Name, r.sort, problem.Suggest(r.sort, names))
		}
	default:
		err = fmt.Errorf("the stored dashboard has no filter %q", name)
	}
	return err
}

func wholeNumber(name, text string, least, most int) (int, error) {
	number, err := strconv.Atoi(text)
	if err != nil || number < least || number > most {
		return 0, problem.Input("%s must be a whole number from %d to %d; found %q", name, least, most, text)
	}
	return number, nil
}
