package fast

import (
	"iter"
	"math"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/spool"
	"github.com/lratify/lratify/internal/table"
)

// An id numbers a clause in the order of its addition, the formula's first.
// Slots are reused, and ids are not.
type id uint32

const noID id = math.MaxUint32

// An idSet has a bit for each id, up to its largest.
type idSet []uint64

func (s *idSet) add(clause id) {
	table.Extend(s, int(clause/64)+1)
	(*s)[clause/64] |= 1 << (clause % 64)
}

func (s idSet) has(clause id) bool {
	return int(clause/64) < len(s) && s[clause/64]&(1<<(clause%64)) != 0
}

// MaxClauses is how many clauses a formula and a proof may have between them,
// when the proof is checked backward.
const MaxClauses = 1 << 30

// An event says what happened to a clause.
type event struct {
	code uint32 // its id, and the action
	slot slot
}

type action uint32

const (
	added    action = iota // by the proof
	inferred               // a unit, or the empty clause, that propagation found
	deleted
	deletionIgnored // the proof deleted it, but it is the unit clause of a fact, so it stays live
)

func (e event) action() action { return action(e.code & 3) }
func (e event) id() id         { return id(e.code >> 2) }
func (e event) adds() bool     { return e.action() <= inferred }

// A history is a whole proof, stored compactly. Once recorded it is only read, and
// all workers share it.
//
// Every fact has a unit clause: if its reason is longer, the recorder infers the
// unit at once. So no deletion unassigns a fact, which is what most solvers
// expect, and citing a fact takes one hint.
type history struct {
	formula   int // how many clauses it has
	variables int
	slots     int

	// With these the workers can make their arrays large enough at once. Growing them
	// would leave garbage, and room that is not used costs nothing.
	mostWords  int     // the most that the live clauses have taken in an arena
	shortCount []uint8 // by literal: in how many of the formula's short clauses it is, up to 255

	events  paged[event]
	entries paged[entry] // by id
	archive archive

	witnessed idSet // the lemmas that have a witness

	deletions     []byte // their positions in the file, as varint differences
	textDeletions int    // so many of them are lines, and the rest bytes
	lastDeletion  format.Position
	ending        *format.Flaw // the flaw to report if the proof's empty clause fails; nil if it has none

	// These fields describe the moment of the first conflict.
	end   int  // the number of events before it
	goal  id   // the empty clause that it infers
	live  []id // by slot: the clause, or noID
	facts []lit
	units []clauseAt // by variable: the unit clause of its fact

	// deletesUnit says that the proof deleted a clause that was a unit under the
	// facts. Only then can applying all deletions give another result.
	deletesUnit bool
}

// An entry leads to a clause. An inferred one is not in the archive: the block of its address is its
// literal, or 0, plus isInferred, and the start is the slot of its reason.
type entry struct {
	address
	slot slot
}

const isInferred = 1 << 31

func (h *history) log(a action, clause id, s slot) {
	h.events.push(event{uint32(clause)<<2 | uint32(a), s})
}

// backFrom yields, last first, the given number of events from the start, and stops after
// the addition of a lemma, which must be among them.
func (h *history) backFrom(events int, lemma id) iter.Seq[event] {
	return func(yield func(event) bool) {
		for i := events - 1; i >= 0; i-- {
			if e := h.events.at(i); !yield(e) || e.adds() && e.id() == lemma {
				return
			}
		}
	}
}

func (h *history) slot(clause id) slot { return h.entries.at(int(clause)).slot }

// enter gives a clause the next id.
func (h *history) enter(e entry) id {
	if h.entries.size == MaxClauses {
		panic(&format.LimitError{What: "too many clauses to check backward", Limit: MaxClauses})
	}
	h.entries.push(e)
	return id(h.entries.size - 1)
}

// literals reads a clause into buffer. The notes of a lemma of the proof follow in the second result.
func (h *history) literals(clause id, buffer []lit) ([]lit, []byte) {
	switch at := h.entries.at(int(clause)).address; {
	case at.block < isInferred:
		return h.archive.read(at, buffer)
	case at.block > isInferred:
		return append(buffer[:0], lit(at.block-isInferred)), nil
	}
	return buffer[:0], nil
}

// statesFact reports whether a clause, which has the given literals, is the unit clause of a fact.
func (h *history) statesFact(clause id, literals []lit) bool {
	return len(literals) == 1 && h.units[literals[0]>>1].id == clause
}

// touch loads the start of a clause's record, for prefetching.
func (h *history) touch(clause id) lit {
	if at := h.entries.at(int(clause)).address; at.block < isInferred {
		return lit(h.archive.blocks[at.block][at.start])
	}
	return 0
}

// prefetch touches those live clauses in the slots that a finder, which has the given ones, lacks.
func (h *history) prefetch(live *liveSet, slots []slot, has []id) (loaded lit) {
	for _, s := range slots[:min(len(slots), 1<<12)] {
		if clause := live.ids[s]; clause != noID && clause != has[s] {
			loaded ^= h.touch(clause)
		}
	}
	return loaded
}

// lemma reads a lemma of the proof into step. Its notes are its number, doubled and
// plus one if it has a witness, and its position.
func (h *history) lemma(lemma id, step *format.Step) {
	var notes []byte
	step.Clause, notes = h.literals(lemma, step.Clause)
	for _, field := range []*int64{&step.Number, &step.Position.Line, &step.Position.Byte} {
		var value uint64
		value, notes = spool.Number(notes)
		*field = int64(value)
	}
	if step.Witness = step.Witness[:0]; step.Number&1 == 1 {
		step.Witness, _ = spool.UnpackWitness(step.Witness, notes)
	}
	step.Number >>= 1
}

// infer records a unit, or for 0 the empty clause, that follows from the reason and the facts.
func (h *history) infer(s slot, unit lit, reason slot) id {
	lemma := h.enter(entry{address{isInferred + uint32(unit), uint32(reason)}, s})
	h.log(inferred, lemma, s)
	return lemma
}

// reason returns the slot of the clause from which the recorder inferred a lemma.
func (h *history) reason(lemma id) slot { return slot(h.entries.at(int(lemma)).start) }
