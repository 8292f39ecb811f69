package project

import (
	"fmt"
	"strings"

	"go.yaml.in/yaml/v3"
)

// Properties is what the YAML files beside the models say, in dbt's schema.yml form.
type Properties struct {
	Version   any           `yaml:"version"`
	Models    []Described   `yaml:"models"`
	Seeds     []Described   `yaml:"seeds"`
	Snapshots []Described   `yaml:"snapshots"`
	Sources   []SourceGroup `yaml:"sources"`
	UnitTests []UnitTest    `yaml:"unit_tests"`
	Glossary  Glossary      `yaml:"glossary"`
	// Macros describes Jinja macros for readers; the build doesn't use it.
	Macros    any `yaml:"macros"`
	Dashboard `yaml:",inline"`
}

// Glossary describes columns by name, for the models of some schemas, where their own YAML doesn't.
type Glossary []struct {
	Schemas Strings           `yaml:"schemas"`
	Columns map[string]string `yaml:"columns"`
}

// BySchema returns the descriptions by schema and then by column, both in lower case.
func (g Glossary) BySchema() map[string]map[string]string {
	bySchema := map[string]map[string]string{}
	for _, entry := range g {
		for _, schema := range entry.Schemas {
			schema = strings.ToLower(schema)
			if bySchema[schema] == nil {
				bySchema[schema] = map[string]string{}
			}
			for column, description := range entry.Columns {
				bySchema[schema][strings.ToLower(column)] = strings.TrimSpace(description)
			}
		}
	}
	return bySchema
}

func (p *Project) readProperties(file File) (err error) {
	var more Properties
	if p.Dbt == nil {
		err = decodeStrictly(file, &more)
	} else {
		var ignored []Ignored
		ignored, err = decodeAsDbt(file, &more)
		p.Dbt.Ignored = append(p.Dbt.Ignored, ignored...)
	}
	if err != nil {
		return err
	}
	return p.Properties.add(more)
}

func (p *Properties) add(more Properties) error {
	p.Snapshots = append(p.Snapshots, more.Snapshots...)
	p.Models = append(p.Models, more.Models...)
	p.Seeds = append(p.Seeds, more.Seeds...)
	p.Sources = append(p.Sources, more.Sources...)
	p.UnitTests = append(p.UnitTests, more.UnitTests...)
	p.Glossary = append(p.Glossary, more.Glossary...)
	return p.merge(more.Dashboard)
}

// Entry is what models, seeds, sources and columns can all have.
type Entry struct {
	Place       `yaml:"-"`
	Name        string     `yaml:"name"`
	Description string     `yaml:"description"`
	Config      Settings   `yaml:"config"`
	Meta        Settings   `yaml:"meta"`
	Tags        Strings    `yaml:"tags"`
	Tests       []TestSpec `yaml:"tests"`
	DataTests   []TestSpec `yaml:"data_tests"`
}

// Described is the YAML of a model, a seed or a snapshot.
type Described struct {
	Entry       `yaml:",inline"`
	Columns     []Column     `yaml:"columns"`
	Charts      []Chart      `yaml:"charts"`
	Constraints []Constraint `yaml:"constraints"`
	// Relation is the ref() or source() of a snapshot that has no SQL file.
	Relation string `yaml:"relation"`
	// Versions is read only to be refused.
	Versions any `yaml:"versions"`
	// Docs steers dbt's own site, and has no effect here.
	Docs any `yaml:"docs"`
}

// Column is the YAML of a column.
type Column struct {
	Entry       `yaml:",inline"`
	DataType    string       `yaml:"data_type"`
	Quote       bool         `yaml:"quote"`
	Constraints []Constraint `yaml:"constraints"`
}

// Constraint is a rule of a model's contract.
type Constraint struct {
	Place      `yaml:"-"`
	Type       string  `yaml:"type"`
	Name       string  `yaml:"name"`
	Expression string  `yaml:"expression"`
	Columns    Strings `yaml:"columns"`
	To         string  `yaml:"to"`
	ToColumns  Strings `yaml:"to_columns"`
}

