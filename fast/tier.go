package fast

import (
	"iter"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// An offset is where a clause starts in its tier's arena.
type offset uint32

// The words of a clause in an arena. Its first two literals are the watched ones.
const (
	sizeWord = 0 // negated once the clause is dead
	slotWord = 1
	header   = 2
)

const (
	maxArena = 1<<31 - 1 // words; an offset leaves one bit for the tier

	// minGarbage is how many dead words are always tolerated.
	minGarbage = 1 << 12
)

// A tier is a set of clauses that are propagated together.
//
// Removal is lazy: the clause is marked dead, and its watches are dropped when
// they are next visited, or by collect. No list is ever searched for a watch.
//
// Invariant: a live clause before watched, of two or more literals, has exactly one watch in the list of
// each of its first two, and none elsewhere; unless it is listed in short, and has no watch.
// While watched is 0, the lists mean nothing.
type tier struct {
	arena       []lit
	garbage     int    // words of dead clauses
	watched     offset // the clauses from here on have no watches as yet
	watches     lists[watch]
	short       *shortClauses // nil if short clauses are watched like any other
	occurrences occurrences
}

func (t *tier) dead(at offset) bool { return t.arena[at+sizeWord] < 0 }

func (t *tier) slot(at offset) slot { return slot(t.arena[at+slotWord]) }

// literals returns the clause in place. It works on a dead one until collect.
func (t *tier) literals(at offset) []lit {
	size := t.arena[at+sizeWord]
	return t.arena[at+header:][:max(size, -size)]
}

// live yields the clauses from the given offset on, and skips the dead ones.
func (t *tier) live(from offset) iter.Seq2[offset, []lit] {
	return func(yield func(offset, []lit) bool) {
		for at := from; int(at) < len(t.arena); {
			clause := t.literals(at)
			if !t.dead(at) && !yield(at, clause) {
				return
			}
			at += header + offset(len(clause))
		}
	}
}

// store adds a clause that is not empty, with no watches as yet.
func (t *tier) store(s slot, clause []lit) offset {
	at := len(t.arena)
	if at+header+len(clause) > maxArena {
		panic(&format.LimitError{What: "the live clauses have too many literals", Limit: maxArena})
	}
	t.arena = append(append(table.Grow(t.arena, header+len(clause)), lit(len(clause)), lit(s)), clause...)
	return offset(at)
}

// watchNew gives watches to the clauses that have none.
func (t *tier) watchNew() {
	if t.watched == 0 {
		t.layOut()
	}
	for at, clause := range t.live(t.watched) {
		if !t.short.add(t.slot(at), at, clause) && len(clause) > 1 {
			t.watches.push(clause[0], watch{blocker: clause[1], clause: at})
			t.watches.push(clause[1], watch{blocker: clause[0], clause: at})
		}
	}
	t.watched = offset(len(t.arena))
}

// layOut empties the lists, and makes room in them for the live clauses.
func (t *tier) layOut() {
	t.watches.reset()
	if t.short != nil {
		t.short.reset()
	}
	for _, clause := range t.live(0) {
		if !t.short.plan(clause) && len(clause) > 1 {
			t.watches.expect(clause[0])
			t.watches.expect(clause[1])
		}
	}
	t.watches.layOut()
	if t.short != nil {
		t.short.layOut()
	}
}

func (t *tier) kill(at offset) {
	if at < t.watched {
		t.short.remove(t, at)
	}
	size := t.arena[at+sizeWord]
	t.arena[at+sizeWord] = -size
	t.garbage += header + int(size)
}

// wasteful reports whether enough of the arena is dead for collect to be worth its
// cost.
func (t *tier) wasteful() bool { return t.garbage > minGarbage+len(t.arena)/3 }

// collect compacts the arena, and calls moved with each live clause's new offset. After it no clause has watches.
func (t *tier) collect(moved func(slot, offset)) {
	end := offset(0)
	for at, clause := range t.live(0) {
		moved(t.slot(at), end)
		end += offset(copy(t.arena[end:], t.arena[at:at+header+offset(len(clause))]))
	}
	t.arena, t.garbage, t.watched, t.occurrences.listed = t.arena[:end], 0, 0, 0
}
