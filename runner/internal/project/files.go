package project

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/bmatcuk/doublestar/v4"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/wqrun/wqrun/runner/internal/problem"
)

// File is a file of the project. Its Path is relative to the project, with forward slashes.
type File struct{ Path, Text string }

// Name is the file's name without its folder and extension.
func (f File) Name() string {
	return strings.TrimSuffix(path.Base(f.Path), path.Ext(f.Path))
}

// Folders lists the folders between models/, seeds/ or tests/ and the file.
func (f File) Folders() []string {
	parts := strings.Split(f.Path, "/")
	return parts[min(1, len(parts)-1) : len(parts)-1]
}

// Hash identifies the file's path and contents.
func (f File) Hash() string { return Hash(f.Path, f.Text) }

// Hash identifies a list of texts.
func Hash(parts ...string) string {
	all := sha256.New()
	for _, part := range parts {
		sum := sha256.Sum256([]byte(part))
		all.Write(sum[:])
	}
	return hex.EncodeToString(all.Sum(nil)[:16])
}

func readText(dir, name string) (File, error) {
	data, err := os.ReadFile(filepath.Join(dir, name))
	if err != nil {
		return File{}, problem.Input("%w", err)
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(encoding.Nop.NewDecoder()), data)
	if err != nil || !utf8.Valid(data) {
		return File{}, problem.At(name, 0, "this is not UTF-8 text: save it as UTF-8")
	}
	return File{name, strings.ReplaceAll(string(data), "\r\n", "\n")}, nil
}

func (p *Project) loadFiles() error {
	names, err := doublestar.Glob(os.DirFS(p.Dir), "{models,macros,seeds,tests,snapshots}/**",
		doublestar.WithFilesOnly(), doublestar.WithFailOnIOErrors())
	if err != nil {
		return problem.Input("%w", err)
	}
	slices.Sort(names)
	var all []error
	for _, name := range names {
		// Editors keep their lock and backup files under such names.
		if !strings.Contains(name, "/.") && !strings.Contains(name, "/~") {
			all = append(all, p.loadFile(name))
		}
	}
	return errors.Join(all...)
}

func (p *Project) loadFile(name string) error {
	top, _, _ := strings.Cut(name, "/")
	switch extension := strings.ToLower(path.Ext(name)); {
	case top == "snapshots" && extension == ".sql":
		return problem.At(name, 0, "dbt's snapshots are not supported: an incremental model can keep history")
	case top == "models" && extension == ".py":
		return problem.At(name, 0, "dbt's Python models are not supported: write the model in SQL")
	case top == "seeds" && extension == ".csv":
		return p.loadSeed(name)
	case !slices.Contains([]string{".sql", ".yml", ".yaml", ".md", ".geojson"}, extension):
		return nil
	}
	file, err := readText(p.Dir, name)
	if err != nil {
		return err
	}
	p.Hash = Hash(p.Hash, file.Hash())
	switch extension := strings.ToLower(path.Ext(name)); {
	case extension == ".md":
		p.Docs = append(p.Docs, file)
	case extension == ".geojson":
		p.YAMLHash = Hash(p.YAMLHash, file.Hash())
		p.Properties.Shapes = append(p.Properties.Shapes, file)
	case extension != ".sql":
		p.YAMLHash = Hash(p.YAMLHash, file.Hash())
		return p.Properties.add(file)
	case strings.HasPrefix(name, MigrationsDir+"/"):
		p.Migrations = append(p.Migrations, file)
	case top == "macros" || strings.HasPrefix(name, "models/macros/") || strings.HasPrefix(name, "tests/generic/"):
		p.Macros = append(p.Macros, file)
	case top == "models":
		p.Models = append(p.Models, file)
	case top == "tests":
		p.Tests = append(p.Tests, file)
	}
	return nil
}

// loadSeed keeps the bytes as they are: the file reader decodes them.
func (p *Project) loadSeed(name string) error {
	if p.isSourceFile(name) {
		return nil
	}
	data, err := fs.ReadFile(os.DirFS(p.Dir), name)
	if err != nil {
		return problem.Input("%w", err)
	}
	file := File{name, string(data)}
	p.Seeds = append(p.Seeds, file)
	p.Hash = Hash(p.Hash, file.Hash())
	return nil
}

func (p *Project) isSourceFile(name string) bool {
	if strings.HasPrefix(name, "seeds/demo/") {
		return true
	}
	for _, source := range p.Sources {
		for _, pattern := range source.Patterns() {
			if matches, _ := doublestar.Match(path.Clean(pattern), name); matches {
				return true
			}
		}
	}
	return false
}
