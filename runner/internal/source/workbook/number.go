package workbook

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"
)

// lastSerial is the number of 31 December 9999, the last date a spreadsheet shows.
const lastSerial = 2958465

// text writes a stored number as ISO text if it is a date or a time, and else in full, with the marks that it shows.
func (f numberFormat) text(stored string, is1904 bool) string {
	value, err := strconv.ParseFloat(strings.TrimSpace(stored), 64)
	if err != nil {
		return stored
	}
	s := f.sectionFor(value)
	if s.dropsMinus() {
		value = -value
	}
	switch isSerial := value >= 0 && value < lastSerial+1; {
	case s.instead != "":
		return s.instead
	case isSerial && (s.isDuration || (s.isTime || s.isDate) && value < 1):
		if s.isDate && !s.isTime && !s.isDuration {
			return plainNumber(value) // Day zero is no date.
		}
		return clock(s.milliseconds(value))
	case isSerial && (s.isDate || s.isTime):
		return moment(s.milliseconds(value), is1904)
	case s.isPercent:
		return s.before + plainNumber(value*100) + "%" + s.after
	case strings.Trim(stored, "0123456789") == "":
		return s.before + strings.Repeat("0", max(0, s.digits-len(stored))) + stored + s.after
	default:
		return s.before + plainNumber(value) + s.after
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

// milliseconds rounds to the second unless the format shows less, since a sum of fractions of days drifts.
func (s section) milliseconds(days float64) int64 {
	if s.hasPartsOfSeconds {
		return int64(math.Round(days * millisecondsADay))
	}
	return 1000 * int64(math.Round(days*millisecondsADay/1000))
}

func clock(ms int64) string {
	return fmt.Sprintf("%02d:%s", ms/3600_000, time.UnixMilli(ms).UTC().Format("04:05.999"))
}

func moment(ms int64, is1904 bool) string {
	epoch := time.Date(1899, time.December, 30, 0, 0, 0, 0, time.UTC)
	if is1904 {
		epoch = time.Date(1904, time.January, 1, 0, 0, 0, 0, time.UTC)
	} else if ms < 61*millisecondsADay {
		ms += millisecondsADay // Spreadsheets count a 29 February 1900.
	}
	return strings.TrimSuffix(time.UnixMilli(epoch.UnixMilli()+ms).UTC().Format("2006-01-02 15:04:05.999"), " 00:00:00")
}
