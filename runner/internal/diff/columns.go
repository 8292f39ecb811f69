package diff

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/materialize"
	"github.com/wqrun/wqrun/runner/internal/meta"
)

// column is a column that both builds have, in a type that holds the values of both.
type column struct {
	engine.Column
	// alias is its name in the working tables, where no name of the user's can clash with another.
	alias string
	isKey bool
}

func columnChanges(before, after []engine.Column) []ColumnChange {
	changes, difference := []ColumnChange{}, materialize.Compare(before, after)
	for _, added := range difference.Added {
		changes = append(changes, ColumnChange{Name: added.Name, Change: meta.Added, NewType: added.Type})
	}
	for _, removed := range difference.Removed {
		changes = append(changes, ColumnChange{Name: removed.Name, Change: meta.Removed, OldType: removed.Type})
	}
	for _, changed := range difference.Changed {
		changes = append(changes, ColumnChange{changed.Name, meta.Changed, changed.Was, changed.Type})
	}
	return changes
}

// sharedColumns lists the columns to compare: those of the key, then the others in the order of the new build.
func sharedColumns(before, after []engine.Column, config graph.Diff) (columns []column) {
	for _, name := range slices.Concat(config.Key, engine.Names(after)) {
		isIt := func(other string) bool { return strings.EqualFold(other, name) }
		old, now := slices.IndexFunc(engine.Names(before), isIt), slices.IndexFunc(engine.Names(after), isIt)
		isKey := slices.ContainsFunc(config.Key, isIt)
		isTaken := slices.ContainsFunc(columns, func(c column) bool { return isIt(c.Name) })
		if old >= 0 && now >= 0 && !isTaken && (isKey || !slices.ContainsFunc(config.Ignore, isIt)) {
			shared := engine.Column{Name: after[now].Name, Type: sharedType(before[old].Type, after[now].Type)}
			columns = append(columns, column{shared, fmt.Sprint("c", len(columns)), isKey})
		}
	}
	return columns
}

var (
	wholeType  = regexp.MustCompile(`^U?(TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT)$`)
	numberType = regexp.MustCompile(`^(U?(TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT)|FLOAT|DOUBLE|DECIMAL\(\d+,\d+\))$`)
	// The engine's hash of any other type is the same for some simple pairs of values, such as the HUGEINTs 0 and -1.
	wellHashed = regexp.MustCompile(
		`^(U?(TINYINT|SMALLINT|INTEGER|BIGINT)|FLOAT|DOUBLE|BOOLEAN|VARCHAR|DATE|TIME|TIMESTAMP|ENUM\(.*\))$`)
)

// sharedType keeps 1 and 1.0 equal when a column's type changes.
func sharedType(before, after string) string {
	switch {
	case before == after:
		return after
	case numberType.MatchString(before) && numberType.MatchString(after) &&
		(!wholeType.MatchString(before) || !wholeType.MatchString(after)):
		return "DOUBLE"
	default:
		return "VARCHAR"
	}
}

// value reads the column from the relation itself.
func (c column) value() string {
	return fmt.Sprintf("cast(%s as %s) as %s", engine.Ident(c.Name), c.Type, c.alias)
}

// comparable is the column, after a table's prefix, in the form that is hashed and compared.
func (c column) comparable(prefix string) string {
	if wellHashed.MatchString(c.Type) {
		return prefix + c.alias
	}
	return prefix + c.alias + "::varchar"
}

func (c column) isFraction() bool { return c.Type == "DOUBLE" && !c.isKey }

// noise is the share by which a sum of fractions may differ with the order in which the engine's threads added them.
const noise = 1e-12

// differs compares the column between the rows called old and new.
func (c column) differs() string {
	differs := c.comparable("old.") + " is distinct from " + c.comparable("new.")
	if !c.isFraction() {
		return "(" + differs + ")"
	}
	return fmt.Sprintf("(%s and (isfinite(old.%s) and abs(old.%[2]s - new.%[2]s) <= %g * abs(old.%[2]s)) is not true)",
		differs, c.alias, noise)
}

// each writes an expression for each of the columns, after a first one that keeps the list from being empty.
func each(first string, columns []column, expression func(column) string) string {
	list := []string{first}
	for _, c := range columns {
		list = append(list, expression(c))
	}
	return strings.Join(list, ", ")
}

func only(columns []column, keep func(column) bool) []column {
	return slices.DeleteFunc(slices.Clone(columns), func(c column) bool { return !keep(c) })
}

func hashOf(columns []column) string {
	return "hash(" + each("1", columns, func(c column) string { return c.comparable("") }) + ")"
}
