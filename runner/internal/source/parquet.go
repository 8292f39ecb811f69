package source

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/raw"
	"github.com/wqrun/wqrun/runner/internal/source/grid"
)

// batchBytes bounds the small Parquet files that share a statement, whose rows are sorted to be numbered.
const batchBytes = 8 << 20

// parquetFile is a file with its columns, named as it has them: read_parquet would rename a repeated one.
type parquetFile struct {
	*file
	table         *table
	header, types []string
	// canShare is false if the engine might match its columns wrongly with another file's, or with its own.
	canShare bool
}

// insertParquet has the engine read files where they lie, each value as it writes it.
// Neighbouring small files of one schema are read together.
func insertParquet(
	ctx context.Context, db engine.Querier, source string, files []*file, into engine.Relation,
) (tables []*table, err error) {
	if len(files) == 0 {
		return nil, nil
	}
	described, err := describeParquet(ctx, db, files)
	var batches [][]*parquetFile
	var size int64
	for i, f := range described {
		f.table = newTable(source, f.file, "")
		f.table.HasTypedCells, f.table.storedTypes = true, f.types
		for index, name := range grid.Names(grid.Row{Cells: f.header}) {
			f.table.place(index, name)
		}
		if size += f.info.Size(); i == 0 || size > batchBytes || !f.canShareWith(described[i-1]) {
			batches, size = append(batches, nil), f.info.Size()
		}
		batches[len(batches)-1], tables = append(batches[len(batches)-1], f), append(tables, f.table)
	}
	for _, batch := range batches {
		err = errors.Join(err, blameEach(batch, func(some []*parquetFile) error {
			_, err := db.ExecContext(ctx, "insert into "+into.SQL()+parquetQuery(some))
			return err
		}))
	}
	if err != nil {
		return nil, err
	}
	return tables, countRows(ctx, db, tables, into)
}

func (f *parquetFile) canShareWith(other *parquetFile) bool {
	return f.canShare && other.canShare && slices.Equal(f.header, other.header) && slices.Equal(f.types, other.types)
}

// blameEach tries something on all the files at once, and if that fails, on each alone to find those at fault.
func blameEach(files []*parquetFile, try func([]*parquetFile) error) error {
	err := try(files)
	if err == nil || isLackOfRoom(err) {
		return err
	}
	if len(files) == 1 {
		cause := strings.ReplaceAll(engine.Cause(err), files[0].path, files[0].name)
		damaged := grid.Faultf(0, "the Parquet file is cut short or damaged (%s)", cause)
		return cmp.Or(files[0].checkUnchanged(), files[0].fault(damaged))
	}
	var faults []error
	for i := range files {
		faults = append(faults, blameEach(files[i:i+1], try))
	}
	return errors.Join(faults...)
}

// isLackOfRoom tells a want of memory or of disk from a fault in the file being read.
func isLackOfRoom(err error) bool {
	return slices.Contains([]engine.Failure{engine.OutOfMemory, engine.CantWrite, engine.Fatal}, engine.FailureOf(err))
}

// parquetQuery selects the rows that are not blank, with the columns of raw.FileRows.
func parquetQuery(files []*parquetFile) string {
	var aliases, cells, hasValue, paths, ids []string
	for i := range files[0].header {
		alias := "c" + strconv.Itoa(i)
		aliases, cells = append(aliases, alias), append(cells, alias+"::varchar")
		hasValue = append(hasValue, fmt.Sprintf("ltrim(%s::varchar, %s) <> ''", alias, engine.Literal(grid.Padding)))
	}
	for _, f := range files {
		paths, ids = append(paths, raw.PathLiteral(f.path)), append(ids, strconv.FormatInt(f.table.id, 10))
	}
	// A window with no ordering takes its input on one thread, in the file's order.
	id, record, window := ids[0], "row_number() over ()", ""
	if len(files) > 1 {
		id, record = "(["+strings.Join(ids, ", ")+"])[file_index::integer + 1]", "file_row_number + 1"
		window = "partition by id order by record"
	}
	return fmt.Sprintf(`
		select id, row_number() over (%s), record, cells
		from (
			select %s as id, %s as record, %s as cells, %s as has_value
			from read_parquet([%s], hive_partitioning = false) as records(%s)
		)
		where has_value`, window, id, record, raw.JoinCells(cells), strings.Join(hasValue, " or "),
		strings.Join(paths, ", "), strings.Join(aliases, ", "))
}

func countRows(ctx context.Context, db engine.Querier, tables []*table, in engine.Relation) error {
	counts := map[int64]int64{}
	query := "select source_file_id, count(*) from " + in.SQL() + " group by all"
	err := engine.Each(ctx, db, query, func(rows *sql.Rows) error {
		var id, count int64
		err := rows.Scan(&id, &count)
		counts[id] = count
		return err
	})
	for _, t := range tables {
		t.Rows = counts[t.id]
	}
	return err
}

// describeParquet returns the files whose columns can be read, and the faults of the others.
func describeParquet(ctx context.Context, db engine.Querier, files []*file) (described []*parquetFile, err error) {
	all := make([]*parquetFile, len(files))
	for i, f := range files {
		all[i] = &parquetFile{file: f}
	}
	var faults []error
	err = blameEach(all, func(some []*parquetFile) error {
		if err := readSchemas(ctx, db, some); err != nil {
			return err
		}
		for _, f := range some {
			if len(f.header) == 0 {
				fault := grid.Faultf(0, "DuckDB can't open a Parquet file by this path: rename it")
				faults = append(faults, f.fault(fault))
			} else if len(f.header) > grid.MaxColumns {
				faults = append(faults, f.fault(grid.TooWide(0)))
			} else {
				described = append(described, f)
			}
		}
		return nil
	})
	return described, errors.Join(append(faults, err)...)
}

func readSchemas(ctx context.Context, db engine.Querier, files []*parquetFile) error {
	paths, byPath := make([]string, len(files)), map[string]*parquetFile{}
	for i, f := range files {
		paths[i], byPath[f.path] = raw.PathLiteral(f.path), f
	}
	nested := 0
	return engine.Each(ctx, db, `select file_name, column_id, name, coalesce(duckdb_type, ''), coalesce(num_children, 0)
		from parquet_schema([`+strings.Join(paths, ", ")+"]) order by file_name, column_id", func(rows *sql.Rows) error {
		var path, name, storedType string
		var place, children int
		err := rows.Scan(&path, &place, &name, &storedType, &children)
		switch f := byPath[path]; {
		case f == nil:
		case place == 0: // The root is no column.
			f.header, f.types, f.canShare, nested = nil, nil, true, 0
		case nested > 0:
			nested += children - 1
		default:
			f.header, f.types, nested = append(f.header, name), append(f.types, storedType), children
			hidesLineage := grid.Key(name) == "file_index" || grid.Key(name) == "file_row_number"
			f.canShare = f.canShare && children == 0 && !hidesLineage
		}
		return err
	})
}
