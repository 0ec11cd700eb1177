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
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = fmt.Sprint(item)
	}
	return strings.Join(texts, separator)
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
		return fmt.Sprint(items[0])
	}
	return fmt.Sprintf("%s %s %v", Join(items[:last], ", "), conjunction, items[last])
}
