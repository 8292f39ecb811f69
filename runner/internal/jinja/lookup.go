package jinja

import (
	"errors"
	"fmt"
	"os"
)

// LookUp answers a call with a name and perhaps a default, such as one of var().
func LookUp(
	args []any, named map[string]any, get func(name string) (any, bool), missing func(string) error,
) (any, error) {
	if standard, given := named["default"]; given {
		args = append(args, standard)
	}
	if len(args) < 1 || len(args) > 2 {
		return nil, errors.New("expected a name and, optionally, a default")
	}
	name := fmt.Sprint(args[0])
	if value, found := get(name); found {
		return value, nil
	} else if len(args) == 2 {
		return args[1], nil
	}
	return nil, missing(name)
}

// EnvVar is dbt's env_var().
func EnvVar(args []any, named map[string]any) (any, error) {
	return LookUp(args, named, func(name string) (any, bool) { return os.LookupEnv(name) }, func(name string) error {
		return fmt.Errorf("the environment variable %s is not set", name)
	})
}
