package jinja

import (
	"github.com/wqrun/wqrun/runner/internal/jinja/python"
	"github.com/wqrun/wqrun/runner/internal/jinja/syntax"
)

// eval gives none for a part that was left out.
func (r *renderer) eval(node syntax.Node, s *scope) any {
	r.step()
	switch n := node.(type) {
	case *syntax.Constant:
		return n.Value
	case *syntax.Name:
		value, found := r.lookUp(n.Name, s)
		if !found {
			r.at(n)
			r.undefinedName(n.Name)
		}
		return value
	case *syntax.Sequence:
		if n.IsTuple {
			return python.Tuple(r.evalAll(n.Items, s))
		}
		return &python.List{Items: r.evalAll(n.Items, s)}
	case *syntax.Dict:
		dict := &python.Dict{}
		for i, key := range n.Keys {
			dict.Set(r.eval(key, s), r.eval(n.Values[i], s))
		}
		return dict
	case *syntax.Unary:
		if n.Operator == "not" {
			return !python.Truth(r.eval(n.Operand, s))
		}
		return python.Signed(n.Operator, r.eval(n.Operand, s))
	case *syntax.Binary:
		return r.binary(n, s)
	case *syntax.Comparison:
		return r.compare(n, s)
	case *syntax.Choice:
		if python.Truth(r.eval(n.Condition, s)) {
			return r.eval(n.Then, s)
		} else if n.Else == nil {
			return &python.Undefined{}
		}
		return r.eval(n.Else, s)
	case *syntax.Attribute:
		of := r.eval(n.Of, s)
		r.at(n)
		return python.Attribute(of, n.Name)
	case *syntax.Item:
		return python.Item(r.eval(n.Of, s), r.eval(n.Key, s))
	case *syntax.Slice:
		of, bounds := r.eval(n.Of, s), r.evalAll(n.Bounds[:], s)
		return r.keep(python.Slice(of, bounds[0], bounds[1], bounds[2]))
	case *syntax.Call:
		callee, args := r.eval(n.Callee, s), r.arguments(n.Arguments, s)
		r.at(n)
		return r.call(callee, args)
	case *syntax.Filter:
		return r.filterOrTest(n, s)
	case *syntax.Capture:
		return r.keep(r.capture(n.Body, newScope(s)))
	case *syntax.Macro:
		return r.macro(n, s)
	}
	return nil
}

func (r *renderer) evalAll(nodes []syntax.Node, s *scope) []any {
	values := make([]any, len(nodes))
	for i, node := range nodes {
		values[i] = r.eval(node, s)
	}
	return values
}

func (r *renderer) binary(n *syntax.Binary, s *scope) any {
	left := r.eval(n.Left, s)
	if n.Operator == "and" || n.Operator == "or" {
		if python.Truth(left) == (n.Operator == "or") {
			return left
		}
		return r.eval(n.Right, s)
	}
	right := r.eval(n.Right, s)
	r.at(n)
	return r.keep(python.Operate(n.Operator, left, right))
}

func (r *renderer) compare(n *syntax.Comparison, s *scope) bool {
	left := r.eval(n.Operands[0], s)
	for i, operator := range n.Operators {
		right := r.eval(n.Operands[i+1], s)
		if !python.Compare(operator, left, right) {
			return false
		}
		left = right
	}
	return true
}

func (r *renderer) arguments(nodes []syntax.Argument, s *scope) python.Args {
	var args python.Args
	addNamed := func(name string, value any) {
		if _, isTaken := args.Get(name); isTaken {
			python.Fail("the argument %s is given twice", name)
		}
		args.Named = append(args.Named, python.Named{Name: name, Value: value})
	}
	for _, node := range nodes {
		switch value := r.eval(node.Value, s); node.Name {
		case "":
			args.Positional = append(args.Positional, value)
		case "*":
			args.Positional = append(args.Positional, python.Items(value)...)
		case "**":
			for _, pair := range mapping(value).Pairs() {
				addNamed(python.Text(python.Item(pair, 0)), python.Item(pair, 1))
			}
		default:
			addNamed(node.Name, value)
		}
	}
	return args
}

func mapping(value any) *python.Dict {
	dict, isDict := value.(*python.Dict)
	if !isDict {
		python.Fail("expected a mapping, found %s", python.Kind(value))
	}
	return dict
}

func (r *renderer) call(callee any, args python.Args) any {
	if callee == Unknown {
		return callee
	}
	object, isObject := callee.(*python.Object)
	if !isObject || object.Call == nil {
		python.Fail("%s can't be called", python.Kind(callee))
	}
	return r.keep(object.Call(args))
}

// asksIfDefined holds the filters and tests that may be given a name that isn't defined.
var asksIfDefined = map[string]bool{"defined": true, "undefined": true, "default": true, "d": true}

func (r *renderer) filterOrTest(n *syntax.Filter, s *scope) any {
	var value any
	if name, isName := n.Of.(*syntax.Name); !isName || !asksIfDefined[n.Name] {
		value = r.eval(n.Of, s)
	} else if value, isName = r.lookUp(name.Name, s); !isName {
		value = python.Missing("%q is not defined", name.Name)
	}
	args := r.arguments(n.Arguments, s)
	if r.at(n); n.IsTest {
		return r.test(n.Name, value, args)
	}
	return r.filter(n.Name, value, args)
}
