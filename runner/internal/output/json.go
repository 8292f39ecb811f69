package output

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
)

type jsonWriter struct {
	out     *bufio.Writer
	isArray bool
	keys    [][]byte
	started bool
}

// JSON writes an array with one object for each row, its keys in the order of the columns.
func JSON(out io.Writer) Writer { return &jsonWriter{out: bufio.NewWriter(out), isArray: true} }

// JSONLines writes one object on each line.
func JSONLines(out io.Writer) Writer { return &jsonWriter{out: bufio.NewWriter(out)} }

// Header numbers a repeated column name, as a repeated key would hide a value.
func (w *jsonWriter) Header(columns []string) error {
	taken := map[string]bool{}
	for _, column := range columns {
		key := column
		for n := 1; taken[key]; n++ {
			key = fmt.Sprintf("%s_%d", column, n)
		}
		taken[key] = true
		w.keys = append(w.keys, append(marshal(key), ':'))
	}
	return nil
}

func (w *jsonWriter) Row(values []any) error {
	line := w.out.AvailableBuffer()
	if w.isArray && w.started {
		line = append(line, ",\n"...)
	} else if w.isArray {
		line = append(line, "[\n"...)
	}
	w.started = true
	line = append(line, '{')
	for i, value := range values {
		if i > 0 {
			line = append(line, ',')
		}
		line = append(line, w.keys[i]...)
		if number, isNumber := value.(json.Number); isNumber {
			line = append(line, number...)
		} else {
			line = append(line, marshal(value)...)
		}
	}
	line = append(line, '}')
	if !w.isArray {
		line = append(line, '\n')
	}
	_, err := w.out.Write(line)
	return err
}

func (w *jsonWriter) Flush() error {
	end := ""
	if w.isArray && w.started {
		end = "\n]\n"
	} else if w.isArray {
		end = "[]\n"
	}
	if _, err := w.out.WriteString(end); err != nil {
		return err
	}
	return w.out.Flush()
}
