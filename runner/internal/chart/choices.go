package chart

import (
	"context"
	"database/sql"
	"errors"
	"fmt"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/problem"
)

// maxSuggestions bounds one answer of Search; a longer text narrows it.
const maxSuggestions = 200

// Choice is a value that a filter can take.
type Choice struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

func choicesSQL(relation engine.Relation, column, label string) string {
	return fmt.Sprintf("select distinct cast(%[2]s as varchar) as value, coalesce(cast(%[3]s as varchar), cast(%[2]s as varchar)) as label from %[1]s where %[2]s is not null",
		relation.SQL(), engine.Ident(column), engine.Ident(label))
}

// Search returns the first choices that hold the text, and how many do.
func (f *Filter) Search(ctx context.Context, db engine.Querier, text string) (choices []Choice, total int, err error) {
	if f.Type != choiceFilter {
		return nil, 0, problem.Input("%s is a filter of type %s, so it has no choices", f.Name, f.Type)
	}
	if err := CheckText("search", text); err != nil {
		return nil, 0, err
	}
	choices = []Choice{}
	err = engine.Each(ctx, db, `
		select value, label, count(*) over ()
		from (`+f.ChoicesSQL+`)
		where contains(upper(label), upper($1)) or contains(upper(value), upper($1))
		order by upper($1) in (upper(value), upper(label)) desc, upper(label), value
		limit $2`,
		func(rows *sql.Rows) error {
			var choice Choice
			err := rows.Scan(&choice.Value, &choice.Label, &total)
			choices = append(choices, choice)
			return err
		}, text, maxSuggestions)
	return choices, total, err
}

// resolve turns values or labels, in any letter case, into the values as they are stored.
func (d *Dashboard) resolve(ctx context.Context, db engine.Querier, f *Filter, typed []string) ([]string, error) {
	if len(typed) > maxFilterValues {
		return nil, problem.Input("%s takes at most %d values", f.Name, maxFilterValues)
	}
	values := make([]string, len(typed))
	for i, text := range typed {
		if _, isStored := d.stored.Load([2]string{f.Name, text}); isStored {
			values[i] = text
			continue
		}
		err := db.QueryRowContext(ctx, `
			select value
			from (`+f.ChoicesSQL+`)
			where value = $1 or upper(nfc_normalize(trim($1))) in (upper(value), upper(label))
			order by value = $1 desc, value
			limit 1`, text).Scan(&values[i])
		if errors.Is(err, sql.ErrNoRows) {
			return nil, problem.Input("there is no %s %q in this build", f.Name, text)
		} else if err != nil {
			return nil, err
		}
		d.stored.Store([2]string{f.Name, values[i]}, true)
	}
	return values, nil
}
