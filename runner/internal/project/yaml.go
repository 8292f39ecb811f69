package project

import (
	"errors"
	"io"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/wqrun/wqrun/runner/internal/problem"
)

// Place is where something was written. A struct that embeds it, tagged `yaml:"-"`, has it filled on loading.
type Place struct {
	File string
	Line int
}

// Errorf returns an error at this place that exits with code 2.
func (p Place) Errorf(format string, args ...any) error {
	return problem.At(p.File, p.Line, format, args...)
}

// Position is "file:line".
func (p Place) Position() string { return problem.Position(p.File, p.Line) }

// decodeStrictly reads YAML into target, reporting every key that no field takes.
func decodeStrictly(file File, target any) error {
	root, err := parseYAML(file)
	if root == nil {
		return err
	}
	unknown, err := decode(file, root, target)
	all := []error{err}
	for _, key := range unknown {
		if slices.Contains(unsupportedKeys, key.name) {
			all = append(all, key.Errorf("dbt's %q is not supported here", key.name))
		} else {
			all = append(all, key.Errorf("unknown key %q%s", key.name, problem.Suggest(key.name, key.known)))
		}
	}
	return errors.Join(all...)
}

// parseYAML returns nil for a file that holds nothing.
func parseYAML(file File) (*yaml.Node, error) {
	var document yaml.Node
	for decoder := yaml.NewDecoder(strings.NewReader(file.Text)); ; {
		var next yaml.Node
		if err := decoder.Decode(&next); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, yamlError(file.Path, err)
		} else if len(next.Content) == 0 || next.Content[0].ShortTag() == "!!null" {
			continue
		} else if len(document.Content) > 0 {
			return nil, problem.At(file.Path, next.Line,
				"a second YAML document starts here: remove the ---, or give it a file of its own")
		}
		document = next
	}
	if len(document.Content) == 0 {
		return nil, nil
	}
	return document.Content[0], nil
}

// unknownKey is a key that no field takes, with those that its place has.
type unknownKey struct {
	Place
	name  string
	known []string
}

func decode(file File, root *yaml.Node, target any) ([]unknownKey, error) {
	if err := root.Decode(target); err != nil {
		return nil, yamlError(file.Path, err)
	}
	walker := keyWalker{file: file.Path}
	walker.walk(root, reflect.ValueOf(target))
	return walker.unknown, nil
}

var (
	yamlLine     = regexp.MustCompile(`^(?:yaml: )?line (\d+): (.*)`)
	yamlMismatch = regexp.MustCompile(`^cannot unmarshal !!(\w+)(.*) into (\S+)$`)
)

func yamlError(path string, err error) error {
	messages := []string{err.Error()}
	if typeError, ok := errors.AsType[*yaml.TypeError](err); ok {
		messages = typeError.Errors
	}
	var all []error
	for _, message := range messages {
		line := 0
		if match := yamlLine.FindStringSubmatch(message); match != nil {
			line, _ = strconv.Atoi(match[1])
			message = match[2]
		}
		if match := yamlMismatch.FindStringSubmatch(message); match != nil {
			message = "expected " + shapeName(match[3]) + ", found " + shapeName(match[1]) + match[2]
		}
		all = append(all, problem.At(path, line, "%s", strings.TrimPrefix(message, "yaml: ")))
	}
	return errors.Join(all...)
}

// shapeName words a Go type or a YAML tag for people.
func shapeName(name string) string {
	switch {
	case name == "seq" || strings.HasPrefix(name, "[]"):
		return "a list"
	case name == "str" || name == "string":
		return "text"
	case name == "bool":
		return "true or false"
	case strings.HasPrefix(name, "int") || strings.HasPrefix(name, "float"):
		return "a number"
	case name == "time.Duration":
		return "a duration such as 30s"
	default:
		return "keys with values"
	}
}

// keyWalker follows a YAML tree and the value it was decoded into, checking keys and filling places.
type keyWalker struct {
	file    string
	unknown []unknownKey
}

