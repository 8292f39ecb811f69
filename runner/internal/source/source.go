// Package source turns files into the tables of the schema raw: every cell as text, with its file, sheet and row.
package source

import (
	"cmp"
	"context"
	"crypto/sha256"
	"database/sql"
	"encoding/hex"
	"errors"
	"fmt"
	"maps"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/extract"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/source/text"
)

// Options are the parts of a build's settings that concern its sources.
type Options struct {
	ProjectDir string
	// WorkDir is for scratch files. The caller empties it.
	WorkDir string
	// Overrides holds absolute patterns that replace a source's path.
	Overrides            map[string][]string
	FullRefresh, Offline bool
}

// Input is a source with what it now stands for: its files, or an extract.
type Input struct {
	Name string
	// Fingerprint changes whenever a load would give other rows or records.
	Fingerprint string
	IsDemo      bool
	// Added, Changed and Removed name the files that differ from the published database's.
	Added, Changed, Removed []string
	// Notes tell of anything that Load passed over in the files it parsed.
	Notes []string

	settings project.Source
	files    []*file
	extract  *extract.Result
	workDir  string
}

// Inspect finds and hashes every source's files and runs its extract, taking the demo files where no source has a path.
// It refuses a source that had files and has none. The published database is nil before the first build.
func Inspect(ctx context.Context, sources map[string]project.Source, published engine.Querier, o Options) (map[string]*Input, error) {
	names := slices.Sorted(maps.Keys(sources))
	for _, name := range slices.Sorted(maps.Keys(o.Overrides)) {
		if _, isKnown := sources[name]; !isKnown {
			return nil, problem.Input("--source: the project has no source %q%s", name, problem.Suggest(name, names))
		}
	}
	hasRealData := len(o.Overrides) > 0 || slices.ContainsFunc(names, func(name string) bool {
		return len(sources[name].Path) > 0 || sources[name].IsSet()
	})
	before, err := publishedFiles(ctx, published)
	if err != nil {
		return nil, err
	}
	inputs, connections := map[string]*Input{}, map[string]project.Connection{}
	var faults []error
	for _, name := range names {
		in := &Input{Name: name, settings: sources[name], workDir: o.WorkDir}
		inputs[name] = in
		patterns := []string(in.settings.Path)
		switch {
		case len(o.Overrides[name]) > 0:
			patterns = o.Overrides[name]
		case in.settings.IsSet():
			connections[name] = in.settings.Connection
			continue
		case !hasRealData && in.settings.Demo != "":
			patterns, in.IsDemo = []string{in.settings.Demo}, true
		}
		faults = append(faults, in.inspectFiles(ctx, patterns, before[name], o))
	}
	if err := errors.Join(faults...); err != nil {
		return nil, err
	}
	extracts, err := extract.Run(ctx, connections, published,
		extract.Options{ProjectDir: o.ProjectDir, WorkDir: o.WorkDir, FullRefresh: o.FullRefresh, Offline: o.Offline})
	if err != nil {
		return nil, err
	}
	for name, result := range extracts {
		in := inputs[name]
		in.extract, in.Fingerprint = result, result.Fingerprint+in.modelSettings()
	}
	return inputs, nil
}

func (in *Input) inspectFiles(ctx context.Context, patterns []string, before map[string]publishedFile, o Options) (err error) {
	if _, err := text.Encoding(in.settings.Encoding); err != nil {
		return in.settings.Errorf("source %s: %w", in.Name, err)
	}
	if in.files, err = findFiles(in.Name, patterns, o.ProjectDir); err != nil {
		return err
	}
	if err := inParallel(len(in.files), func(i int) error { return in.files[i].digest(ctx, directBytes) }); err != nil {
		return err
	}
	hash := sha256.New()
	hash.Write(fmt.Appendf(nil, "%s %s %t\n", in.readSettings(), in.modelSettings(), in.IsDemo))
	gone := maps.Clone(before)
	for _, f := range in.files {
		hash.Write(fmt.Appendf(nil, "%q %s\n", f.name, f.hash))
		if old, wasRead := before[f.name]; !wasRead {
			in.Added = append(in.Added, f.name)
		} else if old.hash != f.hash {
			in.Changed = append(in.Changed, f.name)
		}
		delete(gone, f.name)
	}
	in.Fingerprint, in.Removed = hex.EncodeToString(hash.Sum(nil)), slices.Sorted(maps.Keys(gone))

	if (len(in.files) == 0 || in.IsDemo) && !o.FullRefresh {
		for _, name := range slices.Sorted(maps.Keys(before)) {
			if !before[name].isDemo {
				return problem.Input("source %s has no path now, but the database holds its data, from %s\n"+
					"Give the path in project.yaml or with --source %[1]s=FILE, or drop that data with --full-refresh.", in.Name, name)
			}
		}
	}
	return nil
}

// readSettings spells the settings that decide how a file is parsed, so that a change has the files parsed again.
func (in *Input) readSettings() string {
	f := in.settings.FileFormat
	return fmt.Sprintf("encoding=%q delimiter=%q header_line=%d sheet=%q records_key=%q", f.Encoding, f.Separator(), f.HeaderLine, f.Sheet, f.RecordsKey)
}

// modelSettings spells the settings that only models read.
func (in *Input) modelSettings() string {
	s := in.settings
	return fmt.Sprintf("%q", []string{s.Decimal, s.DateOrder, s.Location, s.Shape, s.TimeZone})
}

type publishedFile struct {
	hash   string
	isDemo bool
}

// publishedFiles returns the files in the published database, by source and name.
func publishedFiles(ctx context.Context, published engine.Querier) (map[string]map[string]publishedFile, error) {
	files := map[string]map[string]publishedFile{}
	if published == nil {
		return files, nil
	}
	var hasRecords bool
	err := published.QueryRowContext(ctx, `select count(*) > 0 from duckdb_tables()
		where database_name = current_database() and schema_name = 'meta' and table_name = 'source_files'`).Scan(&hasRecords)
	if err != nil || !hasRecords {
		return files, err
	}
	err = engine.Each(ctx, published, "select source, source_file, coalesce(file_hash, ''), is_demo from meta.source_files", func(rows *sql.Rows) error {
		var source, name string
		var f publishedFile
		err := rows.Scan(&source, &name, &f.hash, &f.isDemo)
		if files[source] == nil {
			files[source] = map[string]publishedFile{}
		}
		files[source][name] = f
		return err
	})
	return files, err
}

// inParallel runs n jobs and returns the error of the first that fails, in their order and not in time.
func inParallel(n int, job func(i int) error) error {
	faults := make([]error, n)
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i := range n {
		group.Go(func() error {
			faults[i] = job(i)
			return faults[i]
		})
	}
	if group.Wait() == nil {
		return nil
	}
	return cmp.Or(faults...)
}
