package check

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/engine"
	"github.com/wqrun/wqrun/runner/internal/graph"
	"github.com/wqrun/wqrun/runner/internal/meta"
	"github.com/wqrun/wqrun/runner/internal/problem"
	"github.com/wqrun/wqrun/runner/internal/raw"
)

// sandbox is a database in memory with the project's own names in it, so that a model's SQL runs there unchanged.
type sandbox struct {
	conn *sql.Conn
	// real is the built database, which gives the inputs their column types and the seeds their rows.
	real  *engine.DB
	given map[string]graph.Rows
	made  map[string]bool
	// computed tells which nodes are worked out from their parents, and isFed which of those have a given ancestor.
	computed, isFed map[*graph.Node]bool
}

func newSandbox(conn *sql.Conn, real *engine.DB, unit *graph.Unit) *sandbox {
	s := &sandbox{conn, real, map[string]graph.Rows{}, map[string]bool{}, graph.Set{}, graph.Set{}}
	for relation, rows := range unit.Given {
		s.given[relation.Key()] = rows
	}
	s.survey(unit.Model)
	return s
}

// currentBuild is the one table outside the project that keeps its real row.
var currentBuild = engine.Relation{Schema: meta.Schema, Name: "current_build"}

func (s *sandbox) isMocked(node *graph.Node) bool {
	return node.Kind == graph.Source || node.Kind != graph.Macro && (s.isGiven(node.Relation) || !s.computed[node])
}

// needs lists the nodes whose SQL or rows a test uses, and the relations or queries of which it takes the types.
func (s *sandbox) needs(unit *graph.Unit) (runs []*graph.Node, standIns []string) {
	var visit func(node *graph.Node)
	visit = func(node *graph.Node) {
		isMocked := node != unit.Model && s.isMocked(node)
		switch {
		case isMocked && !node.IsStored():
			standIns = append(standIns, node.SQL.SQL)
		case isMocked || node.Kind == graph.Seed || node == unit.Model && unit.IsIncremental && node.IsStored():
			standIns = append(standIns, node.Relation.SQL())
		}
		if isMocked || slices.Contains(runs, node) {
			return
		}
		runs = append(runs, node)
		for _, table := range node.Outside {
			standIns = append(standIns, table.SQL())
		}
		for _, parent := range node.Parents {
			visit(parent)
		}
	}
	visit(unit.Model)
	return runs, standIns
}

func (s *sandbox) isGiven(relation engine.Relation) bool {
	_, given := s.given[relation.Key()]
	return given
}

// survey decides which nodes to compute: those fed by given rows, and those that come from seeds alone.
func (s *sandbox) survey(node *graph.Node) {
	if _, seen := s.computed[node]; seen {
		return
	}
	fromSeeds := node.Kind != graph.Source && len(node.Outside) == 0 && !node.ReadsFiles
	isFed := s.isGiven(node.Relation) || s.isGiven(cellsOf(node)) ||
		slices.ContainsFunc(node.Outside, func(table graph.Outside) bool { return s.isGiven(table.Relation) })
	for _, parent := range node.Parents {
		s.survey(parent)
		isFed = isFed || s.isFed[parent]
		fromSeeds = fromSeeds && s.computed[parent] && !s.isFed[parent]
	}
	s.isFed[node], s.computed[node] = isFed, isFed || fromSeeds || node.Kind == graph.Macro
}

func cellsOf(node *graph.Node) engine.Relation {
	return engine.Relation{Schema: node.Schema, Name: node.Name + raw.CellsSuffix}
}

// prepareInputs makes all that a node reads.
func (s *sandbox) prepareInputs(ctx context.Context, node *graph.Node) error {
	for _, table := range node.Outside {
		if err := s.standIn(ctx, table.Relation, table.Key() == currentBuild.Key()); err != nil {
			return err
		}
	}
	for _, parent := range node.Parents {
		if parent.Kind == graph.Source && !node.NamesSource {
			continue // A source may have thousands of columns.
		} else if err := s.prepare(ctx, parent); err != nil {
			return err
		}
	}
	return nil
}

func (s *sandbox) prepare(ctx context.Context, node *graph.Node) error {
	if s.made[strings.ToLower(node.ID())] {
		return nil
	}
	switch isMocked := s.isMocked(node); {
	case node.Kind == graph.Source:
		return s.prepareSource(ctx, node)
	case isMocked && !node.IsStored():
		columns, err := engine.Describe(ctx, s.real, node.SQL.SQL)
		if err != nil {
			return node.SQL.Explain(err)
		}
		return s.create(ctx, node.Relation, columns)
	case isMocked || node.Kind == graph.Seed:
		return s.standIn(ctx, node.Relation, !isMocked)
	}
	if err := s.prepareInputs(ctx, node); err != nil {
		return err
	}
	s.made[strings.ToLower(node.ID())] = true
	statement := node.SQL.Written.SQL
	if node.Kind != graph.Macro {
		statement = node.SQL.Written.Wrap(createTable(node.Relation)+" as", "")
	}
	_, err := s.conn.ExecContext(ctx, statement)
	return node.SQL.Written.Explain(err)
}

