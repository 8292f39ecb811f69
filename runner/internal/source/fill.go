package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// target is a table that files are read into.
type target struct {
	db         engine.Querier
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
		t.tables = slices.DeleteFunc(t.tables, func(read *table) bool { return slices.Contains(refused, read.file) })
		_, err = t.insertFiles(ctx, refused, dir)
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

// insertFiles returns the text files that the engine would not read directly.
func (t *target) insertFiles(ctx context.Context, files []*file, dir string) (refused []*file, err error) {
	parts, directs, err := t.parse(ctx, files, dir)
	if err != nil {
		return nil, err
	}
	if err := t.arrange(ctx); err != nil {
		return nil, err
	}
	for _, p := range parts {
		if rows, err := t.insert(ctx, p.names, p.query()); err != nil {
			return nil, err
		} else if rows != p.rows {
			return nil, fmt.Errorf("loading %s: the engine took %d of %d rows", p.tables[0].file.name, rows, p.rows)
		}
	}
	for _, d := range directs {
		names := make([]string, len(d.table.columns))
		for i, c := range d.table.columns {
			names[i] = c.name()
		}
		switch d.table.rows, err = t.insert(ctx, names, d.query); {
		case err == nil && (!d.isText || d.table.rows == d.surveyedRows):
		case ctx.Err() != nil || isLackOfRoom(err):
			return nil, cmp.Or(err, ctx.Err())
		case d.isText:
			if err := t.deleteFiles(ctx, []string{d.table.file.name}); err != nil {
				return nil, err
			}
			d.table.file.survey = nil
			refused = append(refused, d.table.file)
		default:
			return nil, cmp.Or(d.table.file.checkUnchanged(), d.table.file.fault(unreadableParquet(err)))
		}
	}
	return refused, nil
}

// isLackOfRoom tells a want of memory or of disk from a fault in the file being read.
func isLackOfRoom(err error) bool {
	failure, ok := errors.AsType[*duckdb.Error](err)
	return ok && (failure.Type == duckdb.ErrorTypeOutOfMemory || strings.Contains(failure.Msg, "Could not write"))
}

// parse reads the files on every core, each taking a run of them, and adds their tables to the target's.
func (t *target) parse(ctx context.Context, files []*file, dir string) (parts []*part, directs []*direct, err error) {
	parsers := make([]*parser, min(len(files), runtime.GOMAXPROCS(0)))
	err = inParallel(len(parsers), func(i int) error {
		parsers[i] = &parser{format: t.format, spool: spool{dir: dir}}
		return parsers[i].parse(ctx, files[i*len(files)/len(parsers):(i+1)*len(files)/len(parsers)])
	})
	if err != nil {
		return nil, nil, err
	}
	for _, p := range parsers {
		t.tables, parts, directs = append(t.tables, p.tables...), append(parts, p.spool.parts...), append(directs, p.directs...)
		for _, f := range p.parquets {
			d, err := directParquet(ctx, t.db, f)
			if err != nil {
				return nil, nil, err
			}
			t.tables, directs = append(t.tables, d.table), append(directs, d)
		}
	}
	slices.SortStableFunc(t.tables, func(a, b *table) int { return strings.Compare(a.file.name, b.file.name) })
	return parts, directs, nil
}

func (t *target) insert(ctx context.Context, names []string, query string) (int64, error) {
	columns := engine.Idents(slices.Concat(lineage, t.columns.spelled(names)))
	result, err := t.db.ExecContext(ctx, fmt.Sprintf("insert into %s (%s) %s", t.relation.SQL(), columns, query))
	if err != nil {
		return 0, err
	}
	return result.RowsAffected()
}

func (t *target) deleteFiles(ctx context.Context, names []string) error {
	return execute(ctx, t.db, fmt.Sprintf("delete from %s where source_file in (%s)", t.relation.SQL(), engine.Literals(names)))
}

// arrange gives the table the columns of its files, copying the rows it holds only if old columns must move.
func (t *target) arrange(ctx context.Context) error {
	wanted, err := unionOf(t.tables)
	if err != nil {
		return err
	}
	var statements []string
	switch name := t.relation.SQL(); {
	case t.columns == nil:
		statements = []string{createTable(t.relation, wanted.names)}
	case len(wanted.names) >= len(t.columns.names) && slices.Equal(wanted.names[:len(t.columns.names)], t.columns.names):
		for _, column := range wanted.names[len(t.columns.names):] {
			statements = append(statements, fmt.Sprintf("alter table %s add column %s varchar", name, engine.Ident(column)))
		}
	default:
		next := engine.Relation{Schema: t.relation.Schema, Name: t.relation.Name + " rearranged"}
		kept := slices.DeleteFunc(slices.Clone(t.columns.names), func(column string) bool { return !wanted.has(column) })
		statements = []string{
			createTable(next, wanted.names),
			fmt.Sprintf("insert into %s (%s) select %s from %s", next.SQL(),
				engine.Idents(slices.Concat(lineage, wanted.spelled(kept))), engine.Idents(slices.Concat(lineage, kept)), name),
			"drop table " + name,
			fmt.Sprintf("alter table %s rename to %s", next.SQL(), engine.Ident(t.relation.Name)),
		}
	}
	t.columns = wanted
	return execute(ctx, t.db, statements...)
}

func createTable(relation engine.Relation, names []string) string {
	columns := "source_file varchar, source_sheet varchar, source_row integer"
	for _, name := range names {
		columns += ", " + engine.Ident(name) + " varchar"
	}
	if relation.Schema == tempSchema {
		return fmt.Sprintf("create or replace temp table %s (%s)", engine.Ident(relation.Name), columns)
	}
	return fmt.Sprintf("create or replace table %s (%s)", relation.SQL(), columns)
}

func execute(ctx context.Context, db engine.Querier, statements ...string) error {
	for _, statement := range statements {
		if _, err := db.ExecContext(ctx, statement); err != nil {
			return err
		}
	}
	return nil
}
