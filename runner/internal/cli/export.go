package cli

import (
	"github.com/urfave/cli/v2"

	"github.com/wqrun/wqrun/runner/internal/export"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/publish"
)

func exportCommand() *cli.Command { return &cli.Command{Name: "export", Hidden: true} }

// runDeclaredExports follows a whole build that succeeded.
func runDeclaredExports(c *cli.Context, p *project.Project, database string) error {
	written, err := export.Declared(c.Context, p, database)
	for _, file := range written {
		say(c, "exported %s (%d rows)", publish.Shown(file.Path), file.Rows)
	}
	return err
}
