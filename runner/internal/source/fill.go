package source

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// database is a pool of connections, or one connection for a temporary table.
type database interface {
	engine.Querier
	BeginTx(context.Context, *sql.TxOptions) (*sql.Tx, error)
}

// target is a table that files are read into.
type target struct {
	db         database
	threads    int
	relation   engine.Relation
	format     project.FileFormat
	scratchDir string
	// tables are those whose rows it holds, in the order of their files' names.
	tables []*table
	// columns follow the lineage. They are nil until the table is made.
	columns *union
}

// fill adds the rows of files. Whatever the table held, its columns end as those of a load from nothing.
func (t *target) fill(ctx context.Context, files []*file) (err error) {
	dir, err := os.MkdirTemp(t.scratchDir, "wqrun-rows-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	refused, err := t.insertFiles(ctx, files, dir)
	if err == nil && len(refused) > 0 {
		err = t.retry(ctx, refused, dir)
	}
	if err != nil {
		return err
	}
	for _, f := range files {
		if err := f.checkUnchanged(); err != nil {
			return err
		}
	}
	return nil
}

// insertFiles returns the files that the engine would not read in the quickest way.
func (t *target) insertFiles(ctx context.Context, files []*file, dir string) (refused []*file, err error) {
	parts, directs, err := t.parse(ctx, files, dir)
	if err != nil {
		return nil, err
	}
	if err := t.arrange(ctx); err != nil {
		return nil, err
	}
	var insertions []*insertion
	for _, p := range parts {
		insertions = append(insertions, &insertion{query: p.query(), names: p.names})
	}
	for _, d := range directs {
		insertions = append(insertions, d.insertions...)
	}
	if err := t.insert(ctx, insertions); err != nil {
		return nil, err
	}
	for i, p := range parts {
		if in := insertions[i]; in.err != nil {
			return nil, in.err
		} else if in.rows != p.rows {
			return nil, fmt.Errorf("loading %s: the engine took %d of %d rows", p.tables[0].file.name, in.rows, p.rows)
		}
	}
	for _, d := range directs {
		first := d.tables[0]
		first.rows, err = outcome(d.insertions)
		switch isBatch := len(d.tables) > 1; {
		case d.isText && (err != nil || first.rows != d.surveyedRows), isBatch && err != nil:
			for _, read := range d.tables {
				refused = append(refused, read.file)
			}
		case err != nil:
			return nil, first.file.unreadableParquet(err)
		case isBatch:
			if err := t.countRows(ctx, d.tables); err != nil {
				return nil, err
			}
		}
	}
	return refused, nil
}

// countRows sets the rows of tables that were inserted together.
func (t *target) countRows(ctx context.Context, tables []*table) error {
	byName := map[string]*table{}
	for _, read := range tables {
		byName[read.file.name], read.rows = read, 0
	}
	query := fmt.Sprintf("select source_file, count(*) from %s where source_file in (%s) group by source_file",
		t.relation.SQL(), engine.Literals(slices.Collect(maps.Keys(byName))))
	return engine.Each(ctx, t.db, query, func(rows *sql.Rows) error {
		var name string
		var count int64
		if err := rows.Scan(&name, &count); err != nil {
			return err
		}
		byName[name].rows = count
		return nil
	})
}

// retry reads files again, text through the spool and Parquet one by one, in place of whatever the engine took of them.
func (t *target) retry(ctx context.Context, files []*file, dir string) error {
	names := make([]string, len(files))
	for i, f := range files {
		names[i], f.needsCare = f.name, true
	}
	t.tables = slices.DeleteFunc(t.tables, func(read *table) bool { return slices.Contains(files, read.file) })
	if err := t.deleteFiles(ctx, names); err != nil {
		return err
	}
	_, err := t.insertFiles(ctx, files, dir)
	return err
}

// parse reads the files on every thread, each taking a run of them, and adds their tables to the target's.
func (t *target) parse(ctx context.Context, files []*file, dir string) (parts []*part, directs []*direct, err error) {
	parsers := make([]*parser, min(len(files), t.threads))
	err = inParallel(len(parsers), func(i int) error {
		parsers[i] = &parser{format: t.format, threads: t.threads, spool: spool{dir: dir}}
		return parsers[i].parse(ctx, files[i*len(files)/len(parsers):(i+1)*len(files)/len(parsers)])
	})
	if err != nil {
		return nil, nil, err
	}
	var parquets []*file
	for _, p := range parsers {
		t.tables, parts, directs = append(t.tables, p.tables...), append(parts, p.spool.parts...), append(directs, p.directs...)
		parquets = append(parquets, p.parquets...)
	}
	planned, err := planParquet(ctx, t.db, parquets)
	if err != nil {
		return nil, nil, err
	}
	for _, d := range planned {
		t.tables, directs = append(t.tables, d.tables...), append(directs, d)
	}
	slices.SortStableFunc(t.tables, func(a, b *table) int { return strings.Compare(a.file.name, b.file.name) })
	slices.SortStableFunc(parts, func(a, b *part) int { return cmp.Compare(b.rows/groupRows, a.rows/groupRows) })
	return parts, directs, nil
}

func (t *target) deleteFiles(ctx context.Context, names []string) error {
	return execute(ctx, t.db, fmt.Sprintf("delete from %s where source_file in (%s)", t.relation.SQL(), engine.Literals(names)))
}

func execute(ctx context.Context, db engine.Querier, statements ...string) error {
	for _, statement := range statements {
		if _, err := db.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}
