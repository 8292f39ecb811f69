package compile

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/jinja"
)

// answers are what a template can ask of the database.
type answers struct {
	columns func(engine.Relation) ([]engine.Column, error)
	find    func(engine.Relation) (bool, error)
	query   func(sql string) (any, error)
}

var noAnswers = answers{
	columns: func(engine.Relation) ([]engine.Column, error) { return nil, errNoDatabase },
	find:    func(engine.Relation) (bool, error) { return false, errNoDatabase },
	query:   func(string) (any, error) { return nil, errNoDatabase },
}

// function makes a Func of one that is given a value, or nil, for each of its parameters.
func function(parameters string, call func(values []any) (any, error)) jinja.Func {
	return func(args []any, named map[string]any) (any, error) {
		names := strings.Fields(parameters)
		values, used := make([]any, len(names)), 0
		for i, name := range names {
			if value, given := named[name]; i < len(args) {
				values[i], used = args[i], used+1
			} else if given {
				values[i], used = value, used+1
			}
		}
		if used != len(args)+len(named) {
			return nil, fmt.Errorf("expected the arguments (%s)", strings.Join(names, ", "))
		}
		return call(values)
	}
}

func constant(value any) jinja.Func {
	return func([]any, map[string]any) (any, error) { return value, nil }
}

// relation prints as a quoted name, and has dbt's attributes. It never prints its database, whose name may change.
func (c *compiler) relation(r engine.Relation) *jinja.Object {
	object := &jinja.Object{Kind: "relation", Text: r.SQL(), Value: r, Attributes: jinja.Globals{
		"schema": r.Schema, "name": r.Name, "identifier": r.Name, "table": r.Name, "render": constant(r.SQL()),
		"database": c.target().Get("database"),
	}}
	object.Attributes["include"] = function("database schema", func(values []any) (any, error) {
		if values[1] == false {
			return engine.Ident(r.Name), nil
		}
		return object, nil
	})
	return object
}

func asRelation(value any) (engine.Relation, error) {
	if object, isObject := value.(*jinja.Object); isObject {
		if relation, isRelation := object.Value.(engine.Relation); isRelation {
			return relation, nil
		}
	}
	return engine.Relation{}, fmt.Errorf("expected a ref() or a source(), found %q", fmt.Sprint(value))
}

// databaseGlobals are dbt's ways to ask the database.
func (c *compiler) databaseGlobals(a answers) jinja.Globals {
	ifThere := func(relation engine.Relation) (any, error) {
		if exists, err := a.find(relation); !exists || err != nil {
			return nil, err
		}
		return c.relation(relation), nil
	}
	stored := map[any]any{}
	return jinja.Globals{
		"run_query": function("sql", func(values []any) (any, error) { return a.query(fmt.Sprint(values[0])) }),
		"store_result": function("name table", func(values []any) (any, error) {
			if table, isTable := values[1].(*jinja.Object); isTable {
				stored[fmt.Sprint(values[0])] = &jinja.Object{Kind: "result",
					Attributes: jinja.Globals{"table": table, "data": table.Items}}
			}
			return "", nil
		}),
		"load_result": function("name", func(values []any) (any, error) { return stored[fmt.Sprint(values[0])], nil }),
		"adapter": &jinja.Object{Kind: "adapter", Attributes: jinja.Globals{
			"dispatch": jinja.Func(c.library.Dispatch),
			"type":     constant("duckdb"),
			"quote": function("identifier", func(values []any) (any, error) {
				return engine.Ident(fmt.Sprint(values[0])), nil
			}),
			"get_relation": function("database schema identifier", func(values []any) (any, error) {
				return ifThere(engine.Relation{Schema: fmt.Sprint(values[1]), Name: fmt.Sprint(values[2])})
			}),
			"get_columns_in_relation": function("relation", func(values []any) (any, error) {
				relation, err := asRelation(values[0])
				if err != nil {
					return nil, err
				}
				columns, err := a.columns(relation)
				return columnObjects(columns), err
			}),
		}},
	}
}

var (
	wholeType    = regexp.MustCompile(`^U?(INTEGER|(TINY|SMALL|BIG|HUGE)INT)$`)
	fractionType = regexp.MustCompile(`^(FLOAT|DOUBLE)$`)
)

func columnObjects(columns []engine.Column) []any {
	objects := make([]any, len(columns))
	for i, column := range columns {
		isWhole, isFraction := wholeType.MatchString(column.Type), fractionType.MatchString(column.Type)
		isDecimal := strings.HasPrefix(column.Type, "DECIMAL") && strings.HasSuffix(column.Type, ")")
		dataType := column.Type
		if dataType == "VARCHAR" {
			dataType = "character varying(256)"
		}
		objects[i] = &jinja.Object{Kind: "column", Attributes: jinja.Globals{
			"name": column.Name, "column": column.Name, "quoted": engine.Ident(column.Name),
			"dtype": column.Type, "data_type": dataType, "is_string": constant(column.Type == "VARCHAR"),
			"is_integer": constant(isWhole), "is_float": constant(isFraction), "is_numeric": constant(isDecimal),
			"is_number": constant(isWhole || isFraction || isDecimal),
		}}
	}
	return objects
}

// api is the part of dbt's object of that name that makes values.
func (c *compiler) api() *jinja.Object {
	return &jinja.Object{Kind: "api", Attributes: jinja.Globals{
		"Relation": &jinja.Object{Kind: "api.Relation", Attributes: jinja.Globals{
			"create": function("database schema identifier type", func(values []any) (any, error) {
				if values[1] == nil || values[2] == nil {
					return nil, errors.New("a relation needs a schema and an identifier")
				}
				return c.relation(engine.Relation{Schema: fmt.Sprint(values[1]), Name: fmt.Sprint(values[2])}), nil
			}),
		}},
		"Column": &jinja.Object{Kind: "api.Column", Attributes: jinja.Globals{
			"translate_type": function("dtype", func(values []any) (any, error) {
				if strings.EqualFold(fmt.Sprint(values[0]), "string") {
					return "TEXT", nil
				}
				return values[0], nil
			}),
		}},
	}}
}
