package jinja

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// tagOrRaw is an expression or statement tag, or a comment or raw block, whose insides are not Jinja.
	tagOrRaw = regexp.MustCompile(`(?s)\{#.*?#\}|\{%[-+]?\s*raw\s*-?%\}.*?endraw|\{\{(?:` + quoted + `|.)*?\}\}|\{%(?:` + quoted + `|.)*?%\}`)
	tagParts = regexp.MustCompile(`(?s)^(\{\{-?|\{%[-+]?\s*\w*)(.*?)(-?\}\}|[-+]?%\})$`)
	token    = regexp.MustCompile(`(?s)` + quoted + `|\d[\d.]*[eE][-+]\d+|\w+|[=!<>]=|//|\*\*|.`)
	escape   = regexp.MustCompile(`\\.`)
	// mayDiffer spares most tags the work.
	mayDiffer = regexp.MustCompile(`if|and|or|not|[\\%<>]|//|\*\*|,\s*[)\]}]|dbt|adapter`)
)

const quoted = `'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"`

// rewrite words what gonja refuses, or reads otherwise than Jinja does, so that it means the same. Lines stay put.
func rewrite(text string) string {
	return tagOrRaw.ReplaceAllStringFunc(text, func(tag string) string {
		if !mayDiffer.MatchString(tag[2 : len(tag)-2]) {
			return tag
		}
		parts := tagParts.FindStringSubmatch(tag)
		if parts == nil {
			return tag
		}
		var terms []string
		for tokens := token.FindAllString(renameHelpers(parts[2]), -1); len(tokens) > 0; {
			var next string
			next, tokens = bracketed(tokens)
			terms = append(terms, next)
		}
		terms = comparisons(arithmetic(testedNames(terms, strings.HasSuffix(parts[1], "if"))))
		// gonja reads one `a if b else c` at the top of a tag, but not a chain of them.
		if at := slices.Index(terms, "else"); at >= 0 {
			terms = append(terms[:at+1], " "+conditional(terms[at+1:]))
		}
		return parts[1] + strings.Join(terms, "") + parts[3]
	})
}

// bracketed takes one token, or a whole bracket with its insides rewritten.
func bracketed(tokens []string) (text string, rest []string) {
	text, rest = tokens[0], tokens[1:]
	if !slices.Contains([]string{"(", "[", "{"}, text) {
		return escape.ReplaceAllStringFunc(text, keepBackslash), rest
	}
	var operand []string
	for commas := 0; len(rest) > 0; {
		var next string
		switch next, rest = bracketed(rest); next {
		case ")", "]", "}":
			// The last comma is dropped, unless it is what makes a tuple.
			if isBlank(operand...) && (next != ")" || commas > 1 || strings.Contains(text, "=")) {
				text = strings.TrimSuffix(text, ",")
			}
			return text + expression(operand) + next, rest
		case ",", ":", "=":
			commas += strings.Count(next, ",")
			text, operand = text+expression(operand)+next, nil
		default:
			operand = append(operand, next)
		}
	}
	return text + strings.Join(operand, ""), nil
}

func expression(terms []string) string {
	return conditional(comparisons(arithmetic(testedNames(terms, false))))
}

var plainWord = regexp.MustCompile(`^[A-Za-z_]\w*$`)

// testedNames puts the truth filter on each name that stands alone as a condition, or as a side of `and`, `or` or `not`.
func testedNames(terms []string, isCondition bool) []string {
	var words []int
	for at, term := range terms {
		if !isBlank(term) {
			words = append(words, at)
		}
	}
	word := func(i int) string {
		if i < 0 && isCondition {
			return "if"
		} else if i < 0 || i >= len(words) {
			return ""
		}
		return terms[words[i]]
	}
	for i, at := range words {
		before, after := word(i-1), word(i+1)
		opens := slices.Contains([]string{"if", "and", "or"}, before) || before == "not" && word(i-2) != "is" || before == "" && (after == "and" || after == "or")
		if opens && slices.Contains([]string{"", "and", "or", "else"}, after) && plainWord.MatchString(terms[at]) {
			terms[at] = "(" + terms[at] + "|" + truthFilter + ")"
		}
	}
	return terms
}

