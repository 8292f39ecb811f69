package upgrade

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/upgrade/merge"
)

// Options say how to upgrade.
type Options struct {
	DryRun bool
	// Keep and Replace settle the conflicts in some files or folders, with the user's version or the release's.
	Keep, Replace []string
}

// Action is what an upgrade does with a file.
type Action string

// The actions.
const (
	Added    Action = "added"
	Updated  Action = "updated"
	Removed  Action = "removed"
	Merged   Action = "merged"
	Kept     Action = "kept"
	Replaced Action = "replaced"
)

// ConcernsUser tells an action on a file that the user had changed.
func (a Action) ConcernsUser() bool { return a == Merged || a == Kept || a == Replaced }

// Change is what becomes of one file.
type Change struct {
	Path   string
	Action Action
	// Detail says more, for people.
	Detail  string
	Clashes []merge.Clash
}

// Conflict is a file whose two sets of changes can't be merged.
type Conflict struct {
	Path, Reason string
	// Own and Next are the user's changes and the release's, as unified diffs.
	Own, Next string
}

// Result tells of an upgrade. With any conflict, no file was changed.
type Result struct {
	From, To  string
	Changes   []Change
	Conflicts []Conflict
	// Faults are what the user's own files need before the upgraded project builds.
	Faults []string
}

// Run brings the project in a folder up to a release: all of it, or none.
func Run(ctx context.Context, dir string, next Release, o Options) (result Result, err error) {
	lock := flock.New(dir, flock.SetFlag(os.O_RDONLY))
	if isLocked, err := lock.TryLock(); err == nil && !isLocked {
		return result, problem.Input("another upgrade of this project is running: wait for it to finish")
	}
	defer func() { err = errors.Join(err, lock.Unlock()) }()
	f, err := openFolder(dir)
	if err != nil {
		return result, err
	}
	if !o.DryRun {
		if err := f.rollBack(); err != nil {
			return result, problem.Input("undoing the upgrade that was cut short: %w", err)
		}
	}
	base, err := origin(f, next)
	if err != nil {
		return result, err
	}
	p, err := makePlan(ctx, f, base, next, o)
	if err != nil || len(p.Conflicts) > 0 {
		return p.Result, err
	}
	if len(p.Changes) > 0 {
		if p.Faults, err = findFaults(ctx, f, p.edit, base, next); err != nil {
			return result, err
		}
	}
	if o.DryRun || ctx.Err() != nil {
		return p.Result, ctx.Err()
	}
	return p.Result, p.commit(next)
}

func (p *plan) commit(next Release) error {
	found, err := p.folder.read(RecordFile)
	if err != nil {
		return err
	}
	if maps.Copy(p.before, found); len(found) > 0 && p.From == p.To && maps.Equal(p.base, p.next) {
		return nil
	} else if p.after[RecordFile], err = next.pack(); err != nil {
		return err
	}
	if err := p.folder.commit(p.edit); err != nil {
		return problem.Input("%w\nMend that, and run `wqrun upgrade` again", err)
	}
	return nil
}

// settle returns Kept or Replaced for a file that the options name, by the most exact name.
func (o Options) settle(path string) Action {
	for name := path; ; name = filepath.Dir(name) {
		isNamed := func(given string) bool { return filepath.Clean(given) == name }
		if slices.ContainsFunc(o.Keep, isNamed) {
			return Kept
		} else if slices.ContainsFunc(o.Replace, isNamed) {
			return Replaced
		} else if name == "." {
			return ""
		}
	}
}

// check refuses a name that is no shipped file or folder.
func (o Options) check(paths []string) error {
	for _, given := range slices.Concat(o.Keep, o.Replace) {
		name := filepath.Clean(given)
		isUnder := func(path string) bool { return name == "." || strings.HasPrefix(path+"/", name+"/") }
		if !slices.ContainsFunc(paths, isUnder) {
			return problem.Input("%s is no shipped file or folder: give its path from the project's folder%s",
				given, problem.Suggest(name, paths))
		}
	}
	return nil
}
