package output

import (
	"encoding/json"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/tw"
)

type tableWriter struct {
	Rows
	out io.Writer
}

// Table draws rows for people, with numbers to the right. It holds them all until Flush.
func Table(out io.Writer) Writer { return &tableWriter{out: out} }

func (w *tableWriter) Flush() error {
	alignment := slices.Repeat(tw.Alignment{tw.AlignLeft}, len(w.Columns))
	rows := make([][]string, len(w.Values))
	for i, values := range w.Values {
		for column, value := range values {
			text := Printable(Text(value))
			if value == nil {
				text = "NULL"
			} else if _, isNumber := value.(json.Number); isNumber {
				alignment[column] = tw.AlignRight
			}
			rows[i] = append(rows[i], text)
		}
	}
	table := tablewriter.NewTable(w.out,
		tablewriter.WithHeaderAutoFormat(tw.Off), tablewriter.WithTrimSpace(tw.Off),
		tablewriter.WithAlignment(alignment),
		tablewriter.WithHeaderAutoWrap(tw.WrapNone), tablewriter.WithRowAutoWrap(tw.WrapNone))
	header := make([]string, len(w.Columns))
	for i, column := range w.Columns {
		header[i] = Printable(column)
	}
	table.Header(header)
	if err := table.Bulk(rows); err != nil {
		return err
	}
	return table.Render()
}

// Printable spells out the control characters of text, but for line ends, so that data can't steer a terminal.
func Printable(text string) string {
	var out strings.Builder
	for _, r := range text {
		if unicode.IsControl(r) && r != '\n' {
			out.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

// String draws the kept result as a table.
func (r *Rows) String() string {
	var text strings.Builder
	if err := r.Replay(Table(&text)); err != nil {
		return err.Error()
	}
	return text.String()
}
