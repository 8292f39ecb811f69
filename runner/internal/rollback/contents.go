package rollback

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/meta"
	"github.com/wqrun/wqrun/runner/internal/raw"
)

// contents is what a database holds, but for its rows.
type contents struct {
	meta.State
	path        string
	wasMigrated bool
	// These are by a relation's key: its create statement, and the statements of its indexes and its comments.
	ddl               map[string]string
	indexes, comments map[string][]string
	isEmpty           map[string]bool
}

func readContents(ctx context.Context, db *engine.DB) (c contents, err error) {
	c = contents{
		ddl: map[string]string{}, indexes: map[string][]string{}, comments: map[string][]string{}, isEmpty: map[string]bool{},
	}
	if c.State, err = meta.ReadState(ctx, db); err != nil {
		return c, err
	}
	const ownPath = "select path from duckdb_databases() where database_name = current_database()"
	if err := db.QueryRowContext(ctx, ownPath).Scan(&c.path); err != nil {
		return c, err
	}
	err = engine.Each(ctx, db, `
		select kind, schema_name, name, column_name, coalesce(sql, ''), coalesce(comment, '') from (
			select database_name, 'table' as kind, schema_name, table_name as name, '' as column_name, sql, comment
			from duckdb_tables()
			union all select database_name, 'view', schema_name, view_name, '', sql, comment from duckdb_views()
			union all select database_name, 'index', schema_name, table_name, '', sql, null from duckdb_indexes()
			union all select database_name, 'column', schema_name, table_name, column_name, null, comment from duckdb_columns()
		) where database_name = current_database()`, c.scanDefinition)
	for key, object := range c.Relations {
		if _, isOwned := c.ownerOf(object); err == nil && !isOwned && object.Type == "table" {
			var isEmpty bool
			err = db.QueryRowContext(ctx, "select not exists (from "+object.SQL()+")").Scan(&isEmpty)
			c.isEmpty[key] = isEmpty
		}
	}
	return c, err
}

func (c contents) scanDefinition(rows *sql.Rows) error {
	var relation engine.Relation
	var kind, column, statement, comment string
	err := rows.Scan(&kind, &relation.Schema, &relation.Name, &column, &statement, &comment)
	key, target := relation.Key(), relation.SQL()
	switch kind {
	case "column":
		target += "." + engine.Ident(column)
	case "index":
		c.indexes[key] = append(c.indexes[key], statement)
	default:
		c.ddl[key] = statement
	}
	if comment != "" {
		c.comments[key] = append(c.comments[key], fmt.Sprintf("comment on %s %s is %s", kind, target,
			engine.Literal(comment)))
	}
	return err
}

// ownerOf returns the record of the node that stored a relation. A source also stores its cells view.
func (c contents) ownerOf(object engine.Object) (meta.Node, bool) {
	if owner, found := c.OwnerOf(object.Key()); found {
		return owner, true
	}
	owner, found := c.OwnerOf(strings.TrimSuffix(object.Key(), raw.CellsSuffix))
	return owner, found && owner.Kind == string(graph.Source)
}
