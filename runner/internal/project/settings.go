package project

import (
	"fmt"
	"regexp"
	"strconv"

	"go.yaml.in/yaml/v3"
)

// Setting is a key with a value of any shape, whose meaning a later stage checks.
type Setting struct {
	Place
	Key   string
	Value any
	// Nested holds the entries again, with their lines, when Value is a mapping.
	Nested Settings
}

// Settings are a YAML mapping's entries in the order written.
type Settings []Setting

// UnmarshalYAML keeps each entry's line.
func (s *Settings) UnmarshalYAML(node *yaml.Node) error {
	if resolved(node).Kind != yaml.MappingNode {
		return &yaml.TypeError{Errors: []string{fmt.Sprintf("line %d: expected keys with values", node.Line)}}
	}
	// Decoding refuses repeated keys and aliases that contain themselves.
	if err := node.Decode(new(any)); err != nil {
		return err
	}
	*s = settingsOf(node)
	return nil
}

func settingsOf(node *yaml.Node) Settings {
	var settings Settings
	for _, pair := range pairs(node) {
		settings = append(settings, Setting{Place{Line: pair.key.Line}, pair.key.Value, valueOf(pair.value),
			settingsOf(pair.value)})
	}
	return settings
}

func (s *Settings) locate(file string) {
	for i := range *s {
		(*s)[i].File = file
		(*s)[i].Nested.locate(file)
	}
}

// Get returns the last entry with this key.
func (s Settings) Get(key string) (Setting, bool) {
	for i := len(s) - 1; i >= 0; i-- {
		if s[i].Key == key {
			return s[i], true
		}
	}
	return Setting{}, false
}

// Map returns the values by key.
func (s Settings) Map() map[string]any {
	values := map[string]any{}
	for _, setting := range s {
		values[setting.Key] = setting.Value
	}
	return values
}

var plainNumber = regexp.MustCompile(`^[-+]?((0|[1-9]\d*)(\.\d*)?|\.\d+)([eE][-+]?\d+)?$`)

// valueOf gives nil, a bool, an int, a float64, a string, []any or a Mapping. Dates, and numbers that YAML
// would reinterpret (01234 as octal, 1_000), stay the text that was written.
func valueOf(node *yaml.Node) any {
	node = resolved(node)
	switch node.Kind {
	case yaml.MappingNode:
		mapping := Mapping{}
		for _, pair := range pairs(node) {
			mapping = append(mapping, Pair{valueOf(pair.key), valueOf(pair.value)})
		}
		return mapping
	case yaml.SequenceNode:
		items := make([]any, len(node.Content))
		for i, item := range node.Content {
			items[i] = valueOf(item)
		}
		return items
	}
	switch node.ShortTag() {
	case "!!null":
		return nil
	case "!!bool":
		value, _ := strconv.ParseBool(node.Value)
		return value
	case "!!int", "!!float":
		if number, ok := parseNumber(node.Value); ok {
			return number
		}
	}
	return node.Value
}

func parseNumber(text string) (any, bool) {
	if !plainNumber.MatchString(text) {
		return nil, false
	}
	if whole, err := strconv.Atoi(text); err == nil {
		return whole, true
	}
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil
}

// Strings is a list of names that YAML may also give as one name.
type Strings []string

// UnmarshalYAML takes a scalar or a list.
func (s *Strings) UnmarshalYAML(node *yaml.Node) error {
	if resolved(node).Kind == yaml.ScalarNode {
		*s = Strings{resolved(node).Value}
		return nil
	}
	return node.Decode((*[]string)(s))
}