func isBlank(terms ...string) bool { return strings.TrimSpace(strings.Join(terms, "")) == "" }

// keepBackslash leaves the backslash of '\d' in the text, as Python does.
func keepBackslash(sequence string) string {
	if strings.ContainsAny(sequence[1:], `abfnrtvxuU01234567'"`) {
		return sequence
	}
	return `\x5c` + strings.TrimLeft(sequence, `\`)
}

// conditional turns `a if b else c` into `(b and [a] or [c])[0]`, which gonja also reads inside brackets.
func conditional(operand []string) string {
	ifAt, elseAt := slices.Index(operand, "if"), slices.Index(operand, "else")
	if ifAt < 0 || elseAt < ifAt {
		return strings.Join(operand, "")
	}
	value, condition := strings.Join(operand[:ifAt], ""), strings.Join(operand[ifAt+1:elseAt], "")
	return "((" + condition + ") and [" + value + "] or [" + conditional(operand[elseAt+1:]) + "])[0]"
}

// Each list holds the operators that bind no tighter than its own.
var (
	logical     = strings.Fields(", = and or not if else in")
	comparing   = slices.Concat(logical, strings.Fields("== != < > <= >="))
	adding      = slices.Concat(comparing, strings.Fields("+ - ~"))
	multiplying = slices.Concat(adding, strings.Fields("* / // % **"))
)

// operandAfter returns where the operand ends that follows an operator.
func operandAfter(terms []string, at int, stops []string) int {
	end := at + 1
	for end < len(terms) && (!slices.Contains(stops, terms[end]) || terms[end] == "-" && isBlank(terms[at+1:end]...)) {
		end++
	}
	return end
}

// operandBefore returns where the operand starts that precedes an operator. A minus with nothing to its left is a sign.
func operandBefore(terms []string, at int, stops []string) int {
	start := at
	for start > 0 && !slices.Contains(stops, terms[start-1]) {
		start--
	}
	if start > 0 && terms[start-1] == "-" {
		before := start - 1
		for before > 0 && isBlank(terms[before-1]) {
			before--
		}
		if before == 0 || slices.Contains(multiplying, terms[before-1]) {
			return operandBefore(terms, start-1, stops)
		}
	}
	return start
}

// arithmetic turns the operators whose results gonja gets wrong into calls.
func arithmetic(terms []string) []string {
	for _, operators := range [][]string{{"**"}, {"//", "%"}} {
		for at := 0; at < len(terms); at++ {
			if !slices.Contains(operators, terms[at]) {
				continue
			}
			stops := adding
			if terms[at] == "**" {
				stops = multiplying
			}
			start, end := operandBefore(terms, at, stops), operandAfter(terms, at, multiplying)
			if isBlank(terms[start:at]...) {
				continue // **kwargs
			}
			call := " " + operatorCall + "('" + terms[at] + "', " + strings.Join(terms[start:at], "") + ", " + strings.Join(terms[at+1:end], "") + ") "
			terms, at = slices.Replace(terms, start, end, call), start
		}
	}
	return terms
}

// comparisons turns `a < b < c` into `a < b and b < c`.
func comparisons(terms []string) []string {
	isOrder := func(at int) bool {
		return at < len(terms) && slices.Contains([]string{"<", ">", "<=", ">="}, terms[at])
	}
	for at := 0; at < len(terms); at++ {
		if end := operandAfter(terms, at, comparing); isOrder(at) && isOrder(end) {
			middle := strings.Join(terms[at+1:end], "")
			start, last := operandBefore(terms, at, logical), operandAfter(terms, end, logical)
			rest := strings.Join(comparisons(append([]string{middle}, terms[end:last]...)), "")
			terms, at = slices.Replace(terms, start, last, " ("+strings.Join(terms[start:end], "")+" and "+rest+") "), start
		}
	}
	return terms
}
