package extract

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/dustin/go-humanize"

	"github.com/wqrun/wqrun/runner/internal/engine"
)

const (
	largeSpoolBytes = 32 << 20
	leastLoadMemory = 96 << 20
	loadThreads     = 2
	// rowGroupRows is how many rows each of the engine's threads gathers before it writes them.
	rowGroupRows = 122_880
	bytesPerCell = 16
)

// LoadsAlone reports whether Load lowers the engine's limits for a while, so that nothing else may run beside it.
func (r *Result) LoadsAlone() bool { return !r.Unchanged && r.rows.Bytes() > largeSpoolBytes }

// inBoundedMemory runs a load under a memory limit that depends on the rows' width, not on their number.
// Left to itself, the engine keeps each block that it writes in memory, up to most of the machine's.
func (r *Result) inBoundedMemory(ctx context.Context, conn *sql.Conn, load func(context.Context, *sql.Conn) error) error {
	if !r.LoadsAlone() {
		return load(ctx, conn)
	}
	var memory string
	var threads int
	if err := conn.QueryRowContext(ctx, "select current_setting('memory_limit'), current_setting('threads')").Scan(&memory, &threads); err != nil {
		return err
	}
	rowBytes := uint64(r.rows.Bytes())/r.rows.All.Rows + bytesPerCell*uint64(len(r.rows.Columns))
	bound := leastLoadMemory + loadThreads*min(rowGroupRows, r.rows.All.Rows)*rowBytes
	if allowed, err := humanize.ParseBytes(memory); err == nil && allowed <= bound {
		return load(ctx, conn)
	}
	err := setLimits(ctx, conn, fmt.Sprintf("%dB", bound), min(threads, loadThreads))
	if err == nil {
		err = load(ctx, conn)
	}
	if err := setLimits(context.WithoutCancel(ctx), conn, memory, threads); err != nil {
		return err
	}
	// The bound is an estimate, which a few very long rows can defeat.
	if engine.FailureOf(err) == engine.OutOfMemory {
		return load(ctx, conn)
	}
	return err
}

func setLimits(ctx context.Context, conn *sql.Conn, memory string, threads int) error {
	_, err := conn.ExecContext(ctx, fmt.Sprintf("set global memory_limit = %s; set global threads = %d", engine.Literal(memory), threads))
	return err
}
