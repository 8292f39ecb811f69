package python

import (
	"encoding/json"
	"fmt"
	"math/big"
	"strings"
	"unicode/utf16"

	"github.com/tidwall/gjson"
)

// JSON writes values as Python's json.dumps does.
type JSON struct {
	SortsKeys bool
	// Indent is nil for one line, or a number of spaces.
	Indent any
	out    Builder
}

// Encode returns the JSON of a value.
func (j *JSON) Encode(value any) string {
	j.write(value, 0)
	return j.out.String()
}

var jsonWords = strings.NewReplacer("None", "null", "True", "true", "False", "false", "nan", "NaN", "inf", "Infinity")

func (j *JSON) write(value any, depth int) {
	CheckDepth(depth)
	switch v := plain(value).(type) {
	case nil, bool, int, *big.Int, float64:
		j.out.Add(jsonWords.Replace(Repr(v)))
	case string:
		j.text(v)
	case Tuple, *List:
		j.items("[", Items(v), "]", depth, func(item any) { j.write(item, depth+1) })
	case *Dict:
		pairs := v.Pairs()
		if j.SortsKeys {
			Sort(pairs, func(pair any) any { return pair.(Tuple)[0] }, false)
		}
		j.items("{", pairs, "}", depth, func(pair any) {
			key := pair.(Tuple)[0]
			if key == nil || IsNumber(key) {
				key = jsonWords.Replace(Repr(key))
			}
			j.text(Text(key))
			j.out.Add(": ")
			j.write(pair.(Tuple)[1], depth+1)
		})
	default:
		Fail("%s can't be written as JSON", Kind(v))
	}
}

func (j *JSON) items(opening string, items []any, closing string, depth int, write func(any)) {
	newLine := func(depth int) {
		if j.Indent != nil {
			j.out.Add("\n", Repeat(Repeat(" ", Int(j.Indent)), depth))
		}
	}
	j.out.Add(opening)
	for i, item := range items {
		if i > 0 && j.Indent == nil {
			j.out.Add(", ")
		} else if i > 0 {
			j.out.Add(",")
		}
		newLine(depth + 1)
		write(item)
	}
	if len(items) > 0 {
		newLine(depth)
	}
	j.out.Add(closing)
}

func (j *JSON) text(text string) {
	j.out.Add(`"`)
	for _, unit := range utf16.Encode([]rune(text)) {
		if at := strings.IndexRune("\"\\\n\r\t\b\f", rune(unit)); at >= 0 {
			j.out.Add(`\`, `"\nrtbf`[at:at+1])
		} else if unit < ' ' || unit > '~' {
			j.out.Add(fmt.Sprintf(`\u%04x`, unit))
		} else {
			j.out.Add(string(rune(unit)))
		}
	}
	j.out.Add(`"`)
}

// ParseJSON reads JSON, keeping the order of keys.
func ParseJSON(text string) (any, bool) {
	if !json.Valid([]byte(text)) {
		return nil, false
	}
	return fromJSON(gjson.Parse(text), 0), true
}

func fromJSON(value gjson.Result, depth int) any {
	CheckDepth(depth)
	switch {
	case value.IsArray():
		list := &List{}
		for _, item := range value.Array() {
			list.Items = append(list.Items, fromJSON(item, depth+1))
		}
		return list
	case value.IsObject():
		dict := &Dict{}
		for key, item := range value.ForEach {
			dict.Set(key.Str, fromJSON(item, depth+1))
		}
		return dict
	case value.Type == gjson.Number:
		if n, isWhole := ParseInt(value.Raw, 10); isWhole {
			return n
		}
	}
	return value.Value()
}
