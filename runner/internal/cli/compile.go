package cli

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/problem"
)

func compileCommand() *cli.Command {
	return &cli.Command{
		Name:      "compile",
		Usage:     "print the SQL of models as it will run, ready to paste into a DuckDB client",
		ArgsUsage: "[SELECTOR...]",
		Flags: slices.Concat(selectionFlags(), []cli.Flag{
			varFlag(), &cli.BoolFlag{Name: "tests", Usage: "print the selected data tests, too",
				DisableDefaultText: true},
		}, databaseFlags()[:1]),
		Action: runCompile,
	}
}

func runCompile(c *cli.Context) error {
	g, selection, err := compileSelection(c)
	if err != nil {
		return err
	}
	var parts []string
	var faults []error
	add := func(id, path string, query graph.Query, fault error) {
		heading := fmt.Sprintf("-- %s (%s)\n", id, path)
		if query.Late != nil {
			heading += "-- A sketch: its template asks the database something, " +
				"which only a build or `wqrun show` can answer.\n"
		}
		parts, faults = append(parts, heading+strings.TrimSpace(query.SQL)+"\n;\n"), append(faults, fault)
	}
	for _, node := range g.Nodes {
		if selection.Nodes[node] && (node.Kind == graph.Model || node.Kind == graph.Macro) {
			add(node.ID(), node.File.Path, node.SQL, node.Fault)
		}
	}
	withTests := c.Bool("tests") || len(parts) == 0
	for _, test := range g.Tests {
		if withTests && selection.Tests[test] && test.Unit == nil {
			add(test.ID, test.Position(), test.SQL, test.Fault)
		}
	}
	if err := errors.Join(faults...); err != nil {
		return err
	} else if len(parts) == 0 {
		return problem.Input("nothing that is selected has SQL")
	}
	_, err = fmt.Fprint(c.App.Writer, strings.Join(parts, "\n"))
	return err
}
