package cli

import "github.com/urfave/cli/v2"

func reportCommand() *cli.Command { return &cli.Command{Name: "report", Hidden: true} }
