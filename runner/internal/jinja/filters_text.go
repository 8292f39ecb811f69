package jinja

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/wqrun/wqrun/runner/internal/jinja/python"
)

var (
	word       = regexp.MustCompile(`[\pL\pN_]+`)
	titleWord  = regexp.MustCompile(`[^-\s\v\pZ({\[<]+`)
	jsonInHTML = strings.NewReplacer("<", `\u003c`, ">", `\u003e`, "&", `\u0026`, "'", `\u0027`)
)

var textFilters = map[string]filter{
	"upper": byMethod("upper", ""), "lower": byMethod("lower", ""), "capitalize": byMethod("capitalize", ""),
	"trim": byMethod("strip", "chars", nil), "center": byMethod("center", "width", 80),
	"e": bare(python.Escape), "escape": bare(python.Escape),
	"forceescape": bare(func(value any) any { return python.Escape(python.Str(value)) }),
	"safe":        bare(func(value any) any { return python.Markup(python.Str(value)) }),
	"string":      bare(func(value any) any { return like(value, python.Str(value)) }),
	"wordcount":   bare(func(value any) int { return len(word.FindAllStringIndex(python.Str(value), -1)) }),
	"title":       bare(title),
	"indent":      taking(indent, "width first blank", 4, false, false),
	"truncate":    taking(truncate, "length killwords end leeway", 255, false, "...", 5),
	"replace": taking(func(value any, a []any) any {
		if a[2] == nil {
			a[2] = -1
		}
		return python.CallText(python.Str(value), "replace", python.Str(a[0]), python.Str(a[1]), a[2])
	}, "old new count", nil),
	"tojson": taking(func(value any, a []any) any {
		return python.Markup(jsonInHTML.Replace((&python.JSON{SortsKeys: true, Indent: a[0]}).Encode(value)))
	}, "indent", nil),
	"format": func(_ *renderer, value any, args python.Args) any {
		if args.Named == nil {
			return python.Operate("%", like(value, python.Str(value)), python.Tuple(args.Positional))
		} else if args.Positional != nil {
			python.Fail("format takes values with names or without, not both")
		}
		return python.Operate("%", like(value, python.Str(value)), args.Dict())
	},
}

// like returns a text as escaped if the value that it was made from is.
func like(original any, text string) any {
	if is[python.Markup](original) {
		return python.Markup(text)
	}
	return text
}

// byMethod makes a filter of a method of text.
func byMethod(method, parameters string, defaults ...any) filter {
	return taking(func(value any, a []any) any {
		return like(value, python.Text(python.CallText(python.Str(value), method, a...)))
	}, parameters, defaults...)
}

func title(value any) string {
	return titleWord.ReplaceAllStringFunc(python.Str(value), func(word string) string {
		_, size := utf8.DecodeRuneInString(word)
		return python.Upper(word[:size]) + python.Lower(word[size:])
	})
}

func indent(value any, a []any) any {
	margin, isText := a[0].(string)
	if !isText {
		margin = python.Repeat(" ", python.Int(a[0]))
	}
	var out python.Builder
	for i, line := range python.Items(python.CallText(python.Text(value)+"\n", "splitlines")) {
		if i > 0 {
			out.Add("\n")
		}
		if i == 0 && python.Truth(a[1]) || i > 0 && (line != "" || python.Truth(a[2])) {
			out.Add(margin)
		}
		out.Add(python.Text(line))
	}
	return like(value, out.String())
}

func truncate(value any, a []any) any {
	length, end, leeway := python.Int(a[0]), python.Text(a[2]), python.Int(a[3])
	room := length - utf8.RuneCountInString(end)
	if room < 0 || leeway < 0 {
		python.Fail("truncate's length must hold its end, and its leeway can't be negative")
	} else if utf8.RuneCountInString(python.Text(value))-leeway <= length {
		return value
	}
	kept := python.Text(python.Slice(value, nil, room, nil))
	if at := strings.LastIndex(kept, " "); at >= 0 && !python.Truth(a[1]) {
		kept = kept[:at]
	}
	return kept + end
}
