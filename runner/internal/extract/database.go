package extract

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/extract/secret"
	"github.com/wqrun/wqrun/runner/internal/extract/spool"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/project"
)

// snapshot is a read-only transaction on a database.
type snapshot interface {
	// address tells this database from others, and holds no password.
	address() string
	// tableQuery selects all of a table.
	tableQuery(ctx context.Context, table string) (string, error)
	describe(ctx context.Context, query string) ([]spool.Column, error)
	// stream adds the query's rows to a spool, and returns the highest cursor. from is nil to read them all.
	stream(ctx context.Context, query string, from *mark, rows *spool.Spool) (*mark, error)
	close()
}

func openSnapshot(ctx context.Context, c project.Connection, vault *secret.Vault, projectDir string) (snapshot, error) {
	if c.SQLite != "" {
		return openSQLite(ctx, c.SQLite, vault, projectDir)
	}
	return openPostgres(ctx, c.Postgres, vault)
}

func (r *Result) readDatabase(ctx context.Context, db snapshot, o Options) (err error) {
	query := strings.TrimRight(r.connection.Query, "; \t\r\n")
	if r.connection.Table != "" {
		if query, err = db.tableQuery(ctx, r.connection.Table); err != nil {
			return err
		}
	}
	if r.rows.Columns, err = db.describe(ctx, query); err != nil {
		return err
	}
	makeNamesUnique(r.rows.Columns)
	var from *mark
	if r.connection.Cursor != "" {
		r.next.Database = hash(db.address())
		if from, err = r.resume(o); err != nil {
			return err
		}
	}
	if r.next.Cursor, err = db.stream(ctx, query, from, r.rows); err != nil || !r.appends {
		return err
	}
	r.next.Cursor = cmp.Or(r.next.Cursor, from)
	// The stored values have lost their spelling (1.5 is 1.500), so as text they would differ from those read again.
	for i, before := range r.last.Columns {
		if before.Seen != 0 && before.Type() != "VARCHAR" && r.rows.Columns[i].Type() == "VARCHAR" {
			return fmt.Errorf("the column %q has a new value that is no %s, %s", before.Name, before.Type(), startAgain)
		}
	}
	return nil
}

// startAgain is left to the user, since it drops the rows that the database has since deleted.
const startAgain = "so the cursor can't go on: read it all again with --full-refresh"

// resume finds the cursor's column, and the value to read on from if the last extract can be continued.
func (r *Result) resume(o Options) (*mark, error) {
	for _, name := range append(slices.Clone(r.connection.UniqueKey), r.connection.Cursor) {
		r.rows.Cursor = slices.IndexFunc(r.rows.Columns, func(c spool.Column) bool { return strings.EqualFold(c.Name, name) })
		if r.rows.Cursor < 0 {
			return nil, fmt.Errorf("there is no column %q%s", name, problem.Suggest(name, columnNames(r.rows.Columns)))
		}
	}
	if o.FullRefresh || r.last == nil || r.last.Cursor == nil {
		return nil, nil
	}
	if r.last.Definition != r.next.Definition || r.last.Database != r.next.Database {
		return nil, fmt.Errorf("its settings or its database have changed since the last extract, %s", startAgain)
	}
	if change := firstChange(r.last.Columns, r.rows.Columns); change != "" {
		return nil, fmt.Errorf("the column %q has been added, moved, removed or retyped since the last extract, %s", change, startAgain)
	}
	r.appends, r.rows.Columns = true, slices.Clone(r.last.Columns)
	return r.last.Cursor, nil
}

func firstChange(before, now []spool.Column) string {
	for i := range max(len(before), len(now)) {
		if i >= len(before) {
			return now[i].Name
		}
		if i >= len(now) || before[i].Name != now[i].Name || before[i].Declared != now[i].Declared {
			return before[i].Name
		}
	}
	return ""
}

// wrap selects from the user's query by position, applying expression to each column, in order of the cursor.
// Rows at the last value are read again, since more may have been committed with it, and so are rows with none.
func wrap(query string, rows *spool.Spool, from *mark, expression func(index int, column string) string) string {
	var columns, values []string
	for i := range rows.Columns {
		columns = append(columns, fmt.Sprintf("c%d", i))
		values = append(values, expression(i, columns[i])+fmt.Sprintf(" as v%d", i))
	}
	wrapped := fmt.Sprintf("with wqrun_extract (%s) as (%s\n) select %s from wqrun_extract",
		strings.Join(columns, ", "), query, strings.Join(values, ", "))
	if from != nil {
		wrapped += fmt.Sprintf(" where c%[1]d >= $1 or c%[1]d is null", rows.Cursor)
	}
	if rows.Cursor >= 0 {
		wrapped += fmt.Sprintf(" order by c%d", rows.Cursor)
	}
	return wrapped
}
