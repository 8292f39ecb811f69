package build

import (
	"context"
	"database/sql"
	"os"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/meta"
	"github.com/wqrun/wqrun/runner/internal/migrate"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/publish"
)

// schema is what the project's migrations make.
type schema struct {
	migrations *migrate.Set
	// definitions holds each table's and view's DDL by its key.
	definitions map[string]string
	pending     int
}

// Migrations returns a project's migrations.
func Migrations(p *project.Project) (*migrate.Set, error) {
	table := engine.Relation{Schema: meta.Schema, Name: "project_migrations"}
	return migrate.New(os.DirFS(p.Path(project.MigrationsDir)), project.MigrationsDir, table)
}

// loadSchema runs all the migrations in the scratch database, to learn which tables are theirs.
func (r *run) loadSchema(ctx context.Context) (err error) {
	if r.schema.migrations, err = Migrations(r.project); err != nil || len(r.project.Migrations) == 0 {
		return err
	}
	if _, err := r.schema.migrations.Up(ctx, r.scratch); err != nil {
		return err
	}
	r.schema.definitions = map[string]string{}
	return engine.Each(ctx, r.scratch, `
		select schema_name, table_name, sql from duckdb_tables() where schema_name <> 'meta'
		union all
		select schema_name, view_name, sql from duckdb_views() where not internal`, func(rows *sql.Rows) error {
		var relation engine.Relation
		var definition string
		err := rows.Scan(&relation.Schema, &relation.Name, &definition)
		r.schema.definitions[relation.Key()] = definition
		return err
	})
}

func (s *schema) owns(relation engine.Relation) bool { return s.definitions[relation.Key()] != "" }

// countPending refuses a database that has had a migration which the project lacks.
func (r *run) countPending(ctx context.Context) (err error) {
	var published engine.Querier
	if r.published != nil {
		published = r.published
	}
	var unknown int64
	if r.schema.pending, unknown, err = r.schema.migrations.Compare(ctx, published); err == nil && unknown > 0 {
		return problem.At(publish.Shown(r.Engine.Path), 0, "this database has had migration %d, which is not in %s, and was left as it is: "+
			"it is from a newer version of the project, or from another project", unknown, project.MigrationsDir)
	}
	return err
}
