// Package web holds the dashboard's page, scripts and style, and the libraries that draw its charts and maps.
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
	"regexp"
	"slices"
	"strings"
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
	//go:embed static/style.css
	style string
	// VegaLiteSchema is the grammar of the Vega-Lite that the page holds.
	//
	//go:embed third_party/vega-lite-schema.json
	VegaLiteSchema []byte
)

// ThemeColors lists the colours that the style sheet defines, as a spec names them.
func ThemeColors() []string {
	var names []string
	for _, match := range regexp.MustCompile(`(--[\w-]+): light-dark`).FindAllStringSubmatch(style, -1) {
		names = append(names, "var("+match[1]+")")
	}
	return names
}

var mediaTypes = map[string]string{
	".js": "text/javascript;charset=utf-8", ".css": "text/css;charset=utf-8", ".svg": "image/svg+xml;charset=utf-8",
	".txt": "text/plain;charset=utf-8", ".json": "application/json", ".gz": "application/gzip",
}

// MediaType returns an asset's type. The system's own table is not asked, as it is often wrong about scripts.
func MediaType(name string) string { return mediaTypes[path.Ext(name)] }

// document is a page, with where it gets its assets.
type document struct {
	title, source string
	tileOrigins   []string
	report        any
	hasMap        bool
	urlOf         func(asset string) string
}

// WritePage writes the page that a server gives: it loads its assets and its data from there.
func WritePage(w io.Writer, tileOrigins []string) error {
	urlOf := func(name string) string { return "./assets/" + name }
	return document{title: "wqrun", source: "'self'", tileOrigins: tileOrigins, hasMap: true, urlOf: urlOf}.write(w)
}

// WriteReport writes a page that holds its assets and data, and may load nothing else.
func WriteReport(w io.Writer, title string, data any, hasMap bool) error {
	urlOf := func(name string) string {
		content, _ := Assets.ReadFile(name) // write names only files that are embedded.
		return "data:" + MediaType(name) + ";base64," + base64.StdEncoding.EncodeToString(content)
	}
	return document{title: title, source: "data:", report: data, hasMap: hasMap, urlOf: urlOf}.write(w)
}

// write fills the page. The policy lets it load from one source, and run no inline script but the import map.
func (d document) write(w io.Writer) error {
	modules, err := fs.Glob(Assets, "static/*.js")
	if err != nil {
		return err
	}
	imports := map[string]string{
		"vega-interpreter": d.urlOf("third_party/vega-interpreter.js"), "vega-util": d.urlOf("static/vega-util.js"),
	}
	for _, name := range modules {
		imports["wqrun/"+path.Base(name)] = d.urlOf(name)
	}
	asset := func(name string) template.URL { return template.URL(d.urlOf(name)) }
	styles := []template.URL{asset("static/style.css")}
	libraries := []template.URL{asset("third_party/vega.min.js"), asset("third_party/vega-lite.min.js")}
	if d.hasMap {
		imports["outline"] = d.urlOf("third_party/outline.json.gz")
		styles = slices.Insert(styles, 0, asset("third_party/leaflet.css"))
		libraries = append(libraries, asset("third_party/leaflet.js"))
	}
	importMap, err := json.Marshal(map[string]any{"imports": imports})
	if err != nil {
		return err
	}
	sum := sha256.Sum256(importMap)
	return page.Execute(w, map[string]any{
		"Title": d.title,
		"Policy": fmt.Sprintf("default-src 'none'; script-src %[1]s 'sha256-%[2]s'; style-src %[1]s; connect-src %[1]s; "+
			"img-src %[1]s data: %[3]s; base-uri 'none'; form-action 'none'",
			d.source, base64.StdEncoding.EncodeToString(sum[:]), strings.Join(d.tileOrigins, " ")),
		"ImportMap": template.HTML(`<script type="importmap">` + string(importMap) + `</script>`),
		"Icon":      asset("static/icon.svg"),
		"Styles":    styles,
		"Libraries": libraries,
		"App":       asset("static/app.js"),
		"Report":    d.report,
		"Licences":  licences,
	})
}
