package serve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"mime"
	"net/http"
	"os"

	"github.com/wqrun/wqrun/runner/internal/chart"
)

// byteOrderMark is what tells Excel that a CSV file is UTF-8.
const byteOrderMark = "\ufeff"

// download is a finished CSV file. Sending it takes neither the database nor a turn, however slow the client is.
type download struct {
	file         *os.File
	name, prefix string
}

// spool writes the rows into the engine's own temporary folder, the one place where a sealed engine may write.
func (s *snapshot) spool(ctx context.Context, view *chart.Chart, request chart.Request, prefix string) (*download,
	error) {
	var folder string
	if err := s.db.QueryRowContext(ctx, "select current_setting('temp_directory')").Scan(&folder); err != nil {
		return nil, err
	}
	file, err := os.CreateTemp(folder, "download-*.csv")
	if err != nil {
		return nil, err
	}
	if err := errors.Join(view.WriteCSV(ctx, s.db, request, file.Name()), os.Remove(file.Name())); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &download{file, view.Name + ".csv", prefix}, nil
}

// send states the length, so that a client can tell a file that was cut short.
func (d *download) send(w http.ResponseWriter) {
	defer func() { _ = d.file.Close() }()
	info, err := d.file.Stat()
	if err != nil {
		writeError(w, err)
		return
	}
	w.Header().Set("Content-Type", "text/csv; charset=utf-8")
	w.Header().Set("Content-Length", fmt.Sprint(int64(len(d.prefix))+info.Size()))
	w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": d.name}))
	// These fail only if the client has left.
	_, _ = io.WriteString(w, d.prefix)
	_, _ = io.Copy(w, d.file)
}
