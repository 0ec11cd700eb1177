package lrat

import (
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// IDs maps the ids of the live clauses to their slots. Solvers count their ids up
// from the formula's, so it begins as a table by id. If they are sparse, or once there
// are millions, it becomes a hash table, whose size follows the live clauses.
type IDs struct {
	direct  []format.Slot // by id: 1 + the slot, or 0; nil once the ids are hashed
	hashed  hashTable
	formula uint64 // how many clauses it has
	bound   uint64 // how many times Bind has been called

	// deletions is a cache, by id, for saying where an absent hint went.
	deletions []deletion

	cited []format.Slot // this and cases are what the last call of Cite gave out
	cases [][]format.Slot
}

type deletion struct {
	id uint64
	at format.Position
}

// The table by id is kept while about one id in every sparsest has been bound, and no id
// is more than mostDirect past the formula's.
const (
	sparsest   = 8
	mostDirect = 1 << 22
)

// manyIDs is how many lemmas show that a proof is not a short one.
const manyIDs = 1 << 12

// NewIDs returns a table in which a formula's clauses have their positions for ids.
func NewIDs(clauses int) *IDs {
	t := &IDs{direct: make([]format.Slot, clauses+1, 2*clauses+1<<10), formula: uint64(clauses)}
	for id := range t.direct {
		t.direct[id] = format.Slot(id)
	}
	return t
}

// Find returns the id's slot, or NoSlot.
func (t *IDs) Find(id uint64) format.Slot {
	if id < uint64(len(t.direct)) {
		return t.direct[id] - 1
	}
	return t.hashed.find(id)
}

// Bind gives an id that is not live to a slot that has none.
func (t *IDs) Bind(id uint64, slot format.Slot) {
	t.bound++
	if t.direct != nil && id > min(sparsest*(t.formula+t.bound+1<<10), t.formula+mostDirect) {
		for id, slot := range t.direct {
			if slot != 0 {
				t.hashed.insert(uint64(id), slot-1)
			}
		}
		t.direct = nil
	}
	if t.direct == nil {
		t.hashed.insert(id, slot)
		return
	}
	if t.bound == manyIDs {
		// Doubling would leave garbage. Room that is not used costs nothing.
		t.direct = table.Grow(t.direct, int(t.formula)+mostDirect+1-len(t.direct))
		t.deletions = table.Grow(t.deletions, remembered-len(t.deletions))
	}
	table.Extend(&t.direct, int(id)+1)
	t.direct[id] = slot + 1
}

// remembered is the size of the cache of deletions. It grows to that as it fills.
const remembered = 1 << 15

// Remove frees the id's slot and returns it, or NoSlot. The proof does so at the given position.
func (t *IDs) Remove(id uint64, at format.Position) (slot format.Slot) {
	if id < uint64(len(t.direct)) {
		slot, t.direct[id] = t.direct[id]-1, 0
	} else {
		slot = t.hashed.remove(id)
	}
	if slot != format.NoSlot {
		table.Extend(&t.deletions, int(id%remembered)+1)
		t.deletions[id%remembered] = deletion{id, at}
	}
	return slot
}

// Cite fills in the kind, the hints and the cases of a lemma. Each code is twice an id,
// plus one for a candidate. An absent hint is left for the kernel to refuse, as it
// does no harm after the conflict. A lemma with a witness names its own image by its own id.
func (t *IDs) Cite(lemma *format.Step, codes []uint64) {
	slots := slices.Grow(t.cited[:0], len(codes))[:len(codes)]
	t.cited, lemma.Absent = slots, lemma.Absent[:0]
	signs, found := lookUp(slots, codes, t.direct)
	for i := found; i < len(codes); i++ {
		signs |= codes[i]
		if slots[i] = t.Find(codes[i] >> 1); slots[i] == format.NoSlot {
			slots[i] = t.standIn(lemma, codes[i]>>1)
		}
	}
	lemma.Kind, lemma.Hints, lemma.Cases, lemma.Own = format.AddRUP, slots, t.cases[:0], nil
	if len(lemma.Clause) > 0 && (signs&1 == 1 || len(codes) == 0 || len(lemma.Witness) > 0) {
		lemma.Kind = format.AddSR
	}
	if signs&1 == 0 {
		return
	}
	for i, code := range slices.Backward(codes) {
		switch {
		case code&1 == 0:
		case len(lemma.Witness) > 0 && code>>1 == uint64(lemma.ID) && t.Find(code>>1) == format.NoSlot:
			lemma.Own, lemma.Hints = lemma.Hints[i+1:], lemma.Hints[:i]
		default:
			lemma.Cases, lemma.Hints = append(lemma.Cases, lemma.Hints[i:]), lemma.Hints[:i]
		}
	}
	slices.Reverse(lemma.Cases)
	t.cases = lemma.Cases
}

// lookUp is the quick part of Cite: it stops at the first id that the table lacks.
// It returns how far it came, and the bits of the codes up to there.
//
//go:noinline
func lookUp(slots []format.Slot, codes []uint64, direct []format.Slot) (signs uint64, found int) {
	slots = slots[:len(codes)]
	for i, code := range codes {
		if code>>1 >= uint64(len(direct)) || direct[code>>1] == 0 {
			return signs, i
		}
		signs, slots[i] = signs|code, direct[code>>1]-1
	}
	return signs, len(codes)
}

// standIn lists an absent id in the lemma, and returns the slot that stands for it.
// Each gets its own, from the far end, where no clause is.
func (t *IDs) standIn(lemma *format.Step, id uint64) format.Slot {
	absent := format.Absent{ID: int64(id), Slot: format.NoSlot - 1 - format.Slot(len(lemma.Absent))}
	if i := id % remembered; i < uint64(len(t.deletions)) && t.deletions[i].id == id {
		absent.Deleted = t.deletions[i].at
	}
	lemma.Absent = append(lemma.Absent, absent)
	return absent.Slot
}
