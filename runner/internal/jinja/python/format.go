package python

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

var percentField = regexp.MustCompile(`^%(\([^()]*\))?([-+ 0]*)(\d*)(\.\d*)?([srdixXoeEfFgG])`)

// Interpolate is `format % values`.
func Interpolate(format string, values any) string {
	left, isTuple := plain(values).(Tuple)
	if !isTuple {
		left = Tuple{values}
	}
	var out Builder
	for rest := format; rest != ""; {
		match := percentField.FindStringSubmatch(rest)
		switch at := strings.IndexByte(rest, '%'); {
		case at < 0:
			out.Add(rest)
			rest = ""
		case at > 0:
			out.Add(rest[:at])
			rest = rest[at:]
		case strings.HasPrefix(rest, "%%"):
			out.Add("%")
			rest = rest[2:]
		case match == nil:
			Fail("the format %s has a %% that isn't supported: write %%%% for a percent sign", Repr(format))
		case match[1] != "":
			out.Add(percentLayout(match, keyOf(values, strings.Trim(match[1], "()"))))
			rest, left = rest[len(match[0]):], nil
		case len(left) == 0:
			Fail("the format %s needs more values", Repr(format))
		default:
			out.Add(percentLayout(match, left[0]))
			rest, left = rest[len(match[0]):], left[1:]
		}
	}
	switch values.(type) {
	case *Dict, *List:
	default:
		if len(left) > 0 {
			Fail("the format %s is given too many values", Repr(format))
		}
	}
	return out.String()
}

func keyOf(mapping any, key string) any {
	if dict, isDict := mapping.(*Dict); isDict {
		if value, found := dict.Get(key); found {
			return value
		}
	}
	Fail("the format needs a mapping with the key %q", key)
	return nil
}

func newLayout(width, precision, verb string) layout {
	l := layout{fill: " ", align: '>', precision: -1}
	l.width, _ = strconv.Atoi(width) // No digits give 0, and too many the largest int.
	if precision != "" {
		l.precision, _ = strconv.Atoi(precision[1:])
	}
	if verb != "" {
		l.verb = verb[0]
	}
	return l
}

func percentLayout(match []string, value any) string {
	l, flags := newLayout(match[3], match[4], match[5]), match[2]
	if strings.Contains(flags, "-") {
		l.align = '<'
	}
	switch l.verb {
	case 's':
		return l.text(Str(value))
	case 'r':
		return l.text(Repr(value))
	case 'd', 'i':
		l.verb, value = 'd', Truncate(value)
	}
	if strings.Contains(flags, "0") && l.align != '<' {
		l.fill, l.align = "0", '='
	}
	for _, sign := range []string{" ", "+"} {
		if strings.Contains(flags, sign) {
			l.sign = sign
		}
	}
	return l.number(value)
}

var (
	braceField = regexp.MustCompile(`\{\{|\}\}|\{(\w*)((?:\.\w+|\[[^\]]+\])*)(![rs])?(?::((?:[^{}]|\{\w*\})*))?\}|[{}]`)
	fieldStep  = regexp.MustCompile(`\.(\w+)|\[([^\]]+)\]`)
	braceSpec  = regexp.MustCompile(`(?s)^(?:(.)?([<>=^]))?([-+ ])?(0)?(\d*)([,_])?(\.\d+)?([sdxXobeEfFgG%])?$`)
)

// format is the method of a text, which fills its fields in braces.
func format(text string, args Args) any { return (&formatter{Args: args}).fill(text) }

type formatter struct {
	Args
	// counted is how many fields have had no name or number.
	counted int
}

func (f *formatter) fill(text string) string {
	var out Builder
	for {
		span := braceField.FindStringIndex(text)
		if span == nil {
			out.Add(text)
			return out.String()
		}
		out.Add(text[:span[0]], f.field(braceField.FindStringSubmatch(text)))
		text = text[span[1]:]
	}
}

func (f *formatter) field(match []string) string {
	switch match[0] {
	case "{{", "}}":
		return match[0][:1]
	case "{", "}":
		Fail("the format has a single %s: write it twice for a brace", match[0])
	}
	value := f.argument(match[1])
	for _, step := range fieldStep.FindAllStringSubmatch(match[2], -1) {
		if index, err := strconv.ParseUint(step[2], 10, 31); err == nil {
			value = Item(value, int(index))
		} else if step[2] != "" {
			value = Item(value, step[2])
		} else {
			value = Attribute(value, step[1])
		}
	}
	switch match[3] {
	case "!r":
		value = Repr(value)
	case "!s":
		value = Str(value)
	}
	return formatValue(value, f.fill(match[4]))
}

func (f *formatter) argument(name string) any {
	if name == "" {
		name = strconv.Itoa(f.counted)
		f.counted++
	}
	value, found := f.Get(name)
	if index, err := strconv.Atoi(name); err == nil && index < len(f.Positional) {
		return f.Positional[index]
	} else if !found {
		Fail("the format has no value for {%s}", name)
	}
	return value
}

func formatValue(value any, spec string) string {
	if spec == "" {
		return Str(value)
	}
	match := braceSpec.FindStringSubmatch(spec)
	if match == nil {
		Fail("the format %q is not supported", spec)
	}
	fill, align, sign, zero, grouping := match[1], match[2], match[3], match[4], match[6]
	l := newLayout(match[5], match[7], match[8])
	l.fill, l.sign, l.grouping = cmp.Or(fill, zero, " "), strings.TrimPrefix(sign, "-"), grouping
	if text, isText := plain(value).(string); isText {
		if l.align = cmp.Or(align, "<")[0]; sign+grouping == "" && l.align != '=' && (l.verb == 0 || l.verb == 's') {
			return l.text(text)
		}
	} else if IsNumber(value) {
		if l.align = cmp.Or(align, ">")[0]; align == "" && zero != "" {
			l.align = '='
		}
		if _, isFloat := value.(float64); !isFloat && l.verb == 0 {
			l.verb = 'd'
		}
		groupsOddly := grouping != "" && (l.fill == "0" && l.align == '=' || bases[l.verb] != 0 && l.verb != 'd')
		if l.verb != 's' && !groupsOddly && (bases[l.verb] == 0 || l.precision < 0) {
			return l.number(value)
		}
	}
	Fail("the format %q is not supported for %s", spec, Kind(value))
	return ""
}
