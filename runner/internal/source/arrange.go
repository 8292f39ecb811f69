package source

import (
	"context"
	"fmt"
	"slices"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/raw"
)

// arrange gives the table the columns of its files, copying the rows it holds only if old columns must move.
func (t *target) arrange(ctx context.Context) error {
	wanted, err := unionOf(t.tables)
	if err != nil {
		return err
	}
	var statements []string
	switch name := t.relation.SQL(); {
	case t.columns == nil:
		statements = []string{createTable(t.relation, wanted.names)}
	case len(wanted.names) >= len(t.columns.names) && slices.Equal(wanted.names[:len(t.columns.names)], t.columns.names):
		for _, column := range wanted.names[len(t.columns.names):] {
			statements = append(statements, fmt.Sprintf("alter table %s add column %s varchar", name, engine.Ident(column)))
		}
	default:
		next := engine.Relation{Schema: t.relation.Schema, Name: t.relation.Name + " rearranged"}
		kept := slices.DeleteFunc(slices.Clone(t.columns.names), func(column string) bool { return !wanted.has(column) })
		statements = []string{
			createTable(next, wanted.names),
			fmt.Sprintf("insert into %s (%s) select %s from %s", next.SQL(),
				engine.Idents(slices.Concat(raw.FileLineage, wanted.spelled(kept))), engine.Idents(slices.Concat(raw.FileLineage, kept)), name),
			"drop table " + name,
			fmt.Sprintf("alter table %s rename to %s", next.SQL(), engine.Ident(t.relation.Name)),
		}
	}
	t.columns = wanted
	return execute(ctx, t.db, statements...)
}

// textType names its compression because trying the others on every column takes a third of a load, for the same size.
const textType = "varchar using compression dictionary"

func createTable(relation engine.Relation, names []string) string {
	columns := fmt.Sprintf("source_file %s, source_sheet %[1]s, source_row integer", textType)
	for _, name := range names {
		columns += ", " + engine.Ident(name) + " " + textType
	}
	if relation.Schema == tempSchema {
		return fmt.Sprintf("create or replace temp table %s (%s)", engine.Ident(relation.Name), columns)
	}
	return fmt.Sprintf("create or replace table %s (%s)", relation.SQL(), columns)
}
