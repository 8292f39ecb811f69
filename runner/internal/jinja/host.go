package jinja

import (
	"maps"
	"math/big"
	"slices"
	"sync"

	"github.com/wqrun/wqrun/runner/internal/jinja/python"
	"github.com/wqrun/wqrun/runner/internal/jinja/syntax"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// Globals are the names that a template can use. Their values, like those that pass to and from a Func, are nil,
// bools, ints, float64s, strings, []any, Tuples, project.Mappings, Funcs and *Objects.
type Globals map[string]any

// Func is a function that templates can call.
type Func func(args []any, named map[string]any) (any, error)

// Unknown stands for an answer that isn't there yet. It is false and empty, and so is every part of it.
var Unknown any = &python.Undefined{IsUnknown: true}

// Tuple is a list that prints in round brackets.
type Tuple []any

// Object is a value with attributes, such as a relation. Each field but Kind may be left out.
type Object struct {
	Kind string
	// Text is how it prints.
	Text       string
	Attributes Globals
	Call       Func
	// Items makes it a sequence. Keys, if there are any, name its items.
	Items []any
	Keys  []string
	// Value is for the Func that is handed the object back.
	Value any
}

func (o *Object) String() string { return o.Text }

func (r *renderer) fromGo(value any) any {
	switch v := value.(type) {
	case []any:
		return &python.List{Items: python.Map(v, r.fromGo)}
	case Tuple:
		return python.Tuple(python.Map(v, r.fromGo))
	case project.Mapping:
		dict := &python.Dict{}
		for _, pair := range v {
			dict.Set(pair.Key, r.fromGo(pair.Value))
		}
		return dict
	case Func:
		return &python.Object{Kind: "function", Call: r.hostCall(v)}
	case *Object:
		return r.hostObject(v)
	case *syntax.Macro:
		return r.macro(v, nil)
	}
	return value
}

// hostObject refuses an attribute that it lacks. dbt's object may well have it, so it can't be taken as undefined.
func (r *renderer) hostObject(o *Object) *python.Object {
	if known := r.objects[o]; known != nil {
		return known
	}
	object := &python.Object{Kind: o.Kind, Text: o.Text, Value: o, Attribute: func(name string) (any, bool) {
		value, found := o.Attributes[name]
		if at := slices.Index(o.Keys, name); at >= 0 && !found {
			value = o.Items[at]
		} else if !found && o.Keys != nil {
			python.Fail("the query has no column %q%s", name, problem.Suggest(name, o.Keys))
		} else if !found {
			python.Fail("%s.%s is not supported%s", o.Kind, name,
				problem.Suggest(name, slices.Collect(maps.Keys(o.Attributes))))
		}
		return r.fromGo(value), true
	}}
	if o.Call != nil {
		object.Call = r.hostCall(o.Call)
	}
	if o.Items != nil {
		object.Items, object.IsSequence = sync.OnceValue(func() []any { return python.Map(o.Items, r.fromGo) }), true
	}
	if o.Keys != nil {
		object.Key = func(name string) (any, bool) {
			if at := slices.Index(o.Keys, name); at >= 0 {
				return object.Items()[at], true
			}
			return nil, false
		}
	}
	r.objects[o] = object
	return object
}

func (r *renderer) hostCall(function Func) func(python.Args) any {
	return func(args python.Args) any {
		positional, named := r.toGo(python.Tuple(args.Positional), 0).([]any), map[string]any{}
		for _, argument := range args.Named {
			named[argument.Name] = r.toGo(argument.Value, 0)
		}
		r.step()
		r.isWaiting.Store(true)
		result, err := function(positional, named)
		if r.isWaiting.Store(false); err != nil {
			panic(python.Error{Err: err})
		}
		return r.fromGo(result)
	}
}

func (r *renderer) argsFromGo(positional []any, named map[string]any) python.Args {
	args := python.Args{Positional: python.Items(r.fromGo(positional))}
	for _, name := range slices.Sorted(maps.Keys(named)) {
		args.Named = append(args.Named, python.Named{Name: name, Value: r.fromGo(named[name])})
	}
	return args
}

func (r *renderer) toGo(value any, depth int) any {
	python.CheckDepth(depth)
	r.step()
	switch v := value.(type) {
	case nil, bool, int, float64, string, *big.Int:
		return v
	case python.Markup, *python.Undefined:
		return python.Str(v)
	case *python.Dict:
		pairs := project.Mapping{}
		for _, key := range v.Keys() {
			pairs = append(pairs, project.Pair{Key: r.toGo(key, depth+1), Value: r.toGo(python.Item(v, key), depth+1)})
		}
		return pairs
	case *python.Object:
		if own, isHosts := v.Value.(*Object); isHosts {
			return own
		} else if v.Items == nil {
			python.Fail("%s can't be used as a value here", python.Kind(v))
		}
	}
	return python.Map(python.Items(value), func(item any) any { return r.toGo(item, depth+1) })
}
