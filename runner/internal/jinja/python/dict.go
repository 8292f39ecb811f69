package python

import (
	"fmt"
	"math"
	"math/big"
	"slices"
)

// Dict is a mapping that keeps its keys in the order they came. The zero value is empty.
type Dict struct {
	keys   []any
	values map[any]any
}

// compound stands in a Go map for a key that Go would compare differently.
type compound string

// identity is the same for keys that are equal, such as 1, 1.0 and true.
func identity(key any, depth int) any {
	CheckDepth(depth)
	switch k := plain(key).(type) {
	case nil, string, int:
		return k
	case bool:
		return number(k)
	case float64:
		if k == math.Trunc(k) && !math.IsInf(k, 0) {
			return identity(Truncate(k), depth)
		}
		return k
	case *big.Int:
		return compound(k.String())
	case *Undefined:
		return compound("undefined")
	case Tuple:
		var all Builder
		for _, item := range k {
			part := identity(item, depth+1)
			text := fmt.Sprint(part)
			all.Add(fmt.Sprintf("%T %d:", part, len(text)), text)
		}
		return compound(all.String())
	case *Object:
		if k.Text != "" {
			return compound(k.Kind + k.Text)
		}
	}
	Fail("%s can't be a key, or an item of a set", Kind(key))
	return nil
}

// Get returns the value of a key.
func (d *Dict) Get(key any) (any, bool) {
	value, found := d.values[identity(key, 0)]
	return value, found
}

// Set adds a key at the end, or changes its value where it stands.
func (d *Dict) Set(key, value any) {
	if d.values == nil {
		d.values = map[any]any{}
	}
	if d.values[identity(key, 0)] = value; len(d.values) > len(d.keys) {
		CheckItems(1, len(d.values))
		d.keys = append(d.keys, key)
	}
}

func (d *Dict) remove(key any) {
	delete(d.values, identity(key, 0))
	d.keys = slices.DeleteFunc(slices.Clone(d.keys), func(other any) bool { return Equal(key, other) })
}

// Keys lists the keys.
func (d *Dict) Keys() []any { return slices.Clip(d.keys) }

// Pairs lists each key with its value, as a Tuple.
func (d *Dict) Pairs() []any {
	return Map(d.keys, func(key any) any { return Tuple{key, d.values[identity(key, 0)]} })
}

func view(kind string, items func(*Dict) []any) func(*Dict, Args) any {
	return func(d *Dict, args Args) any {
		args.Bind("")
		return &Object{Kind: kind, Items: func() []any { return items(d) }}
	}
}

var dictMethods = map[string]func(*Dict, Args) any{
	"keys":  view("dict_keys", (*Dict).Keys),
	"items": view("dict_items", (*Dict).Pairs),
	"values": view("dict_values", func(d *Dict) []any {
		return Map(d.keys, func(key any) any { return d.values[identity(key, 0)] })
	}),
	"get": func(d *Dict, args Args) any {
		a := args.Bind("key default", nil)
		if value, found := d.Get(a[0]); found {
			return value
		}
		return a[1]
	},
	"setdefault": func(d *Dict, args Args) any {
		a := args.Bind("key default", nil)
		if value, found := d.Get(a[0]); found {
			return value
		}
		d.Set(a[0], a[1])
		return a[1]
	},
	"update": func(d *Dict, args Args) any {
		for _, pair := range args.Dict().Pairs() {
			d.Set(pair.(Tuple)[0], pair.(Tuple)[1])
		}
		return nil
	},
	"pop": func(d *Dict, args Args) any {
		a := args.Bind("key default", nil)
		value, found := d.Get(a[0])
		if found {
			d.remove(a[0])
			return value
		} else if len(args.Positional) < 2 {
			Fail("the mapping has no key %s", Repr(a[0]))
		}
		return a[1]
	},
	"popitem": func(d *Dict, args Args) any {
		if args.Bind(""); len(d.keys) == 0 {
			Fail("the mapping is empty")
		}
		last := d.Pairs()[len(d.keys)-1]
		d.remove(last.(Tuple)[0])
		return last
	},
	"copy": func(d *Dict, args Args) any {
		args.Bind("")
		return Args{Positional: []any{d}}.Dict()
	},
	"clear": func(d *Dict, args Args) any {
		args.Bind("")
		*d = Dict{}
		return nil
	},
}