// Freshness is dbt's way to say how old a source's newest row may be.
type Freshness struct {
	LoadedAtField string `yaml:"loaded_at_field"`
	// Freshness is a node, since null turns off what the table's group says.
	Freshness yaml.Node `yaml:"freshness"`
}

// Rules returns the entries under freshness.
func (f Freshness) Rules(file string) Settings {
	rules := settingsOf(&f.Freshness)
	rules.locate(file)
	return rules
}

// SourceGroup is an entry under sources: a group of tables as in dbt, or one source of project.yaml.
type SourceGroup struct {
	SourceTable `yaml:",inline"`
	Schema      string        `yaml:"schema"`
	Database    string        `yaml:"database"`
	Loader      string        `yaml:"loader"`
	Tables      []SourceTable `yaml:"tables"`
}

// SourceTable is one table of a source group.
type SourceTable struct {
	Described  `yaml:",inline"`
	Freshness  `yaml:",inline"`
	Identifier string `yaml:"identifier"`
	// Quoting has no effect: names are always quoted.
	Quoting any `yaml:"quoting"`
}

// TestSpec is one declared test: its kind, and its arguments and config from wherever dbt allows them.
type TestSpec struct {
	Place
	Kind      string
	Arguments Settings
}

// UnmarshalYAML takes `not_null`, `accepted_values: {...}` or `{test_name: accepted_values, ...}`.
func (t *TestSpec) UnmarshalYAML(node *yaml.Node) error {
	t.Line = node.Line
	if resolved(node).Kind == yaml.ScalarNode {
		t.Kind = resolved(node).Value
		return nil
	}
	var entries Settings
	if err := entries.UnmarshalYAML(node); err != nil {
		return err
	}
	if named, found := entries.Get("test_name"); found {
		t.Kind = fmt.Sprint(named.Value)
	} else if len(entries) == 1 && (entries[0].Value == nil || isMapping(entries[0].Value)) {
		t.Kind, entries = entries[0].Key, entries[0].Nested
	} else {
		return &yaml.TypeError{Errors: []string{fmt.Sprintf("line %d: a test is a name, with its arguments "+
			"indented under it", node.Line)}}
	}
	for _, entry := range entries {
		switch entry.Key {
		case "test_name":
		case "arguments", "config":
			t.Arguments = append(t.Arguments, entry.Nested...)
		default:
			t.Arguments = append(t.Arguments, entry)
		}
	}
	return nil
}

func isMapping(value any) bool {
	_, is := value.(Mapping)
	return is
}

func (t *TestSpec) locate(file string) {
	t.File = file
	t.Arguments.locate(file)
}

// UnitTest runs a model on given rows.
type UnitTest struct {
	Place       `yaml:"-"`
	Name        string   `yaml:"name"`
	Description string   `yaml:"description"`
	Model       string   `yaml:"model"`
	Config      Settings `yaml:"config"`
	Overrides   struct {
		Vars Settings `yaml:"vars"`
		// Of these, only the macro is_incremental is supported.
		Macros  Settings `yaml:"macros"`
		EnvVars Settings `yaml:"env_vars"`
	} `yaml:"overrides"`
	Given []struct {
		Input   string `yaml:"input"`
		Fixture `yaml:",inline"`
	} `yaml:"given"`
	Expect struct {
		Fixture   `yaml:",inline"`
		Tolerance *float64 `yaml:"tolerance"`
	} `yaml:"expect"`
}

// Fixture is rows written in a unit test: a list of mappings, or text in the format csv or sql.
type Fixture struct {
	Place  `yaml:"-"`
	Format string    `yaml:"format"`
	Rows   yaml.Node `yaml:"rows"`
	// Name stands for a file in tests/fixtures, in place of Rows.
	Name string `yaml:"fixture"`
}
