package syntax

import (
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

var (
	floatLiteral = regexp.MustCompile(`^(?i)\d(_?\d)*((\.\d(_?\d)*)?e[-+]?\d(_?\d)*|\.\d(_?\d)*)`)
	wholeLiteral = regexp.MustCompile(`^(?i)(0b(_?[01])+|0o(_?[0-7])+|0x(_?[\da-f])+|[1-9](_?\d)*|0(_?0)*)`)
)

func (l *lexer) number() {
	// After a dot, as in rows.0.1, digits are an index.
	if written := floatLiteral.FindString(l.rest()); written != "" && l.source[l.offset-1] != '.' {
		value, _ := strconv.ParseFloat(strings.ReplaceAll(written, "_", ""), 64) // Too large is infinite.
		l.emit(constant, written, value, len(written))
		return
	}
	written := wholeLiteral.FindString(l.rest())
	if value, _ := new(big.Int).SetString(written, 0); value.IsInt64() {
		l.emit(constant, written, int(value.Int64()), len(written))
	} else {
		l.emit(constant, written, value, len(written))
	}
}

// quoted reads a text, and tells whether it is closed.
func (l *lexer) quoted() bool {
	rest := l.rest()
	var value strings.Builder
	for i := 1; i < len(rest); {
		switch {
		case rest[i] == rest[0]:
			l.emit(constant, rest[:i+1], value.String(), i+1)
			return true
		case rest[i] == '\\' && i+1 < len(rest):
			meaning, length := l.escape(rest[i:])
			value.WriteString(meaning)
			i += length
		default:
			value.WriteByte(rest[i])
			i++
		}
	}
	return false
}

var octalEscape = regexp.MustCompile(`^\\[0-7]{1,3}`)

// escape reads a backslash and what follows. One that means nothing, as in '\d', stays as it is.
func (l *lexer) escape(source string) (meaning string, length int) {
	if octal := octalEscape.FindString(source); octal != "" {
		code, _ := strconv.ParseInt(octal[1:], 8, 32)
		return string(rune(code)), len(octal)
	}
	switch letter := source[1]; {
	case letter == '\n':
		return "", 2
	case letter == '\'' || letter == '"':
		return source[1:2], 2
	case strings.IndexByte(`\abfnrtvxuUN`, letter) >= 0:
		code, _, tail, err := strconv.UnquoteChar(source, 0)
		if err != nil {
			fail(l.place, `\%c starts no character here: write \\%[1]c for a backslash`, letter)
		}
		return string(code), len(source) - len(tail)
	}
	return `\`, 1
}
