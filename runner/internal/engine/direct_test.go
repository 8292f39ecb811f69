package engine

import (
	"context"
	"errors"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/duckdb/duckdb-go/v2"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func open(t *testing.T, o Options) *DB {
	t.Helper()
	db := must(Open(t.Context(), o))
	t.Cleanup(func() { _ = db.Close() })
	return db
}

// The handle is found by reflection, so this is what tells whether a new driver still works.
func TestDirectStatementsRunOnTheDriversOwnConnection(t *testing.T) {
	conn := must(open(t, Options{}).Conn(t.Context()))
	defer func() { _ = conn.Close() }()
	result := must(conn.ExecContext(t.Context(), "create temp table t as from range(3); insert into t values (7), (8)"))
	if got := must(result.RowsAffected()); got != 2 {
		t.Errorf("the last statement changed %d rows", got)
	}
	tx := must(conn.BeginTx(t.Context(), nil))
	must(tx.Exec("delete from t"))
	must(0, tx.Rollback())
	must(conn.ExecContext(t.Context(), "delete from t where range < ?", 2))
	if got := must(Values[int](t.Context(), conn, "from t order by 1")); !slices.Equal(got, []int{2, 7, 8}) {
		t.Errorf("got %v", got)
	}
	must(0, conn.Raw(func(raw any) error { return must(duckdb.NewAppenderFromConn(DriverConn(raw), "", "t")).Close() }))
}

func TestADirectStatementStopsAtItsFirstError(t *testing.T) {
	db := open(t, Options{})
	_, err := db.Exec("create table a as select 1; select nope; create table b as select 1")
	if tables := must(Relations(t.Context(), db)); err == nil || !strings.Contains(err.Error(), "nope") ||
		len(tables) != 1 {
		t.Errorf("got %v and %v", err, tables)
	}
}

func TestCancellingInterruptsThatStatementAndNoLaterOne(t *testing.T) {
	conn := must(open(t, Options{Threads: 1}).Conn(t.Context()))
	defer func() { _ = conn.Close() }()
	// Short statements come first, so that some cancellations fall between two of them.
	endless := strings.Repeat("select 1; ", 20) + "select max(hash(range)) from range(1000000000000000)"
	for wait := range 20 {
		ctx, cancel := context.WithTimeout(t.Context(), time.Duration(wait)*500*time.Microsecond)
		if _, err := conn.ExecContext(ctx, endless); !errors.Is(err, context.DeadlineExceeded) {
			t.Fatalf("got %v", err)
		}
		cancel()
		must(conn.ExecContext(t.Context(), "select max(hash(range)) from range(100000)"))
	}
}
