package python

import (
	"cmp"
	"math"
	"math/big"
	"slices"
	"strings"
)

// Compare applies ==, !=, <, <=, >, >=, in or not in.
func Compare(operator string, a, b any) bool {
	switch operator {
	case "==", "!=":
		return Equal(a, b) == (operator == "==")
	case "in", "not in":
		return Contains(b, a) == (operator == "in")
	}
	if IsNumber(a) && IsNumber(b) && (isNaN(a) || isNaN(b)) {
		return false
	}
	sign := order(a, b, 0)
	return sign < 0 && operator[0] == '<' || sign > 0 && operator[0] == '>' || sign == 0 && len(operator) == 2
}

func isNaN(value any) bool {
	fraction, isFloat := value.(float64)
	return isFloat && math.IsNaN(fraction)
}

// Equal is a == b.
func Equal(a, b any) bool { return equal(a, b, 0) }

func equal(a, b any, depth int) bool {
	CheckDepth(depth)
	a, b = plain(a), plain(b)
	if IsNumber(a) && IsNumber(b) {
		return !isNaN(a) && !isNaN(b) && orderNumbers(a, b) == 0
	}
	same := func(a, b any) bool { return equal(a, b, depth+1) }
	switch x := a.(type) {
	case Tuple:
		y, is := b.(Tuple)
		return is && slices.EqualFunc(x, y, same)
	case *List:
		y, is := b.(*List)
		return is && (x == y || slices.EqualFunc(x.Items, y.Items, same))
	case *Dict:
		y, is := b.(*Dict)
		return is && (x == y || equalDicts(x, y, same))
	case *Undefined:
		_, is := b.(*Undefined)
		return is
	}
	if x, y := asSet(a), asSet(b); x != nil && y != nil {
		return equalDicts(&x().members, &y().members, same)
	}
	x, isObject := a.(*Object)
	if y, isToo := b.(*Object); isObject && isToo && x.Kind == y.Kind && x != y {
		if x.IsSequence {
			return slices.EqualFunc(x.Items(), y.Items(), same)
		}
		return x.Text != "" && x.Text == y.Text
	}
	return a == b
}

func equalDicts(a, b *Dict, same func(a, b any) bool) bool {
	for key, value := range a.values {
		if other, found := b.values[key]; !found || !same(value, other) {
			return false
		}
	}
	return len(a.keys) == len(b.keys)
}

// asSet returns a maker of the set that a value acts as, or nil.
func asSet(value any) func() *Set {
	_, isSet := value.(*Set)
	if view, isObject := value.(*Object); isSet || isObject && (view.Kind == "dict_keys" || view.Kind == "dict_items") {
		return func() *Set { return NewSet(Items(value)) }
	}
	return nil
}

func order(a, b any, depth int) int {
	CheckDepth(depth)
	if isNaN(a) || isNaN(b) {
		Fail("nan can't be put in order")
	} else if IsNumber(a) && IsNumber(b) {
		return orderNumbers(a, b)
	}
	items := func(a, b any) int {
		if equal(a, b, depth+1) {
			return 0
		}
		return order(a, b, depth+1)
	}
	switch x := plain(a).(type) {
	case string:
		if y, is := plain(b).(string); is {
			return strings.Compare(x, y)
		}
	case Tuple:
		if y, is := plain(b).(Tuple); is {
			return slices.CompareFunc(x, y, items)
		}
	case *List:
		if y, is := b.(*List); is {
			return slices.CompareFunc(x.Items, y.Items, items)
		}
	}
	Fail("%s can't be compared with %s", Kind(a), Kind(b))
	return 0
}

func orderNumbers(a, b any) int {
	x, isSmall := a.(int)
	if y, isToo := b.(int); isSmall && isToo {
		return cmp.Compare(x, y)
	}
	return exact(a).Cmp(exact(b))
}

func exact(value any) *big.Float {
	if fraction, isFloat := value.(float64); isFloat {
		return big.NewFloat(fraction)
	}
	return new(big.Float).SetInt(whole(value))
}
