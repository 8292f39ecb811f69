// Package jsonrows reads JSON and JSON Lines files as rows of text, one record at a time.
package jsonrows

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/source/grid"
	"github.com/wqrun/wqrun/runner/internal/source/text"
)

// Take receives a record: the names of all keys so far, in the order they first came, and its cell for each.
type Take func(names []string, row grid.Row) error

type reader struct {
	file         *text.File
	window       *window
	decoder      *json.Decoder
	take         Take
	fields       Fields
	names, cells []string
}

// Read passes on each object of a file that is a list of objects, or objects one after another, or that has
// such a list under format.RecordsKey. Numbers stay as written, and nested values stay JSON.
func Read(ctx context.Context, path string, format project.FileFormat, take Take) (err error) {
	file, err := text.Open(ctx, path, format.Encoding)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, file.Close()) }()
	r := &reader{file: file, window: &window{source: file, line: 1}, take: take}
	r.fields = Fields{Key: func(key string) string { return grid.Key(grid.Name(key)) }, Limit: grid.MaxColumns}
	r.decoder = json.NewDecoder(r.window)
	var keys []string
	if key := strings.Trim(format.RecordsKey, "."); key != "" {
		keys = strings.Split(key, ".")
	}
	for values := 0; ; values++ {
		switch first := r.peek(); {
		case first == 0:
			return r.end(values)
		case len(keys) > 0:
			err = r.descend(keys)
		case first == '[':
			err = r.list()
		default:
			err = r.record(values == 0 && format.RecordsKey == "" && strings.Contains(strings.ToLower(path)+".", ".json."))
		}
		if err != nil {
			return r.explain(err)
		}
	}
}

// peek returns the first byte of the next value, or 0 if there is none.
func (r *reader) peek() byte {
	if !r.decoder.More() {
		return 0
	}
	return r.window.advance(r.decoder.InputOffset())
}

func (r *reader) end(values int) error {
	if _, err := r.decoder.Token(); !errors.Is(err, io.EOF) {
		return r.explain(err)
	}
	if values == 0 {
		return grid.Faultf(1, "the file is empty: it has no records")
	}
	return nil
}

func (r *reader) list() error {
	if token, err := r.decoder.Token(); err != nil {
		return err
	} else if token != json.Delim('[') {
		return grid.Faultf(r.window.line, "records_key does not lead to a list")
	}
	for r.peek() != 0 {
		if err := r.record(false); err != nil {
			return err
		}
	}
	_, err := r.decoder.Token()
	return err
}

// descend reads the list that a path of keys leads to, passing over the rest of the object.
func (r *reader) descend(keys []string) error {
	if len(keys) == 0 {
		return r.list()
	}
	if token, err := r.decoder.Token(); err != nil {
		return err
	} else if token != json.Delim('{') {
		return grid.Faultf(r.window.line, "records_key looks for %q, but this is not an object", keys[0])
	}
	isFound := false
	for r.peek() != 0 {
		key, err := r.decoder.Token()
		if err != nil {
			return err
		}
		if key == keys[0] {
			isFound, err = true, r.descend(keys[1:])
		} else {
			err = r.decoder.Decode(&json.RawMessage{})
		}
		if err != nil {
			return err
		}
	}
	if _, err := r.decoder.Token(); err != nil || isFound {
		return err
	}
	return grid.Faultf(r.window.line, "records_key looks for %q, which this object lacks", keys[0])
}

func (r *reader) record(mayBeWrapper bool) error {
	var raw json.RawMessage
	if err := r.decoder.Decode(&raw); err != nil {
		return err
	}
	line, source := r.window.line, string(raw)
	if err := r.file.Check(source, line); err != nil {
		return err
	}
	object := gjson.Parse(source)
	if !object.IsObject() {
		return grid.Faultf(line, "expected a record in braces, found %.40s", source)
	}
	if mayBeWrapper && r.peek() == 0 {
		if key := wrappedList(object, 0); key != "" {
			return grid.Mendablef(fmt.Sprintf("records_key: %q", key), line,
				"the file is one object with a list inside: "+
					`set records_key to %q to read the list, or to "." to read one row`, key)
		}
	}
	values, repeated, isWithinLimit := r.fields.Split(object)
	if !isWithinLimit {
		return grid.TooWide(line)
	} else if repeated != "" {
		return grid.Faultf(line, "the key %s is repeated in one record: rename one", repeated)
	}
	for _, key := range r.fields.Keys[len(r.names):] {
		r.names, r.cells = append(r.names, grid.Name(key)), append(r.cells, "")
	}
	var numbersAsText []int
	for i, value := range values {
		if r.cells[i] = Text(value); value.Type == gjson.String && grid.LooksLikeNumber(value.Str) {
			numbersAsText = append(numbersAsText, i)
		}
	}
	return r.take(r.names, grid.Row{Line: line, Cells: r.cells, NumbersAsText: numbersAsText})
}

// wrappedList returns the path to a list of objects near the top of an object, or "".
func wrappedList(object gjson.Result, depth int) string {
	for key, value := range object.ForEach {
		if value.IsArray() && value.Get("0").IsObject() {
			return key.Str
		}
		if value.IsObject() && depth < 2 {
			if path := wrappedList(value, depth+1); path != "" {
				return key.Str + "." + path
			}
		}
	}
	return ""
}

func (r *reader) explain(err error) error {
	if _, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
		return grid.Faultf(r.window.line, "invalid JSON in the value that starts here: %v", err)
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return grid.Faultf(r.window.line, "the JSON is cut short: a bracket, brace or quote is never closed")
	}
	return err
}

// window holds what the decoder has read since the start of the present value, to count lines and bound memory.
type window struct {
	source io.Reader
	held   []byte
	// offset and line are those of the first byte held.
	offset int64
	line   int
}

func (w *window) Read(buffer []byte) (int, error) {
	if len(w.held) > grid.MaxRowBytes {
		return 0, grid.Faultf(w.line, "this record is longer than the limit of %d MiB: if it wraps the records, set records_key", grid.MaxRowBytes>>20)
	}
	n, err := w.source.Read(buffer)
	w.held = append(w.held, buffer[:n]...)
	return n, err
}

// advance lets go of all before the first value from an offset on, and returns that value's first byte.
func (w *window) advance(offset int64) byte {
	rest := w.held[max(0, offset-w.offset):]
	passed := len(w.held) - len(bytes.TrimLeft(rest, ", \t\r\n"))
	w.line += bytes.Count(w.held[:passed], []byte("\n"))
	w.held, w.offset = w.held[passed:], w.offset+int64(passed)
	if len(w.held) == 0 {
		return ','
	}
	return max(w.held[0], 1)
}
