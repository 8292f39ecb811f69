package e2e

import (
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"runtime"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/wqrun/wqrun/runner/internal/extract/pgtest"
)

// expectNoTrace looks for a secret in what commands printed, and in every file of the workspace.
func expectNoTrace(w *workspace, secret string, printed ...outcome) {
	w.t.Helper()
	for _, o := range printed {
		if strings.Contains(o.text(), secret) {
			w.t.Errorf("the secret was printed:\n%s", o.text())
		}
	}
	err := fs.WalkDir(os.DirFS(w.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.Contains(w.read(name), secret) {
			w.t.Errorf("the secret is in %s", name)
		}
		return err
	})
	if err != nil {
		w.t.Fatal(err)
	}
}

// dumpRecords writes the database's own records as text, since compression would hide a secret in the file.
func dumpRecords(w *workspace) {
	w.t.Helper()
	w.ok("export", "meta", "raw", "--to", "dump", "--format", "jsonl")
}

func TestAPISourceThroughFailuresAndOffline(t *testing.T) {
	t.Parallel()
	const token = "s3cret-t0ken"
	var secondPage, isBroken atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch page := r.FormValue("page"); {
		case page == "1":
			_, _ = fmt.Fprintf(w, `[{"n": %d, "asked_with": %q}]`, 1+isBroken.Load(), r.URL.String())
		case page == "3":
			_, _ = fmt.Fprint(w, "[]")
		case isBroken.Load() == 1:
			w.Header().Set("Retry-After", "0")
			http.Error(w, "no luck for "+r.Header.Get("Authorization"), http.StatusInternalServerError)
		default:
			w.Header().Set("Retry-After", "0")
			attempt := min(secondPage.Add(1), 4) - 1
			w.WriteHeader([]int{429, 500, 200, 200}[attempt])
			_, _ = fmt.Fprint(w, []string{"", "", `[{"n": 10}, {"n`, `[{"n": 10}, {"n": 100}]`}[attempt])
		}
	}))
	defer server.Close()
	w := newWorkspace(t, map[string]string{
		"project.yaml": `{name: p, database: p.duckdb, sources: {items: {api: {
			url: "${API}/items", bearer_token: "${TOKEN}", params: {api_key: "${TOKEN}"}, paging: {type: page}}}}}`,
		"models/total.sql": "select sum(n) as n from raw.items",
	})
	w.env = []string{"API=" + server.URL, "TOKEN=" + token}
	printed := []outcome{w.ok("build"), w.ok("compile")}
	w.expect("from total", "111")
	published := w.read("p.duckdb")

	printed = append(printed, w.ok("build"))
	isBroken.Store(1)
	printed = append(printed, w.fails(2, "source items: page 2: gave up after 5 attempts: the API answered 500", "build", "--json", "--junit", "junit.xml"))
	if w.read("p.duckdb") != published {
		t.Error("an unchanged extract or a failed one rewrote the database")
	}

	w.env = nil
	w.fails(2, "API, which is not set", "build")
	w.write("models/total.sql", "select max(n) as n from raw.items")
	w.ok("build", "--offline")
	w.ok("build", "--offline", "--full-refresh")
	w.ok("test")
	w.expect("from total", "100")
	dumpRecords(w)
	expectNoTrace(w, token, printed...)
}

func TestPostgresSourceWithACursor(t *testing.T) {
	t.Parallel()
	server := pgtest.New(t)
	server.Exec("create table orders (id int, amount numeric(10, 2), version int); insert into orders values (1, 0.10, 1), (2, 0.20, 2)")
	w := newWorkspace(t, map[string]string{
		"project.yaml":     `{name: p, database: p.duckdb, sources: {orders: {postgres: "${SHOP}", table: orders, cursor: version, unique_key: id}}}`,
		"models/total.sql": "select sum(amount) as amount from raw.orders",
	})
	w.env = []string{"SHOP=" + server.URL}
	printed := []outcome{w.ok("build")}
	w.expect("from total", "0.3")
	published := w.read("p.duckdb")
	if w.ok("build"); w.read("p.duckdb") != published {
		t.Error("an unchanged extract rewrote the database")
	}

	// A failed build must not move the cursor on.
	server.Exec("update orders set amount = 5, version = 3 where id = 1; insert into orders values (3, 100, 4)")
	w.write("tests/fails.sql", "select * from total")
	printed = append(printed, w.fails(1, "fails", "build"))
	w.remove("tests")
	w.ok("build")
	w.expect("from total", "105.2")

	dumpRecords(w)
	address, err := url.Parse(server.URL)
	if password, isSet := address.User.Password(); err == nil && isSet && len(password) > 8 {
		expectNoTrace(w, password, printed...)
	}
}

// BenchmarkPostgresMemory reports the peak memory of a whole build at three sizes of extract.
func BenchmarkPostgresMemory(b *testing.B) {
	server := pgtest.New(b)
	for _, rows := range []int{500_000, 5_000_000, 10_000_000} {
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			server.Exec(fmt.Sprintf(`drop table if exists orders; create unlogged table orders as
				select n::bigint as id, n %% 9973 as user_id, (n::bigint * 7919 %% 100000 / 100.0)::numeric(12, 2) as amount,
					timestamptz '2020-01-01 00:00+00' + n * interval '7 seconds' as ordered_at, nullif(md5(n::text), md5('1')) as note
				from generate_series(1, %d) as n`, rows))
			var peak int64
			for b.Loop() {
				w := newWorkspace(b, map[string]string{"project.yaml": `{name: p, database: p.duckdb, sources: {orders: {postgres: "${SHOP}", table: orders}}}`})
				w.env = []string{"SHOP=" + server.URL}
				build := w.command("wqrun", "build")
				if built := w.finish(build); built.code != 0 {
					b.Fatal(built.text())
				}
				peak = max(peak, build.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
				w.expect("select count(*), count(note), max(id) from raw.orders", fmt.Sprintf("%d|%d|%[1]d", rows, rows-1))
			}
			if runtime.GOOS == "darwin" {
				peak /= 1024 // macOS counts bytes, and Linux kibibytes.
			}
			b.ReportMetric(float64(peak)/1024, "peak-MiB")
		})
	}
}
