package compile

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// setters check one setting's value each, and store it.
type setters map[string]func(value any) error

var unsupportedSettings = []string{
	"pre_hook", "post_hook", "pre-hook", "post-hook", "grants", "database", "location", "format", "options",
	"sql_header", "partition_by", "cluster_by", "indexes", "merge_update_columns", "merge_exclude_columns",
	"incremental_predicates", "event_time", "batch_size", "begin", "lookback", "group", "access", "plugin",
	"store_failures", "store_failures_as", "fail_calc",
}

func (s setters) set(key string, value any) error {
	set, known := s[key]
	switch {
	case known:
		if err := set(value); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
		return nil
	case slices.Contains(unsupportedSettings, key) && (value == false || isEmpty(value)):
		return nil
	case slices.Contains(unsupportedSettings, key):
		return fmt.Errorf("dbt's setting %q is not supported", key)
	default:
		return fmt.Errorf("unknown key %q%s", key, problem.Suggest(key, slices.Collect(maps.Keys(s))))
	}
}

// setAll takes the arguments of a config() call.
func (s setters) setAll(args []any, named map[string]any) error {
	for _, arg := range args {
		more, isMapping := arg.(project.Mapping)
		if !isMapping {
			return fmt.Errorf("config() takes named settings, as in config(materialized='view')")
		}
		for _, setting := range more {
			named[fmt.Sprint(setting.Key)] = setting.Value
		}
	}
	var faults []string
	for _, key := range slices.Sorted(maps.Keys(named)) {
		if err := s.set(key, named[key]); err != nil {
			faults = append(faults, err.Error())
		}
	}
	if faults == nil {
		return nil
	}
	return errors.New(strings.Join(faults, "; "))
}

func (c *compiler) apply(s setters, settings project.Settings) {
	for _, setting := range settings {
		key, value := strings.TrimSpace(strings.TrimPrefix(setting.Key, "+")), setting.Value
		if s[key] != nil && key != "meta" {
			value = c.renderAll(setting.Place, value)
		}
		if err := s.set(key, value); err != nil {
			c.fail(setting.Errorf("%w", err))
		}
	}
}

func isEmpty(value any) bool {
	items, isList := value.([]any)
	return value == nil || isList && len(items) == 0
}

func ignored(any) error { return nil }

func text(target *string) func(any) error {
	return func(value any) error {
		switch value.(type) {
		case nil, []any, project.Mapping:
			return fmt.Errorf("expected text, found %v", value)
		}
		*target = fmt.Sprint(value)
		return nil
	}
}

func flag(target *bool) func(any) error {
	return func(value any) error {
		word := strings.ToLower(fmt.Sprint(value))
		if word != "true" && word != "false" {
			return fmt.Errorf("expected true or false, found %q", fmt.Sprint(value))
		}
		*target = word == "true"
		return nil
	}
}

func negatedFlag(target *bool) func(any) error {
	return func(value any) error {
		err := flag(target)(value)
		*target = !*target
		return err
	}
}

func oneOf(target *string, choices ...string) func(any) error {
	return func(value any) error {
		*target = strings.ToLower(fmt.Sprint(value))
		if !slices.Contains(choices, *target) {
			return fmt.Errorf("%q is not supported; the choices are %s", *target, strings.Join(choices, ", "))
		}
		return nil
	}
}

func list(target *[]any) func(any) error {
	return func(value any) error {
		items, isList := value.([]any)
		if !isList || len(items) == 0 {
			return fmt.Errorf("expected a list of one or more items, found %v", value)
		}
		*target = items
		return nil
	}
}

// names takes one name or a list of them, in place of those set before.
func names(target *[]string) func(any) error {
	return func(value any) error {
		*target = nil
		return moreNames(target)(value)
	}
}

// moreNames adds one name or a list of them.
func moreNames(target *[]string) func(any) error {
	return func(value any) error {
		items, isList := value.([]any)
		if !isList {
			items = []any{value}
		}
		for _, item := range items {
			var name string
			if err := text(&name)(item); err != nil {
				return err
			}
			*target = append(*target, name)
		}
		return nil
	}
}
