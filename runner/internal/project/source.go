package project

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wqrun/wqrun/runner/internal/problem"
)

// FileFormat says how to read a file where its contents can't.
type FileFormat struct {
	// Encoding is that of text files with no byte-order mark. Empty is UTF-8.
	Encoding  string `yaml:"encoding"`
	Delimiter string `yaml:"delimiter"`
	// HeaderLine is the line, or the sheet's row, that names the columns. Zero has it looked for.
	HeaderLine int `yaml:"header_line"`
	// Sheet names a workbook's sheet, or is "*" for all. Empty is every sheet that holds a table.
	Sheet string `yaml:"sheet"`
	// RecordsKey is the dotted path to the records in a JSON file, or "." where each top-level object is one.
	RecordsKey string `yaml:"records_key"`
	// PadsShortRows reads the fields that a row of text lacks at its end as empty. Only seeds can ask for it.
	PadsShortRows bool `yaml:"-"`
}

var separatorNames = map[string]string{"tab": "\t", `\t`: "\t", "comma": ",", "semicolon": ";", "pipe": "|", "space": " "}

// Separator is the delimiter's own character, where it was given by name.
func (f FileFormat) Separator() string {
	if separator, isNamed := separatorNames[strings.ToLower(f.Delimiter)]; isNamed {
		return separator
	}
	return f.Delimiter
}

// Check reports a setting that no file could be read with.
func (f FileFormat) Check() error {
	switch separator := f.Separator(); {
	case utf8.RuneCountInString(separator) > 1 || strings.ContainsAny(separator, "\"\r\n"):
		return errors.New("delimiter must be one character other than a quote or a line end, or the word tab")
	case f.HeaderLine < 0:
		return errors.New("header_line counts from 1")
	}
	return nil
}

// With returns the format with the settings that another gives in place of its own.
func (f FileFormat) With(other FileFormat) FileFormat {
	f.Encoding, f.Delimiter = cmp.Or(other.Encoding, f.Encoding), cmp.Or(other.Delimiter, f.Delimiter)
	f.HeaderLine, f.Sheet = cmp.Or(other.HeaderLine, f.HeaderLine), cmp.Or(other.Sheet, f.Sheet)
	f.RecordsKey = cmp.Or(other.RecordsKey, f.RecordsKey)
	return f
}

// FormatRule is an entry under file_formats: the settings of some of a source's files.
type FormatRule struct {
	Pattern    Strings `yaml:"pattern"`
	FileFormat `yaml:",inline"`
}

func (r FormatRule) check() error {
	if len(r.Pattern) == 0 {
		return errors.New("each entry of file_formats needs a pattern")
	}
	return r.Check()
}

// CheckValueFormat reports a decimal mark or an order of dates that is not one. Either may be empty.
func CheckValueFormat(decimal, dateOrder string) error {
	switch {
	case !slices.Contains([]string{"", ".", ","}, decimal):
		return fmt.Errorf(`decimal is "." or ",", not %q`, decimal)
	case !slices.Contains([]string{"", "dmy", "mdy", "ymd"}, dateOrder):
		return fmt.Errorf("date_order is dmy, mdy or ymd, not %q", dateOrder)
	}
	return nil
}

// Source is an entry under sources in project.yaml.
type Source struct {
	Place `yaml:"-"`
	Path  Strings `yaml:"path"`
	// DefaultPath is read while no source has a path or a connection, and Demo if no source finds a file there.
	DefaultPath Strings `yaml:"default_path"`
	Demo        Strings `yaml:"demo"`
	Exclude     Strings `yaml:"exclude"`
	FileFormat  `yaml:",inline"`
	FileFormats []FormatRule `yaml:"file_formats"`
	// IsUndeclared says that only the flag --source names it.
	IsUndeclared bool `yaml:"-"`
	Connection   `yaml:",inline"`
	// The rest are passed on to the models.
	Decimal   string `yaml:"decimal"`
	DateOrder string `yaml:"date_order"`
	Location  string `yaml:"location"`
	Shape     string `yaml:"shape"`
	TimeZone  string `yaml:"time_zone"`
}

// Patterns lists every path that the source may read.
func (s Source) Patterns() []string {
	if len(s.Path) > 0 || s.IsSet() {
		return slices.Concat(s.Demo, s.Path)
	}
	return slices.Concat(s.Demo, s.DefaultPath)
}

func (s Source) validate(name string) error {
	err := cmp.Or(s.Check(), CheckValueFormat(s.Decimal, s.DateOrder))
	for _, rule := range s.FileFormats {
		err = cmp.Or(err, rule.check())
	}
	switch {
	case err != nil:
		return s.Errorf("source %s: %w", name, err)
	case strings.HasSuffix(strings.ToLower(name), "__cells"):
		return s.Errorf("source %s: names that end in __cells are kept for each source's view", name)
	case len(s.Path) > 0 && s.IsSet():
		return s.Errorf("source %s has both a path and a connection: keep one", name)
	}
	return s.Connection.validate(name, s.Place)
}

var sourceName = regexp.MustCompile(`^\w+$`)

// AddSource gives the project a source that the flag --source names, unless project.yaml has it.
func (p *Project) AddSource(name string) error {
	if _, isKnown := p.Sources[name]; isKnown {
		return nil
	} else if !sourceName.MatchString(name) || strings.HasSuffix(strings.ToLower(name), "__cells") {
		return problem.Input("--source: %q can't be a source's name: use letters, digits and _", name)
	} else if p.Sources == nil {
		p.Sources = map[string]Source{}
	}
	p.Sources[name] = Source{Place: Place{File: ConfigFile}, IsUndeclared: true}
	return nil
}
