package python

import (
	"slices"
	"strings"
)

// Operate applies +, -, *, /, //, %, ** or Jinja's ~.
func Operate(operator string, a, b any) any {
	if operator == "~" {
		return Join([]any{a, b}, "")
	} else if IsNumber(a) && IsNumber(b) {
		return arithmetic(operator, number(a), number(b))
	}
	var result any
	switch operator {
	case "+":
		result = add(a, b)
	case "*":
		if result = repeat(a, b); result == nil {
			result = repeat(b, a)
		}
	case "-":
		if x := asSet(a); x != nil && asSet(b) != nil {
			result = x().filter(b, false)
		}
	case "%":
		if format, isText := a.(string); isText {
			result = Interpolate(format, b)
		}
	}
	if result == nil {
		Fail("%s can't be used on %s and %s%s", operator, Kind(a), Kind(b), operatorHint(a, b))
	}
	return result
}

func operatorHint(a, b any) string {
	if Kind(a) == "text" && IsNumber(b) || Kind(b) == "text" && IsNumber(a) {
		return ": turn the text into a number with | int or | float, or join them with ~"
	}
	return ""
}

func add(a, b any) any {
	switch x := plain(a).(type) {
	case string:
		y, isText := plain(b).(string)
		if isText && (a != any(x) || b != any(y)) {
			return Markup(Join([]any{Escape(a), Escape(b)}, ""))
		} else if isText {
			return Join([]any{x, y}, "")
		}
	case Tuple:
		if y, is := plain(b).(Tuple); is {
			CheckItems(1, len(x)+len(y))
			return slices.Concat(x, y)
		}
	case *List:
		if y, is := b.(*List); is {
			CheckItems(1, len(x.Items)+len(y.Items))
			return &List{slices.Concat(x.Items, y.Items)}
		}
	}
	return nil
}

func repeat(value, count any) any {
	times, isWhole := number(count).(int)
	if !isWhole {
		return nil
	}
	repeated := func(items []any) []any {
		CheckItems(times, len(items))
		return slices.Repeat(items, min(max(times, 0), maxItems))
	}
	switch v := value.(type) {
	case string:
		return Repeat(v, times)
	case Tuple:
		return Tuple(repeated(v))
	case *List:
		return &List{repeated(v.Items)}
	}
	return nil
}

// Signed is -value or +value.
func Signed(sign string, value any) any {
	if !IsNumber(value) {
		Fail("%s can't stand before %s", sign, Kind(value))
	} else if sign == "+" {
		return number(value)
	}
	return arithmetic("*", -1, number(value))
}

var htmlEscapes = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", "'", "&#39;", `"`, "&#34;")

// Escape makes a value safe in HTML, unless it already is.
func Escape(value any) Markup {
	if escaped, is := value.(Markup); is {
		return escaped
	}
	escaped := htmlEscapes.Replace(Str(value))
	CheckBytes(1, len(escaped))
	return Markup(escaped)
}
