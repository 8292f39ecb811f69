package publish

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/problem"
)

// patience is how long to wait for another process to let go of the database.
const patience = 3 * time.Second

var lockHolder = regexp.MustCompile(`Conflicting lock is held(?: in (.*?\(PID \d+\)))?`)

// Open opens a published database for reading. It explains a file that is missing, busy or damaged.
func Open(ctx context.Context, o engine.Options) (*engine.DB, error) {
	if _, err := os.Stat(o.Path); errors.Is(err, fs.ErrNotExist) {
		return nil, problem.Input("%s doesn't exist yet: run `wqrun build`", Shown(o.Path))
	}
	o.ReadOnly = true
	return openPatiently(ctx, o, "is open for writing in %s: close it there, or open it read-only (duckdb -readonly)")
}

func openPatiently(ctx context.Context, o engine.Options, busy string) (*engine.DB, error) {
	for deadline := time.Now().Add(patience); ; time.Sleep(100 * time.Millisecond) {
		db, err := engine.Open(ctx, o)
		if err == nil || ctx.Err() != nil {
			return db, err
		}
		holder := lockHolder.FindStringSubmatch(err.Error())
		switch {
		case holder == nil && strings.Contains(err.Error(), "Permission denied"):
			return nil, problem.Input("%w", err)
		case holder == nil:
			return nil, damaged(o.Path, err)
		case time.Now().After(deadline) && holder[1] == "":
			return nil, problem.Input("%s "+busy, Shown(o.Path), "another process")
		case time.Now().After(deadline):
			return nil, problem.Input("%s "+busy, Shown(o.Path), holder[1])
		}
	}
}

func damaged(path string, cause error) error {
	return problem.Input("%s can't be read, and was left as it is: it is damaged, from a newer DuckDB, or not a database. "+
		"Restore it, or move it away to start again.\n%w", Shown(path), cause)
}

// verify reads every value of every table, since the engine checks a block only when it reads it.
func verify(ctx context.Context, db *engine.DB, path string) error {
	objects, err := engine.Relations(ctx, db)
	for _, object := range objects {
		if err == nil && object.Type == "table" {
			_, err = db.ExecContext(ctx, "select bit_xor(hash(*columns(*))) from "+object.SQL())
		}
	}
	if err != nil && ctx.Err() == nil {
		return damaged(path, err)
	}
	return err
}

// startDir is empty if the folder that the command started in is gone.
var startDir, _ = os.Getwd()

// Shown is a path as short as it can be written from the folder that the command started in.
func Shown(path string) string {
	if startDir != "" {
		return strings.TrimPrefix(path, strings.TrimSuffix(startDir, "/")+"/")
	}
	return path
}