func createTable(relation engine.Relation) string {
	return fmt.Sprintf("create schema if not exists %s; create table %s", engine.Ident(relation.Schema), relation.SQL())
}

// standIn makes a table like the real one: with its rows, or else with the given rows or none.
func (s *sandbox) standIn(ctx context.Context, relation engine.Relation, hasRealRows bool) error {
	if s.made[relation.Key()] {
		return nil
	}
	if hasRealRows && !s.isGiven(relation) {
		s.made[relation.Key()] = true
		_, err := s.conn.ExecContext(ctx, fmt.Sprintf("%s as from %s.%s", createTable(relation), engine.Catalog, relation.SQL()))
		return err
	}
	columns, err := engine.Describe(ctx, s.real, relation.SQL())
	if err != nil {
		return err
	}
	return s.create(ctx, relation, columns)
}

// prepareSource lets a test give a source any columns: the files that are loaded today may have others.
func (s *sandbox) prepareSource(ctx context.Context, node *graph.Node) error {
	columns, err := engine.Describe(ctx, s.real, node.Relation.SQL())
	if err != nil {
		return err
	}
	var cells []string
	for _, name := range s.given[node.Key()].Columns {
		if !slices.Contains(raw.Lineage, name) {
			cells = append(cells, engine.Ident(name)+"::varchar")
		}
		if !hasColumn(columns, name) {
			columns = append(columns, engine.Column{Name: name, Type: "varchar"})
		}
	}
	if err := s.create(ctx, node.Relation, columns); err != nil {
		return err
	} else if s.isGiven(cellsOf(node)) {
		return s.standIn(ctx, cellsOf(node), false)
	}
	_, err = s.conn.ExecContext(ctx, fmt.Sprintf("create view %s as select source_file, source_sheet, source_row, [%s]::varchar[] as cells from %s",
		cellsOf(node).SQL(), strings.Join(cells, ", "), node.Relation.SQL()))
	return err
}

func hasColumn(columns []engine.Column, name string) bool {
	return slices.ContainsFunc(columns, func(column engine.Column) bool { return strings.EqualFold(column.Name, name) })
}

// create makes a table and puts the rows given for it there.
func (s *sandbox) create(ctx context.Context, relation engine.Relation, columns []engine.Column) error {
	s.made[relation.Key()] = true
	return s.createWith(ctx, relation, columns, s.given[relation.Key()], relation.String())
}

func (s *sandbox) createWith(ctx context.Context, relation engine.Relation, columns []engine.Column, rows graph.Rows, shownAs string) error {
	definitions := make([]string, len(columns))
	for i, column := range columns {
		definitions[i] = engine.Ident(column.Name) + " " + column.Type
	}
	for _, name := range rows.Columns {
		if !hasColumn(columns, name) {
			return fmt.Errorf("%s: %s has no column %q%s", rows.Position(), shownAs, name, problem.Suggest(name, engine.Names(columns)))
		}
	}
	statement := fmt.Sprintf("%s (%s)", createTable(relation), strings.Join(definitions, ", "))
	if rows.SQL != "" {
		statement += fmt.Sprintf("; insert into %s by name %s", relation.SQL(), rows.SQL)
	} else if len(rows.Values) > 0 && len(rows.Columns) > 0 {
		statement += fmt.Sprintf("; insert into %s (%s) values %s", relation.SQL(), engine.Idents(rows.Columns), valuesList(rows))
	}
	if _, err := s.conn.ExecContext(ctx, statement); err != nil {
		return fmt.Errorf("%s: the rows for %s: %s", rows.Position(), shownAs, engine.Cause(err))
	}
	return checkWholeNumbers(columns, rows)
}

// checkWholeNumbers refuses 1.6 for an integer column, which the engine would round to 2.
func checkWholeNumbers(columns []engine.Column, rows graph.Rows) error {
	for _, column := range columns {
		at := slices.IndexFunc(rows.Columns, func(name string) bool { return strings.EqualFold(name, column.Name) })
		if at < 0 || !strings.HasSuffix(column.Type, "INT") && !strings.HasSuffix(column.Type, "INTEGER") {
			continue
		}
		for _, values := range rows.Values {
			if value := values[at]; value != nil && strings.Contains(strings.TrimSuffix(strings.TrimRight(*value, "0"), "."), ".") {
				return fmt.Errorf("%s: the column %q is %s, which can't hold %s", rows.Position(), column.Name, column.Type, *value)
			}
		}
	}
	return nil
}

func valuesList(rows graph.Rows) string {
	tuples := make([]string, len(rows.Values))
	for i, values := range rows.Values {
		literals := slices.Repeat([]string{"null"}, len(values))
		for at, value := range values {
			if value != nil {
				literals[at] = engine.Literal(*value)
			}
		}
		tuples[i] = "(" + strings.Join(literals, ", ") + ")"
	}
	return strings.Join(tuples, ", ")
}
