// Package words puts counts and lists into text.
package words

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// Count writes "1 clause" or "2 clauses".
func Count[N int | int32 | int64](n N, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Join writes the items with the separator between them.
func Join[T any](items []T, separator string) string {
	return string(AppendJoin(make([]byte, 0, 128), items, separator))
}

// AppendJoin is [Join] at the end of a buffer.
func AppendJoin[T any](text []byte, items []T, separator string) []byte {
	literals, areLiterals := any(items).([]int32) // they come by the million, and package fmt is several times slower
	for i := range items {
		if i > 0 {
			text = append(text, separator...)
		}
		if areLiterals {
			text = strconv.AppendInt(text, int64(literals[i]), 10)
		} else {
			text = fmt.Append(text, items[i])
		}
	}
	return text
}

// OneLine quotes text that could break a line, so that a name cannot pass for a verdict.
func OneLine(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsGraphic(r) }) {
		return strconv.Quote(text)
	}
	return text
}

// Series writes "a, b and c", or the same with another conjunction. There must be an item.
func Series[T any](items []T, conjunction string) string {
	last := len(items) - 1
	if last == 0 {
		return Join(items, "")
	}
	return Join(items[:last], ", ") + " " + conjunction + " " + Join(items[last:], "")
}
