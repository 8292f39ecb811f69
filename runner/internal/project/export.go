package project

// Exports are written after each build has published.
type Exports []struct{}

func (e Exports) validate() error { return nil }
