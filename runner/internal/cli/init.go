package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/wqrun/wqrun"
	"github.com/wqrun/wqrun/runner/internal/problem"
)

const starterIgnores = "*.duckdb\n*.duckdb.wal\n.wqrun/\n"

func initCommand() *cli.Command {
	return &cli.Command{
		Name:      "init",
		Usage:     "write the starter project into a folder",
		ArgsUsage: "[DIR]",
		Action:    runInit,
	}
}

func runInit(c *cli.Context) error {
	if err := arguments(c, 0, 1); err != nil {
		return err
	}
	dir := cmp.Or(c.Args().First(), ".")
	entries, err := fs.ReadDir(wqrun.Starter, ".")
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if _, err := os.Lstat(filepath.Join(dir, entry.Name())); err == nil {
			return problem.Input("%s already has %s, and nothing was written: choose a new folder", dir, entry.Name())
		}
	}
	if err := os.CopyFS(dir, wqrun.Starter); err != nil {
		return problem.Input("%w", err)
	}
	ignores := filepath.Join(dir, ".gitignore")
	if _, err := os.Lstat(ignores); errors.Is(err, fs.ErrNotExist) {
		if err := os.WriteFile(ignores, []byte(starterIgnores), 0o666); err != nil {
			return problem.Input("%w", err)
		}
	}
	_, err = fmt.Fprintf(c.App.Writer, `Wrote the project to %s. In that folder:
  wqrun build    builds the synthetic demo data, until project.yaml gives a source a path
  wqrun serve    shows the dashboard
`, dir)
	return err
}
