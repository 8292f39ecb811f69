package chart

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/project"
)

var (
	// fieldKeys are the keys of a Vega-Lite spec that hold a field's name, or a list of them.
	fieldKeys = []string{
		"field", "fields", "groupby", "fold", "flatten", "pivot", "regression", "loess", "density", "quantile",
		"impute", "lookup", "argmin", "argmax", "repeat",
	}
	// expressionKeys hold an expression in which datum is a row.
	expressionKeys = []string{"calculate", "filter", "test", "and", "or", "not"}
	// madeFields are what a transform adds to the rows when it has no "as".
	madeFields = map[string][]string{
		"fold": {"key", "value"}, "density": {"value", "density"}, "quantile": {"prob", "value"},
	}
	viewKeys   = []string{"mark", "layer", "facet", "repeat", "concat", "hconcat", "vconcat"}
	datumField = regexp.MustCompile(`\bdatum(?:\.([\pL_$][\pL\d_$]*)|\[\s*'([^']*)'\s*\]|\[\s*"([^"]*)"\s*\])`)
	// pathStart is the column in a field such as a.b or a[0], where a backslash makes a dot or a bracket plain.
	pathStart = regexp.MustCompile(`^(?:\\.|[^.\[\\])*`)
	escaped   = regexp.MustCompile(`\\(.)`)
)

// specWalker finds the fields that a Vega-Lite spec reads, and those that its transforms make.
type specWalker struct {
	read []reference
	made []string
	// isOpen is set once a transform makes fields whose names depend on the data, so later names can't be checked.
	isOpen bool
	errors []error
}

// specReferences returns the columns that a spec needs from its rows, and its faults that no column would mend.
func specReferences(spec project.Settings) ([]reference, error) {
	if len(spec) == 0 {
		return nil, nil
	}
	w := &specWalker{}
	if !slices.ContainsFunc(spec, func(s project.Setting) bool { return slices.Contains(viewKeys, s.Key) }) {
		w.errors = append(w.errors, spec[0].Errorf("a spec needs one of the keys %s", strings.Join(viewKeys, ", ")))
	}
	if data, found := spec.Get("data"); found {
		w.errors = append(w.errors, data.Errorf(`a spec takes its rows from the chart's model: remove "data"`))
	}
	w.walkMapping(spec)
	if len(w.errors) == 0 {
		w.errors = append(checkGrammar(spec), checkStyles(spec, false)...)
	}
	return w.read, errors.Join(w.errors...)
}

// walkMapping takes a view's transforms first, as the rest of it reads their output.
func (w *specWalker) walkMapping(entries project.Settings) {
	if data, found := entries.Get("data"); found {
		if url, isRemote := data.Nested.Get("url"); isRemote {
			w.errors = append(w.errors, url.Errorf("a chart can't load data from a URL: put it in a seed or a model"))
		}
		// What follows reads the data written here, not the model.
		return
	}
	if transform, found := entries.Get("transform"); found {
		for _, step := range items(transform) {
			w.walkTransform(step.Nested)
		}
	}
	for _, entry := range entries {
		if !slices.Contains([]string{"transform", "config", "datasets", "usermeta", "axis", "legend", "header"},
			entry.Key) {
			w.walk(entry)
		}
	}
}

func (w *specWalker) walk(entry project.Setting) {
	for _, item := range items(entry) {
		text, isText := item.Value.(string)
		switch {
		case !isText && entry.Key == "repeat":
			for _, direction := range item.Nested {
				direction.Key = "fields"
				w.walk(direction)
			}
		case !isText:
			w.walkMapping(item.Nested)
		case slices.Contains(expressionKeys, entry.Key):
			for _, match := range datumField.FindAllStringSubmatch(text, -1) {
				w.reads(entry.Place, match[1]+match[2]+match[3])
			}
		case entry.Key == "repeat" && entry.Nested == nil:
			// In {field: {repeat: row}}, row is a direction.
		case slices.Contains(fieldKeys, entry.Key):
			w.reads(entry.Place, escaped.ReplaceAllString(pathStart.FindString(text), "$1"))
		}
	}
}

func (w *specWalker) walkTransform(step project.Settings) {
	for _, entry := range step {
		_, isPivot := step.Get("pivot")
		// These name fields in a transform, and other things elsewhere.
		if slices.Contains([]string{"on", "stack", "key", "extent"}, entry.Key) || isPivot && entry.Key == "value" {
			entry.Key = "field"
		}
		if entry.Key != "from" {
			w.walk(entry)
		}
	}
	for _, entry := range step {
		w.made = append(w.made, madeFields[entry.Key]...)
		w.isOpen = w.isOpen || slices.Contains([]string{"pivot", "lookup", "params"}, entry.Key)
		outputs := project.Settings{entry}
		for _, operation := range items(entry) {
			outputs = append(outputs, operation.Nested...)
		}
		for _, output := range outputs {
			for _, item := range items(output) {
				if name, isText := item.Value.(string); isText && output.Key == "as" {
					w.made = append(w.made, name, name+"_end")
				}
			}
		}
	}
}

func (w *specWalker) reads(at project.Place, column string) {
	if !w.isOpen && column != "*" && !slices.Contains(w.made, column) {
		w.read = append(w.read, reference{at, column})
	}
}

// items returns the entries of a list, or the setting itself if it is no list.
func items(setting project.Setting) project.Settings {
	if _, isList := setting.Value.([]any); isList {
		return setting.Nested
	}
	return project.Settings{setting}
}
