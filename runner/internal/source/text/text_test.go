package text

import (
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestEncodingNames(t *testing.T) {
	for name, want := range map[string]string{"Latin1": "é", "ISO-8859-1": "é", "cp1252": "é", "windows-1251": "й", "macintosh": "È"} {
		found, err := Encoding(name)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := found.NewDecoder().String("\xe9"); err != nil || got != want {
			t.Errorf("%s: got %q and %v, want %q", name, got, err, want)
		}
	}
}

func TestGzipPastTheLimit(t *testing.T) {
	var member bytes.Buffer
	w := gzip.NewWriter(&member)
	_, err := w.Write(make([]byte, 1<<20))
	path := filepath.Join(t.TempDir(), "f.gz")
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, bytes.Repeat(member.Bytes(), gzipAllowance>>20+1), 0o600); err != nil {
		t.Fatal(err)
	}
	file, err := Open(t.Context(), path, "")
	if err != nil {
		t.Fatal(err)
	}
	_, err = io.Copy(io.Discard, file)
	if err = errors.Join(err, file.Close()); err == nil || !strings.Contains(err.Error(), "unpacks to more than the limit") {
		t.Errorf("got %v", err)
	}
}
