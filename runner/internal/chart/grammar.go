package chart

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/web"
)

// Vega-Lite's schema is 1,800 nested choices, and a general validator answers a slip with the complaint of each one.
// This file takes the choice that comes closest, and so can name one line and the word that was meant.

// schema is the part of JSON Schema that Vega-Lite's uses, as web/refresh.sh leaves it.
type schema struct {
	Ref         string             `json:"$ref"`
	Definitions map[string]*schema `json:"definitions"`
	AnyOf       []*schema          `json:"anyOf"`
	Types       []string           `json:"type"`
	Enum        []any              `json:"enum"`
	Properties  map[string]*schema `json:"properties"`
	Others      *schema            `json:"additionalProperties"`
	IsClosed    bool               `json:"closed"`
	Required    []string           `json:"required"`
	Items       *schema            `json:"items"`
}

var vegaLite = sync.OnceValue(func() *schema {
	root := &schema{}
	if err := json.Unmarshal(web.VegaLiteSchema, root); err != nil {
		panic(err) // The file is embedded.
	}
	return root
})

// fault is one way in which a spec departs from a schema.
type fault struct {
	at      project.Place
	message string
	// known are the words that could stand where word does.
	word  string
	known []string
	// weight is how much of the spec it leaves unexplained.
	weight int
}

func checkGrammar(spec project.Settings) []error {
	// The page supplies the data.
	entries := append(slices.Clone(spec), project.Setting{Key: "data"})
	whole := project.Setting{Place: spec[0].Place, Key: "spec", Value: project.Mapping{}, Nested: entries}
	var all []error
	for _, f := range vegaLite().check(whole) {
		all = append(all, f.at.Errorf("%s%s", f.message, problem.Suggest(f.word, f.known)))
	}
	return all
}

func (s *schema) check(entry project.Setting) []fault {
	// Vega takes an expression for nearly any value, which is more than the schema admits.
	if _, isExpression := entry.Nested.Get("expr"); isExpression && len(entry.Nested) == 1 {
		return nil
	}
	kind := kindOf(entry.Value)
	switch {
	case s.Ref != "":
		return vegaLite().Definitions[s.Ref].check(entry)
	case len(s.AnyOf) > 0:
		return closest(s.AnyOf, entry)
	case len(s.Types) > 0 && !slices.Contains(s.Types, kind):
		message := fmt.Sprintf("Vega-Lite's %q can't be %s here", entry.Key, kindNames[kind])
		return []fault{{at: entry.Place, message: message, weight: 2*size(entry) + 2}}
	case len(s.Enum) > 0:
		return s.checkEnum(entry)
	case kind == "object":
		return s.checkKeys(entry)
	}
	var faults []fault
	for _, item := range entry.Nested {
		if s.Items != nil {
			faults = append(faults, s.Items.check(item)...)
		}
	}
	return faults
}

func (s *schema) checkEnum(entry project.Setting) []fault {
	word, known := fmt.Sprint(entry.Value), namesOf(s.Enum, func(value any) string { return fmt.Sprint(value) })
	if slices.Contains(known, word) {
		return nil
	}
	return []fault{{entry.Place, fmt.Sprintf("Vega-Lite has no %s %q", entry.Key, word), word, known, 2 * size(entry)}}
}

func (s *schema) checkKeys(entry project.Setting) []fault {
	var faults []fault
	for _, inner := range entry.Nested {
		if own := cmp.Or(s.Properties[inner.Key], s.Others); own != nil {
			faults = append(faults, own.check(inner)...)
		} else if s.IsClosed {
			message := fmt.Sprintf("Vega-Lite has no key %q under %q", inner.Key, entry.Key)
			faults = append(faults, fault{inner.Place, message, inner.Key, slices.Collect(maps.Keys(s.Properties)),
				2*size(inner) + 1})
		}
	}
	for _, key := range s.Required {
		if _, found := entry.Nested.Get(key); !found {
			faults = append(faults, fault{at: entry.Place, message: fmt.Sprintf("%q needs the key %q", entry.Key, key),
				weight: 1})
		}
	}
	return faults
}

// closest returns the faults under the choice that explains most, with the words that equally good choices know.
func closest(choices []*schema, entry project.Setting) []fault {
	var best []fault
	for _, choice := range choices {
		faults := choice.check(entry)
		switch {
		case len(faults) == 0:
			return nil
		case best == nil || weigh(faults) < weigh(best):
			best = faults
		case weigh(faults) == weigh(best) && faults[0].message == best[0].message:
			best[0].known = append(best[0].known, faults[0].known...)
		}
	}
	return best
}

func weigh(faults []fault) (total int) {
	for _, f := range faults {
		total += f.weight
	}
	return total
}

func size(entry project.Setting) int {
	total := 1
	for _, inner := range entry.Nested {
		total += size(inner)
	}
	return total
}

var kindNames = map[string]string{
	"null": "empty", "boolean": "true or false", "string": "text", "number": "a number", "array": "a list", "object": "keys with values",
}

func kindOf(value any) string {
	switch value.(type) {
	case nil:
		return "null"
	case bool:
		return "boolean"
	case string:
		return "string"
	case []any:
		return "array"
	case project.Mapping:
		return "object"
	}
	return "number"
}

// words lists the texts that a definition of the schema allows.
func words(definition string) []string {
	var all []string
	var gather func(*schema)
	gather = func(s *schema) {
		for _, value := range s.Enum {
			all = append(all, strings.ToLower(fmt.Sprint(value)))
		}
		for _, choice := range s.AnyOf {
			gather(choice)
		}
		if s.Ref != "" {
			gather(vegaLite().Definitions[s.Ref])
		}
	}
	gather(&schema{Ref: definition})
	return all
}
