package project

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"github.com/wqrun/wqrun/runner/internal/problem"
)

// Connection is the part of a source that names a database or an API instead of files.
// Its addresses, token, headers and parameters may hold ${NAME} references to environment variables.
type Connection struct {
	SQLite    string  `yaml:"sqlite"`
	Postgres  string  `yaml:"postgres"`
	Table     string  `yaml:"table"`
	Query     string  `yaml:"query"`
	Cursor    string  `yaml:"cursor"`
	UniqueKey Strings `yaml:"unique_key"`
	API       *API    `yaml:"api"`
}

// IsSet reports whether any key of a connection was given.
func (c Connection) IsSet() bool {
	return c.SQLite != "" || c.Postgres != "" || c.API != nil ||
		c.Table != "" || c.Query != "" || c.Cursor != "" || len(c.UniqueKey) > 0
}

// API is a JSON endpoint that is read with GET.
type API struct {
	URL               string            `yaml:"url"`
	BearerToken       string            `yaml:"bearer_token"`
	Headers           map[string]string `yaml:"headers"`
	Params            map[string]string `yaml:"params"`
	Records           string            `yaml:"records"`
	Paging            Paging            `yaml:"paging"`
	Timeout           time.Duration     `yaml:"timeout"`
	RequestsPerSecond float64           `yaml:"requests_per_second"`
	Retries           *int              `yaml:"retries"`
}

// Paging says how an API leads from one page to the next. Next, HasMore, LastPage and Total are paths into a response.
type Paging struct {
	Type     string `yaml:"type"`
	Param    string `yaml:"param"`
	Start    *int   `yaml:"start"`
	Next     string `yaml:"next"`
	HasMore  string `yaml:"has_more"`
	LastPage string `yaml:"last_page"`
	Total    string `yaml:"total"`
	MaxPages int    `yaml:"max_pages"`
}

func (c Connection) validate(name string, place Place) error {
	if fault := c.fault(); fault != nil {
		return place.Errorf("source %s: %w", name, fault)
	}
	return nil
}

func (c Connection) fault() error {
	isDatabase := c.SQLite != "" || c.Postgres != ""
	switch {
	case !c.IsSet():
		return nil
	case c.SQLite != "" && c.Postgres != "", isDatabase && c.API != nil:
		return errors.New("give only one of sqlite, postgres and api")
	case !isDatabase && (cmp.Or(c.Table, c.Query, c.Cursor) != "" || len(c.UniqueKey) > 0):
		return errors.New("table, query, cursor and unique_key need sqlite or postgres")
	case c.API != nil:
		return c.API.fault()
	case (c.Table == "") == (c.Query == ""):
		return errors.New("give either a table or a query")
	case len(c.UniqueKey) > 0 && c.Cursor == "":
		return errors.New("unique_key needs a cursor; without one, each extract replaces the last")
	}
	return nil
}

func (a *API) fault() error {
	switch {
	case a.URL == "":
		return errors.New("api needs a url")
	case a.Timeout < 0, a.RequestsPerSecond < 0, a.Retries != nil && *a.Retries < 0, a.Paging.MaxPages < 0:
		return errors.New("timeout, requests_per_second, retries and max_pages can't be negative")
	}
	return a.Paging.fault()
}

// pagingKeys lists the keys that each type of paging takes, besides total and max_pages.
var pagingKeys = map[string][]string{
	"link":   {"next", "has_more"},
	"page":   {"param", "start", "has_more", "last_page"},
	"offset": {"param", "start", "has_more"},
	"cursor": {"param", "next", "has_more"},
	"none":   nil,
}

func (p Paging) fault() error {
	kind := cmp.Or(p.Type, "link")
	allowed, known := pagingKeys[kind]
	if !known {
		return problem.Input("unknown paging type %q%s", kind, problem.Suggest(kind, slices.Collect(maps.Keys(pagingKeys))))
	}
	given := map[string]bool{
		"param": p.Param != "", "start": p.Start != nil, "next": p.Next != "", "has_more": p.HasMore != "", "last_page": p.LastPage != "",
	}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		if given[key] && !slices.Contains(allowed, key) {
			return problem.Input("paging of type %s takes no %s", kind, key)
		}
	}
	if kind == "cursor" && p.Next == "" {
		return errors.New("paging of type cursor needs next, the path to the next page's cursor in a response")
	}
	return nil
}
