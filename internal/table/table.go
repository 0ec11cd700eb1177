// Package table grows slices that are indexed by literal or by slot.
package table

// Extend pads items with zero values to at least the given size. The slice must
// never have been shortened, as what lies past its end is taken to be zero.
// Extend takes a pointer so that the usual call, which adds nothing, stores nothing.
func Extend[S ~[]T, T any](items *S, size int) {
	if size > len(*items) {
		*items = Grow(*items, size-len(*items))[:size]
	}
}

// Grow makes room for more items. Unlike append it doubles even a large slice, and
// does not touch the new pages, so that they cost nothing until they are used.
func Grow[S ~[]T, T any](items S, more int) S {
	if len(items)+more <= cap(items) {
		return items
	}
	roomier := make(S, len(items), max(len(items)+more, 2*len(items)))
	copy(roomier, items)
	return roomier
}
