package lrat

import (
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// IDs maps the ids of the live clauses to their slots. It is a chained hash table
// whose size follows the live clauses, whatever their ids.
type IDs struct {
	buckets []format.Slot // a power of two, and sparse so that chains are short
	entries []idEntry     // by slot

	// deletions is a cache, by id, for saying where an absent hint went.
	deletions []format.Absent

	cited []format.Slot // what the last call of Cite gave out
}

type idEntry struct {
	id   uint64 // 0 if the slot has none
	next format.Slot
}

// bucket keeps neighbouring ids together, for the cache, and scatters the runs.
func (t *IDs) bucket(id uint64) *format.Slot {
	run := id >> 8
	run = (run ^ run>>29) * 0x9e3779b97f4a7c15
	return &t.buckets[(id+run>>32)&uint64(len(t.buckets)-1)]
}

// NewIDs returns a table in which a formula's clauses have their positions for ids.
func NewIDs(clauses int) *IDs {
	t := &IDs{entries: make([]idEntry, clauses)}
	for i := range t.entries {
		t.entries[i].id = uint64(i) + 1
	}
	t.rehash()
	return t
}

// Find returns the id's slot, or NoSlot.
func (t *IDs) Find(id uint64) format.Slot {
	slot := *t.bucket(id)
	for slot != format.NoSlot && t.entries[slot].id != id {
		slot = t.entries[slot].next
	}
	return slot
}

// Of returns the id of a slot, or 0.
func (t *IDs) Of(slot format.Slot) int64 {
	if int(slot) >= len(t.entries) {
		return 0
	}
	return int64(t.entries[slot].id)
}

// Bind gives an id that is not live to a slot that has none.
func (t *IDs) Bind(id uint64, slot format.Slot) {
	if table.Extend(&t.entries, int(slot)+1); 3*len(t.entries) > len(t.buckets) {
		t.rehash()
	}
	head := t.bucket(id)
	t.entries[slot], *head = idEntry{id: id, next: *head}, slot
}

// remembered is the size of the cache of deletions. It grows to that as it fills.
const remembered = 1 << 15

// Remove frees the id's slot and returns it, or NoSlot. The proof does so at the given position.
func (t *IDs) Remove(id uint64, at format.Position) format.Slot {
	for link := t.bucket(id); *link != format.NoSlot; link = &t.entries[*link].next {
		if slot := *link; t.entries[slot].id == id {
			*link, t.entries[slot].id = t.entries[slot].next, 0
			table.Extend(&t.deletions, int(id%remembered)+1)
			t.deletions[id%remembered] = format.Absent{ID: int64(id), Deleted: at}
			return slot
		}
	}
	return format.NoSlot
}

func (t *IDs) rehash() {
	size := 1 << 8
	for size < 3*len(t.entries) {
		size *= 2
	}
	t.buckets = slices.Repeat([]format.Slot{format.NoSlot}, size)
	for slot, entry := range t.entries {
		if entry.id != 0 {
			t.Bind(entry.id, format.Slot(slot))
		}
	}
}

// Cite fills in the kind, the hints and the cases of a lemma. Each code is twice an id,
// plus one for a RAT candidate. An absent hint is left for the kernel to refuse, as it
// does no harm after the conflict.
func (t *IDs) Cite(lemma *format.Step, codes []uint64) {
	slots := slices.Grow(t.cited[:0], len(codes))[:len(codes)]
	t.cited, lemma.Absent = slots, lemma.Absent[:0]
	signs := uint64(0)
	for i, code := range codes {
		signs |= code
		if slots[i] = t.Find(code >> 1); slots[i] == format.NoSlot {
			slots[i] = t.standIn(lemma, code>>1)
		}
	}
	lemma.Kind, lemma.Hints, lemma.Cases = format.AddRUP, slots, lemma.Cases[:0]
	if len(lemma.Clause) > 0 && (signs&1 == 1 || len(codes) == 0) {
		lemma.Kind = format.AddRAT
	}
	if signs&1 == 0 {
		return
	}
	for i, code := range slices.Backward(codes) {
		if code&1 == 1 {
			lemma.Cases, lemma.Hints = append(lemma.Cases, lemma.Hints[i:]), lemma.Hints[:i]
		}
	}
	slices.Reverse(lemma.Cases)
	lemma.SortCases()
}

// standIn lists an absent id in the lemma, and returns the slot that stands for it.
// Each gets its own, from the far end, where no clause is.
func (t *IDs) standIn(lemma *format.Step, id uint64) format.Slot {
	absent := format.Absent{ID: int64(id), Slot: format.NoSlot - 1 - format.Slot(len(lemma.Absent))}
	if i := id % remembered; i < uint64(len(t.deletions)) && t.deletions[i].ID == absent.ID {
		absent.Deleted = t.deletions[i].Deleted
	}
	lemma.Absent = append(lemma.Absent, absent)
	return absent.Slot
}
