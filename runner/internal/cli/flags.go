package cli

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"github.com/wqrun/wqrun"
	"github.com/wqrun/wqrun/runner/internal/build"
	"github.com/wqrun/wqrun/runner/internal/dbtprofile"
	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/history"
	"github.com/wqrun/wqrun/runner/internal/output"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/upgrade"
)

// databaseFlags say which project and database a command works on.
func databaseFlags() []cli.Flag {
	return []cli.Flag{
		projectDirFlag(),
		&cli.StringFlag{Name: "db", Usage: "the database `FILE`, in place of the one in project.yaml"},
	}
}

func projectDirFlag() cli.Flag {
	return &cli.StringFlag{Name: "project-dir", Usage: "the project's `DIR` (default: the nearest folder upward with a project.yaml)"}
}

// readFlags are databaseFlags for a command that can also read a kept build.
func readFlags() []cli.Flag {
	usage := "read this kept `BUILD`, by its number or its pin's name"
	return append(databaseFlags(), &cli.StringFlag{Name: "build", Usage: usage})
}

// engineFlags limit what the engine uses.
func engineFlags() []cli.Flag {
	return []cli.Flag{
		&cli.IntFlag{Name: "threads", Usage: "use at most `N` threads", DefaultText: "one for each core"},
		&cli.StringFlag{Name: "memory-limit", Usage: "spill to disk beyond this `SIZE`, such as 1GB (default: about 1GB for a build, and more if it needs more)"},
	}
}

func varFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "var", Usage: "override a var of project.yaml: `NAME=VALUE`", KeepSpace: true}
}

func sourceFlag() cli.Flag {
	return &cli.StringSliceFlag{Name: "source", Usage: "read a source from these files: `NAME=GLOB`", KeepSpace: true}
}

func selectionFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringSliceFlag{Name: "select", Aliases: []string{"s"}, Usage: "work on this `SELECTOR` only: staging, +model, model+, tag:x"},
		&cli.StringSliceFlag{Name: "exclude", Usage: "leave out this `SELECTOR`"},
	}
}

// formatFlags choose how rows are printed.
func formatFlags() []cli.Flag {
	return []cli.Flag{
		&cli.StringFlag{Name: "format", Value: "table", Usage: "print a `table`, csv, json or jsonl"},
		&cli.BoolFlag{Name: "csv", Usage: "the same as --format csv", DisableDefaultText: true},
		&cli.BoolFlag{Name: "json", Usage: "the same as --format json", DisableDefaultText: true},
	}
}

func formatName(c *cli.Context) string {
	for _, shorthand := range []string{"csv", "json"} {
		if c.Bool(shorthand) {
			return shorthand
		}
	}
	return strings.ToLower(c.String("format"))
}

func rowWriter(c *cli.Context) (output.Writer, error) {
	writers := map[string]func(io.Writer) output.Writer{"table": output.Table, "csv": output.CSV, "json": output.JSON, "jsonl": output.JSONLines}
	if writer, known := writers[formatName(c)]; known {
		return writer(c.App.Writer), nil
	}
	return nil, problem.Input("--format is table, csv, json or jsonl, not %q", c.String("format"))
}

func projectDir(c *cli.Context) (string, error) {
	if c.IsSet("project-dir") {
		return c.String("project-dir"), nil
	}
	return project.Find(".")
}

func loadProject(c *cli.Context) (*project.Project, error) {
	dir, err := projectDir(c)
	if err != nil {
		return nil, err
	}
	p, err := project.Load(dir)
	if err = cmp.Or(upgrade.CheckFinished(dir), err); err != nil {
		return p, err
	}
	return p, dbtprofile.Apply(c.Context, p)
}

// loadConfig reads project.yaml alone. The project is empty for a database that --db names outside any.
func loadConfig(c *cli.Context) (*project.Project, error) {
	dir, err := projectDir(c)
	if err != nil && c.IsSet("db") {
		return &project.Project{}, nil
	} else if err != nil {
		return nil, err
	}
	p, err := project.LoadConfig(dir)
	if err != nil {
		return nil, err
	}
	return p, dbtprofile.Apply(c.Context, p)
}

