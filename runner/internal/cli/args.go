package cli

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/wqrun/wqrun/runner/internal/problem"
)

// greedyFlags take every word up to the next flag, as in dbt: `-s a b`.
var greedyFlags = []string{"select", "exclude"}

// flagsFirst moves a command's flags in front of its arguments, after which urfave/cli would ignore them.
func flagsFirst(app *cli.App, args []string) []string {
	command, depth := findCommand(app, args[1:])
	if command == nil || len(command.Subcommands) > 0 {
		return args
	}
	ordered, rest := slices.Clone(args[:depth+1]), args[depth+1:]
	var positional []string
	greedy := ""
	for i := 0; i < len(rest); i++ {
		word := rest[i]
		name, _, hasValue := strings.Cut(strings.TrimLeft(word, "-"), "=")
		switch {
		case word == "--":
			return slices.Concat(ordered, []string{"--"}, positional, rest[i+1:])
		case isFlag(word):
			if name == "s" {
				// urfave/cli refuses the two spellings of one flag together.
				word, name = "--select"+strings.TrimLeft(word, "-")[1:], "select"
			}
			ordered, greedy = append(ordered, word), ""
			if slices.Contains(greedyFlags, name) {
				greedy = "--" + name
			}
			if !hasValue && takesValue(command, name) {
				if i++; i == len(rest) {
					return ordered
				}
				ordered = append(ordered, rest[i])
			}
		case greedy != "":
			ordered = append(ordered, greedy, word)
		default:
			positional = append(positional, word)
		}
	}
	return slices.Concat(ordered, []string{"--"}, positional)
}

// isFlag takes SQL that starts with a comment for an argument.
func isFlag(word string) bool {
	name, _, _ := strings.Cut(word, "=")
	return len(word) > 1 && word[0] == '-' && !strings.ContainsAny(name, " \n")
}

// findCommand returns the innermost command that the words start with, and how many words name it.
func findCommand(app *cli.App, words []string) (command *cli.Command, depth int) {
	for commands := app.Commands; depth < len(words); depth++ {
		at := slices.IndexFunc(commands, func(c *cli.Command) bool { return c.HasName(words[depth]) })
		if at < 0 {
			break
		}
		command, commands = commands[at], commands[at].Subcommands
	}
	return command, depth
}

func takesValue(command *cli.Command, name string) bool {
	for _, flag := range command.Flags {
		if documented, ok := flag.(cli.DocGenerationFlag); ok && slices.Contains(flag.Names(), name) {
			return documented.TakesValue()
		}
	}
	return false
}

func flagNames(command *cli.Command) []string {
	var names []string
	for _, flag := range command.Flags {
		names = append(names, "--"+flag.Names()[0])
	}
	return names
}

func usageError(c *cli.Context, err error, _ bool) error {
	name, isUnknown := strings.CutPrefix(err.Error(), "flag provided but not defined: -")
	switch {
	case isUnknown && c.Command.Name == c.App.Name:
		return problem.Input("flags go after the command, as in `wqrun build --%s`", name)
	case isUnknown:
		return problem.Input("%s has no flag --%s%s", c.Command.HelpName, name,
			problem.Suggest("--"+name, flagNames(c.Command)))
	default:
		return problem.Input("%w; see `%s --help`", err, c.Command.HelpName)
	}
}

// arguments refuses too few or too many arguments. A negative most is no limit.
func arguments(c *cli.Context, least, most int) error {
	if most >= 0 && c.NArg() > most {
		hint := ""
		if c.IsSet("source") {
			hint = " Put a --source pattern in quotes, or the shell expands it."
		} else if slices.Contains(flagNames(c.Command), "--select") {
			hint = " To choose models, write -s before them."
		}
		return problem.Input("%s didn't expect %q.%s", c.Command.HelpName, c.Args().Get(most), hint)
	} else if c.NArg() < least {
		return problem.Input("usage: %s %s", c.Command.HelpName, c.Command.ArgsUsage)
	}
	return nil
}
