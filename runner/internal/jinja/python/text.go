package python

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// Upper is in capitals, so that ß gives SS.
func Upper(text string) string { return cases.Upper(language.Und).String(text) }

// Lower is in small letters.
func Lower(text string) string { return cases.Lower(language.Und).String(text) }

func capitalize(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return cases.Title(language.Und).String(text[:size]) + Lower(text)[len(Lower(text[:size])):]
}

var (
	casedRun  = regexp.MustCompile(`[\p{Lu}\p{Ll}\p{Lt}ªº]+`)
	lineBreak = regexp.MustCompile(`\r\n|[\n\r\v\f\x1c-\x1e\x85\x{2028}\x{2029}]`)
)

func title(text string) string { return casedRun.ReplaceAllStringFunc(text, capitalize) }

func isSpace(r rune) bool { return unicode.IsSpace(r) || r >= 0x1c && r <= 0x1f }

// isDigit also takes the raised and lowered digits, as in m².
func isDigit(r rune) bool {
	return unicode.IsDigit(r) || strings.ContainsRune("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", r)
}

func texts(parts []string) []any {
	CheckItems(1, len(parts))
	items := make([]any, len(parts))
	for i, part := range parts {
		items[i] = part
	}
	return items
}

// CallText calls a method of a text.
func CallText(text, method string, args ...any) any {
	return textMethods[method](text, Args{Callee: method, Positional: args})
}

type textMethod = func(string, Args) any

var textMethods map[string]textMethod

// The methods are set here, since format can reach them again through a field such as {0.upper}.
func init() {
	textMethods = map[string]textMethod{
		"upper": simple(Upper), "lower": simple(Lower), "capitalize": simple(capitalize), "title": simple(title),
		"casefold": simple(func(s string) string { return cases.Fold().String(s) }),
		"swapcase": simple(swapCase),
		"isdigit":  every(isDigit), "isdecimal": every(unicode.IsDigit), "isnumeric": every(unicode.IsNumber),
		"isalpha": every(unicode.IsLetter), "isspace": every(isSpace),
		"isalnum": every(func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) }),
		"isascii": simple(func(s string) bool { return utf8.RuneCountInString(s) == len(s) }),
		"islower": simple(func(s string) bool { return casedRun.MatchString(s) && s == Lower(s) }),
		"isupper": simple(func(s string) bool { return casedRun.MatchString(s) && s == Upper(s) }),
		"istitle": simple(func(s string) bool { return casedRun.MatchString(s) && s == title(s) }),
		"strip":   strip(strings.TrimFunc), "lstrip": strip(strings.TrimLeftFunc),
		"rstrip":       strip(strings.TrimRightFunc),
		"removeprefix": func(s string, args Args) any { return strings.TrimPrefix(s, Text(args.Bind("prefix")[0])) },
		"removesuffix": func(s string, args Args) any { return strings.TrimSuffix(s, Text(args.Bind("suffix")[0])) },
		"startswith":   hasAffix(strings.HasPrefix), "endswith": hasAffix(strings.HasSuffix),
		"find": find(strings.Index, false), "rfind": find(strings.LastIndex, false),
		"index": find(strings.Index, true), "rindex": find(strings.LastIndex, true),
		"ljust": justify('<'), "rjust": justify('>'), "center": justify('^'), "zfill": zeroFill,
		"split": split, "rsplit": splitFromRight, "splitlines": splitLines,
		"partition": partition(false), "rpartition": partition(true),
		"count": count, "replace": replace, "format": format,
		"join": func(s string, args Args) any {
			return Join(Map(Items(args.Bind("items")[0]), func(item any) any { return Text(item) }), s)
		},
	}
}

func simple[T any](apply func(string) T) textMethod {
	return func(s string, args Args) any {
		args.Bind("")
		return apply(s)
	}
}

func every(is func(rune) bool) textMethod {
	return simple(func(s string) bool { return s != "" && strings.TrimLeftFunc(s, is) == "" })
}

func swapCase(s string) string {
	return Join(Map(Items(s), func(letter any) any {
		if lower := Lower(Text(letter)); lower != letter {
			return lower
		}
		return Upper(Text(letter))
	}), "")
}

func strip(trim func(string, func(rune) bool) string) textMethod {
	return func(s string, args Args) any {
		if characters := args.Bind("chars", nil)[0]; characters != nil {
			set := Text(characters)
			return trim(s, func(r rune) bool { return strings.ContainsRune(set, r) })
		}
		return trim(s, isSpace)
	}
}

// window is the part of a text that a search is limited to, and the position where it starts, or -1 if there is none.
func window(s string, start, end any) (string, int) {
	if start == nil && end == nil {
		return s, 0
	}
	letters := []rune(s)
	from, to := 0, len(letters)
	if start != nil {
		from = clamp(Int(start), len(letters), 0, len(letters)+1)
	}
	if end != nil {
		to = clamp(Int(end), len(letters), 0, len(letters))
	}
	if from > to {
		return "", -1
	}
	return string(letters[from:to]), from
}

