package project

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"

	"github.com/wqrun/wqrun/runner/internal/problem"
)

// DbtFile marks the folder of a dbt project. It is read where there is no ConfigFile.
const DbtFile = "dbt_project.yml"

// Dbt is what only a dbt project has.
type Dbt struct {
	// Profile names the entry of profiles.yml. Package dbtprofile fills in Target from it, and the project's Database.
	Profile Setting
	Target  Mapping
	// TestDefaults holds settings by folder, as ModelDefaults does.
	TestDefaults Settings
	// Ignored is what the project says that has no effect here, and changes no data in dbt.
	Ignored []Ignored
	// Unsupported is what would change data in dbt, and belongs to no one model.
	Unsupported []Unsupported
}

// Ignored is a key, a folder or a package, and where it is named.
type Ignored struct {
	Place
	What string
}

// Unsupported stops a build, unless --exclude gives its name.
type Unsupported struct {
	Name string
	Err  error
}

// dbtConfig is dbt_project.yml.
type dbtConfig struct {
	Name          string   `yaml:"name"`
	Vars          Settings `yaml:"vars"`
	Models        Settings `yaml:"models"`
	Seeds         Settings `yaml:"seeds"`
	Snapshots     Settings `yaml:"snapshots"`
	Tests         Settings `yaml:"tests"`
	DataTests     Settings `yaml:"data_tests"`
	ModelPaths    Strings  `yaml:"model-paths"`
	SeedPaths     Strings  `yaml:"seed-paths"`
	TestPaths     Strings  `yaml:"test-paths"`
	MacroPaths    Strings  `yaml:"macro-paths"`
	SnapshotPaths Strings  `yaml:"snapshot-paths"`
	DocsPaths     Strings  `yaml:"docs-paths"`
	// SourcePaths and DataPaths are the older names of ModelPaths and SeedPaths.
	SourcePaths Strings `yaml:"source-paths"`
	DataPaths   Strings `yaml:"data-paths"`
	Dispatch    []struct {
		Place       `yaml:"-"`
		Namespace   string  `yaml:"macro_namespace"`
		SearchOrder Strings `yaml:"search_order"`
	} `yaml:"dispatch"`
	Others map[string]any `yaml:",inline"`
}

// housekeeping are the keys of dbt_project.yml that steer dbt's own program, and need no warning.
var housekeeping = strings.Fields(`version config-version require-dbt-version profile target-path log-path clean-targets
	packages-install-path modules-path analysis-paths asset-paths quoting query-comment dbt-cloud flags config`)

func (p *Project) readDbtProject(file File) error {
	var config dbtConfig
	entries, err := ReadSettings(file)
	if err != nil {
		return err
	} else if _, err := decodeAsDbt(file, &config); err != nil {
		return err
	} else if config.Name == "" {
		return problem.At(DbtFile, 0, `the key "name" is required`)
	}
	p.Dbt = &Dbt{TestDefaults: slices.Concat(config.Tests, config.DataTests)}
	p.Dbt.Profile, _ = entries.Get("profile")
	p.Name, p.Vars = config.Name, config.Vars
	p.ModelDefaults, p.SeedDefaults, p.SnapshotDefaults = config.Models, config.Seeds, config.Snapshots
	p.folders = nil
	for _, folder := range []struct {
		role  string
		paths Strings
	}{
		{"macros", config.MacroPaths}, {"snapshots", config.SnapshotPaths}, {"tests", config.TestPaths},
		{"seeds", slices.Concat(config.SeedPaths, config.DataPaths)},
		{"models", slices.Concat(config.ModelPaths, config.SourcePaths)}, {"docs", config.DocsPaths},
	} {
		if len(folder.paths) == 0 && folder.role != "docs" {
			folder.paths = Strings{folder.role}
		}
		for _, dir := range folder.paths {
			p.folders = append(p.folders, topFolder{folder.role, path.Clean(dir)})
		}
	}
	for _, entry := range entries {
		if _, isOther := config.Others[entry.Key]; isOther && !slices.Contains(housekeeping, entry.Key) {
			p.Dbt.noteOther(entry)
		}
	}
	for _, rule := range config.Dispatch {
		if rule.Namespace == "dbt_utils" && slices.Contains(rule.SearchOrder, p.Name) {
			p.Dbt.Refuse("dispatch", rule.Errorf("replacing macros of dbt_utils through dispatch is not supported"))
		}
	}
	return nil
}

