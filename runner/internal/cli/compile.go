package cli

import (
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
			varFlag(), &cli.BoolFlag{Name: "tests", Usage: "print the selected data tests, too", DisableDefaultText: true},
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
	add := func(id, path, sql string) {
		parts = append(parts, fmt.Sprintf("-- %s (%s)\n%s\n;\n", id, path, strings.TrimSpace(sql)))
	}
	for _, node := range g.Nodes {
		if selection.Nodes[node] && (node.Kind == graph.Model || node.Kind == graph.Macro) {
			add(node.ID(), node.File.Path, node.SQL.SQL)
		}
	}
	withTests := c.Bool("tests") || len(parts) == 0
	for _, test := range g.Tests {
		if withTests && selection.Tests[test] && test.Unit == nil {
			add(test.ID, test.Position(), test.SQL.SQL)
		}
	}
	if len(parts) == 0 {
		return problem.Input("nothing that is selected has SQL")
	}
	_, err = fmt.Fprint(c.App.Writer, strings.Join(parts, "\n"))
	return err
}
