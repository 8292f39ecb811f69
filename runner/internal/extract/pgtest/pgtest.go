// Package pgtest gives tests a database of their own on a real PostgreSQL.
package pgtest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"strings"
	"testing"

	"github.com/jackc/pgx/v5"
)

// Variable holds the URL of a server on which tests may create databases.
const Variable = "WQRUN_TEST_POSTGRES"

// Database is dropped when its test ends.
type Database struct {
	URL  string
	conn *pgx.Conn
	tb   testing.TB
}

// New creates an empty database. Without a server it skips the test, or fails it in CI.
func New(tb testing.TB) *Database {
	tb.Helper()
	server := os.Getenv(Variable)
	if server == "" && os.Getenv("CI") != "" {
		tb.Fatalf("%s is not set, and CI must test against PostgreSQL", Variable)
	} else if server == "" {
		tb.Skipf("no PostgreSQL: set %s, as `. .ci/postgres.sh; start_postgres` does", Variable)
	}
	address, err := url.Parse(server)
	if err != nil {
		tb.Fatalf("%s is not a URL", Variable)
	}
	name := "wqrun_" + strings.ToLower(rand.Text())
	admin := connect(tb, server)
	admin.Exec("create database " + name)
	tb.Cleanup(func() { admin.Exec("drop database " + name + " with (force)") })
	address.Path = "/" + name
	return connect(tb, address.String())
}

func connect(tb testing.TB, address string) *Database {
	tb.Helper()
	conn, err := pgx.Connect(context.Background(), address)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { _ = conn.Close(context.Background()) })
	return &Database{address, conn, tb}
}

// Exec runs statements, and fails the test if one fails.
func (d *Database) Exec(statements string) {
	d.tb.Helper()
	if _, err := d.conn.Exec(context.Background(), statements); err != nil {
		d.tb.Fatal(err)
	}
}
