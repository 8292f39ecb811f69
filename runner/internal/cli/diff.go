package cli

import (
	"errors"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/wqrun/wqrun/runner/internal/diff"
	"github.com/wqrun/wqrun/runner/internal/history"
	"github.com/wqrun/wqrun/runner/internal/output"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/report"
)

func diffCommand() *cli.Command {
	return &cli.Command{
		Name:      "diff",
		Usage:     "show what differs between two builds, and why; by default, the last two",
		ArgsUsage: "[FROM [TO]]",
		Flags: slices.Concat(selectionFlags(), []cli.Flag{
			&cli.IntFlag{Name: "examples", Value: diff.DefaultExamples, Usage: "show `N` rows of each kind of change"},
			&cli.StringFlag{Name: "to", Usage: "also write every differing row to `FILE`: .csv, .json or .jsonl"},
			&cli.BoolFlag{Name: "json", Usage: "print the differences as JSON", DisableDefaultText: true},
		}, databaseFlags(), engineFlags()),
		Action: withHistory(0, 2, runDiff),
	}
}

var rowFiles = map[string]func(io.Writer) output.Writer{
	".csv": output.CSV, ".json": output.JSON, ".jsonl": output.JSONLines,
}

func runDiff(c *cli.Context, store history.Store) (err error) {
	to := c.String("to")
	newWriter := rowFiles[strings.ToLower(filepath.Ext(to))]
	if err := checkDestination(c, to); err != nil {
		return err
	} else if c.IsSet("to") && newWriter == nil {
		return problem.Input("--to takes a file name that ends in .csv, .json or .jsonl")
	}
	limits, err := engineOptions(c)
	if err != nil {
		return err
	}
	before, after, err := buildsToCompare(c, store)
	if err != nil {
		return err
	}
	comparison, err := diff.Open(c.Context, limits, before.Path, after.Path)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, comparison.Close()) }()
	found, err := comparison.Report(c.Context, diff.Options{
		Select: c.StringSlice("select"), Exclude: c.StringSlice("exclude"), Examples: c.Int("examples"), KeepsRows: to != "",
	})
	if err != nil {
		return err
	} else if c.Bool("json") {
		err = report.Indented(c.App.Writer, found)
	} else {
		err = report.Diff(c.App.Writer, found)
	}
	if err == nil && to != "" {
		var count int64
		err = writeOutput(to, func(w io.Writer) (err error) {
			count, err = comparison.WriteRows(c.Context, newWriter(w))
			return err
		})
		if err == nil {
			say(c, "Wrote %s to %s.", output.Count(count, "row"), to)
		}
	}
	return errors.Join(err, found.Err())
}

// buildsToCompare takes the current build for a missing second argument, and the one before that for a missing first.
func buildsToCompare(c *cli.Context, store history.Store) (before, after history.Build, err error) {
	builds, err := store.Resolve(c.Context, c.Args().First(), c.Args().Get(1))
	if err != nil {
		return before, after, err
	}
	if before, after = builds[0], builds[1]; !c.Args().Present() {
		before, err = store.Before(after.ID)
	} else if before.Path == after.Path {
		err = problem.Input("that compares build %d with itself: `wqrun builds` lists the others", after.ID)
	}
	return before, after, err
}
