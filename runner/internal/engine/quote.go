package engine

import "strings"

// Ident quotes a name for SQL.
func Ident(name string) string {
	return `"` + strings.ReplaceAll(name, `"`, `""`) + `"`
}

// Idents quotes names and joins them with commas.
func Idents(names []string) string {
	return joinQuoted(names, Ident)
}

// Literal quotes text for SQL.
func Literal(text string) string {
	quoted := "'" + strings.ReplaceAll(text, "'", "''") + "'"
	if strings.Contains(text, "\x00") {
		return "(" + strings.ReplaceAll(quoted, "\x00", "' || chr(0) || '") + ")"
	}
	return quoted
}

// Literals quotes texts and joins them with commas.
func Literals(texts []string) string {
	return joinQuoted(texts, Literal)
}

func joinQuoted(items []string, quote func(string) string) string {
	quoted := make([]string, len(items))
	for i, item := range items {
		quoted[i] = quote(item)
	}
	return strings.Join(quoted, ", ")
}

// Relation names a table or a view.
type Relation struct{ Schema, Name string }

// ParseRelation reads "schema.name", or "name" for a relation in the schema main.
func ParseRelation(text string) Relation {
	if schema, name, found := strings.Cut(text, "."); found {
		return Relation{schema, name}
	}
	return Relation{"main", text}
}

// SQL is the quoted name, for a statement.
func (r Relation) SQL() string { return Ident(r.Schema) + "." + Ident(r.Name) }

// String is the plain name, for people.
func (r Relation) String() string { return r.Schema + "." + r.Name }

// Key is the name as the engine compares it, for use in maps.
func (r Relation) Key() string { return strings.ToLower(r.String()) }
