package source

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/source/grid"
)

// directParquet plans the reading of a Parquet file, with each value as the engine writes it.
func directParquet(ctx context.Context, db engine.Querier, f *file) (*direct, error) {
	header, types, err := parquetHeader(ctx, db, f)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), f.checkUnchanged(), f.fault(unreadableParquet(err)))
	}
	if len(header) > grid.MaxColumns {
		return nil, f.fault(grid.TooWide(0))
	}
	names, err := grid.Names(grid.Row{Cells: header})
	if err != nil {
		return nil, f.fault(err)
	}
	t := &table{file: f, isTyped: true}
	aliases, cells := cellNames(len(names)), make([]string, len(names))
	for i := range names {
		t.columns = append(t.columns, newColumn(names, i))
		t.columns[i].storedType = types[i]
		cells[i] = aliases[i] + "::varchar"
	}
	from := fmt.Sprintf("read_parquet(%s, hive_partitioning = false) as cells(%s)", pathLiteral(f.path), engine.Idents(aliases))
	return &direct{table: t, insertions: []*insertion{{query: numberedRows(f, cells, from, 0), names: t.names()}}}, nil
}

// parquetHeader returns the columns' types, and their names as the file has them: read_parquet would rename a repeated one.
func parquetHeader(ctx context.Context, db engine.Querier, f *file) (header, types []string, err error) {
	isRoot, nested := true, 0
	err = engine.Each(ctx, db, "select name, coalesce(duckdb_type, ''), coalesce(num_children, 0) from parquet_schema("+pathLiteral(f.path)+") order by column_id", func(rows *sql.Rows) error {
		var name, storedType string
		var children int
		err := rows.Scan(&name, &storedType, &children)
		switch {
		case isRoot:
			isRoot = false
		case nested > 0:
			nested += children - 1
		default:
			header, types, nested = append(header, name), append(types, storedType), children
		}
		return err
	})
	return header, types, err
}

func unreadableParquet(err error) error {
	return grid.Faultf(0, "the Parquet file is cut short or damaged (%v)", err)
}
