package raw_test

import (
	"testing"
	"time"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/meta"
	"github.com/wqrun/wqrun/runner/internal/raw"
)

func TestShortPaths(t *testing.T) {
	db, err := engine.Open(t.Context(), engine.Options{})
	must(t, err)
	defer func() { must(t, db.Close()) }()
	must(t, meta.Migrate(t.Context(), db))
	for _, name := range []string{"/home/ann/lab/a.csv", "/home/ann/a.csv", "/home/ann/a.csv.gz", "data/b.csv", "/srv/shop.db:users"} {
		must(t, raw.Record(t.Context(), db, time.Now(), &raw.File{Source: "s", Name: name}))
	}
	short, err := raw.ShortPaths(t.Context(), db)
	must(t, err)
	got := short.Replace("/home/ann/lab/a.csv:3, /home/ann/a.csv, /home/ann/a.csv.gz, data/b.csv, /srv/shop.db:users")
	if want := "lab/a.csv:3, ann/a.csv, a.csv.gz, data/b.csv, shop.db:users"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
