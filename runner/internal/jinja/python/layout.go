package python

import (
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"
)

// layout says how to write one value, for both of Python's ways to format text.
type layout struct {
	fill  string
	align byte
	// sign is what stands before a number that isn't negative, and grouping between its thousands.
	sign, grouping string
	width          int
	// precision is negative if none is given.
	precision int
	verb      byte
}

func (l layout) pad(sign, body string) string {
	margin := max(l.width-utf8.RuneCountInString(sign+body), 0)
	switch l.align {
	case '<':
		return sign + body + Repeat(l.fill, margin)
	case '^':
		return Repeat(l.fill, margin/2) + sign + body + Repeat(l.fill, margin-margin/2)
	case '=':
		return sign + Repeat(l.fill, margin) + body
	}
	return Repeat(l.fill, margin) + sign + body
}

func (l layout) text(text string) string {
	if l.precision >= 0 {
		text = Text(Slice(text, nil, l.precision, nil))
	}
	return l.pad("", text)
}

var bases = map[byte]int{'d': 10, 'x': 16, 'X': 16, 'o': 8, 'b': 2}

func (l layout) number(value any) string {
	CheckBytes(1, l.precision)
	var digits string
	if base := bases[l.verb]; base != 0 {
		n := whole(value)
		digits = layout{fill: "0", width: l.precision}.pad("", new(big.Int).Abs(n).Text(base))
		if n.Sign() < 0 {
			l.sign = "-"
		}
	} else {
		fraction := Float(value)
		if digits = l.fraction(math.Abs(fraction)); math.Signbit(fraction) && !math.IsNaN(fraction) {
			l.sign = "-"
		}
	}
	if l.verb >= 'A' && l.verb <= 'Z' {
		digits = strings.ToUpper(digits)
	}
	if l.grouping != "" {
		end := len(digits) - len(strings.TrimLeft(digits, "0123456789"))
		for at := end - 3; at > 0; at -= 3 {
			digits = digits[:at] + l.grouping + digits[at:]
		}
	}
	return l.pad(l.sign, digits)
}

func (l layout) fraction(size float64) string {
	precision := l.precision
	if precision < 0 {
		precision = 6
	}
	switch {
	case l.verb == '%':
		l.verb = 'f'
		return l.fraction(size*100) + "%"
	case math.IsInf(size, 0) || math.IsNaN(size) || l.verb == 0 && l.precision < 0:
		return floatRepr(size)
	case strings.IndexByte("eEfF", l.verb) >= 0:
		return strconv.FormatFloat(size, l.verb|0x20, precision, 64)
	}
	// With g, the precision counts digits, and the size chooses the form. With no verb, a point is always shown.
	precision = max(precision, 1)
	digits, exponent, _ := strings.Cut(strconv.FormatFloat(size, 'e', precision-1, 64), "e")
	power, _ := strconv.Atoi(exponent)
	if power < -4 || power >= precision || l.verb == 0 && power >= precision-1 {
		return withoutZeros(digits) + "e" + exponent
	}
	digits = withoutZeros(strconv.FormatFloat(size, 'f', precision-1-power, 64))
	if l.verb == 0 && !strings.Contains(digits, ".") {
		return digits + ".0"
	}
	return digits
}

func withoutZeros(digits string) string {
	if !strings.Contains(digits, ".") {
		return digits
	}
	return strings.TrimSuffix(strings.TrimRight(digits, "0"), ".")
}
