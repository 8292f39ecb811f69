package jinja

import (
	"regexp"
	"slices"
	"strings"
)

var (
	// tagOrRaw is an expression or statement tag, or a comment or raw block, whose insides are not Jinja.
	tagOrRaw = regexp.MustCompile(`(?s)\{#.*?#\}|\{%-?\s*raw\s*-?%\}.*?endraw|\{\{.*?\}\}|\{%.*?%\}`)
	token    = regexp.MustCompile(`(?s)'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\w+|[=!<>]=|.`)
)

// rewriteConditions lets `a if b else c` stand inside brackets, as in config(materialized='table' if x else 'view').
// gonja reads it only at the top of a tag, so there it becomes `(b and [a] or [c])[0]`, on the same lines.
func rewriteConditions(text string) string {
	return tagOrRaw.ReplaceAllStringFunc(text, func(tag string) string {
		if !strings.Contains(tag, "else") || strings.HasPrefix(tag, "{#") || strings.HasSuffix(tag, "endraw") {
			return tag
		}
		tokens := token.FindAllString(tag[2:len(tag)-2], -1)
		var out strings.Builder
		for len(tokens) > 0 {
			var next string
			next, tokens = bracketed(tokens)
			out.WriteString(next)
		}
		return tag[:2] + out.String() + tag[len(tag)-2:]
	})
}

// bracketed takes one token, or a whole bracket with its conditions rewritten.
func bracketed(tokens []string) (text string, rest []string) {
	text, rest = tokens[0], tokens[1:]
	if !slices.Contains([]string{"(", "[", "{"}, text) {
		return text, rest
	}
	var operand []string
	for len(rest) > 0 {
		var next string
		switch next, rest = bracketed(rest); next {
		case ")", "]", "}":
			return text + conditional(operand) + next, rest
		case ",", ":", "=":
			text, operand = text+conditional(operand)+next, nil
		default:
			operand = append(operand, next)
		}
	}
	return text + strings.Join(operand, ""), nil
}

func conditional(operand []string) string {
	ifAt, elseAt := slices.Index(operand, "if"), slices.Index(operand, "else")
	if ifAt < 0 || elseAt < ifAt {
		return strings.Join(operand, "")
	}
	value, condition := strings.Join(operand[:ifAt], ""), strings.Join(operand[ifAt+1:elseAt], "")
	return "((" + condition + ") and [" + value + "] or [" + conditional(operand[elseAt+1:]) + "])[0]"
}