func hasAffix(has func(s, affix string) bool) textMethod {
	return func(s string, args Args) any {
		a := args.Bind("text start end", nil, nil)
		part, from := window(s, a[1], a[2])
		choices, isTuple := a[0].(Tuple)
		if !isTuple {
			choices = a[:1]
		}
		return slices.ContainsFunc(choices, func(affix any) bool { return has(part, Text(affix)) }) && from >= 0
	}
}

func find(index func(s, wanted string) int, mustExist bool) textMethod {
	return func(s string, args Args) any {
		a := args.Bind("text start end", nil, nil)
		part, from := window(s, a[1], a[2])
		if at := index(part, Text(a[0])); at >= 0 && from >= 0 {
			return from + utf8.RuneCountInString(part[:at])
		} else if mustExist {
			Fail("%s is not in the text", Repr(a[0]))
		}
		return -1
	}
}

func count(s string, args Args) any {
	a := args.Bind("text start end", nil, nil)
	part, from := window(s, a[1], a[2])
	if found := strings.Count(part, Text(a[0])); from >= 0 {
		return found
	}
	return 0
}

func replace(s string, args Args) any {
	a := args.Bind("old new count", -1)
	old, replacement, times := Text(a[0]), Text(a[1]), Int(a[2])
	if found := strings.Count(s, old); times < 0 || times > found {
		times = found
	}
	CheckBytes(1, len(s)+times*(len(replacement)-len(old)))
	return strings.Replace(s, old, replacement, times)
}

func justify(side byte) textMethod {
	return func(s string, args Args) any {
		a := args.Bind("width fillchar", " ")
		width, fill := Int(a[0]), Text(a[1])
		if utf8.RuneCountInString(fill) != 1 {
			Fail("%s fills with one character", args.Callee)
		}
		// Of an odd margin in an odd width, center puts the larger half first.
		if length := utf8.RuneCountInString(s); side == '^' && width > length && width%2 == 1 && length%2 == 0 {
			return layout{fill: fill, align: side, width: width}.pad("", fill+s)
		}
		return layout{fill: fill, align: side, width: width}.pad("", s)
	}
}

func zeroFill(s string, args Args) any {
	sign := ""
	if strings.HasPrefix(s, "-") || strings.HasPrefix(s, "+") {
		sign = s[:1]
	}
	return layout{fill: "0", align: '=', width: Int(args.Bind("width")[0])}.pad(sign, s[len(sign):])
}

func separator(value any) string {
	if Text(value) == "" {
		Fail("the separator is empty")
	}
	return Text(value)
}

func split(s string, args Args) any {
	a := args.Bind("sep maxsplit", nil, -1)
	limit := Int(a[1])
	if limit < 0 || limit > maxItems {
		limit = maxItems
	}
	if a[0] != nil {
		return &List{texts(strings.SplitN(s, separator(a[0]), limit+1))}
	}
	var parts []string
	for s = strings.TrimLeftFunc(s, isSpace); s != ""; s = strings.TrimLeftFunc(s, isSpace) {
		end := strings.IndexFunc(s, isSpace)
		if end < 0 || len(parts) == limit {
			end = len(s)
		}
		parts, s = append(parts, s[:end]), s[end:]
	}
	return &List{texts(parts)}
}

func splitFromRight(s string, args Args) any {
	backward := func(text any) any { return Slice(Text(text), nil, nil, -1) }
	a := args.Bind("sep maxsplit", nil, -1)
	if a[0] != nil {
		a[0] = backward(a[0])
	}
	parts := Map(Items(split(Text(backward(s)), Args{Positional: a})), backward)
	slices.Reverse(parts)
	return &List{parts}
}

func splitLines(s string, args Args) any {
	keepsEnds := Truth(args.Bind("keepends", false)[0])
	var lines []string
	for s != "" {
		span := lineBreak.FindStringIndex(s)
		if span == nil {
			span = []int{len(s), len(s)}
		} else if keepsEnds {
			span[0] = span[1]
		}
		lines, s = append(lines, s[:span[0]]), s[span[1]:]
	}
	return &List{texts(lines)}
}

func partition(isFromRight bool) textMethod {
	return func(s string, args Args) any {
		middle := separator(args.Bind("sep")[0])
		at := strings.Index(s, middle)
		switch {
		case at < 0 && isFromRight:
			return Tuple{"", "", s}
		case at < 0:
			return Tuple{s, "", ""}
		case isFromRight:
			at = strings.LastIndex(s, middle)
		}
		return Tuple{s[:at], middle, s[at+len(middle):]}
	}
}
