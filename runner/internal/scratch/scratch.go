// Package scratch makes temporary folders that don't outlast their process for good, however it ends.
//
// A folder is locked while it is in use. The system lets go of a dead process's locks, so whoever makes the next
// folder can tell which of its neighbours are left over, and clears them.
package scratch

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"

	"github.com/gofrs/flock"
)

const prefix = ".wqrun-scratch-"

var ownName = regexp.MustCompile(`^` + regexp.QuoteMeta(prefix) + `\d+$`)

// Dir is a folder that only its owner can read.
type Dir struct {
	Path string
	lock *flock.Flock
}

// New makes a folder in parent, or if that is empty in the system's temporary folder.
func New(parent string) (*Dir, error) {
	parent = cmp.Or(parent, os.TempDir())
	sweep(parent)
	for {
		path, err := os.MkdirTemp(parent, prefix)
		if err != nil {
			return nil, err
		}
		dir := at(path)
		// Where folders can't be locked, none is swept either. Elsewhere one may be, in the instant before its lock.
		_ = dir.lock.Lock()
		if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) {
			return dir, nil
		} else if err := dir.lock.Unlock(); err != nil {
			return nil, err
		}
	}
}

func at(path string) *Dir { return &Dir{path, flock.New(path, flock.SetFlag(os.O_RDONLY))} }

// sweep leaves what it can't remove, such as another user's folders.
func sweep(parent string) {
	entries, _ := os.ReadDir(parent)
	for _, entry := range entries {
		if entry.IsDir() && ownName.MatchString(entry.Name()) {
			dir := at(filepath.Join(parent, entry.Name()))
			if isFree, _ := dir.lock.TryLock(); isFree {
				_ = dir.Remove()
			}
		}
	}
}

// Remove deletes the folder and all that it holds. It does nothing for nil.
func (d *Dir) Remove() error {
	if d == nil {
		return nil
	}
	return errors.Join(os.RemoveAll(d.Path), d.lock.Unlock())
}
