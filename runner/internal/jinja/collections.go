package jinja

import (
	"errors"
	"slices"

	"github.com/nikolalohinski/gonja/v2/exec"
	"github.com/nikolalohinski/gonja/v2/nodes"
	"github.com/nikolalohinski/gonja/v2/parser"
)

// gonja changes a copy when a template appends to a list or updates a dict inside a loop, so the change is silently
// lost, and it sorts a dict's items. This file gives lists and dicts the behaviour that dbt projects count on.

// sharingSet is `{% set %}` that stores a list behind a pointer, so that inner scopes change the same list.
type sharingSet struct {
	exec.ControlStructure
	name string
}

func parseSharingSet(stock parser.ControlStructureParser) parser.ControlStructureParser {
	return func(p, args *parser.Parser) (nodes.ControlStructure, error) {
		name := args.Current().Val
		set, err := stock(p, args)
		if err != nil {
			return nil, err
		}
		return sharingSet{set.(exec.ControlStructure), name}, nil
	}
}

func (s sharingSet) Execute(r *exec.Renderer, tag *nodes.ControlStructureBlock) error {
	if err := s.ControlStructure.Execute(r, tag); err != nil {
		return err
	}
	stored, _ := r.Environment.Context.Get(s.name)
	if _, isShared := stored.(*exec.ValuesList); !isShared && exec.ToValue(stored).IsList() {
		r.Environment.Context.Set(s.name, new(items(exec.ToValue(stored))))
	}
	return nil
}

func items(list *exec.Value) exec.ValuesList {
	all := exec.ValuesList{}
	list.Iterate(func(_, _ int, item, _ *exec.Value) bool {
		all = append(all, item)
		return true
	}, func() {})
	return all
}

func listMethods() *exec.MethodSet[[]any] {
	changing := func(change func(list exec.ValuesList, argument *exec.Value) exec.ValuesList) exec.Method[[]any] {
		return func(_ []any, self *exec.Value, arguments *exec.VarArgs) (any, error) {
			list, isShared := self.Interface().(*exec.ValuesList)
			if !isShared {
				return nil, errors.New("only a list that was named with set can be changed")
			}
			*list = change(*list, arguments.First())
			return nil, nil
		}
	}
	return exec.NewMethodSet(map[string]exec.Method[[]any]{
		"append": changing(func(list exec.ValuesList, item *exec.Value) exec.ValuesList { return append(list, item) }),
		"extend": changing(func(list exec.ValuesList, more *exec.Value) exec.ValuesList { return append(list, items(more)...) }),
		"copy":   func(self []any, _ *exec.Value, _ *exec.VarArgs) (any, error) { return self, nil },
	})
}

func dictMethods(stock *exec.MethodSet[map[string]any]) *exec.MethodSet[map[string]any] {
	listing := func(pick func(key, value *exec.Value) *exec.Value) exec.Method[map[string]any] {
		return func(_ map[string]any, self *exec.Value, _ *exec.VarArgs) (any, error) {
			all := exec.ValuesList{}
			self.Iterate(func(_, _ int, key, value *exec.Value) bool {
				all = append(all, pick(key, value))
				return true
			}, func() {})
			return all, nil
		}
	}
	get, _ := stock.Get("get")
	return exec.NewMethodSet(map[string]exec.Method[map[string]any]{
		"keys":   listing(func(key, _ *exec.Value) *exec.Value { return key }),
		"values": listing(func(_, value *exec.Value) *exec.Value { return value }),
		"items":  listing(func(key, value *exec.Value) *exec.Value { return exec.AsValue(exec.ValuesList{key, value}) }),
		"get":    get,
		"update": updateDict,
	})
}

func updateDict(_ map[string]any, self *exec.Value, arguments *exec.VarArgs) (any, error) {
	dict, isLiteral := self.Interface().(*exec.Dict)
	if !isLiteral || len(arguments.Args) != 1 || len(arguments.KwArgs) > 0 {
		return nil, errors.New("update takes one dict, and changes only a dict that the template wrote")
	}
	arguments.First().Iterate(func(_, _ int, key, value *exec.Value) bool {
		if at := slices.IndexFunc(dict.Pairs, func(pair *exec.Pair) bool { return pair.Key.EqualValueTo(key) }); at >= 0 {
			dict.Pairs[at].Value = value
		} else {
			dict.Pairs = append(dict.Pairs, &exec.Pair{Key: key, Value: value})
		}
		return true
	}, func() {})
	return nil, nil
}

// reverse turns a list or a text around. gonja's sorts it first.
func reverse(_ *exec.Evaluator, in *exec.Value, _ *exec.VarArgs) *exec.Value {
	if in.IsError() {
		return in
	} else if in.IsString() {
		letters := []rune(in.String())
		slices.Reverse(letters)
		return exec.AsValue(string(letters))
	}
	all := items(in)
	slices.Reverse(all)
	return exec.AsValue(all)
}

func zip(arguments *exec.VarArgs) *exec.Value {
	var rows exec.ValuesList
	for i := 0; len(arguments.Args) > 0; i++ {
		var row exec.ValuesList
		for _, list := range arguments.Args {
			if i >= list.Len() {
				return exec.AsValue(rows)
			}
			row = append(row, exec.ToValue(list.Index(i)))
		}
		rows = append(rows, exec.AsValue(row))
	}
	return exec.AsValue(rows)
}

const truthFilter = "wqrun_truth"

// truth stands on each name in a condition, since to gonja a dict that a template wrote is true even when empty.
func truth(_ *exec.Evaluator, in *exec.Value, _ *exec.VarArgs) *exec.Value {
	if dict, isDict := in.Interface().(*exec.Dict); isDict && len(dict.Pairs) == 0 {
		return exec.AsValue(map[string]any{})
	}
	return in
}
