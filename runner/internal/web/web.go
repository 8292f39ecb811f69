// Package web holds the dashboard's page, scripts and style, and the Vega libraries that draw its charts.
package web

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"io/fs"
	"path"
)

// Assets are the files that the served page loads from assets/.
//
//go:embed static third_party
var Assets embed.FS

var (
	//go:embed page.html
	pageText string
	page     = template.Must(template.New("page").Parse(pageText))
	//go:embed third_party/LICENSES.txt
	licences string
)

// MediaType returns an asset's type. The system's own table is not asked, as it is often wrong about scripts.
func MediaType(name string) string {
	return map[string]string{".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".txt": "text/plain"}[path.Ext(name)] + ";charset=utf-8"
}

// WritePage writes the page that a server gives: it loads its assets and its data from there.
func WritePage(w io.Writer) error {
	return write(w, "wqrun", "'self'", nil, func(name string) string { return "./assets/" + name })
}

// WriteReport writes a page that holds its assets and data, and may load nothing else.
func WriteReport(w io.Writer, title string, data any) error {
	return write(w, title, "data:", data, func(name string) string {
		content, _ := Assets.ReadFile(name) // write names only files that are embedded.
		return "data:" + MediaType(name) + ";base64," + base64.StdEncoding.EncodeToString(content)
	})
}

// write fills the page. The policy lets it load from one source, and run no inline script but the import map.
func write(w io.Writer, title, source string, data any, urlOf func(asset string) string) error {
	modules, err := fs.Glob(Assets, "static/*.js")
	if err != nil {
		return err
	}
	imports := map[string]string{"vega-interpreter": urlOf("third_party/vega-interpreter.js"), "vega-util": urlOf("static/vega-util.js")}
	for _, name := range modules {
		imports["wqrun/"+path.Base(name)] = urlOf(name)
	}
	importMap, err := json.Marshal(map[string]any{"imports": imports})
	if err != nil {
		return err
	}
	sum := sha256.Sum256(importMap)
	asset := func(name string) template.URL { return template.URL(urlOf(name)) }
	return page.Execute(w, map[string]any{
		"Title": title,
		"Policy": fmt.Sprintf("default-src 'none'; script-src %[1]s 'sha256-%[2]s'; style-src %[1]s; img-src %[1]s; connect-src %[1]s; base-uri 'none'; form-action 'none'",
			source, base64.StdEncoding.EncodeToString(sum[:])),
		"ImportMap": template.HTML(`<script type="importmap">` + string(importMap) + `</script>`),
		"Icon":      asset("static/icon.svg"),
		"Style":     asset("static/style.css"),
		"Libraries": []template.URL{asset("third_party/vega.min.js"), asset("third_party/vega-lite.min.js")},
		"App":       asset("static/app.js"),
		"Report":    data,
		"Licences":  licences,
	})
}
