// Package meta keeps the runner's own records, in the schema meta of the database.
package meta

import (
	"context"
	"embed"
	"io/fs"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/migrate"
	"github.com/wqrun/wqrun/runner/internal/problem"
)

// Schema is the name of the runner's schema, which no model may take.
const Schema = "meta"

// ProjectMigrations records which of the project's migrations a database has had.
var ProjectMigrations = engine.Relation{Schema: Schema, Name: "project_migrations"}

//go:embed migrations/*.sql
var migrations embed.FS

func migrationSet() (*migrate.Set, error) {
	files, err := fs.Sub(migrations, "migrations")
	if err != nil {
		return nil, err
	}
	return migrate.New(files, "wqrun's own migrations", engine.Relation{Schema: Schema, Name: "runner_migrations"})
}

// Migrate creates the runner's tables or brings them up to date.
func Migrate(ctx context.Context, db *engine.DB) error {
	set, err := migrationSet()
	if err != nil {
		return err
	}
	_, err = set.Up(ctx, db)
	return err
}

// Format says how a database's records compare with this wqrun's.
type Format int

// A database has no records, those of an older wqrun, or current ones. One from a newer wqrun is an error.
const (
	Absent Format = iota
	Older
	Current
)

// CheckFormat reads which format a database has, and refuses one from a newer wqrun.
func CheckFormat(ctx context.Context, db engine.Querier, shownAs string) (Format, error) {
	set, err := migrationSet()
	if err != nil {
		return Absent, err
	}
	statuses, err := set.Status(ctx, db)
	switch last := len(statuses) - 1; {
	case err != nil || statuses[0].AppliedAt.IsZero():
		return Absent, err
	case statuses[last].File == "":
		return Absent, problem.At(shownAs, 0, "this database is from a newer wqrun (format %d), and was left as it is: "+
			"upgrade wqrun", statuses[last].Version)
	case statuses[last].AppliedAt.IsZero():
		return Older, nil
	default:
		return Current, nil
	}
}