// located is a type that decodes itself, and so checks its own keys, but needs telling which file it came from.
type located interface{ locate(file string) }

func (w *keyWalker) walk(node *yaml.Node, value reflect.Value) {
	node = resolved(node)
	if value.Kind() == reflect.Pointer {
		if !value.IsNil() {
			w.walk(node, value.Elem())
		}
		return
	}
	switch self := value.Addr().Interface().(type) {
	case located:
		self.locate(w.file)
		return
	case yaml.Unmarshaler, *yaml.Node:
		return
	}
	switch value.Kind() {
	case reflect.Struct:
		w.walkStruct(node, value)
	case reflect.Slice:
		for i := range min(value.Len(), len(node.Content)) {
			w.walk(node.Content[i], value.Index(i))
		}
	case reflect.Map:
		w.walkMap(node, value)
	}
}

func (w *keyWalker) walkMap(node *yaml.Node, value reflect.Value) {
	if value.Type().Key().Kind() != reflect.String || value.IsNil() {
		return
	}
	for _, pair := range pairs(node) {
		key := reflect.ValueOf(pair.key.Value).Convert(value.Type().Key())
		item := reflect.New(value.Type().Elem()).Elem()
		if stored := value.MapIndex(key); stored.IsValid() {
			item.Set(stored)
		}
		w.walk(pair.value, item)
		value.SetMapIndex(key, item)
	}
}

func (w *keyWalker) walkStruct(node *yaml.Node, value reflect.Value) {
	fields := map[string]reflect.Value{}
	collectFields(value, Place{w.file, node.Line}, fields)
	for _, pair := range pairs(node) {
		name := pair.key.Value
		if field, known := fields[name]; known {
			w.walk(pair.value, field)
		} else {
			w.unknown = append(w.unknown,
				unknownKey{Place{w.file, pair.key.Line}, name, slices.Collect(maps.Keys(fields))})
		}
	}
}

// unsupportedKeys mean something in dbt's YAML that wqrun doesn't do.
var unsupportedKeys = []string{
	"exposures", "metrics", "semantic_models", "saved_queries", "groups", "analyses", "latest_version", "access",
	"deprecation_date", "time_spine", "on-run-start", "on-run-end", "external",
}

func collectFields(value reflect.Value, place Place, fields map[string]reflect.Value) {
	for i := range value.NumField() {
		field := value.Type().Field(i)
		name, options, _ := strings.Cut(field.Tag.Get("yaml"), ",")
		switch {
		case !field.IsExported():
		case field.Type == reflect.TypeFor[Place]():
			value.Field(i).Set(reflect.ValueOf(place))
		case options == "inline" && field.Type.Kind() == reflect.Struct:
			collectFields(value.Field(i), place, fields)
		case name == "":
			fields[strings.ToLower(field.Name)] = value.Field(i)
		case name != "-":
			fields[name] = value.Field(i)
		}
	}
}

type pair struct{ key, value *yaml.Node }

// pairs lists a mapping's entries, with those that a merge key brings in.
func pairs(node *yaml.Node) []pair {
	node = resolved(node)
	if node.Kind != yaml.MappingNode {
		return nil
	}
	var own, merged []pair
	for i := 0; i+1 < len(node.Content); i += 2 {
		key, value := node.Content[i], resolved(node.Content[i+1])
		switch {
		case key.Tag != "!!merge":
			own = append(own, pair{key, value})
		case value.Kind == yaml.SequenceNode:
			for _, item := range value.Content {
				merged = append(merged, pairs(item)...)
			}
		default:
			merged = append(merged, pairs(value)...)
		}
	}
	// The merged keys come first, as in dbt. A mapping's own value wins over theirs.
	var all []pair
	for i, candidate := range slices.Concat(merged, own) {
		at := -1
		if merged != nil {
			at = slices.IndexFunc(all, func(p pair) bool { return p.key.Value == candidate.key.Value })
		}
		if at < 0 {
			all = append(all, candidate)
		} else if i >= len(merged) {
			all[at] = candidate
		}
	}
	return all
}

func resolved(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}
