package compile

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// nodeConfig is a graph.Config with the settings that decide which nodes there are.
type nodeConfig struct {
	graph.Config
	schema, alias, strategy  string
	enabled, declaresColumns bool
	forEach                  []any
}

// setters check one setting's value each, and store it.
type setters map[string]func(value any) error

func (n *nodeConfig) setters(kind graph.Kind) setters {
	all := setters{
		"schema": text(&n.schema), "alias": text(&n.alias), "enabled": flag(&n.enabled), "tags": moreNames(&n.Tags),
		"diff": negatedFlag(&n.Diff.IsOff), "diff_key": names(&n.Diff.Key), "diff_ignore": names(&n.Diff.Ignore),
		// These steer dbt's docs or its quoting. Descriptions always become comments here, and names are always quoted.
		"meta": ignored, "docs": ignored, "persist_docs": ignored, "quote_columns": ignored,
	}
	all["unique_key"] = names(&n.UniqueKey)
	if kind == graph.Seed {
		all["declared_columns"] = flag(&n.declaresColumns)
		all["delimiter"], all["encoding"], all["column_types"] = text(&n.Format.Delimiter), text(&n.Format.Encoding), n.setColumnTypes
		// A seed is always loaded whole.
		all["full_refresh"] = ignored
		return all
	}
	all["materialized"] = oneOf(&n.Materialized, graph.Table, graph.View, graph.Incremental, graph.Ephemeral)
	all["incremental_strategy"] = oneOf(&n.strategy, "append", "merge", "delete+insert")
	all["on_schema_change"] = oneOf(&n.OnSchemaChange, "fail", "append_new_columns", "sync_all_columns")
	all["full_refresh"] = negatedFlag(&n.KeepsHistory)
	all["for_each"] = list(&n.forEach)
	return all
}

func (n *nodeConfig) setColumnTypes(value any) error {
	types, isMapping := value.(project.Mapping)
	if !isMapping {
		return fmt.Errorf("expected columns with their types, found %v", value)
	}
	if n.ColumnTypes == nil {
		n.ColumnTypes = map[string]string{}
	}
	for _, column := range types {
		n.ColumnTypes[fmt.Sprint(column.Key)] = fmt.Sprint(column.Value)
	}
	return nil
}

var unsupportedSettings = []string{
	"pre_hook", "post_hook", "pre-hook", "post-hook", "grants", "contract", "database", "location", "format", "options",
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
	case key == "store_failures" && value == false:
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
	for _, key := range slices.Sorted(maps.Keys(named)) {
		if err := s.set(key, named[key]); err != nil {
			return err
		}
	}
	return nil
}

func (c *compiler) apply(s setters, settings project.Settings) {
	for _, setting := range settings {
		if err := s.set(strings.TrimPrefix(setting.Key, "+"), c.renderValue(setting.Place, setting.Value)); err != nil {
			c.fail(setting.Errorf("%w", err))
		}
	}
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

// folderSettings picks from a tree under models: or seeds: the settings on the way to a file, outermost first.
func (c *compiler) folderSettings(tree project.Settings, path []string) project.Settings {
	var own, inner project.Settings
	for _, entry := range tree {
		switch {
		case !isFolder(entry):
			own = append(own, entry)
		case len(path) > 0 && entry.Key == path[0]:
			inner = append(inner, c.folderSettings(entry.Nested, path[1:])...)
		case entry.Key == c.project.Name:
			own = append(own, c.folderSettings(entry.Nested, path)...)
		}
	}
	return append(own, inner...)
}

func isFolder(entry project.Setting) bool {
	_, isMapping := entry.Value.(project.Mapping)
	takesMapping := slices.Contains([]string{"meta", "docs", "persist_docs", "column_types", "grants", "contract"}, entry.Key)
	return (isMapping || entry.Value == nil) && !takesMapping && !strings.HasPrefix(entry.Key, "+")
}

// checkFolders refuses settings that are unknown, or meant for a folder or file that isn't there.
func (c *compiler) checkFolders(kind graph.Kind, tree project.Settings, paths [][]string) {
	inside := map[string][][]string{}
	for _, path := range paths {
		if len(path) > 0 {
			inside[path[0]] = append(inside[path[0]], path[1:])
		}
	}
	for _, entry := range tree {
		switch below, exists := inside[entry.Key]; {
		case !isFolder(entry):
			c.apply(new(nodeConfig).setters(kind), project.Settings{entry})
		case exists:
			c.checkFolders(kind, entry.Nested, below)
		case entry.Key == c.project.Name:
			c.checkFolders(kind, entry.Nested, paths)
		case len(paths) > 0 && !c.folderExists(kind, entry.Key):
			c.fail(entry.Errorf("there is no folder or %s %q here%s", kind, entry.Key, problem.Suggest(entry.Key, slices.Collect(maps.Keys(inside)))))
		}
	}
}
