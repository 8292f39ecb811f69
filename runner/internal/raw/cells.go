package raw

import (
	"fmt"
	"strconv"
	"strings"
)

// A row's cells are spooled and stored as one text, which loads in a third of the time that a list or a column for
// each takes. A NULL cell is written as nothing, and the escape and a digit stand for each of the reserved texts.
const (
	betweenCells = "\x1f"
	escape       = "\x1e"
)

// reserved ends with the escape itself, which must be restored last.
var reserved = []string{"", "\x00", "\t", "\n", "\r", betweenCells, escape}

func escaped(i int) string { return escape + strconv.Itoa(i) }

var escaper = func() *strings.Replacer {
	var pairs []string
	for i := 1; i < len(reserved); i++ {
		pairs = append(pairs, reserved[i], escaped(i))
	}
	return strings.NewReplacer(pairs...)
}()

// SplitCells is the SQL for the list of cells in a row's cells_text.
var SplitCells = func() string {
	restored := "nullif(cell, '')"
	for i, text := range reserved {
		restored = fmt.Sprintf("replace(%s, %s, %s)", restored, spelled(escaped(i)), spelled(text))
	}
	each := fmt.Sprintf("list_transform(string_split(cells_text, %s), lambda cell: ", spelled(betweenCells))
	return fmt.Sprintf("case when contains(cells_text, %s) then %s%s) else %[2]snullif(cell, '')) end",
		spelled(escape), each, restored)
}()

// JoinCells is the SQL for the cells_text of some texts, which are SQL too. An empty one is stored as NULL is.
func JoinCells(cells []string) string {
	parts := []string{spelled(betweenCells)}
	for _, cell := range cells {
		for i := len(reserved) - 1; i >= len(reserved)-2; i-- {
			cell = fmt.Sprintf("replace(%s, %s, %s)", cell, spelled(reserved[i]), spelled(escaped(i)))
		}
		parts = append(parts, "coalesce("+cell+", '')")
	}
	return "concat_ws(" + strings.Join(parts, ", ") + ")"
}

// spelled writes a text as SQL with no control character in it, since people read stored views.
func spelled(text string) string {
	if text == "" {
		return "''"
	} else if len(text) == 1 {
		return fmt.Sprintf("chr(%d)", text[0])
	}
	return fmt.Sprintf("chr(%d) || '%s'", text[0], text[1:])
}
