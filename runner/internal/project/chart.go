package project

// Chart is an entry under a model's charts.
type Chart struct{}

// Dashboard holds the dashboard's keys at the top of a YAML file beside the models.
type Dashboard struct{}

func (d *Dashboard) merge(Dashboard) error { return nil }
