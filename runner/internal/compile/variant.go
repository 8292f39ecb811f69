package compile

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/wqrun/wqrun/runner/internal/graph"
)

// variant returns a model as it compiles with other vars. Names and settings stay as they are.
func (c *compiler) variant(ctx context.Context, vars map[string]any, model *draft) (*graph.Node, error) {
	if reflect.DeepEqual(vars, c.vars) {
		return model.Node, nil
	}
	key := fmt.Sprintf("%#v", vars)
	if c.variants[key] == nil {
		other := newCompiler(c.shared, vars)
		other.dbtSources, other.disabled = c.dbtSources, c.disabled
		other.redraft(c)
		if _, err := other.linkNodes(ctx); err != nil {
			return nil, err
		}
		c.variants[key] = other
	}
	return c.variants[key].byKey[model.Key()].Node, nil
}

// redraft takes over another compiler's nodes, and renders again only those that read a var that differs.
func (c *compiler) redraft(base *compiler) {
	originals := slices.DeleteFunc(slices.Clone(base.drafts), func(d *draft) bool { return d.Kind == graph.Macro })
	for _, original := range originals {
		node := *original.Node
		node.Reads = graph.Reads{Fault: original.Fault}
		c.add(&draft{Node: &node, place: original.place, file: original.file, config: original.config,
			item: original.item, isExternal: original.isExternal})
	}
	for i, original := range originals {
		d := c.drafts[i]
		if original.readsVar(func(name string) bool { return !reflect.DeepEqual(c.vars[name], base.vars[name]) }) {
			c.render(d)
			continue
		}
		for _, s := range original.statements {
			d.addStatement(*s)
		}
	}
	c.declareMacros()
}

// otherInputs lists the nodes that a variant reads and the model as built doesn't. A unit test needs their types.
func (c *compiler) otherInputs(variant, model *graph.Node) []*graph.Node {
	known := graph.Ancestors(model)
	var others []*graph.Node
	for node := range graph.Ancestors(variant) {
		if d := c.byKey[node.Key()]; node.Kind != graph.Macro && !known[d.Node] {
			others = append(others, d.Node)
		}
	}
	return others
}
