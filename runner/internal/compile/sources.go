package compile

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/raw"
)

// declareSourceGroup ties an entry under sources: in a YAML file to what holds its rows: a source of project.yaml,
// a seed, a file named by dbt-duckdb's external_location, or a table that is already in the database.
func (c *compiler) declareSourceGroup(group project.SourceGroup) {
	if len(group.Tables) == 0 && c.project.Dbt == nil {
		if d := c.source(group.Name); d != nil {
			d.properties = append(d.properties, group.SourceTable)
		} else {
			c.fail(group.Errorf("%w", c.unknownSource(group.Name)))
		}
	}
	if len(group.Tables) > 0 && len(group.Tests)+len(group.DataTests)+len(group.Columns) > 0 {
		c.fail(group.Errorf("the tests and columns of %s belong under one of its tables", group.Name))
	}
	isAnyTimed := slices.ContainsFunc(group.Tables, func(table project.SourceTable) bool {
		return loadedAtField(table) != ""
	})
	for _, table := range group.Tables {
		table.LoadedAtField = cmp.Or(loadedAtField(table), loadedAtField(group.SourceTable))
		// The group's freshness is for those of its tables that have a time and no rules of their own.
		if _, inConfig := table.Config.Get("freshness"); !inConfig && table.Freshness.Freshness.IsZero() &&
			(table.LoadedAtField != "" || !isAnyTimed) {
			table.Freshness.Freshness = group.Freshness.Freshness
			if rules, found := group.Config.Get("freshness"); found {
				table.Config = append(slices.Clip(table.Config), rules)
			}
		}
		stored := engine.Relation{Schema: cmp.Or(group.Schema, group.Name), Name: cmp.Or(table.Identifier, table.Name)}
		stored.Schema, stored.Name = c.renderText(group.Place, stored.Schema), c.renderText(table.Place, stored.Name)
		d := cmp.Or(c.source(group.Name+"_"+table.Name), c.source(table.Name), c.byKey[stored.Key()])
		location := cmp.Or(externalLocation(table.Entry), externalLocation(group.Entry))
		if d == nil && location != "" {
			names := strings.NewReplacer("{name}", table.Name, "{identifier}", stored.Name, "{schema}", stored.Schema)
			location = names.Replace(c.renderText(table.Place, location))
			d = c.declareExternal(stored, group.Name+"_"+table.Name, location, table.Place)
		}
		if d == nil {
			d = &draft{place: table.Place, Node: &graph.Node{Relation: stored, Label: group.Name + "_" + table.Name}}
			c.unloaded = append(c.unloaded, d)
		}
		d.properties = append(d.properties, table)
		d.SourceNames = append(d.SourceNames, group.Name, group.Name+"."+table.Name)
		c.dbtSources[strings.ToLower(group.Name+"."+table.Name)] = d.Relation
	}
}

func (c *compiler) source(name string) *draft {
	if d := c.byKey[raw.Table(name).Key()]; d != nil && d.Kind == graph.Source {
		return d
	}
	return nil
}

func (c *compiler) unknownSource(name string) error {
	return fmt.Errorf("%s has no source %q%s", project.ConfigFile, name,
		problem.Suggest(name, slices.Collect(maps.Keys(c.project.Sources))))
}

// checkUndeclaredSources refuses a source that only --source names, unless some model reads every source's rows.
func (c *compiler) checkUndeclaredSources(g *graph.Graph) {
	if g.ReadsOutside(raw.Rows) {
		return
	}
	names := slices.Sorted(maps.Keys(c.project.Sources))
	declared := slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return c.project.Sources[name].IsUndeclared
	})
	for _, name := range names {
		if !slices.Contains(declared, name) {
			c.fail(problem.Input("--source: %s has no source %q%s", project.ConfigFile, name,
				problem.Suggest(name, declared)))
		}
	}
}

func externalLocation(entry project.Entry) string {
	inConfig, _ := entry.Config.Get("meta")
	location, found := slices.Concat(entry.Meta, entry.Config, inConfig.Nested).Get("external_location")
	if !found {
		return ""
	}
	return fmt.Sprint(location.Value)
}

// declareExternal loads a dbt-duckdb external source into a table, so that views over it work wherever the file goes.
// One CSV file is read as a seed is, which loses no row and damages no value.
func (c *compiler) declareExternal(stored engine.Relation, label, location string, place project.Place) *draft {
	d := &draft{place: place, Node: &graph.Node{Relation: stored, Kind: graph.Model, Label: label,
		Config: graph.Config{Materialized: graph.Table}}}
	d.file, d.isExternal = nodeFile{role: modelRole, path: []string{label}}, true
	if c.project.Dbt != nil {
		// As in dbt, the engine reads the file for each model that names it, and gives it the types that those expect.
		d.Config.Materialized = graph.Ephemeral
	}
	data, err := os.ReadFile(c.project.Path(location))
	if err == nil && strings.EqualFold(path.Ext(location), ".csv") && d.IsStored() {
		d.Kind, d.File = graph.Seed, project.File{Path: location, Text: string(data)}
	} else {
		if !strings.ContainsAny(location, "('") {
			location = engine.Literal(location)
		}
		d.File = project.File{Path: place.File,
			Text: strings.Repeat("\n", max(place.Line-1, 0)) + "select * from " + location}
	}
	c.add(d)
	return d
}

// sourceRelation answers source('name') and dbt's source('group', 'table').
func (c *compiler) sourceRelation(names []string) (engine.Relation, error) {
	if stored, declared := c.dbtSources[strings.ToLower(strings.Join(names, "."))]; declared {
		return stored, nil
	}
	name := names[len(names)-1]
	if d := cmp.Or(c.source(strings.Join(names, "_")), c.source(name)); d != nil {
		return d.Relation, nil
	}
	if full := strings.Join(names, "."); len(names) > 1 && len(c.dbtSources) > 0 {
		return engine.Relation{}, fmt.Errorf("there is no source %q%s", full,
			problem.Suggest(full, slices.Collect(maps.Keys(c.dbtSources))))
	}
	return engine.Relation{}, c.unknownSource(name)
}
