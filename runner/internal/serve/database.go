package serve

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"sync"
	"time"

	"github.com/wqrun/wqrun/runner/internal/chart"
	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/publish"
)

// idleTime is how long the file stays open after a request: enough to span one page's requests. A reader's lock
// keeps other programs from writing, so it is not held longer.
const idleTime = time.Second

// build describes the build that a file holds.
type build struct {
	ID          int       `json:"build_id"`
	ProjectName string    `json:"project_name"`
	FinishedAt  time.Time `json:"finished_at"`
	IsDemo      bool      `json:"is_demo"`
}

// snapshot is one published file, open. A build replaces the file by renaming, so a snapshot never changes.
type snapshot struct {
	db        *engine.DB
	dashboard *chart.Dashboard
	build     build
	file      fs.FileInfo
	users     int
}

func unavailable(format string, args ...any) error {
	return statusError{http.StatusServiceUnavailable, fmt.Errorf(format, args...)}
}

// closedError says that the file could not be opened, which may pass without a new build.
type closedError struct{ error }

func openSnapshot(ctx context.Context, options engine.Options) (*snapshot, error) {
	// If a build publishes between these two steps, the next request sees a changed file and opens it again.
	file, statErr := os.Stat(options.Path)
	options.Sealed = true
	db, err := publish.Open(ctx, options)
	if err != nil {
		return nil, err
	} else if statErr != nil {
		_ = db.Close()
		return openSnapshot(ctx, options)
	}
	s := &snapshot{db: db, file: file}
	if s.dashboard, err = chart.Load(ctx, db); err == nil {
		err = db.QueryRowContext(ctx, `
			select build_id, project_name, coalesce(finished_at, started_at), is_demo
			from meta.builds order by build_id desc limit 1`).Scan(&s.build.ID, &s.build.ProjectName, &s.build.FinishedAt, &s.build.IsDemo)
	}
	if err != nil {
		return nil, errors.Join(problem.Input("%s holds no dashboard: run `wqrun build`", publish.Shown(options.Path)),
			db.Close())
	}
	return s, nil
}

// versionOf changes whenever the file does.
func versionOf(file fs.FileInfo) string {
	return fmt.Sprintf("%x-%x", file.ModTime().UnixNano(), file.Size())
}

// database hands out the newest snapshot, and closes each once it is unused and either replaced or idle.
type database struct {
	options engine.Options
	mu      sync.Mutex
	current *snapshot
	idle    *time.Timer
	// Opening waits a while for a writer. Requests that queued behind it share its failure, and don't each wait again.
	failure  error
	failedAt time.Time
}

// acquire must be paired with release.
func (d *database) acquire(ctx context.Context) (*snapshot, error) {
	arrivedAt := time.Now()
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.failedAt.After(arrivedAt) {
		return nil, d.failure
	}
	if d.current != nil {
		file, err := os.Stat(d.options.Path)
		if err != nil || !os.SameFile(file, d.current.file) || versionOf(file) != versionOf(d.current.file) {
			d.retire()
		}
	}
	if d.current == nil {
		opened, err := openSnapshot(context.WithoutCancel(ctx), d.options)
		if err != nil {
			d.failure, d.failedAt = unavailable("%w", closedError{err}), time.Now()
			return nil, d.failure
		}
		d.current = opened
	}
	d.current.users++
	return d.current, nil
}

func (d *database) release(s *snapshot) {
	d.mu.Lock()
	defer d.mu.Unlock()
	s.users--
	switch {
	case s.users > 0:
	case s != d.current:
		s.close()
	case d.idle == nil:
		d.idle = time.AfterFunc(idleTime, d.closeIfUnused)
	default:
		d.idle.Reset(idleTime)
	}
}

func (d *database) closeIfUnused() {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.current != nil && d.current.users == 0 {
		d.retire()
	}
}

// retire leaves the current snapshot to its last user to close.
func (d *database) retire() {
	if d.current.users == 0 {
		d.current.close()
	}
	d.current = nil
}

func (s *snapshot) close() {
	_ = s.db.Close() // Nothing was written, so nothing can be lost.
}
