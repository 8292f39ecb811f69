package scratch

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyAbandonedFoldersAreCleared(t *testing.T) {
	parent := t.TempDir()
	live, err := New(parent)
	if err != nil {
		t.Fatal(err)
	}
	stays := map[string]bool{filepath.Base(live.Path): true, prefix + "123": false, prefix + "notes": true,
		"wqrun-123": true}
	for name := range stays {
		if err := os.MkdirAll(filepath.Join(parent, name, "inside"), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	next, err := New(parent)
	if err == nil {
		err = next.Remove()
	}
	if entries, _ := os.ReadDir(parent); err != nil || len(entries) != 3 {
		t.Errorf("got %v, %v", entries, err)
	}
	for name, want := range stays {
		if _, err := os.Stat(filepath.Join(parent, name, "inside")); (err == nil) != want {
			t.Errorf("%s: %v", name, err)
		}
	}
}
