package jinja

import (
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/jinja/python"
)

// orderFilters compare items with each other. All of them ignore case unless told not to.
var orderFilters = map[string]filter{
	"sort":     taking(sortItems, "reverse case_sensitive attribute", false, false, nil),
	"dictsort": taking(sortPairs, "case_sensitive by reverse", false, "key", false),
	"groupby":  taking(groupBy, "attribute default case_sensitive", nil, false),
	"min":      taking(extreme("<"), "case_sensitive attribute", false, nil),
	"max":      taking(extreme(">"), "case_sensitive attribute", false, nil),
	"unique":   lazily(unique),
}

func keyBy(get func(any) any, isCaseSensitive any) func(any) any {
	return func(item any) any {
		key := get(item)
		if isText(key) && !python.Truth(isCaseSensitive) {
			return python.Lower(python.Text(key))
		}
		return key
	}
}

func sortItems(value any, a []any) any {
	attributes := a[2:]
	if names, isText := a[2].(string); isText {
		attributes = nil
		for name := range strings.SplitSeq(names, ",") {
			attributes = append(attributes, name)
		}
	}
	items := python.Items(value)
	python.Sort(items, func(item any) any {
		return python.Tuple(python.Map(attributes, func(name any) any { return keyBy(getter(name, nil), a[1])(item) }))
	}, python.Truth(a[0]))
	return &python.List{Items: items}
}

func sortPairs(value any, a []any) any {
	position := slices.Index([]string{"key", "value"}, python.Text(a[1]))
	if position < 0 {
		python.Fail("dictsort sorts by key or by value")
	}
	items := mapping(value).Pairs()
	python.Sort(items, keyBy(getter(position, nil), a[0]), python.Truth(a[2]))
	return &python.List{Items: items}
}

func groupBy(value any, a []any) any {
	items, get := python.Items(value), getter(a[0], a[1])
	key := keyBy(get, a[2])
	python.Sort(items, key, false)
	groups := &python.List{}
	for len(items) > 0 {
		size := 1
		for size < len(items) && python.Equal(key(items[size]), key(items[0])) {
			size++
		}
		groups.Items = append(groups.Items, group(get(items[0]), &python.List{Items: items[:size:size]}))
		items = items[size:]
	}
	return groups
}

func group(grouper, members any) *python.Object {
	return &python.Object{
		Kind: "tuple", IsSequence: true, Items: func() []any { return []any{grouper, members} },
		Attribute: func(name string) (any, bool) {
			value, found := map[string]any{"grouper": grouper, "list": members}[name]
			return value, found
		},
	}
}

func extreme(operator string) func(any, []any) any {
	return func(value any, a []any) any {
		items, key := python.Items(value), keyBy(getter(a[1], nil), a[0])
		if len(items) == 0 {
			return python.Missing("the list is empty")
		}
		best, bestKey := items[0], key(items[0])
		for _, item := range items[1:] {
			if python.Compare(operator, key(item), bestKey) {
				best, bestKey = item, key(item)
			}
		}
		return best
	}
}

func unique(_ *renderer, value any, args python.Args) []any {
	a := args.Bind("case_sensitive attribute", false, nil)
	seen, key := python.NewSet(nil), keyBy(getter(a[1], nil), a[0])
	return slices.DeleteFunc(python.Items(value), func(item any) bool { return !seen.Add(key(item)) })
}
