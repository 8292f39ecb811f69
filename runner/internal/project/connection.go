package project

// Connection is the part of a source that names a database or an API.
type Connection struct{}

// IsSet tells a database or API source from a file source.
func (c Connection) IsSet() bool { return false }

func (c Connection) validate(string, Place) error { return nil }
