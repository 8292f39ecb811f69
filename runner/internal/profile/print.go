package profile

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize"
	"github.com/dustin/go-humanize/english"

	"github.com/wqrun/wqrun/runner/internal/output"
)

// WriteJSON writes the whole profile as one object.
func (p *Profile) WriteJSON(out io.Writer) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(p)
}

// Rows has a row for each column, with its figures in full.
func (p *Profile) Rows() *output.Rows {
	rows := &output.Rows{Columns: []string{
		"column", "type", "missing", "distinct", "min", "max", "mean", "outliers", "numbers_as_text", "spelling_variant_groups", "samples",
	}}
	for _, c := range p.Columns {
		rows.Values = append(rows.Values, []any{
			c.Name, c.Type, number(&c.Missing), number(&c.Distinct), c.Min, c.Max, number(c.Mean), number(c.Outliers),
			number(&c.NumbersAsText), number(&c.VariantGroups), strings.Join(c.Samples, "; "),
		})
	}
	return rows
}

// WriteText writes a summary, a table of the columns, and what was found in them.
func (p *Profile) WriteText(out io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s x %s\n", p.Name, counted(p.RowCount, "row"), counted(int64(p.ColumnCount), "column"))
	table := &output.Rows{Columns: []string{"column", "type", "missing", "distinct", "min", "max", "mean", "outliers", "samples"}}
	findings, withOutliers := p.Notes, int64(0)
	for _, c := range p.Columns {
		mean, outliers := any(""), any("")
		if c.Mean != nil {
			short, _ := strconv.ParseFloat(strconv.FormatFloat(*c.Mean, 'e', 5, 64), 64) // Its own output always parses.
			if math.Abs(short) >= 1e6 {
				short = math.Round(*c.Mean)
			}
			mean = number(&short)
		}
		if c.Outliers != nil {
			outliers, withOutliers = number(c.Outliers), withOutliers+min(1, *c.Outliers)
		}
		table.Values = append(table.Values, []any{
			cut(c.Name, 40), c.Type, number(&c.Missing), number(&c.Distinct), cut(output.Text(c.Min), 19), cut(output.Text(c.Max), 19),
			mean, outliers, cut(strings.Join(c.Samples[:min(3, len(c.Samples))], "; "), 26),
		})
		for _, finding := range c.findings() {
			findings = append(findings, c.Name+": "+finding)
		}
	}
	if p.Completeness != nil {
		text.WriteString(table.String())
		// Rounding down keeps a table with a few holes from showing 100%.
		cells := p.RowCount * int64(p.ColumnCount)
		fmt.Fprintf(&text, "Completeness:   %.1f%% (%s)\n", float64((cells-p.MissingCells)*1000/cells)/10, counted(p.MissingCells, "missing cell"))
		fmt.Fprintf(&text, "Duplicate rows: %s\n", humanize.Comma(p.DuplicateRows))
		fmt.Fprintf(&text, "IQR outliers:   %s in %s\n", humanize.Comma(p.Outliers), counted(withOutliers, "column"))
	} else if len(p.Columns) > 0 {
		text.WriteString(table.String())
	}
	for _, finding := range findings {
		text.WriteString("- " + finding + "\n")
	}
	_, err := io.WriteString(out, output.Printable(text.String()))
	return err
}

func (c *Column) findings() []string {
	var findings []string
	if c.NumbersAsText > 0 {
		findings = append(findings, counted(c.NumbersAsText, "number")+" stored as text")
	}
	findings = append(findings, c.Notes...)
	if c.VariantGroups > 0 {
		findings = append(findings, fmt.Sprintf("%s spelled in more than one way, such as %s", counted(c.VariantGroups, "value"), quoted(c.Variants[0])))
	}
	return findings
}

func number[T int64 | float64](value *T) any {
	if value == nil {
		return nil
	}
	return output.Plain(*value, "")
}

func counted(n int64, noun string) string {
	return humanize.Comma(n) + " " + english.PluralWord(int(n), noun, "")
}

func quoted(texts []string) string {
	all := make([]string, len(texts))
	for i, text := range texts {
		all[i] = strconv.Quote(cut(text, 60))
	}
	return strings.Join(all, ", ")
}

// cut puts text on one line of at most so many characters.
func cut(text string, width int) string {
	runes := []rune(strings.NewReplacer("\r\n", " ", "\n", " ").Replace(text))
	if len(runes) > width {
		return string(runes[:width-1]) + "…"
	}
	return string(runes)
}
