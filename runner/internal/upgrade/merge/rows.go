package merge

import (
	"maps"
	"slices"
)

// Rows merges tables: the release's rows in its order, then the user's own in theirs. The key tells which rows of two
// versions are the same row; with none, all the columns that the versions share do.
func Rows(base, own, next Table, key []string) (Table, []Clash) {
	m := tableMerge{base: base, own: own, next: next, key: key}
	m.ownOf, m.nextOf = pair(base, own, key), pair(base, next, key)
	added, heirs := m.addedRows(), m.heirs()
	baseOfNext, rivals := invert(m.nextOf), index(added, keyOf(own, next, key))
	var merged Table
	for i, row := range next.Rows {
		at, wasShipped := baseOfNext[i]
		forebear, isHeir := heirs[i]
		switch same := rivals[row.id(keyOf(own, next, key))]; {
		case wasShipped && m.ownRow(at) != nil:
			merged.Rows = append(merged.Rows, m.cells(base.Rows[at], m.ownRow(at), row))
		case wasShipped:
			m.checkRemoved(base.Rows[at], row)
		case len(same) > 0:
			m.checkRival(added[same[len(same)-1]], row)
		case isHeir && m.isChanged(forebear):
			m.clashes = append(m.clashes,
				Clash{m.name(base.Rows[forebear]), own.Line(m.ownRow(forebear)), next.Line(row)})
		default:
			merged.Rows = append(merged.Rows, row)
		}
	}
	m.checkRetired(invert(heirs))
	merged.Rows = append(merged.Rows, added...)
	merged.Columns = m.columns(merged.Rows)
	return merged, m.clashes
}

type tableMerge struct {
	base, own, next Table
	key             []string
	// ownOf and nextOf say where each row of base is in the later versions, if it is.
	ownOf, nextOf map[int]int
	clashes       []Clash
}

// ownRow is the user's version of a row of base, or nil if they removed it.
func (m *tableMerge) ownRow(at int) Row {
	if mine, isKept := m.ownOf[at]; isKept {
		return m.own.Rows[mine]
	}
	return nil
}

func (m *tableMerge) isChanged(at int) bool {
	return m.ownRow(at).id(m.own.Columns) != m.base.Rows[at].id(m.own.Columns)
}

// addedRows are the user's own, with those that they edited and the release no longer has.
func (m *tableMerge) addedRows() (added []Row) {
	baseOfOwn := invert(m.ownOf)
	for i, row := range m.own.Rows {
		at, wasShipped := baseOfOwn[i]
		if _, isStillShipped := m.nextOf[at]; !wasShipped || !isStillShipped && m.isChanged(at) {
			added = append(added, row)
		}
	}
	return added
}

// heirs finds the rows whose key changed only by gaining a value in a new column, so that one which the user removed
// or edited doesn't come back under that key. It maps the first such row of next to the row of base.
func (m *tableMerge) heirs() map[int]int {
	heirs, baseOfNext := map[int]int{}, invert(m.nextOf)
	earlierKey := shared(Table{Columns: m.key}, m.base)
	candidates := index(m.next.Rows, earlierKey)
	for i, row := range m.base.Rows {
		if _, isStillShipped := m.nextOf[i]; isStillShipped || len(earlierKey) == 0 {
			continue
		}
		for _, candidate := range candidates[row.id(earlierKey)] {
			_, isPaired := baseOfNext[candidate]
			if _, isTaken := heirs[candidate]; !isPaired && !isTaken {
				heirs[candidate] = i
				break
			}
		}
	}
	return heirs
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

// checkRetired reports the rows that the user edited and the release removed outright.
func (m *tableMerge) checkRetired(heirOf map[int]int) {
	for i, row := range m.base.Rows {
		_, isStillShipped := m.nextOf[i]
		if _, hasHeir := heirOf[i]; !isStillShipped && !hasHeir && m.ownRow(i) != nil && m.isChanged(i) {
			m.clashes = append(m.clashes, Clash{Where: m.name(row), Own: m.own.Line(m.ownRow(i))})
		}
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
