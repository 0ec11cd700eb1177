package fast

import (
	"encoding/binary"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/spool"
)

// An id numbers a clause in the order of its addition, the formula's first.
// Slots are reused, and ids are not.
type id uint32

// MaxClauses is how many clauses a formula and a proof may have between them,
// when the proof is checked backward.
const MaxClauses = 1 << 30

// An event is a clause's id and what happened to it.
type event uint32

type action uint32

const (
	added    action = iota // by the proof
	inferred               // a unit, or the empty clause, that propagation found
	deleted
	deletionIgnored // the proof deleted it, but it is the unit clause of a fact, so it stays live
)

func (e event) action() action { return action(e & 3) }
func (e event) id() id         { return id(e >> 2) }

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

	events  paged[event]
	entries paged[entry] // by id
	blocks  [][]byte     // the clauses' records
	bytes   int
	record  []byte // scratch

	deletions    []byte // their positions in the file, as varint differences
	lastDeletion format.Position
	ending       *format.Flaw // the flaw to report if the proof's empty clause fails; nil if it has none

	// These fields describe the moment of the first conflict.
	end   int  // the number of events before it
	goal  id   // the empty clause that it infers
	live  []id // the clauses, in no order
	facts []lit
	units []unit // by variable

	// deletesUnit says that the proof deleted a clause that was a unit under the
	// facts. Only then can applying all deletions give another result.
	deletesUnit bool
}

type entry struct {
	block, start uint32
	slot         slot
}

// A unit names the unit clause of a fact.
type unit struct {
	id   id
	slot slot
}

const (
	firstBlock = 1 << 10
	blockSize  = 1 << 20
)

func (h *history) log(a action, clause id) { h.events.push(event(clause)<<2 | event(a)) }

func (h *history) slot(clause id) slot { return h.entries.at(int(clause)).slot }

// store records a clause, followed by the given numbers, its notes. It returns the
// clause's id.
func (h *history) store(s slot, clause []lit, notes ...int64) id {
	if h.entries.size == MaxClauses {
		panic(&format.LimitError{What: "too many clauses to check backward", Limit: MaxClauses})
	}
	h.record = spool.Pack(h.record[:0], clause)
	for _, note := range notes {
		h.record = binary.AppendUvarint(h.record, uint64(note))
	}
	size, last := len(h.record)+spool.Slack, len(h.blocks)-1
	if last < 0 || len(h.blocks[last])+size > cap(h.blocks[last]) {
		h.blocks = append(h.blocks, make([]byte, 0, max(size, min(firstBlock+h.bytes, blockSize))))
		last++
	}
	h.entries.push(entry{block: uint32(last), start: uint32(len(h.blocks[last])), slot: s})
	h.blocks[last] = append(h.blocks[last], h.record...)
	h.bytes += len(h.record)
	return id(h.entries.size - 1)
}

// literals reads a clause into buffer. Its notes follow in the second result.
func (h *history) literals(clause id, buffer []lit) ([]lit, []byte) {
	e := h.entries.at(int(clause))
	block := h.blocks[e.block]
	return spool.Unpack(buffer[:0], block[e.start:])
}

// storeLemma records a lemma of the proof, where set is its clause without repeated literals.
func (h *history) storeLemma(s slot, set []lit, step *format.Step) id {
	lemma := h.store(s, set, step.Number, step.Position.Line, step.Position.Byte)
	h.log(added, lemma)
	return lemma
}

// lemma reads a lemma of the proof into step.
func (h *history) lemma(lemma id, step *format.Step) {
	var notes []byte
	step.Clause, notes = h.literals(lemma, step.Clause)
	for _, field := range []*int64{&step.Number, &step.Position.Line, &step.Position.Byte} {
		var value uint64
		value, notes = spool.Number(notes)
		*field = int64(value)
	}
}

// storeInferred records a clause that follows from the reason and the facts.
func (h *history) storeInferred(s slot, clause []lit, reason slot) id {
	lemma := h.store(s, clause, int64(reason))
	h.log(inferred, lemma)
	return lemma
}

// inference reads an inferred clause into buffer, with its reason.
func (h *history) inference(lemma id, buffer []lit) ([]lit, slot) {
	clause, notes := h.literals(lemma, buffer)
	reason, _ := spool.Number(notes)
	return clause, slot(reason)
}
