package serve

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/wqrun/wqrun/runner/internal/chart"
	"github.com/wqrun/wqrun/runner/internal/engine"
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

func openSnapshot(ctx context.Context, path string) (*snapshot, error) {
	file, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, unavailable("there is no database at %s yet: run `wqrun build`", path)
	} else if err != nil {
		return nil, unavailable("%w", err)
	}
	db, err := engine.Open(ctx, engine.Options{Path: path, ReadOnly: true, Sealed: true})
	if err != nil && strings.Contains(err.Error(), "Could not set lock") {
		return nil, unavailable("another program has %s open for writing: close it, or open the file read-only there", path)
	} else if err != nil {
		return nil, unavailable("%w", err)
	}
	s := &snapshot{db: db, file: file}
	if s.dashboard, err = chart.Load(ctx, db); err == nil {
		err = db.QueryRowContext(ctx, `
			select build_id, project_name, coalesce(finished_at, started_at), is_demo
			from meta.builds order by build_id desc limit 1`).Scan(&s.build.ID, &s.build.ProjectName, &s.build.FinishedAt, &s.build.IsDemo)
	}
	if err != nil {
		return nil, errors.Join(unavailable("%s holds no dashboard: run `wqrun build`", path), db.Close())
	}
	return s, nil
}

// versionOf changes whenever the file does.
func versionOf(file fs.FileInfo) string {
	return fmt.Sprintf("%x-%x", file.ModTime().UnixNano(), file.Size())
}

// database hands out the newest snapshot, and closes each once it is unused and either replaced or idle.
type database struct {
	path    string
	mu      sync.Mutex
	current *snapshot
	idle    *time.Timer
}

// acquire must be paired with release.
func (d *database) acquire(ctx context.Context) (*snapshot, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.current != nil {
		file, err := os.Stat(d.path)
		if err != nil || !os.SameFile(file, d.current.file) || versionOf(file) != versionOf(d.current.file) {
			d.retire()
		}
	}
	if d.current == nil {
		opened, err := openSnapshot(context.WithoutCancel(ctx), d.path)
		if err != nil {
			return nil, err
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
