package serve

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"os"
	"time"

	"github.com/wqrun/wqrun/runner/internal/chart"
	"github.com/wqrun/wqrun/runner/internal/output"
	"github.com/wqrun/wqrun/runner/internal/problem"
)

// statusError is an error with the HTTP status that it is answered with.
type statusError struct {
	status int
	error
}

func notFound(format string, args ...any) error {
	return statusError{http.StatusNotFound, fmt.Errorf(format, args...)}
}

// call is one request to the API, with the build that answers it.
type call struct {
	*snapshot
	w     http.ResponseWriter
	name  string
	query url.Values
}

// api gives a handler an open database and a deadline. The handler returns what to send as JSON, or nil if it has
// written the response.
func (s *Server) api(handler func(context.Context, call) (any, error)) http.Handler {
	answer := func(w http.ResponseWriter, r *http.Request) (any, error) {
		query, err := url.ParseQuery(r.URL.RawQuery)
		if err != nil {
			return nil, problem.Input("%w", err)
		}
		timeout := queryTimeout
		if query.Get("format") == "csv" {
			timeout = downloadTimeout
			_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(timeout)) // Without it, the shorter one holds.
		}
		ctx, cancel := context.WithTimeout(r.Context(), timeout)
		defer cancel()
		body, err := s.inTurn(ctx, func(current *snapshot) (any, error) {
			return handler(ctx, call{current, w, r.PathValue("name"), query})
		})
		if err != nil && ctx.Err() != nil {
			return nil, unavailable("no answer within %s: narrow the filters, or make the model a table", timeout)
		}
		return body, err
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, err := answer(w, r); err != nil {
			writeError(w, err)
		} else if body != nil {
			writeJSON(w, http.StatusOK, body)
		}
	})
}

func (s *Server) inTurn(ctx context.Context, use func(*snapshot) (any, error)) (any, error) {
	select {
	case s.turns <- struct{}{}:
		defer func() { <-s.turns }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	current, err := s.database.acquire(ctx)
	if err != nil {
		return nil, err
	}
	defer s.database.release(current)
	return use(current)
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // It fails only if the client has left.
}

func writeError(w http.ResponseWriter, err error) {
	status := http.StatusInternalServerError
	if known, is := errors.AsType[statusError](err); is {
		status = known.status
	} else if problem.ExitCode(err) == 2 {
		status = http.StatusBadRequest
	}
	writeJSON(w, status, map[string]string{"error": err.Error()})
}

// serveVersion doesn't open the file, so a page that is left open holds no lock on it.
func (s *Server) serveVersion(w http.ResponseWriter, _ *http.Request) {
	version := ""
	if file, err := os.Stat(s.database.options.Path); err == nil {
		version = versionOf(file)
	}
	writeJSON(w, http.StatusOK, map[string]string{"version": version})
}

// definition is all that the page needs to lay itself out.
type definition struct {
	Build build `json:"build"`
	*chart.Dashboard
}

func serveDashboard(_ context.Context, c call) (any, error) {
	return definition{c.build, c.dashboard}, nil
}

func serveChoices(ctx context.Context, c call) (any, error) {
	filter := c.dashboard.Filter(c.name)
	if filter == nil {
		return nil, notFound("there is no filter %q%s", c.name, problem.Suggest(c.name, c.dashboard.FilterNames()))
	}
	choices, total, err := filter.Search(ctx, c.db, c.query.Get("search"))
	return map[string]any{"total": total, "rows": choices}, err
}

func serveChart(ctx context.Context, c call) (any, error) {
	view := c.dashboard.Chart(c.name)
	if view == nil {
		return nil, notFound("there is no view %q%s", c.name, problem.Suggest(c.name, c.dashboard.ChartNames()))
	}
	return c.serveRows(ctx, view)
}

func (c call) serveRows(ctx context.Context, view *chart.Chart) (any, error) {
	format := c.query.Get("format")
	if format != "" && format != "json" && format != "csv" {
		return nil, problem.Input("format must be json or csv; found %q", format)
	}
	c.query.Del("format")
	request, err := c.dashboard.Parse(ctx, c.db, view, c.query)
	if err != nil {
		return nil, err
	}
	if format != "csv" {
		return c.fetch(ctx, view, request)
	}
	if c.query.Get("limit") == "" && c.query.Get("offset") == "" {
		request.Limit = 0
	}
	file := &download{w: c.w, name: view.Name + ".csv"}
	if _, err = view.Fetch(ctx, c.db, request, output.CSV(file)); err != nil && file.hasStarted {
		// Breaking the connection tells the client that the file is not whole.
		panic(http.ErrAbortHandler)
	}
	return nil, err
}

// rowsAnswer is one page of a view.
type rowsAnswer struct {
	Name    string `json:"name"`
	BuildID int    `json:"build_id"`
	chart.Part
	Rows json.RawMessage `json:"rows"`
}

func (s *snapshot) fetch(ctx context.Context, view *chart.Chart, request chart.Request) (rowsAnswer, error) {
	var rows bytes.Buffer
	part, err := view.Fetch(ctx, s.db, request, output.JSON(&rows))
	return rowsAnswer{view.Name, s.build.ID, part, rows.Bytes()}, err
}

// download sends its headers with its first bytes, so that an error before then can still be answered as one.
type download struct {
	w          http.ResponseWriter
	name       string
	hasStarted bool
}

func (d *download) Write(data []byte) (int, error) {
	if !d.hasStarted {
		d.hasStarted = true
		d.w.Header().Set("Content-Type", "text/csv; charset=utf-8")
		d.w.Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": d.name}))
	}
	return d.w.Write(data)
}
