package upgrade

import (
	"maps"
	"os"
	"path/filepath"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/problem"
)

// Init writes a release's files into a folder that has none of them, with the record of what it wrote.
func Init(dir string, release Release) (err error) {
	files := maps.Clone(release.Files)
	if files[RecordFile], err = release.pack(); err != nil {
		return err
	}
	for _, path := range files.paths() {
		top, _, _ := strings.Cut(path, "/")
		if _, err := os.Lstat(filepath.Join(dir, top)); err == nil {
			return problem.Input("%s already has %s, and nothing was written: choose a new folder", dir, top)
		}
	}
	if err := files.write(dir); err != nil {
		return problem.Input("%w", err)
	}
	return nil
}

// IsWaiting tells whether `wqrun upgrade` has something for the project in a folder.
func IsWaiting(dir string, release Release) bool {
	base, err := origin(folder{dir: dir}, release)
	return err == nil && !maps.Equal(base.Files, release.Files)
}

// origin returns the release that a project's files came from.
func origin(f folder, next Release) (Release, error) {
	found, err := f.read(RecordFile, "starter.go")
	if err != nil {
		return Release{}, err
	}
	if record, isRecorded := found[RecordFile]; isRecorded {
		base, err := unpack(record)
		if err != nil {
			return Release{}, problem.At(RecordFile, 0, "%w: restore it from version control or a backup", err)
		} else if base.isNewerThan(next) {
			return Release{}, problem.Input("this project is from wqrun %s, and this is %s: install the newer wqrun",
				base.Version, next.Version)
		}
		return base, nil
	} else if len(found) > 0 {
		return Release{}, problem.Input("this is wqrun's own repository, which git brings up to date")
	}
	return unrecordedOrigin(f, next)
}

// unrecordedOrigin takes a project for one of 0.1.0 if a fair part of that release's files are there unchanged, and no
// fewer than of the next, which would mean a later project whose record was lost.
func unrecordedOrigin(f folder, next Release) (Release, error) {
	first, err := FirstRelease()
	if err != nil {
		return Release{}, err
	}
	own, err := f.read(append(first.Files.paths(), next.Files.paths()...)...)
	if err != nil {
		return Release{}, err
	}
	unchanged := func(release Release) (count int) {
		for path, text := range own {
			if shipped, isShipped := release.Files[path]; isShipped && plainText(shipped) == plainText(text) {
				count++
			}
		}
		return count
	}
	if unchanged(first) < max(len(first.Files)/4, unchanged(next)) {
		return Release{}, problem.Input(
			"`wqrun init` did not make this project, so it has no shipped files to upgrade. "+
				"If it did, restore %s from version control or a backup", RecordFile)
	}
	return first, nil
}
