package merge

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// Table is a CSV file's cells. Columns are named in lower case.
type Table struct {
	Columns []string
	Rows    []Row
}

// Row holds cells by their column. One that it lacks is blank.
type Row map[string]string

// Equal tells whether two tables say the same, in whatever order their columns are and however a spreadsheet wrote
// their values.
func (t Table) Equal(other Table) bool {
	columns := slices.Concat(t.Columns, other.Columns)
	return slices.EqualFunc(t.Rows, other.Rows, func(a, b Row) bool { return a.id(columns) == b.id(columns) })
}

// Line is a row's values, for people.
func (t Table) Line(row Row) string {
	cells := make([]string, len(t.Columns))
	for i, column := range t.Columns {
		cells[i] = row[column]
	}
	return strings.TrimRight(strings.Join(cells, ","), ",")
}

func (r Row) id(columns []string) string {
	var id strings.Builder
	for _, column := range columns {
		id.WriteString(plain(r[column]) + "\x00")
	}
	return id.String()
}

// A number with leading zeros is a code, which is another without them.
var number = regexp.MustCompile(`^-?(0|[1-9]\d{0,14})(\.\d+)?([eE][-+]?\d+)?$`)

// plain is the same for all the ways in which a spreadsheet saves one value.
func plain(cell string) string {
	cell = strings.ReplaceAll(strings.TrimSpace(cell), "\r\n", "\n")
	if value, err := strconv.ParseFloat(cell, 64); err == nil && number.MatchString(cell) {
		return strconv.FormatFloat(value, 'g', 15, 64)
	} else if cell == "TRUE" || cell == "FALSE" {
		return strings.ToLower(cell)
	}
	return cell
}

// Rows merges tables: the release's rows in its order, then the user's own in theirs. The key tells which rows of two
// versions are the same row; with none, all the columns that the versions share do.
func Rows(base, own, next Table, key []string) (Table, []Clash) {
	m := tableMerge{base: base, own: own, next: next, key: key}
	ownOf, nextOf := pair(base, own, key), pair(base, next, key)
	baseOfOwn, baseOfNext := invert(ownOf), invert(nextOf)
	var added Table
	for i, row := range own.Rows {
		at, wasShipped := baseOfOwn[i]
		_, isStillShipped := nextOf[at]
		if !wasShipped {
			added.Rows = append(added.Rows, row)
		} else if !isStillShipped && row.id(own.Columns) != base.Rows[at].id(own.Columns) {
			added.Rows = append(added.Rows, row)
			m.clashes = append(m.clashes, Clash{Where: m.name(row), Own: own.Line(row)})
		}
	}
	rivals := index(added.Rows, keyOf(own, next, key))
	var merged Table
	for i, row := range next.Rows {
		at, wasShipped := baseOfNext[i]
		if mine, isKept := ownOf[at]; wasShipped && isKept {
			merged.Rows = append(merged.Rows, m.cells(base.Rows[at], own.Rows[mine], row))
		} else if wasShipped {
			m.checkRemoved(base.Rows[at], row)
		} else if same := rivals[row.id(keyOf(own, next, key))]; len(same) > 0 {
			m.checkRival(added.Rows[same[len(same)-1]], row)
		} else {
			merged.Rows = append(merged.Rows, row)
		}
	}
	merged.Rows = append(merged.Rows, added.Rows...)
	merged.Columns = m.columns(merged.Rows)
	return merged, m.clashes
}

type tableMerge struct {
	base, own, next Table
	key             []string
	clashes         []Clash
}

// columns are the release's, then those that the user added or still has values in.
func (m *tableMerge) columns(rows []Row) []string {
	columns := slices.Clone(m.next.Columns)
	for _, column := range m.own.Columns {
		isUsed := slices.ContainsFunc(rows, func(row Row) bool { return plain(row[column]) != "" })
		if !slices.Contains(columns, column) && (isUsed || !slices.Contains(m.base.Columns, column)) {
			columns = append(columns, column)
		}
	}
	return columns
}

func (m *tableMerge) cells(base, own, next Row) Row {
	merged := maps.Clone(next)
	for _, column := range slices.Concat(m.own.Columns, without(m.base.Columns, m.own.Columns)) {
		was, mine, shipped := plain(base[column]), plain(own[column]), plain(next[column])
		if mine == was || mine == shipped {
			continue
		}
		if merged[column] = own[column]; shipped != was {
			m.clashes = append(m.clashes, Clash{m.name(own) + ", column " + column, own[column], next[column]})
		}
	}
	return merged
}

func (m *tableMerge) checkRemoved(base, next Row) {
	if columns := shared(m.base, m.next); base.id(columns) != next.id(columns) {
		m.clashes = append(m.clashes, Clash{Where: m.name(next), Next: m.next.Line(next)})
	}
}

func (m *tableMerge) checkRival(own, next Row) {
	if columns := shared(m.own, m.next); own.id(columns) != next.id(columns) {
		m.clashes = append(m.clashes, Clash{m.name(own), m.own.Line(own), m.next.Line(next)})
	}
}

func (m *tableMerge) name(row Row) string {
	return "row " + Table{Columns: keyOf(m.own, m.next, m.key)}.Line(row)
}

func without(columns, others []string) []string {
	return slices.DeleteFunc(slices.Clone(columns), func(column string) bool { return slices.Contains(others, column) })
}

func shared(a, b Table) []string { return without(a.Columns, without(a.Columns, b.Columns)) }

func keyOf(a, b Table, key []string) []string {
	if len(key) > 0 {
		return key
	}
	return shared(a, b)
}

// pair finds each row of base in a later version: first those that are unchanged, since keys may repeat.
func pair(base, later Table, key []string) map[int]int {
	pairs, isTaken := map[int]int{}, map[int]bool{}
	for _, columns := range [][]string{slices.Concat(shared(base, later), key), keyOf(base, later, key)} {
		candidates := index(later.Rows, columns)
		for i, row := range base.Rows {
			same := candidates[row.id(columns)]
			at := slices.IndexFunc(same, func(candidate int) bool { return !isTaken[candidate] })
			if _, isPaired := pairs[i]; !isPaired && at >= 0 {
				pairs[i], isTaken[same[at]] = same[at], true
			}
		}
	}
	return pairs
}

func index(rows []Row, columns []string) map[string][]int {
	positions := map[string][]int{}
	for i, row := range rows {
		id := row.id(columns)
		positions[id] = append(positions[id], i)
	}
	return positions
}

func invert(pairs map[int]int) map[int]int {
	inverse := map[int]int{}
	for from, to := range pairs {
		inverse[to] = from
	}
	return inverse
}
