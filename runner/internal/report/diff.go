package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dustin/go-humanize"

	"github.com/wqrun/wqrun/runner/internal/diff"
	"github.com/wqrun/wqrun/runner/internal/meta"
	"github.com/wqrun/wqrun/runner/internal/output"
)

// Diff writes for people how two builds differ.
func Diff(w io.Writer, r *diff.Report) error {
	var p page
	p.line("From build %d to build %d", r.From, r.To)
	p.paragraph()
	p.diff(r)
	return p.writeTo(w)
}

func (p *page) causes(causes []meta.Change) {
	for _, group := range groupCauses(causes) {
		p.names(strings.ToUpper(group.label[:1])+group.label[1:], group.names)
	}
}

func (p *page) diff(r *diff.Report) {
	p.causes(r.Causes)
	p.paragraph()
	for _, relation := range r.Relations {
		if len(relation.Examples) > 0 {
			p.paragraph()
		}
		p.relation(relation)
	}
	p.paragraph()
	if len(r.Relations) == 0 {
		p.line("No difference in the %s compared.", output.Count(r.Unchanged, "relation"))
	} else if r.Unchanged == 0 {
		p.line("Differences in the %s compared.", output.Count(len(r.Relations), "relation"))
	} else {
		p.line("Differences in %d of the %s compared.", len(r.Relations),
			output.Count(len(r.Relations)+r.Unchanged, "relation"))
	}
}

// causeGroup is the causes of one kind that changed in one way, such as "files added".
type causeGroup struct {
	kind, change, label string
	names               []string
}

func groupCauses(causes []meta.Change) (groups []*causeGroup) {
	for _, cause := range causes {
		at := slices.IndexFunc(groups, func(g *causeGroup) bool { return g.kind == cause.Kind && g.change == cause.Change })
		if at < 0 {
			label := cause.Kind + "s " + cause.Change
			if cause.Kind == "wqrun" {
				label = "new wqrun"
			}
			at, groups = len(groups), append(groups, &causeGroup{kind: cause.Kind, change: cause.Change, label: label})
		}
		name := cause.Name
		if cause.Detail != "" && cause.Kind != "file" {
			name += " (" + cause.Detail + ")"
		}
		groups[at].names = append(groups[at].names, name)
	}
	return groups
}

func (p *page) relation(r *diff.Relation) {
	switch {
	case r.Error != "":
		p.line("%s: can't be compared: %s", r.Name, r.Error)
		return
	case r.Change != meta.Changed:
		p.line("%s: %s, with %s", r.Name, r.Change, rowCount(r.Added+r.Removed))
		return
	}
	p.line("%s: %s", r.Name, rowChanges(r))
	for _, column := range r.Columns {
		types := column.OldType + column.NewType
		if column.Change == meta.Changed {
			types = column.OldType + " → " + column.NewType
		}
		p.line("  column %s: %s (%s)", column.Change, column.Name, types)
	}
	var changedIn []string
	for _, name := range r.Compared {
		if count := r.ChangedIn[name]; count > 0 {
			changedIn = append(changedIn, fmt.Sprintf("%s (%s)", name, humanize.Comma(count)))
		}
	}
	p.names("  changed in", changedIn)
	if len(r.Examples) > 0 {
		p.WriteString(exampleRows(r).String())
		p.paragraph()
	}
}

func rowChanges(r *diff.Relation) string {
	var parts []string
	for i, count := range []int64{r.Changed, r.Added, r.Removed} {
		if count > 0 {
			parts = append(parts, humanize.Comma(count)+" "+[]string{meta.Changed, meta.Added, meta.Removed}[i])
		}
	}
	switch {
	case len(parts) == 0:
		return "the same " + rowCount(r.RowsAfter)
	case r.RowsBefore == r.RowsAfter:
		return fmt.Sprintf("%s, of %s", strings.Join(parts, ", "), rowCount(r.RowsAfter))
	default:
		return fmt.Sprintf("%s (%s → %s)", strings.Join(parts, ", "), humanize.Comma(r.RowsBefore), rowCount(r.RowsAfter))
	}
}

const (
	columnsShown = 7
	cellWidth    = 32
)

func exampleRows(r *diff.Relation) *output.Rows {
	names := exampleColumns(r)
	rows := &output.Rows{Columns: append([]string{""}, names...)}
	for _, example := range r.Examples {
		row := []any{example.Change}
		for _, name := range names {
			switch {
			case slices.Contains(example.Columns, name):
				row = append(row, change(example.Old[name], example.New[name]))
			case example.New == nil:
				row = append(row, cell(example.Old[name], 0))
			default:
				row = append(row, cell(example.New[name], 0))
			}
		}
		rows.Values = append(rows.Values, row)
	}
	return rows
}

// exampleColumns picks the key and the columns that changed. For whole rows it adds what there is room for: first the
// columns that tell a removed row from the added row in its place, then any with a value.
func exampleColumns(r *diff.Relation) []string {
	shown, room := map[string]bool{}, len(r.Key)
	pick := func(wanted func(name string) bool) {
		for _, name := range r.Compared {
			if len(shown) < room && wanted(name) {
				shown[name] = true
			}
		}
	}
	inAny := func(test func(diff.Example, string) bool) func(string) bool {
		return func(name string) bool {
			return slices.ContainsFunc(r.Examples, func(e diff.Example) bool { return test(e, name) })
		}
	}
	pick(inAny(func(e diff.Example, name string) bool { return slices.Contains(r.Key, name) && hasValue(e, name) }))
	room = max(columnsShown, len(shown)+3)
	pick(inAny(func(e diff.Example, name string) bool { return slices.Contains(e.Columns, name) }))
	removed := slices.IndexFunc(r.Examples, func(e diff.Example) bool { return e.New == nil })
	added := slices.IndexFunc(r.Examples, func(e diff.Example) bool { return e.Old == nil })
	if len(r.Key) == 0 && removed >= 0 && added >= 0 {
		pick(func(name string) bool { return slices.Index(r.Compared, name) < 3 })
		pick(func(name string) bool {
			return output.Text(r.Examples[removed].Old[name]) != output.Text(r.Examples[added].New[name])
		})
	}
	if removed >= 0 || added >= 0 {
		pick(inAny(hasValue))
	}
	return slices.DeleteFunc(slices.Clone(r.Compared), func(name string) bool { return !shown[name] })
}

func hasValue(e diff.Example, name string) bool { return e.Old[name] != nil || e.New[name] != nil }

// change shows long values from a little before where they part.
func change(before, after any) string {
	old, now, from := []rune(output.Text(before)), []rune(output.Text(after)), 0
	for from < min(len(old), len(now)) && old[from] == now[from] {
		from++
	}
	if from -= cellWidth / 4; from < 0 || max(len(old), len(now)) <= cellWidth {
		from = 0
	}
	return cell(before, from) + " → " + cell(after, from)
}

func cell(value any, from int) string {
	if value == nil {
		return "NULL"
	}
	text := []rune(output.Text(value))
	if from > 0 {
		text = append([]rune("…"), text[from:]...)
	}
	if len(text) > cellWidth {
		text = append(text[:cellWidth-1], '…')
	}
	return string(text)
}
