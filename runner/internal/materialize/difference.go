package materialize

import (
	"fmt"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
)

// Difference is what a table would need to match a model.
type Difference struct {
	Added, Removed []engine.Column
	Changed        []Change
}

// Change is a column with its new type.
type Change struct {
	engine.Column
	Was string
}

// IsEmpty tells whether the columns match, in any order.
func (d Difference) IsEmpty() bool { return len(d.Added)+len(d.Removed)+len(d.Changed) == 0 }

// describe words the difference between a model and its table or contract.
func (d Difference) describe(other string) string {
	var faults []string
	for _, column := range d.Added {
		faults = append(faults, fmt.Sprintf("the %s has no column %q", other, column.Name))
	}
	for _, column := range d.Removed {
		faults = append(faults, fmt.Sprintf("the model has no column %q", column.Name))
	}
	for _, change := range d.Changed {
		faults = append(faults, fmt.Sprintf("the column %q is %s in the model and %s in the %s",
			change.Name, change.Type, change.Was, other))
	}
	return strings.Join(faults, "; ")
}

// Compare matches a model's columns with a table's by name.
func Compare(table, model []engine.Column) Difference {
	var d Difference
	for _, column := range model {
		if stored, found := findColumn(table, column.Name); !found {
			d.Added = append(d.Added, column)
		} else if stored.Type != column.Type {
			d.Changed = append(d.Changed, Change{column, stored.Type})
		}
	}
	for _, column := range table {
		if _, found := findColumn(model, column.Name); !found {
			d.Removed = append(d.Removed, column)
		}
	}
	return d
}

func findColumn(columns []engine.Column, name string) (engine.Column, bool) {
	if i := indexFold(engine.Names(columns), name); i >= 0 {
		return columns[i], true
	}
	return engine.Column{}, false
}

// Statements are the `alter table` statements that make up the difference.
func (d Difference) Statements(table engine.Relation) []string {
	var statements []string
	alter := func(action string, column engine.Column, rest string) {
		statements = append(statements,
			fmt.Sprintf("alter table %s %s column %s%s;", table.SQL(), action, engine.Ident(column.Name), rest))
	}
	for _, column := range d.Added {
		alter("add", column, " "+column.Type)
	}
	for _, change := range d.Changed {
		alter("alter", change.Column, " type "+change.Type)
	}
	for _, column := range d.Removed {
		alter("drop", column, "")
	}
	return statements
}
