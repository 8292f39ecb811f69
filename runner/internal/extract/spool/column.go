package spool

import (
	"fmt"
	"strconv"
	"strings"
)

// Kind is a set of the kinds of value that a column has held.
type Kind uint16

// The kinds of value. Numbers are told apart by the types that hold them exactly.
const (
	Flag    Kind = 1 << iota // 0 or 1
	Integer                  // fits a BIGINT and a DOUBLE
	Long                     // fits a BIGINT
	Real                     // fits a DOUBLE
	Precise                  // needs a DECIMAL
	Boolean
	Date
	Timestamp
	Instant // a timestamp with a zone
	Blob
	JSON
	Text

	integers = Flag | Integer | Long
	doubles  = Flag | Integer | Real
	numbers  = integers | Real | Precise
)

const (
	maxDecimalDigits = 38
	maxDoubleDigits  = 15
	maxExactInDouble = 1 << 53
)

// Column is what is known of a column, from its declaration and from every value so far.
type Column struct {
	Name string
	// Declared is the source's name for the type. It only serves to notice a change.
	Declared string `json:",omitempty"`
	// Preferred is the engine type to use if the values allow it. DECIMAL takes Precision and Scale.
	Preferred string `json:",omitempty"`
	Precision int    `json:",omitempty"`

	Seen Kind `json:",omitempty"`
	// Digits and Scale are the most digits seen before and after the point.
	Digits, Scale int `json:",omitempty"`
}

// Type is the engine type that holds every value without loss, which in the last resort is text.
func (c *Column) Type() string {
	only := func(kinds Kind) bool { return c.Seen&^kinds == 0 }
	fitsDecimal := only(numbers) && c.Digits+c.Scale <= maxDecimalDigits
	switch {
	case c.Preferred == "DECIMAL" && fitsDecimal:
		return c.decimal()
	case c.Seen == 0 && c.Preferred != "" && c.Preferred != "DECIMAL",
		c.Preferred == "BOOLEAN" && only(Flag),
		c.Preferred == "DOUBLE" && only(doubles),
		c.Preferred == "TIMESTAMP" && only(Date):
		return c.Preferred
	case c.Seen == 0:
		return "VARCHAR"
	}
	for _, choice := range narrowestFirst {
		if only(choice.holds) {
			return choice.engineType
		}
	}
	if fitsDecimal {
		return c.decimal()
	}
	return "VARCHAR"
}

var narrowestFirst = []struct {
	holds      Kind
	engineType string
}{
	{Boolean, "BOOLEAN"}, {integers, "BIGINT"}, {doubles, "DOUBLE"}, {Date, "DATE"},
	{Date | Timestamp, "TIMESTAMP"}, {Instant, "TIMESTAMPTZ"}, {Blob, "BLOB"}, {JSON, "JSON"},
}

func (c *Column) decimal() string {
	precision := c.Precision
	if precision == 0 || precision > maxDecimalDigits || c.Digits+c.Scale > precision {
		precision = maxDecimalDigits
	}
	return fmt.Sprintf("DECIMAL(%d,%d)", precision, c.Scale)
}

// SawNumber notes a number that is written as JSON writes them.
func (c *Column) SawNumber(text string) {
	significant := c.measure(text)
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		switch {
		case whole == 0 || whole == 1:
			c.Seen |= Flag
		case -maxExactInDouble <= whole && whole <= maxExactInDouble:
			c.Seen |= Integer
		default:
			c.Seen |= Long
		}
	} else if fitsDouble(text, significant) {
		c.Seen |= Real
	} else {
		c.Seen |= Precise
	}
}

// SawDecimal notes a number that must never pass through floating point.
func (c *Column) SawDecimal(text string) {
	c.measure(text)
	c.Seen |= Precise
}

// SawDouble notes a number that the source holds in floating point.
func (c *Column) SawDouble(text string) {
	c.measure(text)
	c.Seen |= Real
}

// HasNumbers reports whether any value was a number.
func (c *Column) HasNumbers() bool { return c.Seen&numbers != 0 }

// measure widens Digits and Scale to take a number, and returns its significant digits.
func (c *Column) measure(text string) string {
	mantissa, exponent := strings.TrimPrefix(text, "-"), int64(0)
	if at := strings.IndexAny(mantissa, "eE"); at >= 0 {
		exponent, _ = strconv.ParseInt(mantissa[at+1:], 10, 16) // Out of range gives the largest, which no type fits.
		mantissa = mantissa[:at]
	}
	whole, fraction, _ := strings.Cut(mantissa, ".")
	if last := mantissa[len(mantissa)-1]; last > '9' {
		whole = strings.Repeat("9", maxDecimalDigits+1) // NaN and infinity fit no DECIMAL.
	}
	c.Digits = max(c.Digits, len(strings.TrimLeft(whole, "0"))+int(exponent))
	c.Scale = max(c.Scale, len(fraction)-int(exponent))
	return strings.Trim(whole+fraction, "0")
}

// fitsDouble reports whether a number is printed with the same digits after a trip through a double.
func fitsDouble(text, significant string) bool {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return false
	}
	if !strings.ContainsAny(text, ".eE") && len(strings.TrimPrefix(text, "-")) > maxDoubleDigits {
		return false
	}
	return new(Column).measure(strconv.FormatFloat(value, 'e', -1, 64)) == significant
}