// databasePath is the file to read: the database or, with --build, a kept build.
func databasePath(c *cli.Context) (string, error) {
	path, err := publishedPath(c)
	if err != nil || !c.IsSet("build") {
		return path, err
	}
	builds, err := history.Of(path).Resolve(c.Context, c.String("build"))
	if err != nil {
		return "", err
	}
	return builds[0].Path, nil
}

// publishedPath is the absolute path of the database. With --db, it needs no project.
func publishedPath(c *cli.Context) (string, error) {
	if c.IsSet("db") {
		if info, err := os.Stat(c.String("db")); c.String("db") == "" || err == nil && info.IsDir() {
			return "", problem.Input("--db needs the path of a file")
		}
		return filepath.Abs(c.String("db"))
	}
	p, err := loadConfig(c)
	if err != nil {
		return "", err
	}
	return p.Path(p.Database), nil
}

var memorySize = regexp.MustCompile(`(?i)^\d+(\.\d+)?\s*[KMGT](i?B)?$`)

// engineOptions holds the limits of engineFlags, and no path.
func engineOptions(c *cli.Context) (engine.Options, error) {
	o := engine.Options{Threads: c.Int("threads"), MemoryLimit: c.String("memory-limit")}
	if c.IsSet("threads") && (o.Threads < 1 || o.Threads > 1024) {
		return o, problem.Input("--threads must be from 1 to 1024")
	} else if c.IsSet("memory-limit") && !memorySize.MatchString(o.MemoryLimit) {
		return o, problem.Input("--memory-limit is a size such as 500MB or 2GB, not %q", o.MemoryLimit)
	}
	return o, nil
}

// databaseOptions is engineOptions with the database's path.
func databaseOptions(c *cli.Context) (engine.Options, error) {
	o, err := engineOptions(c)
	if err == nil {
		o.Path, err = databasePath(c)
	}
	return o, err
}

// projectOptions loads the project, and reads whichever of the build's flags the command has.
func projectOptions(c *cli.Context) (*project.Project, build.Options, error) {
	o := build.Options{
		Vars: map[string]string{}, Sources: map[string][]string{}, Select: c.StringSlice("select"), Exclude: c.StringSlice("exclude"),
		FullRefresh: c.Bool("full-refresh"), Offline: c.Bool("offline"), DryRun: c.Bool("dry-run"), Version: c.App.Version,
		AllowsLoss: c.Bool("allow-loss"), Release: wqrun.Starter,
	}
	p, err := loadProject(c)
	if err != nil {
		return nil, o, err
	} else if o.Engine, err = databaseOptions(c); err != nil {
		return nil, o, err
	}
	for _, assignment := range c.StringSlice("var") {
		name, value, found := strings.Cut(assignment, "=")
		if !found {
			return nil, o, problem.Input("--var takes NAME=VALUE, not %q", assignment)
		}
		o.Vars[name] = value
	}
	for _, assignment := range c.StringSlice("source") {
		name, pattern, _ := strings.Cut(assignment, "=")
		names := slices.Sorted(maps.Keys(p.Sources))
		if pattern == "" {
			return nil, o, problem.Input("--source takes NAME=GLOB, not %q; the sources are: %s", assignment, strings.Join(names, ", "))
		} else if err := p.AddSource(name); err != nil {
			return nil, o, err
		}
		if pattern, err = absolutePattern(pattern); err != nil {
			return nil, o, err
		}
		o.Sources[name] = append(o.Sources[name], pattern)
	}
	return p, o, nil
}

// absolutePattern expands the ~ that a shell leaves alone inside quotes or after NAME=.
func absolutePattern(pattern string) (string, error) {
	if rest, isHome := strings.CutPrefix(pattern, "~/"); isHome {
		home, err := os.UserHomeDir()
		return filepath.Join(home, rest), err
	}
	return filepath.Abs(pattern)
}

// say writes a line of progress or advice. There is nowhere to report a failure to write there.
func say(c *cli.Context, format string, args ...any) {
	_, _ = fmt.Fprintf(c.App.ErrWriter, format+"\n", args...)
}
