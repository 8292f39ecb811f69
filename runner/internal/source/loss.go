package source

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/raw"
)

// publishedFile is a file, with all its sheets, as the published database records it.
type publishedFile struct {
	hash, readSettings string
	rows               int64
	isDemo, isFromFlag bool
}

// publishedFiles returns the files in the published database, by source and name.
func publishedFiles(ctx context.Context, published engine.Querier) (map[string]map[string]publishedFile, error) {
	files := map[string]map[string]publishedFile{}
	if published == nil {
		return files, nil
	}
	var hasRecords bool
	err := published.QueryRowContext(ctx, `select count(*) > 0 from duckdb_tables()
		where database_name = current_database()
			and schema_name = 'meta' and table_name = 'source_files'`).Scan(&hasRecords)
	if err != nil || !hasRecords {
		return files, err
	}
	// The union supplies the column that a database lacks until it is migrated.
	err = engine.Each(ctx, published, `
		select source, source_file, coalesce(file_hash, ''), coalesce(read_settings, ''), sum(row_count)::bigint,
			is_demo, coalesce(is_from_flag, false)
		from (from meta.source_files union all by name select false as is_from_flag where false)
		group by all`, func(rows *sql.Rows) error {
		var source, name string
		var f publishedFile
		err := rows.Scan(&source, &name, &f.hash, &f.readSettings, &f.rows, &f.isDemo, &f.isFromFlag)
		if files[source] == nil {
			files[source] = map[string]publishedFile{}
		}
		files[source][name] = f
		return err
	})
	return files, err
}

// checkNotEmptied refuses to replace a source's real data with nothing, or with the demo.
func (in *Input) checkNotEmptied() error {
	if len(in.files) > 0 && !in.IsDemo || in.options.FullRefresh {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(in.before)) {
		switch {
		case in.before[name].isDemo:
		case in.isMatched(name, in.settings.DefaultPath) && !in.before[name].isFromFlag:
			return problem.Input("source %s reads no file in %s now, but the database holds its data, from %s\n"+
				"Put the files back, give the source a path, or drop that data with --full-refresh.",
				in.Name, strings.Join(in.settings.DefaultPath, ", "), name)
		default:
			return noPathNow(in.Name, name)
		}
	}
	return nil
}

// checkForgottenFlags refuses to drop a source that only --source declared, because this build lacks the flag.
func checkForgottenFlags(
	sources map[string]project.Source, before map[string]map[string]publishedFile, o Options,
) error {
	var faults []error
	for _, source := range slices.Sorted(maps.Keys(before)) {
		first := slices.Min(slices.Collect(maps.Keys(before[source])))
		if _, isDeclared := sources[source]; !isDeclared && before[source][first].isFromFlag && !o.FullRefresh {
			faults = append(faults, noPathNow(source, first))
		}
	}
	return errors.Join(faults...)
}

func noPathNow(source, file string) error {
	return problem.Input("source %s has no path now, but the database holds its data, from %s\n"+
		"Give the path in project.yaml or with --source %[1]s=FILE, or drop that data with --full-refresh.",
		source, file)
}

// checkLoss refuses a large loss of rows that no change of settings explains: from files that have gone missing,
// and from files that have shrunk. It runs when the present files are loaded, and the missing not yet forgotten.
func (in *Input) checkLoss(ctx context.Context, db engine.Querier, rows int64) error {
	if in.options.AllowsLoss || in.options.FullRefresh {
		return nil
	}
	now, hashes := map[string]*file{}, map[string]bool{}
	for _, f := range in.files {
		now[f.name], hashes[f.hash] = f, true
	}
	var held, inMissing, inPresent int64
	var missing []string
	for name, old := range in.before {
		held += old.rows
		switch f := now[name]; {
		case old.isDemo:
		case f != nil && f.readSettings() == old.readSettings:
			inPresent += old.rows
		case f == nil && !hashes[old.hash] && in.isStillWanted(name, old):
			missing, inMissing = append(missing, name), inMissing+old.rows
		}
	}
	lost, cause := inMissing+max(0, inPresent-rows), "rows are gone from "+firstAndMore(in.Changed)
	if raw.IsLargeLoss(lost, held) && len(missing) > 0 {
		moved, err := in.countMovedRows(ctx, db, missing)
		if err != nil {
			return err
		}
		slices.Sort(missing)
		if lost -= moved; moved < inMissing {
			cause = "it no longer has " + firstAndMore(missing)
		}
	}
	if raw.IsLargeLoss(lost, held) {
		return problem.Input("source %s: %w", in.Name, raw.LossError(lost, held, cause))
	}
	return nil
}

// isStillWanted tells a file that has gone missing from one that the source is no longer asked to read.
func (in *Input) isStillWanted(name string, old publishedFile) bool {
	return in.isMatched(name, in.patterns) && !in.isExcluded(name) || old.isFromFlag && !in.isFromFlag()
}

// countMovedRows counts the rows of missing files that a present file has too, as one renamed or merged does.
func (in *Input) countMovedRows(ctx context.Context, db engine.Querier, missing []string) (moved int64, err error) {
	err = db.QueryRowContext(ctx, fmt.Sprintf(`
		with hashed as not materialized (
			select source_file, hash(cells_text) as cells
			from meta.file_rows
			inner join meta.source_files using (source_file_id)
			where source = ?
		)
		select count(*) from hashed
		where source_file in (%s) and cells in (select cells from hashed where source_file not in (%s))`,
		engine.Literals(missing), engine.Literals(in.Removed)), in.Name).Scan(&moved)
	return moved, err
}
