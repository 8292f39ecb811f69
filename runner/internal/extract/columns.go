package extract

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/wqrun/wqrun/runner/internal/extract/spool"
	"github.com/wqrun/wqrun/runner/internal/raw"
)

// makeNamesUnique numbers the names that the engine would take for an earlier column's or for a lineage column's.
func makeNamesUnique(columns []spool.Column) {
	taken := map[string]bool{}
	for _, name := range raw.Lineage {
		taken[name] = true
	}
	var repeated []int
	for i, column := range columns {
		if key := strings.ToLower(column.Name); taken[key] || key == "" {
			repeated = append(repeated, i)
		} else {
			taken[key] = true
		}
	}
	for _, i := range repeated {
		base := cmp.Or(columns[i].Name, "column")
		name := base
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%s_%d", base, n)
		}
		columns[i].Name, taken[strings.ToLower(name)] = name, true
	}
}

func columnNames(columns []spool.Column) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return names
}

var precisionAndScale = regexp.MustCompile(`\(\s*(\d{1,4})\s*(?:,\s*(\d{1,4})\s*)?\)`)

// declaredDigits reads the numbers in a type such as numeric(10,2). Those not given are 0.
func declaredDigits(declared string) (precision, scale int) {
	if match := precisionAndScale.FindStringSubmatch(declared); match != nil {
		precision, _ = strconv.Atoi(match[1])
		scale, _ = strconv.Atoi(match[2])
	}
	return precision, scale
}
