package export

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/problem"
)

// folderMarker marks a partitioned export. Spark and Trino skip names that start with an underscore.
const folderMarker = "_wqrun_export"

func (e *exporter) writeParquet(ctx context.Context, t table, partitionBy []string, path string) (int64, error) {
	partitions, err := partitionColumns(t, partitionBy)
	if err != nil {
		return 0, err
	}
	query := t.selectWith(func(column engine.Column, quoted string) string {
		switch {
		case column.Type == "HUGEINT" || column.Type == "UHUGEINT":
			// The type of any sum of integers, which the engine would write as a DOUBLE.
			return quoted + "::decimal(38, 0)"
		case column.Type == "VARCHAR" && slices.Contains(partitions, column.Name):
			// Hive's layout has one name for NULL and for empty text.
			return "nullif(" + quoted + ", '')"
		}
		return quoted
	})
	options := "format parquet"
	if len(partitions) > 0 {
		options += ", partition_by (" + engine.Idents(partitions) + ")"
	}
	result, err := e.db.ExecContext(ctx, fmt.Sprintf("copy (%s) to %s (%s)", query, engine.Literal(path), options))
	if err != nil {
		return 0, fmt.Errorf("%s: %w", t, err)
	}
	if len(partitions) > 0 {
		if err := os.MkdirAll(path, 0o777); err != nil {
			return 0, err
		}
		if err := os.WriteFile(filepath.Join(path, folderMarker), nil, 0o666); err != nil {
			return 0, err
		}
	}
	return result.RowsAffected()
}

func partitionColumns(t table, names []string) ([]string, error) {
	var partitions []string
	for _, name := range names {
		column, found := t.column(name)
		if !found {
			return nil, problem.Input("%s has no column %q to partition by%s", t, name, problem.Suggest(name, engine.Names(t.columns)))
		}
		if !slices.Contains(partitions, column.Name) {
			partitions = append(partitions, column.Name)
		}
	}
	if len(partitions) == len(t.columns) {
		return nil, problem.Input("%s can't be partitioned by all of its columns: the files would hold none", t)
	}
	return partitions, nil
}
