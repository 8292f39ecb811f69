package export

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/output"
)

func (e *exporter) writeText(ctx context.Context, t table, format, path string) (int64, error) {
	file, err := os.Create(path)
	if err != nil {
		return 0, err
	}
	var w output.Writer
	switch format {
	case "csv":
		w = output.CSV(file)
	case "json":
		w = nestedJSON{output.JSON(file), t.columns}
	default:
		w = nestedJSON{output.JSONLines(file), t.columns}
	}
	rows, err := output.Query(ctx, e.db, w, t.selectWith(asText))
	return rows, errors.Join(err, file.Close())
}

// nestedJSON writes a JSON column's text as the value that it spells.
type nestedJSON struct {
	output.Writer
	columns []engine.Column
}

func (w nestedJSON) Row(values []any) error {
	for i, value := range values {
		var compact bytes.Buffer
		if text, isText := value.(string); isText && w.columns[i].Type == "JSON" &&
			json.Compact(&compact, []byte(text)) == nil {
			values[i] = json.Number(compact.String()) // The writer copies a Number as it is.
		}
	}
	return w.Writer.Row(values)
}
