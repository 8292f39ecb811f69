package cli

import (
	"fmt"
	"slices"

	"github.com/urfave/cli/v2"

	"github.com/wqrun/wqrun/runner/internal/build"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/output"
	"github.com/wqrun/wqrun/runner/internal/problem"
)

var resourceTypes = []string{"source", "seed", "model", "macro", "test", "all"}

func lsCommand() *cli.Command {
	return &cli.Command{
		Name:      "ls",
		Aliases:   []string{"list"},
		Usage:     "list the project's sources, seeds and models, parents first",
		ArgsUsage: "[SELECTOR...]",
		Flags: slices.Concat(selectionFlags(), []cli.Flag{
			&cli.StringSliceFlag{Name: "resource-type", Usage: "list this `TYPE`: source, seed, model, macro, test or all"},
			&cli.StringFlag{Name: "format", Value: "name", Usage: "print each `name`, or the details as a table, csv, json or jsonl"},
			varFlag(),
		}, formatFlags()[1:], databaseFlags()[:1]),
		Action: runLs,
	}
}

// compileSelection takes the arguments for selectors, too.
func compileSelection(c *cli.Context) (*graph.Graph, graph.Selection, error) {
	p, options, err := projectOptions(c)
	if err != nil {
		return nil, graph.Selection{}, err
	}
	options.Select = append(options.Select, c.Args().Slice()...)
	return build.Compile(c.Context, p, options)
}

func runLs(c *cli.Context) error {
	types := c.StringSlice("resource-type")
	for _, name := range types {
		if !slices.Contains(resourceTypes, name) {
			return problem.Input("there is no resource type %q%s", name, problem.Suggest(name, resourceTypes))
		}
	}
	g, selection, err := compileSelection(c)
	if err != nil {
		return err
	}
	all := listing(g, selection)
	if len(types) == 0 {
		types = resourceTypes[:3]
	}
	listed := output.Rows{Columns: all.Columns, Values: slices.DeleteFunc(slices.Clone(all.Values), func(row []any) bool {
		return !slices.Contains(types, "all") && !slices.Contains(types, output.Text(row[1]))
	})}
	if len(listed.Values) == 0 && !c.IsSet("resource-type") {
		// The selectors named tests or macros alone.
		listed = all
	}
	if formatName(c) == "name" {
		for _, row := range listed.Values {
			if _, err := fmt.Fprintln(c.App.Writer, row[0]); err != nil {
				return err
			}
		}
		return nil
	}
	writer, err := rowWriter(c)
	if err != nil {
		return err
	}
	return listed.Replay(writer)
}

func listing(g *graph.Graph, selection graph.Selection) output.Rows {
	rows := output.Rows{Columns: []string{"name", "resource_type", "kind", "path", "tags", "parents"}}
	for _, node := range g.Nodes {
		if selection.Nodes[node] {
			tags := append([]string{}, node.Config.Tags...)
			rows.Values = append(rows.Values, []any{node.ID(), string(node.Kind), node.Config.Materialized, node.File.Path, tags, graph.IDs(node.Parents)})
		}
	}
	for _, test := range g.Tests {
		if selection.Tests[test] {
			rows.Values = append(rows.Values, []any{test.ID, "test", test.Kind, test.File, append([]string{}, test.Tags...), graph.IDs(test.Parents)})
		}
	}
	return rows
}
