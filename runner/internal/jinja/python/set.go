package python

import "slices"

// Set holds each item once. Python leaves their order open; here numbers rise, and others keep the order they came in.
type Set struct{ members Dict }

// NewSet makes a set of some items.
func NewSet(items []any) *Set {
	set := &Set{}
	for _, item := range items {
		set.Add(item)
	}
	return set
}

// Add tells whether the item was new.
func (s *Set) Add(item any) bool {
	before := len(s.members.keys)
	s.members.Set(item, nil)
	return len(s.members.keys) > before
}

func (s *Set) items() []any {
	items := slices.Clone(s.members.keys)
	if !slices.ContainsFunc(items, func(item any) bool { return !IsNumber(item) }) {
		Sort(items, func(item any) any { return item }, false)
	}
	return items
}

// filter keeps the items that are in another collection, or those that aren't.
func (s *Set) filter(other any, keepsShared bool) *Set {
	others := NewSet(Items(other))
	return NewSet(slices.DeleteFunc(s.items(), func(item any) bool { return Contains(others, item) != keepsShared }))
}

func withOther(apply func(s *Set, other any) any) func(*Set, Args) any {
	return func(s *Set, args Args) any { return apply(s, args.Bind("other")[0]) }
}

var setMethods = map[string]func(*Set, Args) any{
	"union":        withOther(func(s *Set, other any) any { return NewSet(append(s.items(), Items(other)...)) }),
	"intersection": withOther(func(s *Set, other any) any { return s.filter(other, true) }),
	"difference":   withOther(func(s *Set, other any) any { return s.filter(other, false) }),
	"issubset":     withOther(func(s *Set, other any) any { return !Truth(s.filter(other, false)) }),
	"issuperset":   withOther(func(s *Set, other any) any { return !Truth(NewSet(Items(other)).filter(s, false)) }),
	"isdisjoint":   withOther(func(s *Set, other any) any { return !Truth(s.filter(other, true)) }),
	"add": withOther(func(s *Set, item any) any {
		s.Add(item)
		return nil
	}),
	"update": withOther(func(s *Set, other any) any {
		*s = *NewSet(append(s.items(), Items(other)...))
		return nil
	}),
}
