package migrate

import (
	"context"

	"github.com/pressly/goose/v3/database"

	"github.com/wqrun/wqrun/runner/internal/engine"
)

// store makes goose speak DuckDB: SQLite's queries all run here, but for the version table's DDL.
type store struct {
	database.Store
	table engine.Relation
}

func newStore(table engine.Relation) (store, error) {
	stock, err := database.NewStore(database.DialectSQLite3, table.String())
	return store{stock, table}, err
}

func (s store) CreateVersionTable(ctx context.Context, db database.DBTxConn) error {
	ids := s.table.String() + "_ids"
	_, err := db.ExecContext(ctx, `
		create schema if not exists `+engine.Ident(s.table.Schema)+`;
		create sequence `+ids+`;
		create table `+s.table.SQL()+` (
			id integer not null default nextval(`+engine.Literal(ids)+`),
			version_id bigint not null,
			is_applied boolean not null,
			tstamp timestamp not null default timezone('UTC', now())
		)`)
	return err
}

func (s store) TableExists(ctx context.Context, db database.DBTxConn) (exists bool, err error) {
	err = db.QueryRowContext(ctx,
		"select count(*) > 0 from duckdb_tables() where database_name = current_database() and schema_name = ? and "+
			"table_name = ?",
		s.table.Schema, s.table.Name).Scan(&exists)
	return exists, err
}
