package source

import (
	"testing"

	"github.com/wqrun/wqrun/runner/internal/project"
)

func TestMergedCells(t *testing.T) {
	book := xlsx(t, sheet{"data", [][]any{
		{"Title"}, {"site", "from", "to", "a", "b"}, {"A", "2024-01-05", nil, 1}, {nil, nil, nil, 2, 3}, {nil, nil, nil, 4, 5},
	}})
	book = edited(t, book, "</sheetData>", `</sheetData><mergeCells><mergeCell ref="A3:A4"/><mergeCell ref="A1:E1"/>`+
		`<mergeCell ref="B3:C4"/><mergeCell ref="D3:E3"/></mergeCells>`)
	// Every reading must take the ranges in the same order.
	for range 20 {
		got, err := newFixture(t).read(t, "f.xlsx", book, project.FileFormat{})
		must(t, err)
		equal(t, got, "site|from|to|a|b / A|2024-01-05|2024-01-05|1|∅ / A|2024-01-05|2024-01-05|2|3 / ∅|∅|∅|4|5")
	}
}
