// Package engine opens DuckDB the one way that wqrun uses it, and quotes names and text for it.
package engine

import (
	"cmp"
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strconv"
	"strings"

	"github.com/duckdb/duckdb-go/v2"

	"github.com/wqrun/wqrun/runner/internal/scratch"
)

// Catalog is the name under which the database is attached, whatever its file is called.
const Catalog = "wqrun_db"

// BlockSize is that of a new database. Each table takes at least a block, of 256 KiB by default; in blocks any
// smaller than this the engine can't pack 64-bit integers, which doubles a large file.
const BlockSize = 65536

// Options say which file to open and what the engine may use. Zero values take the engine's defaults.
type Options struct {
	// Path is the database file, created if it is missing and not ReadOnly. Empty is a database in memory.
	Path     string
	ReadOnly bool
	// Disposable skips the write-ahead log: the file is whole only after Checkpoint.
	Disposable bool
	// Sealed keeps queries away from every file but the database.
	Sealed      bool
	Threads     int
	MemoryLimit string
	// TempDir is where the engine spills. Empty is a folder in the system's temporary one.
	TempDir string
}

// DB is a pool of connections to one database.
type DB struct {
	*sql.DB
	ownTempDir *scratch.Dir
}

// Querier is what *sql.DB, *sql.Conn and *sql.Tx share.
type Querier interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// Open starts an engine of its own for the file, so a file that was replaced is never served from a cache.
func Open(ctx context.Context, o Options) (*DB, error) {
	db := &DB{}
	if o.TempDir == "" {
		dir, err := scratch.New("")
		if err != nil {
			return nil, err
		}
		o.TempDir, db.ownTempDir = dir.Path, dir
	}
	attached := false
	connector, err := duckdb.NewConnector("?"+o.settings().Encode(), func(conn driver.ExecerContext) error {
		if !attached {
			return nil
		}
		_, err := conn.ExecContext(context.Background(), "use "+Catalog, nil)
		return err
	})
	if err != nil {
		return nil, errors.Join(err, db.ownTempDir.Remove())
	}
	db.DB = sql.OpenDB(directConnector{connector})
	db.SetMaxIdleConns(16)
	if _, err := db.ExecContext(ctx, o.setup()); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	attached = true
	return db, nil
}

func (o Options) settings() url.Values {
	settings := url.Values{
		"autoinstall_known_extensions": {"false"},
		"temp_directory":               {o.TempDir},
	}
	if o.Threads > 0 {
		settings.Set("threads", strconv.Itoa(o.Threads))
	}
	if o.MemoryLimit != "" {
		settings.Set("memory_limit", o.MemoryLimit)
	}
	if o.ReadOnly {
		// Exports and downloads run here. A `copy` that fails or is interrupted can deadlock with the threads that
		// write its file in the background.
		settings.Set("async_threads", "0")
	}
	if o.Disposable {
		settings.Set("checkpoint_threshold", "1TB")
	}
	return settings
}

func (o Options) setup() string {
	statements := []string{
		"set global timezone = 'UTC'", "set global calendar = 'gregorian'",
		// SQL means here what it means in DuckDB 1.5, where dbt projects come from and where stored views are read.
		"set global error_on_division_by_zero = false", "set global regex_match_operator_semantics = 'full'",
		"set global lambda_syntax = 'enable_single_arrow'", "set global legacy_disable_null_type = true",
		// A view that a query reads twice would be stored whole, before any filter: slower, and far more memory.
		"set global disabled_optimizers = 'common_subplan'",
		// DuckDB 2.0 can stop with an internal error where it gathers the few rows that pass a filter after a join.
		"set global debug_enable_caching_operators = false",
		o.attach(Catalog), "use " + Catalog,
	}
	if o.Sealed {
		statements = append(statements, "set global enable_external_access = false")
	}
	return strings.Join(statements, ";\n")
}

func (o Options) attach(catalog string) string {
	if o.Path == "" {
		return "attach ':memory:' as " + catalog
	}
	options := "type duckdb, read_only"
	if !o.ReadOnly {
		// DuckDB 1.x can't open the default format.
		options = "type duckdb, storage_version 'v1.0.0'"
		if _, err := os.Stat(o.Path); err != nil {
			options += fmt.Sprint(", block_size ", BlockSize)
		}
	}
	if o.Disposable {
		options += ", recovery_mode 'no_wal_writes'"
	}
	return fmt.Sprintf("attach %s as %s (%s)", Literal(o.Path), catalog, options)
}

// Checkpoint writes everything that is committed into the database file.
func (db *DB) Checkpoint(ctx context.Context) error {
	_, err := db.ExecContext(ctx, "checkpoint "+Catalog)
	return err
}

// CopyTo writes all that the database holds into a new file, which has nothing of what was deleted.
func (db *DB) CopyTo(ctx context.Context, path string) error {
	const fresh = "wqrun_fresh"
	_, err := db.ExecContext(ctx, fmt.Sprintf("%s; copy from database %s to %s; checkpoint %[3]s",
		Options{Path: path, Disposable: true}.attach(fresh), Catalog, fresh))
	_, detachErr := db.ExecContext(context.WithoutCancel(ctx), "detach database if exists "+fresh)
	return cmp.Or(err, detachErr)
}

// Close stops the engine, which releases its lock on the file.
func (db *DB) Close() error {
	return errors.Join(db.DB.Close(), db.ownTempDir.Remove())
}
