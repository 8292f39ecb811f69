package project

import "go.yaml.in/yaml/v3"

// Dashboard holds the dashboard's keys at the top of a YAML file beside the models. Package chart checks them.
type Dashboard struct {
	Pages   []Page   `yaml:"pages"`
	Filters []Filter `yaml:"filters"`
	Charts  []Chart  `yaml:"charts"`
}

func (d *Dashboard) merge(more Dashboard) error {
	d.Pages = append(d.Pages, more.Pages...)
	d.Filters = append(d.Filters, more.Filters...)
	d.Charts = append(d.Charts, more.Charts...)
	return nil
}

// Page is a tab of the dashboard.
type Page struct {
	Place       `yaml:"-" json:"-"`
	Name        string `yaml:"name" json:"name"`
	Title       string `yaml:"title" json:"title"`
	Description string `yaml:"description" json:"description,omitempty"`
	// Needs is a filter that must hold one value. Until it does, the page shows the chart that Picker names.
	Needs  string `yaml:"needs" json:"needs,omitempty"`
	Picker string `yaml:"picker" json:"picker,omitempty"`
}

// Filter is a URL parameter that charts can tie to a column.
type Filter struct {
	Place `yaml:"-" json:"-"`
	Name  string `yaml:"name" json:"name"`
	Label string `yaml:"label" json:"label"`
	// Type is choice, from or to.
	Type    string   `yaml:"type" json:"type"`
	Choices *Choices `yaml:"choices" json:"-"`
}

// Choices says where a filter's values are listed.
type Choices struct {
	Model  string `yaml:"model"`
	Column string `yaml:"column"`
	Label  string `yaml:"label"`
}

// Chart is a view of a model: a Vega-Lite chart if it has Spec, headline figures if it has Stats, or else a table.
type Chart struct {
	Place       `yaml:"-" json:"-"`
	Name        string `yaml:"name" json:"name"`
	Title       string `yaml:"title" json:"title"`
	Description string `yaml:"description" json:"description,omitempty"`
	Model       string `yaml:"model" json:"model"`

	Page     string `yaml:"page" json:"page,omitempty"`
	Hidden   bool   `yaml:"hidden" json:"-"`
	Section  string `yaml:"section" json:"section,omitempty"`
	Position int    `yaml:"position" json:"-"`
	Width    string `yaml:"width" json:"width,omitempty"`

	// Filters ties URL parameters to the model's columns.
	Filters map[string]string `yaml:"filters" json:"filters,omitempty"`
	// Query is a select over `filtered`, the model's rows that pass the filters.
	Query   string `yaml:"query" json:"query,omitempty"`
	OrderBy string `yaml:"order_by" json:"order_by,omitempty"`
	// Limit is the size of a page: in rows, or in values of PageBy.
	Limit  int    `yaml:"limit" json:"limit"`
	PageBy string `yaml:"page_by" json:"page_by,omitempty"`
	Counts string `yaml:"counts" json:"counts,omitempty"`
	Empty  string `yaml:"empty" json:"empty,omitempty"`

	Spec    Spec    `yaml:"spec" json:"-"`
	SplitBy string  `yaml:"split_by" json:"split_by,omitempty"`
	Stats   []Field `yaml:"stats" json:"stats,omitempty"`
	Table   []Field `yaml:"table" json:"table,omitempty"`
	Click   *Click  `yaml:"click" json:"click,omitempty"`
}

// Field is a column as a table or a headline figure shows it.
type Field struct {
	Place  `yaml:"-" json:"-"`
	Column string `yaml:"column" json:"column"`
	Label  string `yaml:"label" json:"label,omitempty"`
	// Format is a d3-format specifier. Note is a column shown under a headline figure.
	Format string `yaml:"format" json:"format,omitempty"`
	Note   string `yaml:"note" json:"note,omitempty"`
}

// Click is where a mark or a row leads: to a page, or to another chart shown above this one.
type Click struct {
	Place `yaml:"-" json:"-"`
	Page  string `yaml:"page" json:"page,omitempty"`
	Chart string `yaml:"chart" json:"chart,omitempty"`
	// Set gives filters their values from the columns of the clicked row.
	Set map[string]string `yaml:"set" json:"set"`
}

// Spec is a Vega-Lite spec. Unlike in other Settings, a list's items are in Nested too, each under the list's key.
type Spec struct{ Settings }

// UnmarshalYAML keeps the line of every entry and item.
func (s *Spec) UnmarshalYAML(node *yaml.Node) error {
	if err := s.Settings.UnmarshalYAML(node); err != nil {
		return err
	}
	s.Settings = specEntry("", node.Line, node).Nested
	return nil
}

func specEntry(key string, line int, node *yaml.Node) Setting {
	entry := Setting{Place: Place{Line: line}, Key: key, Value: valueOf(node)}
	for _, pair := range pairs(node) {
		entry.Nested = append(entry.Nested, specEntry(pair.key.Value, pair.key.Line, pair.value))
	}
	if list := resolved(node); list.Kind == yaml.SequenceNode {
		for _, item := range list.Content {
			entry.Nested = append(entry.Nested, specEntry(key, item.Line, item))
		}
	}
	return entry
}
