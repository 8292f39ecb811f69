package engine

import (
	"context"
	"database/sql/driver"
	"reflect"
	"time"

	"github.com/duckdb/duckdb-go/v2"
	"github.com/duckdb/duckdb-go/v2/mapping"
)

// The driver prepares every statement and then executes it, and the engine plans one that writes at both steps.
// For small models planning is most of the work, so a statement without arguments goes to the engine in one call.

type directConnector struct{ *duckdb.Connector }

func (c directConnector) Connect(ctx context.Context) (driver.Conn, error) {
	opened, err := c.Connector.Connect(ctx)
	if err != nil {
		return nil, err
	}
	conn := opened.(*duckdb.Conn)
	// The driver doesn't export its handle.
	handle := reflect.ValueOf(conn).Elem().FieldByName("conn").FieldByName("Ptr").UnsafePointer()
	return directConn{conn, mapping.Connection{Ptr: handle}}, nil
}

type directConn struct {
	*duckdb.Conn
	handle mapping.Connection
}

// DriverConn returns the driver's own connection from the argument of sql.Conn.Raw.
func DriverConn(raw any) driver.Conn { return raw.(directConn).Conn }

func (c directConn) ExecContext(ctx context.Context, query string, args []driver.NamedValue) (driver.Result, error) {
	if len(args) > 0 {
		return c.Conn.ExecContext(ctx, query, args)
	} else if err := ctx.Err(); err != nil {
		return nil, err
	}
	defer c.interruptOnCancel(ctx)()
	var result mapping.Result
	defer mapping.DestroyResult(&result)
	if mapping.Query(c.handle, query, &result) == mapping.StateSuccess {
		return driver.RowsAffected(mapping.RowsChanged(&result)), nil
	} else if err := ctx.Err(); err != nil {
		return nil, err
	}
	return nil, &duckdb.Error{Msg: mapping.ResultError(&result)}
}

// interruptOnCancel keeps interrupting, since the engine forgets an interrupt that comes between two statements.
func (c directConn) interruptOnCancel(ctx context.Context) (stop func()) {
	finished, stopped := make(chan struct{}), make(chan struct{})
	disarm := context.AfterFunc(ctx, func() {
		defer close(stopped)
		for {
			mapping.Interrupt(c.handle)
			select {
			case <-finished:
				return
			case <-time.After(10 * time.Millisecond):
			}
		}
	})
	return func() {
		if close(finished); !disarm() {
			<-stopped
		}
	}
}
