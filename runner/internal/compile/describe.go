package compile

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/jinja"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
)

var docBlock = regexp.MustCompile(`(?s)\{%-?\s*docs\s+(\w+)\s*-?%\}(.*?)\{%-?\s*enddocs\s*-?%\}`)

// describeNodes gives the nodes their descriptions, with doc() blocks filled in. A model with none in YAML
// takes the comment at the top of its file.
func (c *compiler) describeNodes() {
	blocks := map[string]string{}
	for _, file := range c.project.Docs {
		for _, match := range docBlock.FindAllStringSubmatch(file.Text, -1) {
			blocks[match[1]] = strings.TrimSpace(match[2])
		}
	}
	globals := c.globals(nil, false)
	globals["doc"] = jinja.Func(func(args []any, _ map[string]any) (any, error) {
		names, err := nameArguments("doc", args)
		if err != nil {
			return nil, err
		}
		name := names[len(names)-1]
		if block, found := blocks[name]; found {
			return block, nil
		}
		return nil, fmt.Errorf("there is no docs block %q%s", name,
			problem.Suggest(name, slices.Collect(maps.Keys(blocks))))
	})
	describe := func(entry project.Entry) string {
		description, err := c.library.Evaluate(entry.Place, entry.Description, globals)
		if err != nil {
			c.ignoreOrFail(entry.Place, "a description whose Jinja fails", err)
			return ""
		}
		return strings.TrimSpace(fmt.Sprint(description))
	}
	glossary := c.project.Properties.Glossary.BySchema()
	for _, d := range c.drafts {
		d.Glossary = glossary[strings.ToLower(d.Schema)]
		if d.Kind == graph.Model {
			d.Description = d.SQL.Written.LeadingComment()
		}
		for _, properties := range d.properties {
			if properties.Description != "" {
				d.Description = describe(properties.Entry)
			}
			for _, column := range properties.Columns {
				column.Description = describe(column.Entry)
				d.Columns = append(d.Columns, column)
			}
		}
	}
}