func (d *Dbt) noteOther(entry Setting) {
	hooks, isList := entry.Value.([]any)
	switch {
	case entry.Value == nil || isList && len(hooks) == 0:
	case entry.Key == "on-run-start" || entry.Key == "on-run-end":
		d.Refuse(entry.Key, entry.Errorf("dbt's %s hooks are not supported", entry.Key))
	default:
		d.Ignore(entry.Place, "the key "+entry.Key)
	}
}

// Ignore notes something that has no effect.
func (d *Dbt) Ignore(place Place, what string) { d.Ignored = append(d.Ignored, Ignored{place, what}) }

// Refuse notes something that is unsupported.
func (d *Dbt) Refuse(name string, err error) {
	d.Unsupported = append(d.Unsupported, Unsupported{name, err})
}

// notePackages names those of which nothing is built in. Their models aren't built, and their macros are errors.
func (p *Project) notePackages() {
	for _, name := range []string{"packages.yml", "dependencies.yml"} {
		// The file is optional, and wqrun installs nothing from it.
		file, _ := readText(p.Dir, name)
		entries, _ := ReadSettings(file)
		listed, _ := entries.Get("packages")
		packages, _ := listed.Value.([]any)
		for _, item := range packages {
			entry, _ := item.(Mapping)
			for _, key := range []string{"package", "git", "local"} {
				if source, _ := entry.Get(key).(string); source != "" && !builtInPackage.MatchString(source) {
					p.Dbt.Ignore(listed.Place, "the package "+strings.TrimSuffix(path.Base(source), ".git"))
				}
			}
		}
	}
}

var builtInPackage = regexp.MustCompile(`dbt[-_](utils|expectations)(\.git)?$`)

// dbtIgnores returns a test of the patterns in .dbtignore, where the last one that matches decides, as in git.
func (p *Project) dbtIgnores() func(name string) bool {
	file, _ := readText(p.Dir, ".dbtignore") // The file is optional.
	return func(name string) (isIgnored bool) {
		for line := range strings.Lines(file.Text) {
			pattern, isKept := strings.CutPrefix(strings.TrimSuffix(strings.TrimSpace(line), "/"), "!")
			if pattern == "" || pattern[0] == '#' {
				continue
			} else if !strings.Contains(pattern, "/") {
				pattern = "**/" + pattern
			}
			if matches, _ := doublestar.Match(strings.TrimPrefix(pattern, "/")+"{,/**}", name); matches {
				isIgnored = !isKept
			}
		}
		return isIgnored
	}
}

// ReadSettings reads the entries of one of dbt's YAML files.
func ReadSettings(file File) (Settings, error) {
	var entries Settings
	_, err := decodeAsDbt(file, &entries)
	return entries, err
}

// decodeAsDbt reads YAML into target as dbt does, which passes over the keys that it doesn't know. They are returned.
func decodeAsDbt(file File, target any) ([]Ignored, error) {
	root, err := parseYAML(file)
	if root == nil {
		return nil, err
	}
	restate(root)
	unknown, err := decode(file, root, target)
	ignored := make([]Ignored, len(unknown))
	for i, key := range unknown {
		ignored[i] = Ignored{key.Place, "the key " + key.name}
	}
	return ignored, err
}

var olderBooleans = map[string]string{
	"yes": "true", "Yes": "true", "YES": "true", "on": "true", "On": "true", "ON": "true",
	"no": "false", "No": "false", "NO": "false", "off": "false", "Off": "false", "OFF": "false",
}

var groupedNumber = regexp.MustCompile(`^[-+]?[1-9][\d_]*(\.[\d_]*)?$`)

// restate gives a tree the meanings of dbt's YAML 1.1: yes and off are booleans, 1_000 is a number, and of a key that
// is given twice the last value counts.
func restate(node *yaml.Node) {
	if word := olderBooleans[node.Value]; word != "" && node.Kind == yaml.ScalarNode && node.Style == 0 {
		node.Tag, node.Value = "!!bool", word
	} else if node.Kind == yaml.ScalarNode && node.Style == 0 && groupedNumber.MatchString(node.Value) {
		node.Value = strings.ReplaceAll(node.Value, "_", "")
	}
	for _, child := range node.Content {
		restate(child)
	}
	if node.Kind != yaml.MappingNode {
		return
	}
	var entries []*yaml.Node
	positions := map[string]int{}
	for pair := range slices.Chunk(node.Content, 2) {
		if at, isRepeated := positions[pair[0].Value]; isRepeated {
			entries[at+1] = pair[1]
		} else {
			positions[pair[0].Value], entries = len(entries), append(entries, pair...)
		}
	}
	node.Content = entries
}
