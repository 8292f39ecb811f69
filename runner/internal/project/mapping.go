package project

import (
	"encoding/json"
	"fmt"
	"strings"
)

// Mapping is a value with keys, in the order that they were written.
type Mapping []Pair

// Pair is an entry of a Mapping. Its key is usually text, but may be any plain value.
type Pair struct{ Key, Value any }

// Get returns the value of a key, or nil.
func (m Mapping) Get(key string) any {
	for _, pair := range m {
		if pair.Key == key {
			return pair.Value
		}
	}
	return nil
}

// MarshalJSON keeps the order.
func (m Mapping) MarshalJSON() ([]byte, error) {
	entries := make([]string, len(m))
	for i, pair := range m {
		entry, err := json.Marshal(map[string]any{fmt.Sprint(pair.Key): pair.Value})
		if err != nil {
			return nil, err
		}
		entries[i] = string(entry[1 : len(entry)-1])
	}
	return []byte("{" + strings.Join(entries, ",") + "}"), nil
}

func (m Mapping) String() string {
	entries := make([]string, len(m))
	for i, pair := range m {
		entries[i] = fmt.Sprintf("%v: %v", pair.Key, pair.Value)
	}
	return "{" + strings.Join(entries, ", ") + "}"
}
