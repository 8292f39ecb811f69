package chart

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/web"
)

// Vega-Lite's schema takes any text as a colour or a format, and a wrong one is drawn as black or as nonsense.

var (
	colorKey     = regexp.MustCompile(`^(color|fill|stroke|background|[a-zA-Z]+Color)$`)
	writtenColor = regexp.MustCompile(`(?i)^(#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})|(rgba?|hsla?|hwb|(ok)?(lab|lch)|color|color-mix|light-dark)\(.*\))$`)
	numberFormat = regexp.MustCompile(`^(.?[<>=^])?[-+( ]?[$#]?0?\d*,?(\.\d+)?~?[efgrs%pbodxXcn]?$`)
	timeFormat   = regexp.MustCompile(`^([^%]*%[-_0]?[aAbBcdefgGHIjLmMpqQsSuUVwWxXyYZ%])+[^%]*$`)
	colorNames   = sync.OnceValue(func() []string {
		return slices.Concat(words("ColorName"), web.ThemeColors(), []string{"transparent", "none", "currentcolor"})
	})
)

func checkColor(at project.Place, color string) error {
	if writtenColor.MatchString(color) || slices.Contains(colorNames(), strings.ToLower(color)) {
		return nil
	}
	return at.Errorf("%q is not a colour%s", color, problem.Suggest(color, colorNames()))
}

func checkNumberFormat(at project.Place, format string) error {
	if numberFormat.MatchString(format) {
		return nil
	}
	return at.Errorf(`%q is not a number format: write one such as ".2f", ",", ".0%%" or ".3~r"`, format)
}

// checkStyles checks the colours and formats under some entries. isColor says that they describe a colour channel.
func checkStyles(entries project.Settings, isColor bool) []error {
	var all []error
	for _, entry := range entries {
		if slices.Contains([]string{"data", "datasets", "usermeta", "transform"}, entry.Key) {
			continue
		}
		holdsColor := colorKey.MatchString(entry.Key) ||
			isColor && slices.Contains([]string{"value", "condition", "scale", "range"}, entry.Key)
		for _, item := range items(entry) {
			text, isText := item.Value.(string)
			switch {
			case !isText:
				all = append(all, checkStyles(item.Nested, holdsColor)...)
			case entry.Key == "scheme" && !slices.Contains(words("ColorScheme"), strings.ToLower(text)):
				all = append(all, item.Errorf("Vega-Lite has no scheme %q%s", text,
					problem.Suggest(text, words("ColorScheme"))))
			case entry.Key == "format":
				all = append(all, checkFormat(item.Place, text, entries))
			// A range that is no list names one of Vega's own, such as "category".
			case holdsColor && text != "" && (entry.Key != "range" || entry.Nested != nil):
				all = append(all, checkColor(item.Place, text))
			}
		}
	}
	return all
}

func checkFormat(at project.Place, format string, siblings project.Settings) error {
	kind, _ := siblings.Get("type")
	switch isTime := timeFormat.MatchString(format); {
	case kind.Value == "temporal" && !isTime && format != "":
		return at.Errorf(`%q is not a date format: write one such as "%%Y-%%m-%%d" or "%%b %%Y"`, format)
	case kind.Value != "quantitative" && isTime:
		return nil
	}
	return checkNumberFormat(at, format)
}
