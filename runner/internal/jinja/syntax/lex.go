package syntax

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/wqrun/wqrun/runner/internal/project"
)

type kind int

const (
	endOfFile kind = iota
	text
	name
	constant
	// symbol is an operator, a bracket, or one of {{, }}, {% and %}.
	symbol
)

type token struct {
	kind     kind
	text     string
	value    any
	line     int
	from, to int
}

type lexer struct {
	place  project.Place
	source string
	offset int
	tokens []token
}

// fault carries a syntax error up to Parse.
type fault struct{ error }

func fail(place project.Place, format string, args ...any) {
	panic(fault{place.Errorf("Jinja syntax: "+format, args...)})
}

func lex(place project.Place, source string) []token {
	l := &lexer{place: place, source: source}
	for l.offset < len(source) {
		start := tagStart(l.rest())
		l.text(start)
		switch rest := l.rest(); {
		case rest == "":
		case rest[1] == '#':
			l.comment()
		case rest[1] == '{':
			l.tag("{{", "}}")
		case !l.raw():
			l.tag("{%", "%}")
		}
	}
	l.emit(endOfFile, "", nil, 0)
	return l.tokens
}

func tagStart(source string) int {
	for i := 0; i+1 < len(source); i++ {
		if source[i] == '{' && strings.IndexByte("{%#", source[i+1]) >= 0 {
			return i
		}
	}
	return len(source)
}

func (l *lexer) rest() string { return l.source[l.offset:] }

func (l *lexer) skip(length int) {
	l.place.Line += strings.Count(l.rest()[:length], "\n")
	l.offset += length
}

func (l *lexer) skipSpace() {
	l.skip(len(l.rest()) - len(strings.TrimLeftFunc(l.rest(), unicode.IsSpace)))
}

func (l *lexer) emit(kind kind, text string, value any, length int) {
	l.tokens = append(l.tokens, token{kind, text, value, l.place.Line, l.offset, l.offset + length})
	l.skip(length)
}

// text takes what stands before a tag, without the whitespace that the tag's minus removes.
func (l *lexer) text(length int) {
	content, tag := l.rest()[:length], l.rest()[length:]
	if len(tag) > 2 && tag[2] == '-' {
		content = strings.TrimRightFunc(content, unicode.IsSpace)
	}
	if length > 0 {
		l.emit(text, content, nil, length)
	}
}

// openingLength counts a tag's first two characters, and the sign after them.
func (l *lexer) openingLength() int {
	if rest := l.rest(); len(rest) > 2 && (rest[2] == '-' || rest[2] == '+') {
		return 3
	}
	return 2
}

func (l *lexer) comment() {
	l.skip(l.openingLength())
	body, _, isClosed := strings.Cut(l.rest(), "#}")
	if !isClosed {
		fail(l.place, "this comment has no closing #}")
	}
	if l.skip(len(body) + 2); strings.HasSuffix(body, "-") {
		l.skipSpace()
	}
}

var (
	rawOpening = regexp.MustCompile(`^\{%[-+]?\s*raw\s*(-%\}\s*|%\})`)
	rawClosing = regexp.MustCompile(`\{%[-+]?\s*endraw\s*(-%\}\s*|\+?%\})`)
)

func (l *lexer) raw() bool {
	opening := rawOpening.FindString(l.rest())
	if opening == "" {
		return false
	}
	closing := rawClosing.FindStringIndex(l.rest()[len(opening):])
	if closing == nil {
		fail(l.place, "this raw has no endraw")
	}
	l.skip(len(opening))
	l.text(closing[0])
	l.skip(closing[1] - closing[0])
	return true
}

func (l *lexer) tag(opening, closing string) {
	start := l.place
	l.emit(symbol, opening, nil, l.openingLength())
	for braces := 0; ; {
		l.skipSpace()
		switch rest := l.rest(); {
		case rest == "":
			fail(start, "this %s has no closing %s", opening, closing)
		case braces > 0 && closing == "}}":
		case strings.HasPrefix(rest, closing):
			l.emit(symbol, closing, nil, 2)
			return
		case strings.HasPrefix(rest[1:], closing) && (rest[0] == '-' || rest[0] == '+' && closing == "%}"):
			if l.emit(symbol, closing, nil, 3); rest[0] == '-' {
				l.skipSpace()
			}
			return
		}
		switch l.rest()[0] {
		case '{':
			braces++
		case '}':
			braces--
		}
		if !l.token() {
			// The parser refuses it, unless it meets an earlier fault, such as a tag that was left open.
			_, size := utf8.DecodeRuneInString(l.rest())
			l.emit(symbol, l.rest()[:size], nil, size)
			l.offset = len(l.source)
			return
		}
	}
}

var symbols = strings.Fields("** // == != <= >= + - * / % ~ ( ) [ ] { } < > = . : | , ;")

func (l *lexer) token() bool {
	rest := l.rest()
	switch first, _ := utf8.DecodeRuneInString(rest); {
	case first == '\'' || first == '"':
		return l.quoted()
	case first >= '0' && first <= '9':
		l.number()
		return true
	case first == '_' || unicode.IsLetter(first):
		length := len(rest) - len(strings.TrimLeftFunc(rest, isInName))
		l.emit(name, rest[:length], nil, length)
		return true
	}
	for _, candidate := range symbols {
		if strings.HasPrefix(rest, candidate) {
			l.emit(symbol, candidate, nil, len(candidate))
			return true
		}
	}
	return false
}

func isInName(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r)
}
