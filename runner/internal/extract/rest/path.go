package rest

import (
	"fmt"
	"iter"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/wqrun/wqrun/runner/internal/problem"
)

// lookup follows keys joined by dots. A key that has dots of its own, such as @odata.nextLink, is tried first.
func lookup(body gjson.Result, path string) gjson.Result {
	if path == "" {
		return body
	}
	if whole := body.Get(gjson.Escape(path)); whole.Exists() {
		return whole
	}
	key, rest, isNested := strings.Cut(strings.TrimPrefix(path, "$."), ".")
	inner := body.Get(gjson.Escape(key))
	if !isNested {
		return inner
	}
	return lookup(inner, rest)
}

// fields lists the paths and values of a response's objects, three levels deep, without going into lists.
func fields(body gjson.Result) iter.Seq2[string, gjson.Result] {
	return func(yield func(string, gjson.Result) bool) { walk(body, "", 3, yield) }
}

func walk(object gjson.Result, prefix string, depth int, yield func(string, gjson.Result) bool) bool {
	if depth == 0 || !object.IsObject() {
		return true
	}
	for key, value := range object.ForEach {
		if path := prefix + key.Str; !yield(path, value) || !walk(value, path+".", depth-1, yield) {
			return false
		}
	}
	return true
}

func suggestPath(body gjson.Result, path string) string {
	var known []string
	for candidate := range fields(body) {
		known = append(known, candidate)
	}
	return problem.Suggest(path, known)
}

// recordList finds a page's records. No content and a null list are an empty page, unless the response reports an error.
func (c *Client) recordList(body gjson.Result) (gjson.Result, error) {
	list := lookup(body, c.api.Records)
	for _, name := range []string{"error", "errors"} {
		if reported := body.Get(name); name != c.api.Records && body.IsObject() && isReported(reported) {
			return list, fmt.Errorf("the API reports an error%s", c.quote([]byte(reported.Raw)))
		}
	}
	if !body.Exists() || list.IsArray() || list.Exists() && list.Type == gjson.Null {
		return list, nil
	}
	var lists []string
	for path, value := range fields(body) {
		if value.IsArray() {
			lists = append(lists, path)
		}
	}
	hint := problem.Suggest(c.api.Records, lists)
	if hint == "" {
		hint = c.quote([]byte(body.Raw))
	}
	if c.api.Records == "" {
		return list, fmt.Errorf("the response is not a list: set records to the path of one%s", hint)
	}
	return list, fmt.Errorf("the response has no list at %q%s", c.api.Records, hint)
}

func isReported(value gjson.Result) bool {
	return value.Type == gjson.True || value.Str != "" || value.Get("0").Exists() || value.IsObject() && len(value.Map()) > 0
}
