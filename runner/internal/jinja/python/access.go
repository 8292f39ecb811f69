package python

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wqrun/wqrun/runner/internal/problem"
)

// Len counts the items of a value that knows how many it has.
func Len(value any) (int, bool) {
	switch v := plain(Defined(value)).(type) {
	case string:
		return utf8.RuneCountInString(v), true
	case Tuple:
		return len(v), true
	case *List:
		return len(v.Items), true
	case *Dict:
		return len(v.keys), true
	case *Set:
		return len(v.members.keys), true
	case *Undefined:
		return 0, true
	case *Object:
		if v.Items != nil {
			return len(v.Items()), true
		}
	}
	return 0, false
}

// IsIterable tells whether a loop can go over a value.
func IsIterable(value any) bool {
	switch value.(type) {
	case *Generator, *Undefined:
		return true
	}
	_, hasLength := Len(value)
	return hasLength
}

// Items returns a copy of all that a loop over a value would give.
func Items(value any) []any {
	switch v := plain(Defined(value)).(type) {
	case string:
		CheckItems(1, utf8.RuneCountInString(v))
		return texts(strings.Split(v, ""))
	case Tuple:
		return slices.Clone(v)
	case *List:
		return slices.Clone(v.Items)
	case *Dict:
		return slices.Clone(v.keys)
	case *Set:
		return v.items()
	case *Generator:
		items := v.remaining()
		v.left = nil
		return items
	case *Undefined:
		return nil
	case *Object:
		if v.Items != nil {
			return slices.Clone(v.Items())
		}
	}
	Fail("%s has no items to go through", Kind(value))
	return nil
}

func (g *Generator) remaining() []any {
	if produce := g.Produce; produce != nil {
		g.Produce = nil
		g.left = produce()
	}
	return g.left
}

// Iterate returns a function that gives a value's items one by one. It sees what is added to a list meanwhile.
func Iterate(value any) func() (any, bool) {
	if generator, is := value.(*Generator); is {
		return func() (item any, found bool) {
			if left := generator.remaining(); len(left) > 0 {
				item, generator.left, found = left[0], left[1:], true
			}
			return item, found
		}
	}
	list, isList := value.(*List)
	if !isList {
		list = &List{Items(value)}
	}
	next := 0
	return func() (any, bool) {
		if next >= len(list.Items) {
			return nil, false
		}
		next++
		return list.Items[next-1], true
	}
}

// Unpack returns the items of a value that must have so many.
func Unpack(value any, count int) []any {
	items := Items(value)
	if len(items) != count {
		Fail("expected %d values to unpack, found %d", count, len(items))
	}
	return items
}

// Contains is `item in container`.
func Contains(container, item any) bool {
	switch c := plain(container).(type) {
	case string:
		return strings.Contains(c, Text(item))
	case *Dict:
		_, found := c.Get(item)
		return found
	case *Set:
		return Contains(&c.members, item)
	}
	for next := Iterate(container); ; {
		if candidate, found := next(); !found || Equal(candidate, item) {
			return found
		}
	}
}

// sequence returns the items of a value that has positions, not to be changed.
func sequence(value any) ([]any, bool) {
	switch v := value.(type) {
	case string:
		return Items(v), true
	case Tuple:
		return v, true
	case *List:
		return v.Items, true
	case *Object:
		if v.IsSequence {
			return v.Items(), true
		}
	case Markup:
		Fail("escaped text can't be cut up: add ~ '' to make it plain")
	}
	return nil, false
}

// Item is value[key]. As in Jinja, a key that isn't there may be an attribute.
func Item(value, key any) any {
	if dict, isDict := value.(*Dict); isDict {
		if item, found := dict.Get(Defined(key)); found {
			return item
		}
	} else if index, isWhole := number(key).(int); isWhole {
		if items, isSequence := sequence(value); isSequence && index >= -len(items) && index < len(items) {
			return items[clamp(index, len(items), 0, len(items))]
		}
	}
	if name, isText := plain(key).(string); isText {
		if object, isObject := value.(*Object); isObject && object.Key != nil {
			if item, found := object.Key(name); found {
				return item
			}
		}
		return Attribute(value, name)
	}
	return missingPart(value, "item "+Repr(key))
}

// maxSuggested bounds the search for a key that was meant.
const maxSuggested = 100

// Attribute is value.name. As in Jinja, an attribute that isn't there may be a key.
func Attribute(value any, name string) any {
	if attribute, found := OwnAttribute(value, name); found {
		return attribute
	}
	dict, isDict := value.(*Dict)
	if !isDict {
		return missingPart(value, Repr(name))
	} else if item, found := dict.Get(name); found {
		return item
	}
	var known []string
	for _, key := range dict.keys[:min(len(dict.keys), maxSuggested)] {
		if text, isText := key.(string); isText {
			known = append(known, text)
		}
	}
	return Missing("the mapping has no key %q%s", name, problem.Suggest(name, known))
}

func missingPart(value any, part string) *Undefined {
	if undefined, isUndefined := Defined(value).(*Undefined); isUndefined && undefined.IsUnknown {
		return undefined
	} else if isUndefined {
		Fail("an undefined value has no %s", part)
	}
	return Missing("%s has no %s", Kind(value), part)
}

// OwnAttribute finds a method, or an attribute of an object.
func OwnAttribute(value any, name string) (any, bool) {
	switch v := value.(type) {
	case string:
		return method(textMethods, v, name)
	case Markup:
		if textMethods[name] != nil {
			Fail("escaped text has no methods: add ~ '' to make it plain")
		}
	case Tuple:
		return method(sequenceMethods, []any(v), name)
	case *List:
		if sequenceMethods[name] != nil {
			return Function(name, func(args Args) any { return sequenceMethods[name](v.Items, args) }), true
		}
		return method(listMethods, v, name)
	case *Dict:
		return method(dictMethods, v, name)
	case *Set:
		return method(setMethods, v, name)
	case *Object:
		if v.Attribute != nil {
			return v.Attribute(name)
		}
	}
	return nil, false
}

func method[T any](methods map[string]func(T, Args) any, self T, name string) (any, bool) {
	call, found := methods[name]
	if !found {
		return nil, false
	}
	return Function(name, func(args Args) any { return call(self, args) }), true
}

// clamp counts a negative index from the end, and keeps it within bounds.
func clamp(index, length, least, most int) int {
	if index < 0 {
		index += length
	}
	return min(max(index, least), most)
}

// Slice is value[start:stop:step], with none for a bound that is left out.
func Slice(value, start, stop, step any) any {
	items, isSequence := sequence(value)
	if !isSequence {
		Fail("%s can't be sliced", Kind(value))
	}
	stride := 1
	if step != nil {
		stride = min(max(Int(step), -maxItems), maxItems)
	}
	from, to := 0, len(items)
	if stride == 0 {
		Fail("a slice's step can't be 0")
	} else if stride < 0 {
		from, to = len(items)-1, -1
	}
	least, most := min(from, to), max(from, to)
	if start != nil {
		from = clamp(Int(start), len(items), least, most)
	}
	if stop != nil {
		to = clamp(Int(stop), len(items), least, most)
	}
	var picked []any
	for i := from; stride > 0 && i < to || stride < 0 && i > to; i += stride {
		picked = append(picked, items[i])
	}
	switch v := value.(type) {
	case string:
		return Join(picked, "")
	case *List:
		return &List{picked}
	case *Object:
		return &Object{Kind: v.Kind, Items: func() []any { return picked }, IsSequence: true}
	}
	return Tuple(picked)
}
