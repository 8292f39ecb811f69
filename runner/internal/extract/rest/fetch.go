package rest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/hashicorp/go-retryablehttp"
	"github.com/tidwall/gjson"
)

const (
	defaultRetries = 4
	firstWait      = 500 * time.Millisecond
	longestWait    = 30 * time.Second
	maxRetryAfter  = 10 * time.Minute
	maxPageBytes   = 256 << 20
	maxQuotedBytes = 200
)

// final is a failure that no retry would mend.
type final struct{ error }

// page is one whole response.
type page struct {
	// address is where the response came from, after redirects.
	address *url.URL
	header  http.Header
	body    gjson.Result
	// isPartial says that its status was 206.
	isPartial bool
}

// fetch gets a page, and tries again after a busy or failing server, a timeout or a cut-off body.
func (c *Client) fetch(ctx context.Context, address *url.URL) (*page, error) {
	request, err := retryablehttp.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return nil, err
	}
	var fetched *page
	client := &retryablehttp.Client{
		HTTPClient: c.httpClient(), RetryMax: defaultRetries, RetryWaitMin: firstWait, RetryWaitMax: longestWait, Backoff: backoff,
		PrepareRetry: func(*http.Request) error { return c.limiter.Wait(ctx) },
		CheckRetry: func(ctx context.Context, response *http.Response, err error) (bool, error) {
			if err == nil {
				fetched, err = c.readPage(response)
			}
			if err == nil || errors.As(err, &final{}) || c.first.Scheme == "file" {
				return false, err
			}
			retry, _ := retryablehttp.DefaultRetryPolicy(ctx, response, err)
			return retry, err
		},
		ErrorHandler: func(_ *http.Response, err error, attempts int) (*http.Response, error) {
			return nil, c.explain(err, attempts)
		},
	}
	if c.api.Retries != nil {
		client.RetryMax = *c.api.Retries
	}
	if err := c.limiter.Wait(ctx); err != nil {
		return nil, err
	}
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	return fetched, response.Body.Close()
}

// backoff doubles the wait with each attempt, unless the response has a Retry-After, whatever its status.
func backoff(least, most time.Duration, attempt int, response *http.Response) time.Duration {
	if response != nil {
		response = &http.Response{StatusCode: http.StatusTooManyRequests, Header: response.Header}
	}
	return retryablehttp.DefaultBackoff(least, most, attempt, response)
}

func (c *Client) readPage(response *http.Response) (*page, error) {
	body, err := io.ReadAll(io.LimitReader(response.Body, maxPageBytes+1))
	_ = response.Body.Close() // Reading has already said whether the body is whole.
	body = bytes.TrimPrefix(body, []byte("\uFEFF"))
	switch status := response.StatusCode; {
	case status == http.StatusNoContent:
		body = nil
	case status != http.StatusOK && status != http.StatusPartialContent:
		return nil, c.refusal(response, body)
	case err != nil:
		return nil, fmt.Errorf("the response was cut off: %w", err)
	case len(body) > maxPageBytes:
		return nil, final{fmt.Errorf("the response is over %d MiB: ask for smaller pages", maxPageBytes>>20)}
	case !json.Valid(body):
		return nil, fmt.Errorf("the response is cut off or is not JSON%s", c.quote(body))
	}
	return &page{
		address: response.Request.URL, header: response.Header, body: gjson.ParseBytes(body),
		isPartial: response.StatusCode == http.StatusPartialContent,
	}, nil
}

func (c *Client) refusal(response *http.Response, body []byte) error {
	status := response.StatusCode
	if c.first.Scheme == "file" {
		return fmt.Errorf("the project has no saved response %s; a web address starts with https://", strings.TrimPrefix(response.Request.URL.Path, "/"))
	}
	err := fmt.Errorf("the API answered %d %s%s", status, http.StatusText(status), c.quote(body))
	isPassing := status == http.StatusTooManyRequests || status == http.StatusRequestTimeout || status >= 500 ||
		status == http.StatusForbidden && response.Header.Get("Retry-After") != ""
	switch wait := backoff(0, 0, 0, response); {
	case !isPassing && !c.isHome(response.Request.URL):
		return final{fmt.Errorf("%w; it had led to another host, %s, which is sent no credentials", err, response.Request.URL.Host)}
	case !isPassing:
		return final{err}
	case wait > maxRetryAfter:
		return final{fmt.Errorf("%w; it asks for a wait of %s, so try later", err, wait.Round(time.Second))}
	}
	return err
}

// quote gives the start of a body. Secrets are hidden first, as the cut could leave half of one unrecognised.
func (c *Client) quote(body []byte) string {
	text := strings.Join(strings.Fields(c.vault.Redact(string(body))), " ")
	if len(text) > maxQuotedBytes {
		text = text[:maxQuotedBytes] + "..."
	}
	text = strings.Map(func(r rune) rune { return max(r, ' ') }, text)
	return strings.TrimSuffix(": "+text, ": ")
}

// explain drops the address from an error, since a link may hold a signature that the vault doesn't know.
func (c *Client) explain(err error, attempts int) error {
	if withAddress, ok := errors.AsType[*url.Error](err); ok {
		err = withAddress.Err
	}
	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("no whole answer within the timeout of %s", c.httpClient().Timeout)
	}
	if attempts > 1 {
		return fmt.Errorf("gave up after %d attempts: %w", attempts, err)
	}
	return err
}
