package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"github.com/wqrun/wqrun/runner/internal/build"
	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/output"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/publish"
)

func migrateCommand() *cli.Command {
	return &cli.Command{
		Name:   "migrate",
		Usage:  "list or draft the migrations that a build applies",
		Action: unknownCommand,
		Subcommands: []*cli.Command{{
			Name:   "status",
			Usage:  "list the migrations, applied and pending",
			Flags:  slices.Concat(formatFlags(), databaseFlags()),
			Action: runMigrateStatus,
		}, {
			Name:      "new",
			Usage:     "draft the migration that brings the tables in line with their edited models",
			ArgsUsage: "NAME",
			Flags: slices.Concat([]cli.Flag{
				&cli.StringSliceFlag{Name: "create",
					Usage: "also draft a table for this `MODEL`, which has no migration yet"}, sourceFlag(), varFlag(),
			}, databaseFlags()),
			Action: runMigrateNew,
		}},
	}
}

func runMigrateStatus(c *cli.Context) (err error) {
	p, options, err := projectOptions(c)
	if err = errors.Join(arguments(c, 0, 0), err); err != nil {
		return err
	}
	set, err := build.Migrations(p)
	if err != nil {
		return err
	}
	var published engine.Querier
	if _, missing := os.Stat(options.Engine.Path); missing == nil {
		db, openErr := publish.Open(c.Context, options.Engine)
		if openErr != nil {
			return openErr
		}
		defer func() { err = errors.Join(err, db.Close()) }()
		published = db
	}
	statuses, err := set.Status(c.Context, published)
	writer, formatErr := rowWriter(c)
	if err = errors.Join(err, formatErr); err != nil {
		return err
	}
	rows := output.Rows{Columns: []string{"version", "migration", "status", "applied_at"}}
	for _, status := range statuses {
		row := []any{output.Plain(status.Version, ""), status.File, "applied", status.AppliedAt.Format(time.DateTime)}
		if status.AppliedAt.IsZero() {
			row[2], row[3] = "pending", nil
		} else if status.File == "" {
			row[2] = "applied, but not in this project"
		}
		rows.Values = append(rows.Values, row)
	}
	return rows.Replay(writer)
}

var notInFileName = regexp.MustCompile(`[^\pL\pN]+`)

func runMigrateNew(c *cli.Context) (err error) {
	name := strings.Trim(notInFileName.ReplaceAllString(strings.ToLower(c.Args().First()), "_"), "_")
	if err := arguments(c, 1, 1); err != nil {
		return err
	} else if name == "" {
		return problem.Input("a migration's name needs a letter or a digit")
	}
	var created []*graph.Node
	bench, err := openWorkbench(c, func(g *graph.Graph, w *build.Workbench) ([]*graph.Node, error) {
		for _, model := range c.StringSlice("create") {
			found, err := findOne(g, model)
			if err != nil {
				return nil, err
			}
			created = append(created, found[0])
		}
		others := append(w.MayBeRenamed(), created...)
		return slices.DeleteFunc(slices.Clone(g.Nodes), func(node *graph.Node) bool {
			return !w.HasMigration(node) && !slices.Contains(others, node)
		}), nil
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, bench.Close()) }()
	draft, err := bench.DraftMigration(c.Context, created)
	if err != nil {
		return err
	}
	path := draft.Path(name)
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777),
		os.WriteFile(path, []byte(draft.Text()), 0o666)); err != nil {
		return problem.Input("%w", err)
	}
	advice := "Read it, add any NOT NULL or CHECK, and run `wqrun build`."
	if len(draft.Statements) == 0 {
		advice = fmt.Sprintf("It is empty, since the tables of %s match their models: write your own statements in "+
			"it, or delete it.", project.MigrationsDir)
	}
	_, err = fmt.Fprintf(c.App.Writer, "Wrote %s. %s\n", publish.Shown(path), advice)
	return err
}
