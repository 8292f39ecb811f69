package python

import (
	"errors"
	"fmt"
	"strings"
)

// The most that one value may hold.
const (
	maxBytes = 16 << 20
	maxItems = 1_000_000
	maxBits  = 14_000
	maxDepth = 200
)

// ErrLimit is in the chain of an error that stopped a template for its size or its time.
var ErrLimit = errors.New("the template was stopped")

// Exceed raises an error for a limit.
func Exceed(format string, args ...any) {
	panic(Error{fmt.Errorf("%w: %s", ErrLimit, fmt.Sprintf(format, args...))})
}

// CheckBytes refuses a text of some pieces, each of a size, before it is made.
func CheckBytes(pieces, size int) {
	if size > 0 && pieces > maxBytes/size {
		Exceed("a text grew past %d MB", maxBytes>>20)
	}
}

// CheckItems is CheckBytes for a list or a mapping.
func CheckItems(pieces, size int) {
	if size > 0 && pieces > maxItems/size {
		Exceed("a list or mapping grew past %d items", maxItems)
	}
}

// CheckDepth guards a walk through nested values, which a list that holds itself would never end.
func CheckDepth(depth int) {
	if depth > maxDepth {
		Exceed("a list or mapping holds itself, or is nested more than %d deep", maxDepth)
	}
}

// Size estimates the bytes of a value, without what its items hold.
func Size(value any) int {
	switch v := value.(type) {
	case string:
		return len(v)
	case Markup:
		return len(v)
	case Tuple, *List, *Dict, *Set:
		length, _ := Len(v)
		return 16 * length
	}
	return 0
}

// Builder builds a text within the limit.
type Builder struct{ text strings.Builder }

// Add appends texts.
func (b *Builder) Add(texts ...string) {
	for _, text := range texts {
		CheckBytes(1, b.text.Len()+len(text))
		b.text.WriteString(text)
	}
}

// Len counts the bytes so far.
func (b *Builder) Len() int { return b.text.Len() }

func (b *Builder) String() string { return b.text.String() }

// Repeat is a text some number of times, or none.
func Repeat(text string, times int) string {
	CheckBytes(times, len(text))
	return strings.Repeat(text, max(times, 0))
}
