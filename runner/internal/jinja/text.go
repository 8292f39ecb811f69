package jinja

import (
	"errors"
	"slices"
	"strings"

	"github.com/nikolalohinski/gonja/v2/exec"
)

// textMethods has the string methods that SQL templates use, with Python's defaults where gonja lacks them.
func textMethods(stock *exec.MethodSet[string]) *exec.MethodSet[string] {
	methods := map[string]exec.Method[string]{
		"replace": replace, "split": split, "join": join,
		"strip": stripping(strings.Trim), "lstrip": stripping(strings.TrimLeft), "rstrip": stripping(strings.TrimRight),
	}
	for name := range strings.FieldsSeq(`capitalize casefold center count endswith find format isalnum isalpha isdigit islower isnumeric
		isupper ljust lower partition removeprefix removesuffix rfind rjust rpartition splitlines startswith title upper zfill`) {
		methods[name], _ = stock.Get(name)
	}
	return exec.NewMethodSet(methods)
}

func replace(self string, _ *exec.Value, arguments *exec.VarArgs) (any, error) {
	args := append(slices.Clip(arguments.Args), exec.AsValue(-1))
	if len(args) < 3 {
		return nil, errors.New("replace takes the old text and the new")
	}
	return strings.Replace(self, args[0].String(), args[1].String(), args[2].Integer()), nil
}

func split(self string, _ *exec.Value, arguments *exec.VarArgs) (any, error) {
	switch args := arguments.Args; {
	case len(arguments.KwArgs) > 0 || len(args) > 2 || len(args) > 0 && !args[0].IsString():
		return nil, errors.New("split takes a separator and, optionally, how many times to split")
	case len(args) == 0:
		return strings.Fields(self), nil
	case len(args) == 2 && args[1].Integer() >= 0:
		return strings.SplitN(self, args[0].String(), args[1].Integer()+1), nil
	default:
		return strings.Split(self, args[0].String()), nil
	}
}

func join(self string, _ *exec.Value, arguments *exec.VarArgs) (any, error) {
	if len(arguments.Args) != 1 || !arguments.First().IsIterable() {
		return nil, errors.New("join takes one list")
	}
	var texts []string
	for _, item := range items(arguments.First()) {
		if item.IsError() {
			return nil, item
		}
		texts = append(texts, item.String())
	}
	return strings.Join(texts, self), nil
}

func stripping(trim func(text, characters string) string) exec.Method[string] {
	return func(self string, _ *exec.Value, arguments *exec.VarArgs) (any, error) {
		if len(arguments.Args) == 0 {
			return trim(self, " \t\r\n"), nil
		}
		return trim(self, arguments.First().String()), nil
	}
}
