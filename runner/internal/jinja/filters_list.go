package jinja

import (
	"slices"
	"strconv"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/jinja/python"
)

var listFilters = map[string]filter{
	"length": bare(length), "count": bare(length), "first": bare(first), "last": bare(last), "reverse": bare(reverse),
	"list": bare(func(value any) any { return &python.List{Items: python.Items(value)} }),
	"join": taking(func(value any, a []any) any {
		return python.Join(python.Map(python.Items(value), getter(a[1], nil)), python.Str(a[0]))
	}, "d attribute", "", nil),
	"sum":        taking(sum, "attribute start", nil, 0),
	"items":      lazily(pairs),
	"batch":      lazily(batch),
	"slice":      lazily(slice),
	"map":        lazily(mapItems),
	"select":     lazily(selecting(true, false)),
	"reject":     lazily(selecting(false, false)),
	"selectattr": lazily(selecting(true, true)),
	"rejectattr": lazily(selecting(false, true)),
}

type producer = func(r *renderer, value any, args python.Args) []any

// lazily makes a filter that gives a generator, as Jinja's does.
func lazily(produce producer) filter {
	return func(r *renderer, value any, args python.Args) any {
		python.Defined(value)
		return &python.Generator{Produce: func() []any {
			defer r.enter()()
			items := produce(r, value, args)
			r.keep(python.Tuple(items))
			return items
		}}
	}
}

// getter reads an attribute, which may be a path such as "address.lines.0", or none for the item itself.
func getter(attribute, standard any) func(any) any {
	var path []any
	if text, isText := attribute.(string); isText {
		for part := range strings.SplitSeq(text, ".") {
			if index, err := strconv.ParseUint(part, 10, 31); err == nil {
				path = append(path, int(index))
			} else {
				path = append(path, part)
			}
		}
	} else if attribute != nil {
		path = []any{attribute}
	}
	return func(item any) any {
		for _, part := range path {
			if item = python.Item(item, part); standard != nil && is[*python.Undefined](item) {
				item = standard
			}
		}
		return item
	}
}

func length(value any) int {
	count, hasLength := python.Len(value)
	if !hasLength {
		python.Fail("%s has no length", python.Kind(value))
	}
	return count
}

func first(value any) any {
	if item, found := python.Iterate(value)(); found {
		return item
	}
	return python.Missing("the list is empty")
}

func last(value any) any {
	if is[*python.Generator](value) || is[*python.Set](value) || is[python.Markup](value) {
		python.Fail("%s has no last item", python.Kind(value))
	}
	return first(reverse(value))
}

func reverse(value any) any {
	if isText(value) {
		return python.Slice(value, nil, nil, -1)
	}
	items := python.Items(value)
	if slices.Reverse(items); is[*python.Generator](value) || is[*python.Set](value) {
		return &python.List{Items: items}
	}
	return &python.Generator{Produce: func() []any { return items }}
}

func sum(value any, a []any) any {
	total := a[1]
	if isText(total) {
		python.Fail("sum can't add texts: use join")
	}
	for _, item := range python.Map(python.Items(value), getter(a[0], nil)) {
		total = python.Operate("+", total, item)
	}
	return total
}

func pairs(_ *renderer, value any, args python.Args) []any {
	args.Bind("")
	return mapping(value).Pairs()
}

func positive(value any) int {
	if python.Int(value) < 1 {
		python.Fail("expected a number above 0, found %d", value)
	}
	python.CheckItems(1, python.Int(value))
	return python.Int(value)
}

func batch(_ *renderer, value any, args python.Args) []any {
	a := args.Bind("linecount fill_with", nil)
	var rows []any
	for row := range slices.Chunk(python.Items(value), positive(a[0])) {
		if a[1] != nil {
			row = append(row, slices.Repeat(a[1:], positive(a[0])-len(row))...)
		}
		rows = append(rows, &python.List{Items: row})
	}
	return rows
}

func slice(_ *renderer, value any, args python.Args) []any {
	a := args.Bind("slices fill_with", nil)
	items, columns := python.Items(value), make([]any, positive(a[0]))
	size, longer := len(items)/len(columns), len(items)%len(columns)
	for i := range columns {
		column := slices.Clip(items[i*size+min(i, longer) : (i+1)*size+min(i+1, longer)])
		if a[1] != nil && i >= longer {
			column = append(column, a[1])
		}
		columns[i] = &python.List{Items: column}
	}
	return columns
}

// shift takes the first argument off.
func shift(args *python.Args) any {
	if len(args.Positional) == 0 {
		python.Fail("%s needs the name of what to apply", args.Callee)
	}
	taken := args.Positional[0]
	args.Positional = args.Positional[1:]
	return taken
}

func mapItems(r *renderer, value any, args python.Args) []any {
	if !python.Truth(value) {
		return nil
	} else if _, byAttribute := args.Get("attribute"); byAttribute && len(args.Positional) == 0 {
		a := args.Bind("attribute default", nil)
		return python.Map(python.Items(value), getter(a[0], a[1]))
	}
	name := python.Text(shift(&args))
	return python.Map(python.Items(value), func(item any) any { return r.filter(name, item, args) })
}

func selecting(keeps, byAttribute bool) producer {
	return func(r *renderer, value any, args python.Args) []any {
		if !python.Truth(value) {
			return nil
		}
		get, passes := getter(nil, nil), python.Truth
		if byAttribute {
			get = getter(shift(&args), nil)
		}
		if len(args.Positional) > 0 {
			name := python.Text(shift(&args))
			passes = func(item any) bool { return r.test(name, item, args) }
		}
		return slices.DeleteFunc(python.Items(value), func(item any) bool { return passes(get(item)) != keeps })
	}
}
