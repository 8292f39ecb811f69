// Package sqltext handles SQL as text: where its lines came from, and where its statements end.
package sqltext

import (
	"fmt"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// Text is SQL that knows which line of which file each of its lines came from.
type Text struct {
	SQL string
	// Origin takes a line of SQL, from 1. It is called only to report an error, and may be slow.
	Origin func(line int) project.Place
}

// FromFile is a file's text as it stands.
func FromFile(file project.File) Text {
	return Text{file.Text, func(line int) project.Place { return project.Place{File: file.Path, Line: line} }}
}

// Generated is SQL that stands for something declared at one place.
func Generated(sql string, place project.Place) Text {
	return Text{sql, func(int) project.Place { return place }}
}

// LineAt returns the line that holds a byte.
func (t Text) LineAt(offset int) int {
	return 1 + strings.Count(t.SQL[:min(offset, len(t.SQL))], "\n")
}

// PlaceAt returns where a byte came from.
func (t Text) PlaceAt(offset int) project.Place { return t.Origin(t.LineAt(offset)) }

// Slice returns the text between two offsets.
func (t Text) Slice(from, to int) Text {
	skipped := t.LineAt(from) - 1
	return Text{t.SQL[from:to], func(line int) project.Place { return t.Origin(line + skipped) }}
}

// Splice puts inner, in brackets and followed by suffix, in place of the text between two offsets.
func (t Text) Splice(from, to int, inner Text, suffix string) Text {
	first, last, height := t.LineAt(from), t.LineAt(to), inner.LineAt(len(inner.SQL))
	return Text{t.SQL[:from] + "(\n" + inner.SQL + "\n)" + suffix + t.SQL[to:], func(line int) project.Place {
		switch {
		case line <= first:
			return t.Origin(line)
		case line <= first+height:
			return inner.Origin(line - first)
		default:
			return t.Origin(line - first - height - 1 + last)
		}
	}}
}

// Wrap returns a statement with the text inside it. The prefix, which must be one line, keeps the line numbers.
func (t Text) Wrap(prefix, suffix string) string {
	return prefix + " " + t.SQL + "\n" + suffix
}

// Explain rewrites the engine's error for a statement made by Wrap so that it names the analyst's file and line.
// A model reports a fault of the input, not of its own, with error('input: ...').
func (t Text) Explain(err error) error {
	if err == nil || problem.ExitCode(err) == 2 {
		return err
	}
	if fault, isOfInput := strings.CutPrefix(engine.Raised(err), "input: "); isOfInput {
		return problem.Input("%s", fault)
	}
	place := project.Place{File: t.Origin(1).File}
	message, line := engine.Locate(err)
	if line > 0 {
		place = t.Origin(min(line, t.LineAt(len(t.SQL))))
	} else if last := t.Origin(t.LineAt(len(t.SQL))); last == t.Origin(1) {
		place = last
	}
	switch engine.FailureOf(err) {
	case engine.CantWrite:
		return problem.Input("the disk took no more: %s", message)
	case engine.OutOfMemory:
		advice := fmt.Sprintf("%s: %s. Raise --memory-limit, or lower --threads", place.Position(), engine.Cause(err))
		return reworded{advice, err}
	default:
		return fmt.Errorf("%s: %s", place.Position(), message)
	}
}

// reworded is an error in other words, which can still be asked what kind it is.
type reworded struct {
	text  string
	cause error
}

func (e reworded) Error() string { return e.text }
func (e reworded) Unwrap() error { return e.cause }
