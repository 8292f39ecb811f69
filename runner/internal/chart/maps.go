package chart

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// maxShapeBytes bounds the project's GeoJSON files together, since every map and report carries them.
const maxShapeBytes = 10_000_000

// tileAddress captures the origin, which goes into the page's security policy.
var tileAddress = regexp.MustCompile(`^(https?://[A-Za-z0-9.-]+(?::\d+)?)/(?:[^{}\s]|\{[zxy]\})*$`)

// Shape is a feature of a GeoJSON file. Its other properties are left behind, so that a report doesn't pass them on.
type Shape struct {
	Name     string   `json:"name,omitempty"`
	Geometry geometry `json:"geometry"`
}

type geometry struct {
	Type        string `json:"type"`
	Coordinates any    `json:"coordinates"`
}

// geoJSON is any object of RFC 7946.
type geoJSON struct {
	geometry
	Features   []*geoJSON     `json:"features"`
	Geometry   *geoJSON       `json:"geometry"`
	Geometries []*geoJSON     `json:"geometries"`
	Properties map[string]any `json:"properties"`
}

// depths says how many lists hold each position of a geometry.
var depths = map[string]int{"Point": 0, "MultiPoint": 1, "LineString": 1, "MultiLineString": 2, "Polygon": 2,
	"MultiPolygon": 3}

func checkMap(m *project.Map) error {
	switch {
	case m == nil:
	case m.Latitude == "" || m.Longitude == "":
		return m.Errorf(`a map needs "latitude" and "longitude"`)
	case m.Tiles != "" && (!tileAddress.MatchString(m.Tiles) || strings.Count(m.Tiles, "{") != 3):
		return m.Errorf("tiles is an address such as https://tiles.example.org/{z}/{x}/{y}.png; found %q", m.Tiles)
	}
	return nil
}

// TileOrigins lists the hosts that maps load tiles from.
func (d *Dashboard) TileOrigins() []string {
	var origins []string
	for _, c := range d.Charts {
		if c.Map == nil {
			continue
		} else if match := tileAddress.FindStringSubmatch(c.Map.Tiles); match != nil {
			origins = append(origins, match[1])
		}
	}
	return origins
}

func (d *Dashboard) addShapes(files []project.File) error {
	var total int
	var all []error
	for _, file := range files {
		if total += len(file.Text); total > maxShapeBytes {
			return problem.At(file.Path, 0, "the project's GeoJSON files hold over %d MB: simplify their shapes",
				maxShapeBytes/1_000_000)
		}
		var root geoJSON
		if err := json.Unmarshal([]byte(file.Text), &root); err != nil {
			all = append(all, problem.At(file.Path, 0, "this is not GeoJSON: %w", err))
		} else if err := d.addShape(&root, ""); err != nil {
			all = append(all, problem.At(file.Path, 0, "%w", err))
		}
	}
	return errors.Join(all...)
}

func (d *Dashboard) addShape(object *geoJSON, name string) error {
	if object == nil {
		return nil
	}
	if depth, isGeometry := depths[object.Type]; isGeometry {
		d.Shapes = append(d.Shapes, Shape{name, object.geometry})
		return checkPositions(object.Coordinates, depth)
	} else if !slices.Contains([]string{"FeatureCollection", "Feature", "GeometryCollection"}, object.Type) {
		return fmt.Errorf("GeoJSON has no type %q", object.Type)
	}
	for _, key := range []string{"NAME", "Name", "name"} {
		if text, isText := object.Properties[key].(string); isText {
			name = text
		}
	}
	for _, part := range slices.Concat(object.Features, object.Geometries, []*geoJSON{object.Geometry}) {
		if err := d.addShape(part, name); err != nil {
			return err
		}
	}
	return nil
}

func checkPositions(coordinates any, depth int) error {
	list, isList := coordinates.([]any)
	if !isList || depth == 0 && len(list) < 2 {
		return errors.New("a geometry's coordinates don't have the form that its type needs")
	}
	if depth == 0 {
		longitude, isX := list[0].(float64)
		latitude, isY := list[1].(float64)
		if !isX || !isY || math.Abs(longitude) > 360 || math.Abs(latitude) > 90 {
			return fmt.Errorf("%v is not a longitude and a latitude: export the file in WGS 84 (EPSG:4326)", list)
		}
		return nil
	}
	for _, inner := range list {
		if err := checkPositions(inner, depth-1); err != nil {
			return err
		}
	}
	return nil
}
