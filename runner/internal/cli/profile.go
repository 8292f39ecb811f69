package cli

import "github.com/urfave/cli/v2"

func profileCommand() *cli.Command { return &cli.Command{Name: "profile", Hidden: true} }
