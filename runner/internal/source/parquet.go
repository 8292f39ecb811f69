package source

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/source/grid"
)

// batchBytes bounds the small Parquet files that share a statement, whose rows are sorted to be numbered.
const batchBytes = 8 << 20

// parquetSchema is a file's columns, with their names as it has them: read_parquet would rename a repeated one.
type parquetSchema struct {
	header, types []string
	// canShare is false if the engine might match its columns wrongly with another file's, or with its own.
	canShare bool
}

// planParquet reads each value as the engine writes it. Neighbouring small files of one schema are read together.
func planParquet(ctx context.Context, db engine.Querier, files []*file) ([]*direct, error) {
	schemas, err := parquetSchemas(ctx, db, files)
	if err != nil {
		return nil, err
	}
	var directs []*direct
	var last *parquetSchema
	var size int64
	for _, f := range files {
		schema := schemas[f.path]
		if schema == nil {
			return nil, f.fault(grid.Faultf(0, "DuckDB can't open a Parquet file by this path: rename it"))
		}
		t, err := parquetTable(f, schema)
		if err != nil {
			return nil, f.fault(err)
		}
		size += f.info.Size()
		if last == nil || !last.canShare || !schema.canShare || f.needsCare || size > batchBytes ||
			!slices.Equal(last.header, schema.header) || !slices.Equal(last.types, schema.types) {
			directs, size = append(directs, &direct{}), f.info.Size()
		}
		d := directs[len(directs)-1]
		d.tables, last = append(d.tables, t), schema
	}
	for _, d := range directs {
		d.insertions = []*insertion{{query: parquetQuery(d.tables), names: d.tables[0].names()}}
	}
	return directs, nil
}

func parquetTable(f *file, schema *parquetSchema) (*table, error) {
	if len(schema.header) > grid.MaxColumns {
		return nil, grid.TooWide(0)
	}
	names, err := grid.Names(grid.Row{Cells: schema.header})
	t := &table{file: f, isTyped: true}
	for i := range names {
		t.columns = append(t.columns, newColumn(names, i))
		t.columns[i].storedType = schema.types[i]
	}
	return t, err
}

func parquetQuery(tables []*table) string {
	aliases := cellNames(len(tables[0].columns))
	cells := make([]string, len(aliases))
	for i, alias := range aliases {
		cells[i] = alias + "::varchar"
	}
	paths, names := make([]string, len(tables)), make([]string, len(tables))
	for i, t := range tables {
		paths[i], names[i] = pathLiteral(t.file.path), t.file.name
	}
	from := fmt.Sprintf("read_parquet([%s], hive_partitioning = false) as cells(%s)", strings.Join(paths, ", "), engine.Idents(aliases))
	if len(tables) == 1 {
		return numberedRows(tables[0].file, cells, from, 0)
	}
	return filledRows("(["+engine.Literals(names)+"])[file_index::integer + 1]",
		"row_number() over (partition by file_index order by file_row_number)", cells, from)
}

// parquetSchemas returns the files' schemas by path.
func parquetSchemas(ctx context.Context, db engine.Querier, files []*file) (map[string]*parquetSchema, error) {
	if len(files) == 0 {
		return nil, nil
	}
	paths := make([]string, len(files))
	for i, f := range files {
		paths[i] = pathLiteral(f.path)
	}
	schemas, nested := map[string]*parquetSchema{}, 0
	err := engine.Each(ctx, db, `select file_name, name, coalesce(duckdb_type, ''), coalesce(num_children, 0)
		from parquet_schema([`+strings.Join(paths, ", ")+"]) order by file_name, column_id", func(rows *sql.Rows) error {
		var path, name, storedType string
		var children int
		err := rows.Scan(&path, &name, &storedType, &children)
		switch schema := schemas[path]; {
		case schema == nil: // The first row is the root, and no column.
			schemas[path], nested = &parquetSchema{canShare: true}, 0
		case nested > 0:
			nested += children - 1
		default:
			schema.header, schema.types, nested = append(schema.header, name), append(schema.types, storedType), children
			schema.canShare = schema.canShare && children == 0 && !slices.Contains([]string{"file_index", "file_row_number"}, grid.Key(name))
		}
		return err
	})
	if err == nil || ctx.Err() != nil {
		return schemas, err
	}
	if len(files) == 1 {
		return nil, files[0].unreadableParquet(err)
	}
	for _, f := range files {
		if _, err := parquetSchemas(ctx, db, []*file{f}); err != nil {
			return nil, err
		}
	}
	return nil, err
}

func (f *file) unreadableParquet(err error) error {
	cause, _, _ := strings.Cut(err.Error(), "\n")
	return cmp.Or(f.checkUnchanged(), f.fault(grid.Faultf(0, "the Parquet file is cut short or damaged (%s)", cause)))
}
