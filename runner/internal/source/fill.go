package source

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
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
		err = t.respool(ctx, refused, dir)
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
		f := d.table.file
		d.table.rows, err = outcome(d.insertions)
		if d.isText && (err != nil || d.table.rows != d.surveyedRows) {
			refused = append(refused, f)
		} else if err != nil {
			return nil, cmp.Or(f.checkUnchanged(), f.fault(unreadableParquet(err)))
		}
	}
	return refused, nil
}

// respool reads files again through the spool, in place of whatever the engine took of them.
func (t *target) respool(ctx context.Context, files []*file, dir string) error {
	names := make([]string, len(files))
	for i, f := range files {
		names[i], f.survey = f.name, nil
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
	slices.SortStableFunc(parts, func(a, b *part) int { return cmp.Compare(b.rows/groupRows, a.rows/groupRows) })
	return parts, directs, nil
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

// textType names its compression because trying the others on every column takes a third of a load, for the same size.
const textType = "varchar using compression dictionary"

func createTable(relation engine.Relation, names []string) string {
	columns := fmt.Sprintf("source_file %s, source_sheet %[1]s, source_row integer", textType)
	for _, name := range names {
		columns += ", " + engine.Ident(name) + " " + textType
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
