package jinja

import (
	"crypto/md5"
	"fmt"
	"sync"

	"github.com/wqrun/wqrun/runner/internal/jinja/python"
)

// functions are those of Jinja and of dbt that need nothing of the project.
var functions = map[string]func(python.Args) any{
	"range": numberRange, "namespace": namespace, "joiner": joiner, "cycler": cycler, "zip": zip, "zip_strict": zip,
	"dict":       func(args python.Args) any { return args.Dict() },
	"set_strict": func(args python.Args) any { return python.NewSet(python.Items(args.Bind("value")[0])) },
	"set": func(args python.Args) any {
		a := args.Bind("value default", nil)
		if !python.IsIterable(a[0]) {
			return a[1]
		}
		return python.NewSet(python.Items(a[0]))
	},
	"tojson": func(args python.Args) any {
		a := args.Bind("value default sort_keys", nil, false)
		return (&python.JSON{SortsKeys: python.Truth(a[2])}).Encode(a[0])
	},
	"fromjson": func(args python.Args) any {
		a := args.Bind("string default", nil)
		if value, isJSON := python.ParseJSON(python.Text(a[0])); isJSON {
			return value
		}
		return a[1]
	},
	"local_md5": func(args python.Args) any {
		return fmt.Sprintf("%x", md5.Sum([]byte(python.Text(args.Bind("value")[0]))))
	},
}

// maxRange is the limit of Jinja's sandbox, which dbt renders in.
const maxRange = 100_000

func numberRange(args python.Args) any {
	if len(args.Positional) == 1 {
		args.Positional = []any{0, args.Positional[0]}
	}
	a := args.Bind("start stop step", 1)
	start, stop, step := python.Int(a[0]), python.Int(a[1]), python.Int(a[2])
	if step == 0 {
		python.Fail("range's step can't be 0")
	}
	negated := python.Operate("//", python.Operate("-", start, stop), step)
	if python.Compare("<", negated, -maxRange) {
		python.Fail("range gives at most %d numbers", maxRange)
	}
	text := fmt.Sprintf("range(%d, %d)", start, stop)
	if step != 1 {
		text = fmt.Sprintf("range(%d, %d, %d)", start, stop, step)
	}
	return &python.Object{Kind: "range", Text: text, IsSequence: true, Items: sync.OnceValue(func() []any {
		numbers := make([]any, max(-python.Int(negated), 0))
		for i := range numbers {
			numbers[i] = start + i*step
		}
		return numbers
	})}
}

func namespace(args python.Args) any {
	attributes := args.Dict()
	return &python.Object{Kind: "namespace", Value: attributes, Attribute: func(name string) (any, bool) {
		return attributes.Get(name)
	}}
}

func joiner(args python.Args) any {
	var next any = ""
	separator := args.Bind("sep", ", ")[0]
	return python.Function("a joiner", func(args python.Args) (text any) {
		args.Bind("")
		text, next = next, separator
		return text
	})
}

func cycler(args python.Args) any {
	items, at := args.Positional, 0
	if len(items) == 0 {
		python.Fail("cycler needs values")
	}
	return &python.Object{Kind: "cycler", Attribute: func(name string) (any, bool) {
		switch name {
		case "current":
			return items[at%len(items)], true
		case "next":
			return python.Function(name, func(python.Args) any { at++; return items[(at-1)%len(items)] }), true
		case "reset":
			return python.Function(name, func(python.Args) any { at = 0; return nil }), true
		}
		python.Fail("a cycler has no %q", name)
		return nil, false
	}}
}

func zip(args python.Args) any {
	if args.Named != nil {
		python.Fail("zip takes lists")
	}
	var columns []func() (any, bool)
	for _, list := range args.Positional {
		columns = append(columns, python.Iterate(list))
	}
	var rows []any
	for len(columns) > 0 {
		var row python.Tuple
		for _, next := range columns {
			item, found := next()
			if !found {
				return &python.Generator{Produce: func() []any { return rows }}
			}
			row = append(row, item)
		}
		python.CheckItems(len(rows), len(row))
		rows = append(rows, row)
	}
	return &python.Generator{}
}
