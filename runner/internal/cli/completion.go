package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/wqrun/wqrun/runner/internal/build"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// Each script passes the words typed so far to `wqrun completion words`, and falls back to file names.
var completionScripts = map[string]string{
	"bash": `_wqrun() {
  local IFS=$'\n'
  COMPREPLY=($(wqrun completion words -- "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null))
  [[ ${COMPREPLY[0]-} == *= ]] && compopt -o nospace 2>/dev/null
  return 0
}
complete -o default -F _wqrun wqrun
`,
	"zsh": `#compdef wqrun
_wqrun() {
  local -a found=(${(f)"$(wqrun completion words -- "${(@)words[2,CURRENT]}" 2>/dev/null)"})
  if (( $#found )); then compadd -S '' -- ${(M)found:#*=}; compadd -- ${found:#*=}; else _files; fi
}
compdef _wqrun wqrun
`,
	"fish": `complete -c wqrun -a '(wqrun completion words -- (commandline -opc)[2..] (commandline -ct | string collect -a) 2>/dev/null)'
`,
}

func completionCommand() *cli.Command {
	command := &cli.Command{
		Name:        "completion",
		Usage:       "print a shell's completion script: source <(wqrun completion bash)",
		Action:      unknownCommand,
		Subcommands: []*cli.Command{{Name: "words", Hidden: true, Action: printCompletions}},
	}
	for _, shell := range []string{"bash", "zsh", "fish"} {
		command.Subcommands = append(command.Subcommands, &cli.Command{Name: shell, Usage: "for " + shell, Action: func(c *cli.Context) error {
			_, err := fmt.Fprint(c.App.Writer, completionScripts[shell])
			return err
		}})
	}
	return command
}

func printCompletions(c *cli.Context) error {
	words := c.Args().Slice()
	if len(words) == 0 {
		return problem.Input("no word to complete")
	}
	typed := words[len(words)-1]
	prefix := strings.TrimLeft(typed, "+@")
	for _, candidate := range slices.Compact(slices.Sorted(slices.Values(candidates(c, words[:len(words)-1], typed)))) {
		if strings.HasPrefix(candidate, prefix) {
			if _, err := fmt.Fprintln(c.App.Writer, strings.TrimSuffix(typed, prefix)+candidate); err != nil {
				return err
			}
		}
	}
	return nil
}

func candidates(c *cli.Context, before []string, typed string) []string {
	command, _ := findCommand(c.App, before)
	commands := c.App.Commands
	if command != nil {
		commands = command.Subcommands
	}
	var names []string
	for _, subcommand := range commands {
		if !subcommand.Hidden {
			names = append(names, subcommand.Name)
		}
	}
	switch {
	case command == nil || len(names) > 0:
		return names
	case strings.HasPrefix(typed, "-"):
		return flagNames(command)
	}
	switch previous := strings.TrimLeft(before[len(before)-1], "-"); {
	case slices.Contains([]string{"var", "source", "s", "select", "exclude", "create"}, previous):
		return projectNames(c, previous)
	case !takesValue(command, previous) && slices.Contains([]string{"show", "ls", "compile", "export"}, command.Name):
		return projectNames(c, "select")
	}
	return nil
}

// projectNames lists what a flag can take in the project at hand, or nothing if that doesn't load.
func projectNames(c *cli.Context, flag string) (names []string) {
	p, err := loadProject(c)
	if err != nil {
		return nil
	}
	switch flag {
	case "var":
		for _, setting := range p.Vars {
			names = append(names, setting.Key+"=")
		}
	case "source":
		for name := range p.Sources {
			names = append(names, name+"=")
		}
	default:
		names = nodeNames(c, p)
	}
	return names
}

func nodeNames(c *cli.Context, p *project.Project) (names []string) {
	g, _, err := build.Compile(c.Context, p, build.Options{})
	if err != nil {
		return nil
	}
	for _, node := range g.Nodes {
		if node.Kind != graph.Macro {
			names = append(names, node.Label, node.String())
		}
	}
	return names
}
