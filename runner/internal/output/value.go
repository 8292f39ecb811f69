// Package output writes query results as a table for people, as CSV or as JSON.
package output

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/duckdb/duckdb-go/v2"
)

// Plain turns a value that the driver scanned from a column of the given type into nil, a bool, a string,
// a json.Number, or a list or map of those. Numbers keep every digit; dates and times become ISO text.
func Plain(value any, columnType string) any {
	switch v := value.(type) {
	case nil, bool, string:
		return v
	case float64:
		return float(v, 64)
	case float32:
		return float(float64(v), 32)
	case int8, int16, int32, int64, int, uint8, uint16, uint32, uint64, *big.Int, duckdb.Decimal:
		return json.Number(fmt.Sprint(v))
	case time.Time:
		return timeText(v, columnType)
	case duckdb.Interval:
		return intervalText(v)
	case []byte:
		return bytesText(v, columnType)
	case []any:
		items := make([]any, len(v))
		for i, item := range v {
			items[i] = Plain(item, strings.TrimSuffix(columnType, "[]"))
		}
		return items
	case map[string]any:
		fields := make(map[string]any, len(v))
		for name, field := range v {
			fields[name] = Plain(field, "")
		}
		return fields
	case duckdb.OrderedMap:
		fields := map[string]any{}
		values := v.Values()
		for i, key := range v.Keys() {
			fields[Text(Plain(key, ""))] = Plain(values[i], "")
		}
		return fields
	case duckdb.Union:
		return Plain(v.Value, "")
	default:
		return fmt.Sprint(v)
	}
}

// Text writes a Plain value as text. NULL is empty.
func Text(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case string:
		return v
	case json.Number:
		return string(v)
	default:
		return string(marshal(v))
	}
}

func marshal(plain any) []byte {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(plain) // Plain values always encode.
	return []byte(strings.TrimSuffix(text.String(), "\n"))
}

func float(value float64, bits int) any {
	switch size := math.Abs(value); {
	case math.IsNaN(value):
		return "NaN"
	case math.IsInf(value, 1):
		return "Infinity"
	case math.IsInf(value, -1):
		return "-Infinity"
	case size != 0 && (size < 1e-6 || size >= 1e21):
		return json.Number(strconv.FormatFloat(value, 'e', -1, bits))
	default:
		return json.Number(strconv.FormatFloat(value, 'f', -1, bits))
	}
}

func timeText(value time.Time, columnType string) string {
	switch columnType {
	case "DATE":
		return value.Format(time.DateOnly)
	case "TIME":
		return value.Format("15:04:05.999999999")
	case "TIMETZ":
		return value.Format("15:04:05.999999Z07:00")
	case "TIMESTAMPTZ":
		return value.UTC().Format("2006-01-02 15:04:05.999999-07")
	default:
		return value.Format("2006-01-02 15:04:05.999999999")
	}
}

func intervalText(value duckdb.Interval) string {
	var parts []string
	if value.Months != 0 {
		parts = append(parts, fmt.Sprintf("%d months", value.Months))
	}
	if value.Days != 0 {
		parts = append(parts, fmt.Sprintf("%d days", value.Days))
	}
	if value.Micros != 0 || len(parts) == 0 {
		parts = append(parts, strconv.FormatFloat(float64(value.Micros)/1e6, 'f', -1, 64)+" seconds")
	}
	return strings.Join(parts, " ")
}

func bytesText(value []byte, columnType string) string {
	if columnType == "UUID" {
		id := duckdb.UUID(value)
		return id.String()
	}
	return `\x` + hex.EncodeToString(value)
}

// Count writes "1 row" or "2 rows".
func Count[N int | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
