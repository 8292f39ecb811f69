package syntax

import (
	"fmt"
	"slices"

	"github.com/wqrun/wqrun/runner/internal/project"
)

// maxDepth bounds the height of the tree, and so the stack of whatever walks it.
const maxDepth = 1000

type parser struct {
	file, source string
	tokens       []token
	next         int
	depth        int
	isInLoop     bool
}

// Parse reads a template that starts at a place.
func Parse(place project.Place, source string) (body []Node, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			syntaxError, isFault := cause.(fault)
			if !isFault {
				panic(cause)
			}
			err = syntaxError.error
		}
	}()
	p := &parser{file: place.File, source: source, tokens: lex(place, source)}
	body, _ = p.body(at{})
	return body, nil
}

func (p *parser) peek() token { return p.tokens[p.next] }

func (p *parser) second() token { return p.tokens[min(p.next+1, len(p.tokens)-1)] }

func (p *parser) take() token {
	taken := p.peek()
	p.next = min(p.next+1, len(p.tokens)-1)
	return taken
}

func (p *parser) here() at { return at{project.Place{File: p.file, Line: p.peek().line}} }

// is tells whether a token is one of some words or symbols.
func (t token) is(texts ...string) bool {
	return (t.kind == name || t.kind == symbol) && slices.Contains(texts, t.text)
}

func (p *parser) accept(text string) bool {
	isNext := p.peek().is(text)
	if isNext {
		p.take()
	}
	return isNext
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		p.unexpected(text)
	}
}

func (p *parser) name() string {
	if p.peek().kind != name {
		p.unexpected("a name")
	}
	return p.take().text
}

func (p *parser) unexpected(wanted string) {
	found := fmt.Sprintf("%q", p.peek().text)
	if p.peek().kind == endOfFile {
		found = "the end of the file"
	} else if p.peek().is("'", `"`) {
		found = "a quote that is never closed"
	}
	fail(p.here().place, "expected %s, found %s", wanted, found)
}

// deeper counts one more level of the tree. Its caller restores p.depth.
func (p *parser) deeper() {
	if p.depth++; p.depth > maxDepth {
		fail(p.here().place, "this is nested more than %d deep", maxDepth)
	}
}

func (p *parser) restoreDepth(depth int) { p.depth = depth }

// list reads items with commas between them, and perhaps after them, up to a closing bracket.
func (p *parser) list(closing string, item func()) {
	for !p.accept(closing) {
		if item(); !p.peek().is(closing) && !p.accept(",") {
			p.unexpected("a comma or " + closing)
		}
	}
}
