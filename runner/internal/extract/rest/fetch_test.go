package rest

import (
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/wqrun/wqrun/runner/internal/project"
)

func status(code int, retryAfter string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		if retryAfter != "" {
			w.Header().Set("Retry-After", retryAfter)
		}
		w.WriteHeader(code)
	}
}

func TestFailuresAreRetriedOrFinal(t *testing.T) {
	for name, test := range map[string]struct {
		fail      http.HandlerFunc
		isRetried bool
		message   string
	}{
		"429": {status(429, "0"), true, "429 Too Many Requests"},
		"500": {status(500, ""), true, "500 Internal Server Error"},
		"a cut-off body": {func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Length", "100")
			_, _ = fmt.Fprint(w, "[7]")
		}, true, "cut off"},
		"half the JSON": {func(w http.ResponseWriter, _ *http.Request) { _, _ = fmt.Fprint(w, "[7, 8") }, true, "cut off or is not JSON: [7, 8"},
		"no body":       {status(200, ""), true, "cut off or is not JSON"},
		"a timeout":     {func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() }, true, "within the timeout of 2s"},
		"401":           {status(401, ""), false, "401 Unauthorized"},
		"a long wait":   {status(429, "86400"), false, "a wait of 24h0m0s"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var requests atomic.Int32
			address := serve(t, func(w http.ResponseWriter, r *http.Request) {
				if requests.Add(1) == 1 || r.URL.Path == "/always" {
					test.fail(w, r)
				} else {
					_, _ = fmt.Fprint(w, "[1]")
				}
			})
			api := project.API{URL: address, Retries: new(1), Timeout: 2 * time.Second}
			if got := read(t, api); (got == "1") != test.isRetried {
				t.Errorf("after one failure got %q; retried should be %v", got, test.isRetried)
			}
			api.URL += "/always"
			expectPart(t, read(t, api), test.message)
		})
	}
}

// These check only that wqrun waits long enough, which a slow machine can't break.
func TestRetryAfterAndRateLimitAreRespected(t *testing.T) {
	t.Parallel()
	var requests atomic.Int32
	address := serve(t, func(w http.ResponseWriter, r *http.Request) {
		if page := r.FormValue("page"); requests.Add(1) == 1 {
			status(503, "1")(w, r)
		} else {
			_, _ = fmt.Fprintf(w, "[%s]", strings.TrimPrefix(page, "3"))
		}
	})
	for _, api := range []project.API{{}, {RequestsPerSecond: 2}} {
		api.URL, api.Paging.Type = address, "page"
		start := time.Now()
		if got := read(t, api); got != "1 2" || time.Since(start) < 990*time.Millisecond {
			t.Errorf("got %q after %s, want 1 2 after a second or more", got, time.Since(start))
		}
	}
}

func TestCredentialsStayWithTheirHost(t *testing.T) {
	t.Setenv("TOKEN", "token-value")
	t.Setenv("KEY", "key-value")
	// Both servers answer with the credentials that they were sent.
	echo := func(w http.ResponseWriter, r *http.Request) {
		_, _ = fmt.Fprintf(w, `["%s|%s|%s|%s"]`, r.Header.Get("Authorization"), r.Header.Get("X-Own"), r.FormValue("api_key"), r.Referer())
	}
	other := serve(t, echo)
	home := serve(t, func(w http.ResponseWriter, r *http.Request) {
		switch to := strings.Replace(r.FormValue("to"), "OTHER", other, 1); r.URL.Path {
		case "/redirect":
			http.Redirect(w, r, strings.Replace(to, "QUERY", r.URL.RawQuery, 1), http.StatusFound)
		case "/link":
			w.Header().Set("Link", "<"+to+">; rel=next")
			_, _ = fmt.Fprint(w, "[]")
		default:
			echo(w, r)
		}
	})
	for path, want := range map[string]string{
		"/redirect?to=/echo":           `"Bearer token-value|key-value|key-value|"`,
		"/link?to=/echo":               `"Bearer token-value|key-value|key-value|"`,
		"/redirect?to=OTHER":           `"|||"`,
		"/link?to=OTHER":               `"|||"`,
		"/redirect?to=OTHER/?QUERY":    "with a secret in the address: not followed",
		"/link?to=file:///page.json":   "not followed between files and the web",
		"/redirect?to=/redirect?QUERY": "stopped after 10 redirects",
	} {
		expectPart(t, read(t, project.API{
			URL: home + path, BearerToken: "${TOKEN}", Headers: map[string]string{"X-Own": "${KEY}"}, Params: map[string]string{"api_key": "${KEY}"},
		}), want)
	}
	withUser := strings.Replace(home, "://", "://me:${KEY}@", 1)
	expectPart(t, read(t, project.API{URL: withUser + "/link?to=/echo"}), `"Basic bWU6a2V5LXZhbHVl|||"`)
	expectPart(t, read(t, project.API{URL: withUser + "/link?to=OTHER"}), `"|||"`)
}
