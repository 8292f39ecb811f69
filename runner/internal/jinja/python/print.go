package python

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"
)

// Str is Python's str().
func Str(value any) string {
	switch v := Defined(value).(type) {
	case string:
		return v
	case Markup:
		return string(v)
	case *Undefined:
		return ""
	case *Object:
		if v.Text != "" {
			return v.Text
		}
	}
	return Repr(value)
}

// Join puts a separator between the items' texts.
func Join(items []any, separator string) string {
	var out Builder
	for i, item := range items {
		if i > 0 {
			out.Add(separator)
		}
		out.Add(Str(item))
	}
	return out.String()
}

// Repr is Python's repr(). What Python would print as an address in memory is an error.
func Repr(value any) string {
	var out Builder
	out.repr(value, 0)
	return out.String()
}

func (b *Builder) repr(value any, depth int) {
	CheckDepth(depth)
	list := func(opening string, items []any, closing string) {
		b.Add(opening)
		for i, item := range items {
			if i > 0 {
				b.Add(", ")
			}
			b.repr(item, depth+1)
			if dict, isDict := value.(*Dict); isDict {
				b.Add(": ")
				b.repr(dict.values[identity(item, 0)], depth+1)
			}
		}
		b.Add(closing)
	}
	switch v := value.(type) {
	case nil:
		b.Add("None")
	case bool:
		b.Add(capitalize(strconv.FormatBool(v)))
	case int, *big.Int:
		b.Add(fmt.Sprint(v))
	case float64:
		b.Add(floatRepr(v))
	case string:
		b.Add(quote(v))
	case Markup:
		b.Add("Markup(", quote(string(v)), ")")
	case Tuple:
		if len(v) == 1 {
			list("(", v, ",)")
		} else {
			list("(", v, ")")
		}
	case *List:
		list("[", v.Items, "]")
	case *Dict:
		list("{", v.keys, "}")
	case *Set:
		if Truth(v) {
			list("{", v.items(), "}")
		} else {
			b.Add("set()")
		}
	case *Object:
		switch {
		case v.Kind == "tuple":
			b.repr(plain(v), depth)
		case strings.HasPrefix(v.Kind, "dict_"):
			list(v.Kind+"([", v.Items(), "])")
		case v.Kind == "range" && v.Text != "":
			b.Add(v.Text)
		case v.Text != "":
			Fail("%s can't be printed inside a list: use | join", Kind(v))
		default:
			Fail("%s can't be printed", Kind(v))
		}
	default:
		Fail("%s can't be printed", Kind(v))
	}
}

func floatRepr(value float64) string {
	switch size := math.Abs(value); {
	case math.IsNaN(value) || math.IsInf(value, 0):
		return strings.ToLower(strings.TrimPrefix(fmt.Sprint(value), "+"))
	case size >= 1e16 || size < 1e-4 && size > 0:
		return strconv.FormatFloat(value, 'e', -1, 64)
	case value == math.Trunc(value):
		return strconv.FormatFloat(value, 'f', 1, 64)
	}
	return strconv.FormatFloat(value, 'f', -1, 64)
}

var shortEscapes = map[rune]string{'\\': `\\`, '\n': `\n`, '\r': `\r`, '\t': `\t`}

func quote(text string) string {
	mark := '\''
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		mark = '"'
	}
	var out strings.Builder
	for _, r := range text {
		switch {
		case r == mark:
			out.WriteString(`\` + string(r))
		case shortEscapes[r] != "":
			out.WriteString(shortEscapes[r])
		case unicode.IsPrint(r):
			out.WriteRune(r)
		case r < 0x100:
			fmt.Fprintf(&out, `\x%02x`, r)
		case r < 0x10000:
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			fmt.Fprintf(&out, `\U%08x`, r)
		}
	}
	return string(mark) + out.String() + string(mark)
}
