package compile

import (
	"fmt"
	"slices"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/project"
	"github.com/wqrun/wqrun/runner/internal/sqlparse"
)

func (n *nodeConfig) setContract(value any) error {
	if _, isMapping := value.(project.Mapping); !isMapping {
		return fmt.Errorf("expected {enforced: true}, found %v", value)
	}
	return setters{"enforced": flag(&n.hasContract), "alias_types": ignored}.setAll([]any{value}, map[string]any{})
}

// contractColumns lists the columns that a model's YAML promises.
func (c *compiler) contractColumns(file project.File, entries []project.Described) []engine.Column {
	var columns []engine.Column
	for _, entry := range entries {
		for _, column := range entry.Columns {
			if column.DataType == "" {
				c.fail(column.Errorf("the model has a contract, so the column %s needs a data_type", column.Name))
			}
			name, dataType := sqlparse.Unquote(column.Name), c.renderText(column.Place, column.DataType)
			columns = append(columns, engine.Column{Name: name, Type: dataType})
		}
	}
	if columns == nil {
		c.fail(project.Place{File: file.Path}.Errorf("the model has a contract, but no YAML lists its columns"))
	}
	return columns
}

// constraintTests reads a contract's constraints as tests, which keep a build that breaks one from being published.
func (c *compiler) constraintTests(d *draft, constraints []project.Constraint, under project.Column) []*testDraft {
	var tests []*testDraft
	for _, constraint := range constraints {
		if d.Config.Contract == nil {
			what := "constraints without a contract"
			c.ignoreOrFail(constraint.Place, what, constraint.Errorf("constraints need contract: {enforced: true}"))
			continue
		}
		add := func(kind, column string, arguments ...project.Setting) {
			for i := range arguments {
				arguments[i].Place = constraint.Place
			}
			spec := project.TestSpec{Place: constraint.Place, Kind: kind, Arguments: arguments}
			tests = append(tests, c.declaredTest(d, spec, project.Column{Entry: project.Entry{Name: column}}))
		}
		columns := constraint.Columns
		if under.Name != "" {
			columns = []string{under.Name}
		}
		kind := constraint.Type
		if kind == "not_null" || kind == "primary_key" {
			for _, column := range columns {
				add("not_null", column)
			}
		}
		switch {
		case kind == "not_null" && len(columns) > 0:
		case slices.Contains([]string{"unique", "primary_key"}, kind) && len(columns) == 1:
			add("unique", columns[0])
		case kind == "unique" || kind == "primary_key":
			add("unique", "", project.Setting{Key: "columns", Value: anyList(columns)})
		case kind == "check":
			add("expression_is_true", "", project.Setting{Key: "expression", Value: constraint.Expression})
		case kind == "foreign_key" && len(columns) == 1 && len(constraint.ToColumns) == 1:
			add("relationships", columns[0],
				project.Setting{Key: "to", Value: constraint.To},
				project.Setting{Key: "field", Value: constraint.ToColumns[0]})
		default:
			t := newTest("constraint", constraint.Place)
			t.ID, t.Subject = kind+"_"+d.Label, d.Node
			c.blame(&t.Fault, func() { c.fail(t.Errorf("this kind of %s constraint is not supported", kind)) })
			tests = append(tests, t)
		}
	}
	return tests
}
