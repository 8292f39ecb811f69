package materialize

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/sqltext"
)

// underContract refuses a query whose columns are not those promised, and puts them in the promised order.
func (j Job) underContract(ctx context.Context, conn *sql.Conn, query sqltext.Text) (sqltext.Text, error) {
	contract := j.Node.Config.Contract
	if contract == nil {
		return query, nil
	}
	casts := make([]string, len(contract))
	for i, column := range contract {
		casts[i] = fmt.Sprintf("cast(null as %s) as %s", column.Type, engine.Ident(column.Name))
	}
	promised, err := engine.Describe(ctx, conn, "select "+strings.Join(casts, ", "))
	if err != nil {
		return query, fmt.Errorf("%s: a data_type of its contract: %s", j.Node.File.Path, engine.Cause(err))
	}
	given, err := engine.Describe(ctx, conn, query.SQL)
	if err != nil {
		return query, query.Explain(err)
	} else if difference := Compare(promised, given); !difference.IsEmpty() {
		return query, fmt.Errorf("%s: the model breaks its contract: %s", j.Node.File.Path,
			difference.describe("contract"))
	}
	query.SQL = query.Wrap("select "+engine.Idents(engine.Names(promised))+" from (", ")")
	return query, nil
}
