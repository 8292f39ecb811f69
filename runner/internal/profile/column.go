package profile

import (
	"context"
	"database/sql"
	_ "embed"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
)

// Column describes a column.
type Column struct {
	Name string `json:"name"`
	// Type is what every value reads as: integer, number, boolean, date, timestamp, time, text or empty.
	Type string `json:"type"`
	// StoredType is the column's own, in a relation or a Parquet file.
	StoredType string `json:"stored_type,omitempty"`
	Missing    int64  `json:"missing"`
	// Distinct ignores letter case and spacing in text, and Spellings doesn't.
	Distinct  int64 `json:"distinct"`
	Spellings int64 `json:"distinct_as_written"`
	// Min and Max are a json.Number, a string or nil.
	Min        any      `json:"min"`
	Max        any      `json:"max"`
	Mean       *float64 `json:"mean"`
	LowerFence *float64 `json:"lower_fence"`
	UpperFence *float64 `json:"upper_fence"`
	Outliers   *int64   `json:"outliers"`
	// Samples are the commonest values.
	Samples       []string `json:"samples"`
	NumbersAsText int64    `json:"numbers_as_text"`
	// VariantGroups counts the values that are spelled in more than one way, and Variants has the first few.
	VariantGroups int64      `json:"spelling_variant_groups"`
	Variants      [][]string `json:"spelling_variants"`
	Notes         []string   `json:"notes"`

	// shown is how the column's values prove that numbers and dates are written, and isOpen says that they leave it open.
	shown  Options
	isOpen bool
}

const textType = "VARCHAR"

// The table of a column's distinct values, from which all its figures come, so each value is parsed once.
const values = "temp.wqrun_values"

//go:embed values.sql
var valuesQuery string

// reading is how a column's values are taken, as SQL over the table of values.
type reading struct {
	// present is true for values that are not missing.
	present string
	// number or moment is the value as such, or NULL where it is not one. Both are "" for other columns.
	number, moment string
}

// tally counts the rows that can be read in each way.
type tally struct {
	filled, markers, booleans, times, codes, withTime int64
	point, comma, hasComma, marksDiffer               int64
	iso, dmy, mdy, ymd, ordersDiffer, namedMonths     int64
}

func (c *Column) measure(ctx context.Context, conn *sql.Conn, from, name string, rows int64, o Options) error {
	query := strings.NewReplacer("{column}", "profiled."+engine.Ident(name), "{table}", from+" as profiled").Replace(valuesQuery)
	if _, err := conn.ExecContext(ctx, "create or replace temp table wqrun_values as\n"+query); err != nil {
		return err
	}
	var t tally
	err := conn.QueryRowContext(ctx, "select "+rowsWhere(
		"true", "is_marker", "is_boolean", "time_of_day is not null", "is_code", "has_time",
		"with_point is not null", "with_comma is not null", "with_point is not null and contains(bare, ',') and not contains(bare, '.')", "with_point <> with_comma",
		"iso is not null", "dmy is not null", "mdy is not null", "ymd is not null", "dmy <> mdy", "dmy is not null and bare similar to '\\d+.[A-Za-z].*'",
	)+" from "+values).Scan(
		&t.filled, &t.markers, &t.booleans, &t.times, &t.codes, &t.withTime,
		&t.point, &t.comma, &t.hasComma, &t.marksDiffer,
		&t.iso, &t.dmy, &t.mdy, &t.ymd, &t.ordersDiffer, &t.namedMonths)
	if err != nil {
		return err
	}
	c.Samples, c.Variants, c.Notes = []string{}, [][]string{}, []string{}
	r := c.infer(t, o)
	if c.StoredType == "" || c.StoredType == textType {
		c.weigh(t)
	}
	if err := c.count(ctx, conn, r, rows); err != nil {
		return err
	}
	switch {
	case r.number != "":
		return c.measureNumbers(ctx, conn, r)
	case c.Type == "text":
		return c.findVariants(ctx, conn)
	}
	return nil
}

func rowsWhere(conditions ...string) string {
	for i, condition := range conditions {
		conditions[i] = "coalesce(sum(n) filter (" + condition + "), 0)::bigint"
	}
	return strings.Join(conditions, ", ")
}

// infer sets the column's type. A mark such as NA is missing among numbers, dates and the like, and a value among text.
func (c *Column) infer(t tally, o Options) reading {
	typed, text := reading{present: "not is_marker"}, reading{present: "true"}
	count := t.filled - t.markers
	number, numbers := c.chooseDecimal(t, o)
	moment, moments := chooseDateOrder(t, o)
	switch c.Type = "text"; {
	case count == 0:
		c.Type = "empty"
	case t.booleans == count:
		c.Type = "boolean"
	case t.times == count:
		c.Type, typed.moment = "time", "time_of_day"
	case moments == count:
		c.Type, typed.moment = "timestamp", moment
		if t.withTime == 0 {
			c.Type, typed.moment = "date", moment+"::date"
		}
		if moment == unsettled {
			c.Notes = append(c.Notes, "the dates can be read day first or month first: give --date-order")
		}
	case 2*numbers <= count:
		return text
	case 100*t.codes > numbers:
		c.Notes = append(c.Notes, "leading zeros make these codes, not numbers")
		return text
	case number == "":
		c.Notes = append(c.Notes, "a comma could mark decimals or thousands: give --decimal")
		return text
	default:
		if typed.number = number; numbers == count {
			c.Type = "number"
		}
		if numbers < count || c.StoredType == textType {
			c.NumbersAsText = numbers
		}
	}
	return typed
}

// weigh notes what a column that is mostly numbers or dates shows of how they are written.
func (c *Column) weigh(t tally) {
	switch most := (t.filled - t.markers) / 2; {
	case t.comma > max(most, t.point):
		c.shown.Decimal = ","
	case t.point > max(most, t.comma):
		c.shown.Decimal = "."
	case t.dmy > max(most, t.mdy) && t.namedMonths == 0:
		c.shown.DateOrder = "dmy"
	case t.mdy > max(most, t.dmy):
		c.shown.DateOrder = "mdy"
	default:
		c.isOpen = t.marksDiffer > 0 || t.ordersDiffer > 0
	}
}

// chooseDecimal returns the reading that takes more values for numbers, or "" if only a setting can decide.
// Where both take all, as with 1.250, the point is the decimal mark unless there are values such as 1,250.
func (c *Column) chooseDecimal(t tally, o Options) (number string, numbers int64) {
	switch {
	case c.StoredType != "" && c.StoredType != textType, o.Decimal == ".":
		return "with_point", t.point
	case o.Decimal == ",", t.comma > t.point:
		return "with_comma", t.comma
	case t.comma == t.point && t.hasComma > 0:
		return "", t.point
	default:
		return "with_point", t.point
	}
}

// unsettled stands for the value of dates whose order only a setting can decide.
const unsettled = "null::timestamp"

func chooseDateOrder(t tally, o Options) (moment string, moments int64) {
	switch {
	case o.DateOrder == "ymd":
		return "coalesce(iso, ymd)", t.iso + t.ymd
	case o.DateOrder == "mdy", o.DateOrder == "" && t.mdy > t.dmy:
		return "coalesce(iso, mdy)", t.iso + t.mdy
	case o.DateOrder == "" && t.mdy == t.dmy && t.ordersDiffer > 0:
		return unsettled, t.iso + t.dmy
	default:
		return "coalesce(iso, dmy)", t.iso + t.dmy
	}
}
