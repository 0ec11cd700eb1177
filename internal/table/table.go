// Package table grows slices that are indexed by literal or by slot.
package table

// Extend pads items with zero values to at least the given size. It takes a
// pointer so that the usual call, which adds nothing, stores nothing.
func Extend[S ~[]T, T any](items *S, size int) {
	if missing := size - len(*items); missing > 0 {
		*items = append(*items, make([]T, missing)...)
	}
}
