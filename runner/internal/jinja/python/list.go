package python

import "slices"

// Map applies a function to each item.
func Map(items []any, apply func(any) any) []any {
	results := make([]any, len(items))
	for i, item := range items {
		results[i] = apply(item)
	}
	return results
}

// Sort orders items by their keys, in place. Equal items keep their order, in reverse too.
func Sort(items []any, key func(any) any, isReversed bool) {
	pairs := Map(items, func(item any) any { return Tuple{key(item), item} })
	slices.SortStableFunc(pairs, func(a, b any) int {
		if isReversed {
			a, b = b, a
		}
		return order(a.(Tuple)[0], b.(Tuple)[0], 0)
	})
	copy(items, Map(pairs, func(pair any) any { return pair.(Tuple)[1] }))
}

func position(items []any, wanted any) int {
	at := slices.IndexFunc(items, func(item any) bool { return Equal(item, wanted) })
	if at < 0 {
		Fail("%s is not in the list", Repr(wanted))
	}
	return at
}

// sequenceMethods are those of tuples and lists alike.
var sequenceMethods = map[string]func([]any, Args) any{
	"index": func(items []any, args Args) any { return position(items, args.Bind("value")[0]) },
	"count": func(items []any, args Args) any {
		wanted := args.Bind("value")[0]
		return len(slices.DeleteFunc(slices.Clone(items), func(item any) bool { return !Equal(item, wanted) }))
	},
}

// changing makes a method that gives a list other items, and returns none.
func changing(change func(items, a []any) []any, parameters string, defaults ...any) func(*List, Args) any {
	return func(l *List, args Args) any {
		l.Items = change(l.Items, args.Bind(parameters, defaults...))
		CheckItems(1, len(l.Items))
		return nil
	}
}

var listMethods = map[string]func(*List, Args) any{
	"append": changing(func(items, a []any) []any { return append(items, a[0]) }, "item"),
	"extend": changing(func(items, a []any) []any { return append(items, Items(a[0])...) }, "items"),
	"clear":  changing(func(_, _ []any) []any { return nil }, ""),
	"insert": changing(func(items, a []any) []any {
		return slices.Insert(items, clamp(Int(a[0]), len(items), 0, len(items)), a[1])
	}, "index item"),
	"remove": changing(func(items, a []any) []any {
		at := position(items, a[0])
		return slices.Delete(items, at, at+1)
	}, "value"),
	"reverse": changing(func(items, _ []any) []any {
		slices.Reverse(items)
		return items
	}, ""),
	"sort": changing(func(items, a []any) []any {
		if a[0] != nil {
			Fail("sort takes no key here: use the filter sort(attribute=...)")
		}
		Sort(items, func(item any) any { return item }, Truth(a[1]))
		return items
	}, "key reverse", nil, false),
	"copy": func(l *List, args Args) any {
		args.Bind("")
		return &List{slices.Clone(l.Items)}
	},
	"pop": func(l *List, args Args) any {
		index := Int(args.Bind("index", -1)[0])
		at := clamp(index, len(l.Items), -1, len(l.Items))
		if at < 0 || at == len(l.Items) {
			Fail("the list has no item %d", index)
		}
		item := l.Items[at]
		l.Items = slices.Delete(l.Items, at, at+1)
		return item
	},
}
