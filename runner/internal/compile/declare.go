package compile

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/jinja"
	"github.com/wqrun/wqrun/runner/internal/meta"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/raw"
)

// declare settles which sources, seeds and models there are, and their names, so that ref() can answer.
func (c *compiler) declare() {
	p := c.project
	for _, name := range slices.Sorted(maps.Keys(p.Sources)) {
		c.add(&draft{place: p.Sources[name].Place, Node: &graph.Node{
			Relation: raw.Table(name), Kind: graph.Source, Label: name,
			File: project.File{Path: project.ConfigFile}, Config: graph.Config{Materialized: graph.Table},
		}})
	}
	c.declareFiles(graph.Seed, p.Seeds, p.SeedDefaults, p.Properties.Seeds)
	c.declareFiles(graph.Model, p.Models, p.ModelDefaults, p.Properties.Models)
	for _, group := range p.Properties.Sources {
		c.declareSourceGroup(group)
	}
}

func (c *compiler) add(d *draft) {
	if other, taken := c.byKey[d.Key()]; taken {
		c.fail(d.place.Errorf("%s is also made by %s: rename one of them", d, other.File.Path))
	} else if strings.EqualFold(d.Schema, meta.Schema) {
		c.fail(d.place.Errorf("the schema %s holds wqrun's own records: use another folder", meta.Schema))
	}
	c.drafts = append(c.drafts, d)
	c.byKey[d.Key()] = d
	label := strings.ToLower(d.Label)
	c.byLabel[label] = append(c.byLabel[label], d)
}

func (c *compiler) declareFiles(kind graph.Kind, files []project.File, defaults project.Settings, described []project.Described) {
	paths := make([][]string, len(files))
	for i, file := range files {
		paths[i] = append(file.Folders(), file.Name())
	}
	c.checkFolders(kind, defaults, paths)
	entries := make([][]project.Described, len(files))
	var unmatched []project.Described
	for _, entry := range described {
		if i := describedFile(entry, files); i >= 0 {
			entries[i] = append(entries[i], entry)
		} else {
			unmatched = append(unmatched, entry)
		}
	}
	for i, file := range files {
		c.declareFile(kind, file, c.folderSettings(defaults, paths[i]), entries[i])
	}
	for _, entry := range unmatched {
		// What is left may describe one relation of a model that fans out.
		if d, err := c.find(entry.Name); err == nil && d.Kind == kind && len(entry.Config) > 0 {
			c.fail(entry.Errorf("the config of %s belongs under its file's name, or in a config() call that uses item", entry.Name))
		} else if err == nil && d.Kind == kind {
			d.Config.Tags = slices.Concat(d.Config.Tags, entry.Tags)
			d.properties = append(d.properties, project.SourceTable{Described: entry})
		} else {
			c.fail(entry.Errorf("there is no %s %q%s", kind, entry.Name, problem.Suggest(entry.Name, c.names(false))))
		}
	}
}

func (c *compiler) folderExists(kind graph.Kind, name string) bool {
	_, err := os.Stat(c.project.Path(path.Join(string(kind)+"s", name)))
	return err == nil
}

// describedFile finds the file that a YAML entry is about. Of several with that name, it is the one beside the YAML.
func describedFile(entry project.Described, files []project.File) int {
	found := -1
	for i, file := range files {
		qualified := folderSchema(file) + "." + file.Name()
		isNamed := strings.EqualFold(entry.Name, file.Name()) || strings.EqualFold(entry.Name, qualified)
		if isNamed && (found < 0 || strings.HasPrefix(file.Path, path.Dir(entry.File)+"/")) {
			found = i
		}
	}
	return found
}

func folderSchema(file project.File) string {
	if folders := file.Folders(); len(folders) > 0 && strings.HasPrefix(file.Path, "models/") {
		return folders[0]
	}
	return "main"
}

func (c *compiler) declareFile(kind graph.Kind, file project.File, defaults project.Settings, entries []project.Described) {
	var properties []project.SourceTable
	for _, entry := range entries {
		properties = append(properties, project.SourceTable{Described: entry})
	}
	configure := func(item any) nodeConfig {
		config := nodeConfig{Config: graph.Config{Materialized: graph.Table, OnSchemaChange: "fail"}, schema: folderSchema(file), enabled: true}
		c.apply(config.setters(kind), defaults)
		for _, entry := range entries {
			c.apply(config.setters(kind), entry.Config)
			config.Tags = append(config.Tags, entry.Tags...)
		}
		if config.declaresColumns {
			config.DeclaredColumns, config.Format.PadsShortRows = c.declaredColumns(file, entries), true
		}
		if kind == graph.Model && c.mayConfigure(file) {
			c.readConfigCalls(file, item, config.setters(kind))
		}
		return config
	}
	config := configure(nil)
	items := config.forEach
	if items == nil {
		items = []any{nil}
	}
	for _, item := range items {
		label := file.Name()
		if item != nil {
			label, config = label+"_"+itemName(item), configure(item)
		}
		if !config.enabled {
			c.disabled[strings.ToLower(label)] = true
			continue
		}
		d := &draft{place: project.Place{File: file.Path}, item: item, properties: slices.Clone(properties), Node: &graph.Node{
			Relation: engine.Relation{Schema: config.schema, Name: cmp.Or(config.alias, label)},
			Kind:     kind, Label: label, File: file, Config: config.Config,
		}}
		if config.strategy == "append" && config.UniqueKey != nil {
			c.fail(d.place.Errorf("the strategy append ignores unique_key: remove one of them"))
		}
		c.add(d)
	}
}

// mayConfigure tells whether rendering a model could call config(), itself or through a macro.
func (c *compiler) mayConfigure(file project.File) bool {
	mentionsConfig := func(file project.File) bool { return strings.Contains(file.Text, "config") }
	return mentionsConfig(file) || slices.ContainsFunc(c.project.Macros, mentionsConfig)
}

// readConfigCalls renders a model only for its config() calls. Errors wait for the real rendering.
func (c *compiler) readConfigCalls(file project.File, item any, s setters) {
	globals := c.globals(&draft{item: item, Node: &graph.Node{Relation: engine.Relation{Schema: folderSchema(file), Name: file.Name()}}}, false)
	unresolved := jinja.Func(func([]any, map[string]any) (any, error) { return relation(engine.Relation{}), nil })
	globals["ref"], globals["source"] = unresolved, unresolved
	globals["config"] = jinja.Func(func(args []any, named map[string]any) (any, error) { return "", s.setAll(args, named) })
	_, _ = c.library.Render(file, globals)
}

var notInName = regexp.MustCompile(`[^\pL\pN]+`)

// itemName is the end of the name of one of a model's relations: the item, or its name if it is a mapping.
func itemName(item any) string {
	if fields, isMapping := item.(project.Mapping); isMapping {
		item = fields.Get("name")
	}
	return strings.Trim(notInName.ReplaceAllString(strings.ToLower(fmt.Sprint(item)), "_"), "_")
}
