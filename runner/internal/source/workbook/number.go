package workbook

import (
	"context"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"
)

// numberFormat is what a cell's format adds to the meaning of its number. Rounding and grouping add nothing.
type numberFormat struct {
	isDate, isTime, isDuration, isPercent bool
	// digits is the width of a code with leading zeros.
	digits int
	// sign is a "<" or ">" that the format puts before the number.
	sign string
}

// builtInCode stands in for the formats that a workbook names by number alone.
func builtInCode(id int) string {
	switch {
	case id == 9, id == 10:
		return "0%"
	case id == 46:
		return "[h]"
	case id >= 18 && id <= 21, id == 32, id == 33, id == 45, id == 47:
		return "h"
	case id >= 14 && id <= 22, id >= 27 && id <= 36, id >= 50 && id <= 58:
		return "d"
	default:
		return ""
	}
}

var (
	literals    = regexp.MustCompile(`"[^"]*"|[\\_*].|\[[^\]]*\]|general|am/pm`)
	elapsed     = regexp.MustCompile(`\[(?:h+|m+|s+)\]`)
	leadingSign = regexp.MustCompile(`^(?:\[[a-z]+\])?["\\]?([<>])`)
)

func parseFormat(code string) numberFormat {
	code = strings.ToLower(code)
	symbols, _, _ := strings.Cut(literals.ReplaceAllString(code, ""), ";")
	format := numberFormat{isDuration: elapsed.MatchString(code), isPercent: strings.Contains(symbols, "%")}
	format.isTime = strings.ContainsAny(symbols, "hs")
	format.isDate = strings.ContainsAny(symbols, "yd") || strings.Contains(symbols, "m") && !format.isTime && !format.isDuration
	if len(code) <= 64 && strings.Trim(code, "0") == "" {
		format.digits = len(code)
	}
	if match := leadingSign.FindStringSubmatch(code); match != nil {
		format.sign = match[1]
	}
	return format
}

func (b *Workbook) readFormats(ctx context.Context, part string) error {
	if part == "" {
		return nil
	}
	type format struct {
		ID   int    `xml:"numFmtId,attr"`
		Code string `xml:"formatCode,attr"`
	}
	var styles struct {
		Custom []format `xml:"numFmts>numFmt"`
		Cells  []format `xml:"cellXfs>xf"`
	}
	if err := b.decode(ctx, part, &styles); err != nil {
		return err
	}
	known := map[int]numberFormat{}
	for _, custom := range styles.Custom {
		known[custom.ID] = parseFormat(custom.Code)
	}
	for _, style := range styles.Cells {
		if _, isKnown := known[style.ID]; !isKnown {
			known[style.ID] = parseFormat(builtInCode(style.ID))
		}
		b.formats = append(b.formats, known[style.ID])
	}
	return nil
}

// lastSerial is the number of 31 December 9999, the last date a spreadsheet shows.
const lastSerial = 2958465

// text writes a stored number as ISO text if it is a date or a time, and else in full.
func (f numberFormat) text(stored string, is1904 bool) string {
	value, err := strconv.ParseFloat(strings.TrimSpace(stored), 64)
	switch isSerial := value >= 0 && value < lastSerial+1; {
	case err != nil:
		return stored
	case isSerial && (f.isDuration || (f.isTime || f.isDate) && value < 1):
		if f.isDate && !f.isTime && !f.isDuration {
			return plainNumber(value) // Day zero is no date.
		}
		return clock(value)
	case isSerial && (f.isDate || f.isTime):
		return moment(value, is1904)
	case f.isPercent:
		return f.sign + plainNumber(value*100) + "%"
	case strings.Trim(stored, "0123456789") == "":
		return f.sign + strings.Repeat("0", max(0, f.digits-len(stored))) + stored
	default:
		return f.sign + plainNumber(value)
	}
}

// plainNumber keeps the 15 digits that a spreadsheet works to, which drops the noise of binary fractions.
func plainNumber(value float64) string {
	rounded, err := strconv.ParseFloat(strconv.FormatFloat(value, 'e', 14, 64), 64)
	if size := math.Abs(value); err != nil || size >= 1e21 || size < 1e-9 && size > 0 {
		return strconv.FormatFloat(value, 'g', 15, 64)
	}
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

const millisecondsADay = 24 * 60 * 60 * 1000

func clock(days float64) string {
	ms := int64(math.Round(days * millisecondsADay))
	return fmt.Sprintf("%02d:%s", ms/3600_000, time.UnixMilli(ms).UTC().Format("04:05.999"))
}

func moment(serial float64, is1904 bool) string {
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	if is1904 {
		epoch = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	} else if serial < 61 {
		serial++ // Spreadsheets count a 29 February 1900.
	}
	ms := int64(math.Round(serial * millisecondsADay))
	return strings.TrimSuffix(time.UnixMilli(epoch.UnixMilli()+ms).UTC().Format("2006-01-02 15:04:05.999"), " 00:00:00")
}
