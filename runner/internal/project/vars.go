package project

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/wqrun/wqrun/runner/internal/problem"
)

// ResolveVars returns the project's vars, under those of an earlier build (a JSON object, or ""), under overrides.
// An override is the text after NAME=, read as the type of that var's default.
func (p *Project) ResolveVars(earlier string, overrides map[string]string) (map[string]any, error) {
	var used Settings
	if err := yaml.Unmarshal([]byte(earlier), &used); err != nil {
		return nil, fmt.Errorf("reading the vars of the last build: %w", err)
	}
	vars := p.Vars.Map()
	for _, setting := range used {
		// JSON tells neither 2.0 from 2 nor the key 1 from "1", so a var that is unchanged keeps its own value.
		if standard, known := vars[setting.Key]; !known || asJSON(standard) != asJSON(setting.Value) {
			vars[setting.Key] = setting.Value
		}
	}
	names := slices.Collect(maps.Keys(vars))
	var all []error
	for _, name := range slices.Sorted(maps.Keys(overrides)) {
		standard, known := vars[name]
		if !known {
			standard, known = p.defaultInTemplates(name)
		}
		if !known {
			all = append(all, problem.Input("--var: %s has no var %q%s", p.ConfigName(), name,
				problem.Suggest(name, names)))
		} else if value, err := parseVar(overrides[name], standard); err != nil {
			all = append(all, problem.Input("--var %s: %w", name, err))
		} else {
			vars[name] = value
		}
	}
	for _, choice := range p.VarChoices {
		allowed, isList := choice.Value.([]any)
		value, known := vars[choice.Key]
		switch {
		case !known:
			all = append(all, choice.Errorf("there is no var %q%s", choice.Key, problem.Suggest(choice.Key, names)))
		case !isList:
			all = append(all, choice.Errorf("the choices of %s must be a list", choice.Key))
		case !slices.ContainsFunc(allowed, func(item any) bool { return reflect.DeepEqual(item, value) }):
			all = append(all, problem.Input("the var %s is %q, but must be one of: %s", choice.Key,
				fmt.Sprint(value), listOf(allowed)))
		}
	}
	return vars, errors.Join(all...)
}

// defaultInTemplates looks for a call such as var('name', 5). It returns the default if that is a plain value.
func (p *Project) defaultInTemplates(name string) (standard any, isUsed bool) {
	call := regexp.MustCompile(`\bvar\(\s*['"]` + regexp.QuoteMeta(name) + `['"]\s*` +
		`(?:,\s*(?:default\s*=\s*)?(?:('[^']*'|"[^"]*"|-?[\d.]+|[Tt]rue|[Ff]alse)\s*\))?)?`)
	for _, text := range p.templates {
		for _, match := range call.FindAllStringSubmatch(text, -1) {
			if isUsed = true; match[1] != "" {
				standard, _ = parseVar(match[1], nil) // Without a default, any text is a value.
			}
		}
	}
	return standard, isUsed
}

func asJSON(value any) string {
	data, _ := json.Marshal(value) // YAML's plain values always encode.
	return string(data)
}

func listOf(values []any) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = fmt.Sprint(value)
	}
	return strings.Join(texts, ", ")
}

func parseVar(text string, standard any) (any, error) {
	if _, isText := standard.(string); isText {
		return text, nil
	}
	var value any = text
	var document yaml.Node
	if yaml.Unmarshal([]byte(text), &document) == nil && len(document.Content) > 0 && document.Decode(new(any)) == nil {
		value = valueOf(document.Content[0])
	}
	if want := kindOf(standard); standard != nil && kindOf(value) != want {
		return nil, fmt.Errorf("expected %s, found %q", want, text)
	}
	return value, nil
}

func kindOf(value any) string {
	return shapeName(fmt.Sprintf("%T", value))
}
