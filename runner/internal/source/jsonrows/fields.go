package jsonrows

import "github.com/tidwall/gjson"

// Fields gives each key of a series of records a column, in the order that they first come.
type Fields struct {
	// Key is the same for the keys that share a column.
	Key   func(string) string
	Limit int
	// Keys has the first spelling of each column's key.
	Keys []string

	indexes map[string]int
	values  []gjson.Result
}

// Split returns a record's value for each column so far, in a slice that the next call reuses.
// Of a key that is repeated in the record, it keeps the last value.
func (f *Fields) Split(record gjson.Result) (values []gjson.Result, repeated string, isWithinLimit bool) {
	if clear(f.values); f.indexes == nil {
		f.indexes = map[string]int{}
	}
	for key, value := range record.ForEach {
		shared := f.Key(key.Str)
		index, isKnown := f.indexes[shared]
		if !isKnown {
			if index = len(f.Keys); index == f.Limit {
				return nil, "", false
			}
			f.indexes[shared], f.Keys, f.values = index, append(f.Keys, key.Str), append(f.values, gjson.Result{})
		}
		if f.values[index].Exists() {
			repeated = key.Raw
		}
		f.values[index] = value
	}
	return f.values, repeated, true
}

// Text is a value as a cell: a string's own text, a number as written, a nested value as JSON, and "" for null.
func Text(value gjson.Result) string {
	switch value.Type {
	case gjson.Null:
		return ""
	case gjson.String:
		return value.Str
	case gjson.JSON:
		return value.Get("@ugly").Raw
	default:
		return value.Raw
	}
}
