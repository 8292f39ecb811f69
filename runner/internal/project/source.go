package project

// FileFormat says how to read a file where its contents can't.
type FileFormat struct {
	Encoding  string `yaml:"encoding"`
	Delimiter string `yaml:"delimiter"`
	Sheet     string `yaml:"sheet"`
}

// Source is an entry under sources in project.yaml.
type Source struct {
	Place      `yaml:"-"`
	Path       Strings `yaml:"path"`
	Demo       string  `yaml:"demo"`
	FileFormat `yaml:",inline"`
	Connection `yaml:",inline"`
	// Decimal, DateOrder and Location are passed on to the models.
	Decimal   string `yaml:"decimal"`
	DateOrder string `yaml:"date_order"`
	Location  string `yaml:"location"`
}

// Patterns lists every path that the source may read.
func (s Source) Patterns() []string {
	return append([]string{s.Demo}, s.Path...)
}

func (s Source) validate(name string) error {
	return s.Connection.validate(name, s.Place)
}
