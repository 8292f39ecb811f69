// Package python gives a template's values the meanings that they have in Python, on which Jinja is defined.
//
// A value is nil, a bool, an int (a *big.Int if it doesn't fit), a float64, a string, Markup, a Tuple, a *List, a
// *Dict, a *Set, a *Generator, an *Object or *Undefined. An operation that Python refuses, or that isn't provided
// here, panics with an Error, which the renderer recovers and gives a line.
package python

import (
	"fmt"
	"math/big"
)

// Error is a fault of the template.
type Error struct{ Err error }

// Fail raises an Error.
func Fail(format string, args ...any) { panic(Error{fmt.Errorf("Jinja: "+format, args...)}) }

// Markup is text that is already escaped for HTML. Text that is added to it gets escaped.
type Markup string

// Tuple is a sequence that doesn't change.
type Tuple []any

// List is a sequence that changes in place.
type List struct{ Items []any }

// Generator gives its items once, and works them out when the first is asked for. It is true even when empty.
type Generator struct {
	Produce func() []any
	left    []any
}

// Object is any other value: a function, a range, the loop, a relation. Each field but Kind may be left out.
type Object struct {
	Kind string
	// Text is how it prints.
	Text      string
	Attribute func(name string) (any, bool)
	// Key answers object["name"] before Attribute does.
	Key   func(name string) (any, bool)
	Call  func(Args) any
	Items func() []any
	// IsSequence means that its items can be taken by their positions.
	IsSequence bool
	// Value is for whoever made the object.
	Value any
}

// Function makes an object that can be called.
func Function(name string, call func(Args) any) *Object {
	return &Object{Kind: "function", Call: func(args Args) any {
		args.Callee = name
		return call(args)
	}}
}

// Undefined stands for a key, an item or an argument that isn't there. It is false, and can be compared and tested.
// Any other use raises its Reason, unless it has none: `a if b` without an else gives such a value, which is empty.
type Undefined struct {
	Reason string
	// IsUnknown means that its attributes and items, and calls of it, give it again.
	IsUnknown bool
}

// Missing makes an Undefined.
func Missing(format string, args ...any) *Undefined {
	return &Undefined{Reason: fmt.Sprintf(format, args...)}
}

// Defined raises the reason of an undefined value, and returns any other.
func Defined(value any) any {
	if missing, is := value.(*Undefined); is && missing.Reason != "" {
		Fail("%s", missing.Reason)
	}
	return value
}

// Kind names a value's type, for a message about a use that it doesn't allow.
func Kind(value any) string {
	switch v := Defined(value).(type) {
	case nil:
		return "none"
	case bool:
		return "a boolean"
	case int, *big.Int, float64:
		return "a number"
	case string:
		return "text"
	case Markup:
		return "escaped text"
	case Tuple:
		return "a tuple"
	case *List:
		return "a list"
	case *Dict:
		return "a mapping"
	case *Set:
		return "a set"
	case *Generator:
		return "a generator (add | list)"
	case *Object:
		return "a " + v.Kind
	}
	return "an undefined value"
}

// Truth is a value as a condition.
func Truth(value any) bool {
	switch v := value.(type) {
	case nil, *Undefined:
		return false
	case bool:
		return v
	case int:
		return v != 0
	case float64:
		return v != 0
	case string:
		return v != ""
	}
	length, hasLength := Len(value)
	return !hasLength || length > 0
}

// plain drops what a value has beyond the text or the tuple that it is.
func plain(value any) any {
	switch v := value.(type) {
	case Markup:
		return string(v)
	case *Object:
		if v.Kind == "tuple" {
			return Tuple(v.Items())
		}
	}
	return value
}

// Text returns a value that must be text.
func Text(value any) string {
	text, isText := plain(value).(string)
	if !isText {
		Fail("expected text, found %s", Kind(value))
	}
	return text
}

// Int returns a value that must be a whole number.
func Int(value any) int {
	whole, isWhole := number(value).(int)
	if !isWhole {
		if IsNumber(value) {
			Fail("expected a small whole number, found %s", Str(value))
		}
		Fail("expected a whole number, found %s", Kind(value))
	}
	return whole
}
