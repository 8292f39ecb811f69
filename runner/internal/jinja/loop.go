package jinja

import (
	"math"

	"github.com/wqrun/wqrun/runner/internal/jinja/python"
	"github.com/wqrun/wqrun/runner/internal/jinja/syntax"
)

// loop is the state of a for. It takes items only as it needs them, so its condition sees what earlier turns did.
type loop struct {
	next         func() (any, bool)
	taken        []any
	index, depth int
	lastChanged  any
}

func (r *renderer) loop(node *syntax.For, items any, depth int, s *scope, out *output) *syntax.Jump {
	l := &loop{next: r.passing(node, items, s), depth: depth}
	object := &python.Object{Kind: "loop", Attribute: l.attribute}
	if node.IsRecursive {
		object.Call = func(args python.Args) any {
			defer r.enter()()
			var inner output
			r.loop(node, args.Bind("items")[0], depth+1, s, &inner)
			return inner.String()
		}
	}
	// As in Jinja, else also runs if every turn ended in break or continue.
	hasFinishedTurn := false
	for index := 0; l.has(index); index++ {
		r.at(node)
		r.step()
		l.index = index
		turn := newScope(s)
		turn.set("loop", object)
		r.assign(node.Target, l.taken[index], turn)
		if jump := r.block(node.Body, turn, out); jump == nil {
			hasFinishedTurn = true
		} else if jump.IsBreak {
			break
		}
	}
	if hasFinishedTurn {
		return nil
	}
	return r.block(node.Else, newScope(s), out)
}

// passing gives the items that meet a loop's condition.
func (r *renderer) passing(node *syntax.For, items any, s *scope) func() (any, bool) {
	next := python.Iterate(items)
	if node.Condition == nil {
		return next
	}
	return func() (any, bool) {
		for item, found := next(); found; item, found = next() {
			trial := newScope(s)
			if r.assign(node.Target, item, trial); python.Truth(r.eval(node.Condition, trial)) {
				return item, true
			}
		}
		return nil, false
	}
}

func (l *loop) has(index int) bool {
	for len(l.taken) <= index {
		item, found := l.next()
		if !found {
			return false
		}
		l.taken = append(l.taken, item)
	}
	return true
}

func (l *loop) length() int {
	l.has(math.MaxInt)
	return len(l.taken)
}

func (l *loop) attribute(name string) (any, bool) {
	switch name {
	case "index":
		return l.index + 1, true
	case "index0":
		return l.index, true
	case "revindex":
		return l.length() - l.index, true
	case "revindex0":
		return l.length() - l.index - 1, true
	case "first":
		return l.index == 0, true
	case "last":
		return !l.has(l.index + 1), true
	case "length":
		return l.length(), true
	case "depth":
		return l.depth + 1, true
	case "depth0":
		return l.depth, true
	case "previtem":
		return l.item(l.index-1, "previous"), true
	case "nextitem":
		return l.item(l.index+1, "next"), true
	case "cycle":
		return python.Function(name, l.cycle), true
	case "changed":
		return python.Function(name, l.changed), true
	}
	python.Fail("the loop has no %q", name)
	return nil, false
}

func (l *loop) item(index int, which string) any {
	if index < 0 || !l.has(index) {
		return python.Missing("the loop has no %s item", which)
	}
	return l.taken[index]
}

func (l *loop) cycle(args python.Args) any {
	if len(args.Positional) == 0 {
		python.Fail("cycle needs values")
	}
	return args.Positional[l.index%len(args.Positional)]
}

func (l *loop) changed(args python.Args) any {
	before := l.lastChanged
	l.lastChanged = python.Tuple(args.Positional)
	return !python.Equal(before, l.lastChanged)
}
