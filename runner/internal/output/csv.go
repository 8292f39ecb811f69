package output

import (
	"encoding/csv"
	"io"
	"regexp"
	"strings"
)

type csvWriter struct {
	out    io.Writer
	csv    *csv.Writer
	record []string
}

// CSV writes rows so that a spreadsheet runs none of their text: see SpreadsheetText.
func CSV(out io.Writer) Writer {
	return &csvWriter{out: out, csv: csv.NewWriter(out)}
}

func (w *csvWriter) Header(columns []string) error {
	w.record = make([]string, len(columns))
	for i, column := range columns {
		w.record[i] = SpreadsheetText(column)
	}
	return w.csv.Write(w.record)
}

func (w *csvWriter) Row(values []any) error {
	for i, value := range values {
		w.record[i] = SpreadsheetText(Text(value))
	}
	if len(w.record) == 1 && w.record[0] == "" {
		// Readers skip an empty line, which would lose the row.
		w.csv.Flush()
		_, err := io.WriteString(w.out, "\"\"\n")
		return err
	}
	return w.csv.Write(w.record)
}

func (w *csvWriter) Flush() error {
	w.csv.Flush()
	return w.csv.Error()
}

var signedNumber = regexp.MustCompile(`^[-+](\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)

// SpreadsheetText puts an apostrophe before text that a spreadsheet would take for a formula. Signed numbers pass.
func SpreadsheetText(text string) string {
	start := strings.TrimLeft(text, " \n")
	if start == "" || !strings.ContainsAny(start[:1], "=+-@\t\r") || signedNumber.MatchString(start) {
		return text
	}
	return "'" + text
}
