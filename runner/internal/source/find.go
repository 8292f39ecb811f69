package source

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/source/delimited"
	"github.com/wqrun/wqrun/runner/internal/source/text"
)

// file is an input file as it was when it was found.
type file struct {
	path string
	// name is how lineage and messages name it.
	name string
	info fs.FileInfo
	hash string
	// survey is nil for a file that is too small to be read directly.
	survey *delimited.Survey
	// needsCare is set once the quickest way to read the file has failed.
	needsCare bool
}

// match returns the files that an absolute pattern names. Whatever part of it exists as written is taken as written,
// so brackets in the name of a folder or a file need no escaping.
func match(pattern string) ([]string, error) {
	base := filepath.Clean(pattern)
	info, err := os.Stat(base)
	if err == nil && info.IsDir() {
		return nil, errors.New("is a folder: name its files, as in " + filepath.Join(filepath.Base(base), "*.csv"))
	} else if err == nil {
		return []string{base}, nil
	} else if errors.Is(err, fs.ErrPermission) {
		return nil, errors.New("can't be read: permission denied")
	}
	for ; err != nil && base != filepath.Dir(base); _, err = os.Stat(base) {
		base = filepath.Dir(base)
	}
	rest, err := filepath.Rel(base, pattern)
	if err != nil {
		return nil, err
	}
	// Letter case is ignored so that *.csv doesn't pass over MARCH.CSV.
	names, err := doublestar.Glob(os.DirFS(base), filepath.ToSlash(rest),
		doublestar.WithFilesOnly(), doublestar.WithFailOnIOErrors(), doublestar.WithCaseInsensitive())
	if err != nil {
		return nil, errors.New("can't be searched: " + err.Error())
	}
	var paths []string
	for _, name := range names {
		if !isHidden(name, filepath.ToSlash(rest)) {
			paths = append(paths, filepath.Join(base, name))
		}
	}
	if len(paths) == 0 {
		return nil, errors.New("matches no file")
	}
	return paths, nil
}

// isHidden tells the dot files that a pattern doesn't ask for, and the lock file that Excel keeps beside an open workbook.
func isHidden(name, pattern string) bool {
	return strings.Contains("/"+name, "/~$") || strings.Contains("/"+name, "/.") && !strings.Contains("/"+pattern, "/.")
}

// findFiles returns the files that any of the patterns name, once each, in the order of their names.
func findFiles(source string, patterns []string, projectDir string) ([]*file, error) {
	var files []*file
	for _, pattern := range patterns {
		absolute := pattern
		if !filepath.IsAbs(pattern) {
			absolute = filepath.Join(projectDir, pattern)
		}
		paths, err := match(absolute)
		if err != nil {
			return nil, problem.Input("source %s: %s %w", source, pattern, err)
		}
		for _, path := range paths {
			files = append(files, &file{path: path, name: lineageName(path, projectDir)})
		}
	}
	slices.SortFunc(files, func(a, b *file) int { return strings.Compare(a.name, b.name) })
	return slices.CompactFunc(files, func(a, b *file) bool { return a.name == b.name }), nil
}

// lineageName is relative inside the project, so that moving the project changes no name.
func lineageName(path, projectDir string) string {
	if relative, err := filepath.Rel(projectDir, path); err == nil && filepath.IsLocal(relative) {
		path = relative
	}
	return validName(filepath.ToSlash(path))
}

// validName spells out the bytes of a path that is not UTF-8, which the engine can't store.
func validName(path string) string {
	if utf8.ValidString(path) {
		return path
	}
	return strings.Trim(strconv.Quote(path), `"`)
}

func (f *file) stat() (err error) {
	if f.info, err = os.Stat(f.path); err != nil {
		return f.fault(err)
	}
	if !f.info.Mode().IsRegular() {
		return problem.At(f.name, 0, "not a regular file: save its contents to one first")
	}
	return nil
}

// digest hashes the file, and surveys it in the same pass if it has at least directBytes.
func (f *file) digest(ctx context.Context, directBytes int64) (err error) {
	if err := f.stat(); err != nil {
		return err
	}
	opened, err := os.Open(f.path)
	if err != nil {
		return f.fault(err)
	}
	defer func() { err = errors.Join(err, opened.Close()) }()
	hash := sha256.New()
	var sink io.Writer = hash
	if f.info.Size() >= directBytes {
		f.survey = &delimited.Survey{}
		sink = io.MultiWriter(hash, f.survey)
	}
	if _, err := io.CopyBuffer(sink, text.Interruptible(ctx, opened), make([]byte, min(f.info.Size()+1, 256<<10))); err != nil {
		return f.fault(err)
	}
	f.hash = hex.EncodeToString(hash.Sum(nil))
	return f.checkUnchanged()
}

// checkUnchanged refuses a file that was written to, replaced or removed since it was found: its rows might be
// of two versions, or not those of its hash.
func (f *file) checkUnchanged() error {
	now, err := os.Stat(f.path)
	if err != nil || !os.SameFile(now, f.info) || now.Size() != f.info.Size() || !now.ModTime().Equal(f.info.ModTime()) {
		return problem.At(f.name, 0, "the file changed while it was being read: try again once it is fully written")
	}
	return nil
}
