// Package fast is the tuned engine. It finds the hints for a DRAT proof by unit
// propagation over watched literals, and hands them out for the kernel to check.
//
// [Forward] takes a proof to the letter, a step at a time, and holds only the
// live clauses. [Backward] reads the whole proof, and then justifies only the
// lemmas that the conflict needs, on several threads. [Lenient] reads a proof as
// Backward does, but a step at a time. [Forward.Snapshot] and [Forward.Observe]
// show the engine to tests and to students, and cost a check nothing.
//
// Trust: none. A wrong hint costs the verdict, as the kernel refuses it.
package fast

import "github.com/lratify/lratify/format"

type (
	lit  = format.Lit
	slot = format.Slot
)

const (
	noLit  lit = -1
	noSlot     = format.NoSlot
)

// extend lengthens a slice with zeros, if it is shorter than size.
func extend[T any](items []T, size int) []T {
	if size <= len(items) {
		return items
	}
	return grow(items, size-len(items))[:size] // nothing that is extended is ever shortened
}

// grow makes room for more items. Unlike append it doubles even a large slice,
// and leaves fresh pages untouched, and so free until they are used.
func grow[T any](items []T, more int) []T {
	if len(items)+more <= cap(items) {
		return items
	}
	roomier := make([]T, len(items), max(len(items)+more, 2*len(items)))
	copy(roomier, items)
	return roomier
}
