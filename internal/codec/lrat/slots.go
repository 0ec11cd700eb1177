package lrat

import (
	"cmp"
	"iter"
	"slices"

	"github.com/lratify/lratify/format"
)

// Resolve turns steps that cite ids into steps that cite slots. The formula has
// the given number of clauses.
//
// Deleting an absent id does nothing. A lemma that takes a live id replaces
// that clause. An absent hint is left for the kernel to refuse, as it does no
// harm after the conflict.
func Resolve(steps iter.Seq2[*Step, error], clauses int) format.HintedSteps {
	return func(yield func(*format.Hinted, error) bool) {
		table := newIDTable(clauses)
		var out format.Hinted
		var cited []format.Slot
		for step, err := range steps {
			if err != nil {
				yield(nil, err)
				return
			}
			if step.Delete {
				for _, code := range step.Codes {
					if slot := table.remove(code >> 1); slot != format.NoSlot {
						out.Deleted = append(out.Deleted, slot)
						table.noteDeletion(code>>1, step.Position)
					}
				}
				continue
			}
			out.Position, out.ID, out.Clause = step.Position, step.ID, step.Clause
			out.Number++
			cited = cite(&out, table, step.Codes, cited)
			out.Slot = table.place(uint64(step.ID), len(step.Clause))
			if !yield(&out, nil) {
				return
			}
			out.Deleted = out.Deleted[:0]
		}
	}
}

// cite fills in the hints and cases of out, in the buffer that it returns.
func cite(out *format.Hinted, table *idTable, codes []uint64, buffer []format.Slot) []format.Slot {
	slots := slices.Grow(buffer[:0], len(codes))[:len(codes)]
	out.Unknown = out.Unknown[:0]
	signs := uint64(0)
	for i, code := range codes {
		signs |= code
		if slots[i] = table.find(code >> 1); slots[i] == format.NoSlot {
			slots[i] -= format.Slot(len(out.Unknown))
			out.Unknown = append(out.Unknown, table.absent(code>>1))
		}
	}
	out.Hints, out.Cases = slots, out.Cases[:0]
	out.RAT = len(out.Clause) > 0 && (signs&1 == 1 || len(codes) == 0)
	if signs&1 == 1 {
		for i, code := range slices.Backward(codes) {
			if code&1 == 1 {
				out.Cases = append(out.Cases, out.Hints[i:])
				out.Hints = out.Hints[:i]
			}
		}
		slices.Reverse(out.Cases) // so that of two for one candidate, the first stays first
		slices.SortStableFunc(out.Cases, func(a, b []format.Slot) int { return cmp.Compare(a[0], b[0]) })
	}
	return slots
}

// An idTable maps the ids of the live clauses to their slots. It is a chained
// hash table whose size follows the live clauses, whatever their ids.
type idTable struct {
	buckets []format.Slot // a power of two, and sparse so that chains are short
	entries []idEntry     // by slot

	// The kernel keeps a freed slot's buffer, so a slot is best reused for a clause
	// of about the same length. Class 0 has the formula's, whose lengths are not known.
	free [classes][]format.Slot

	// deletions is a cache, by id, for saying where an absent hint went.
	deletions []format.Absent
}

type idEntry struct {
	id    uint64 // 0 if the slot is free
	next  format.Slot
	class uint8
}

const classes = 18

func classOf(length int) uint8 { return uint8(min(classes-1, (length+3)/4)) }

func newIDTable(clauses int) *idTable {
	t := &idTable{entries: make([]idEntry, clauses)}
	for i := range t.entries {
		t.entries[i].id = uint64(i) + 1
	}
	t.rehash()
	return t
}

// bucket keeps neighbouring ids together, for the cache, and scatters the runs.
func (t *idTable) bucket(id uint64) *format.Slot {
	run := id >> 8
	run = (run ^ run>>29) * 0x9e3779b97f4a7c15
	return &t.buckets[(id+run>>32)&uint64(len(t.buckets)-1)]
}

func (t *idTable) find(id uint64) format.Slot {
	slot := *t.bucket(id)
	for slot != format.NoSlot && t.entries[slot].id != id {
		slot = t.entries[slot].next
	}
	return slot
}

// remembered is the size of the cache of deletions. It grows to that as it fills.
const remembered = 1 << 15

func (t *idTable) noteDeletion(id uint64, at format.Position) {
	if id%remembered >= uint64(len(t.deletions)) {
		t.deletions = append(t.deletions, make([]format.Absent, min(remembered, 4*(id%remembered+1))-uint64(len(t.deletions)))...)
	}
	t.deletions[id%remembered] = format.Absent{ID: int64(id), Deleted: at}
}

func (t *idTable) absent(id uint64) format.Absent {
	if i := id % remembered; i < uint64(len(t.deletions)) && t.deletions[i].ID == int64(id) {
		return t.deletions[i]
	}
	return format.Absent{ID: int64(id)}
}

// place returns the id's slot, giving it one if it has none.
func (t *idTable) place(id uint64, length int) format.Slot {
	slot := t.find(id)
	if slot != format.NoSlot {
		return slot
	}
	class := classOf(length)
	free := &t.free[class]
	if len(*free) == 0 {
		free = &t.free[0]
	}
	if last := len(*free) - 1; last >= 0 {
		slot, *free = (*free)[last], (*free)[:last]
	} else {
		slot = format.Slot(len(t.entries))
		t.entries = append(t.entries, idEntry{})
		if 3*len(t.entries) > len(t.buckets) {
			t.rehash()
		}
	}
	t.entries[slot].class = class
	t.link(id, slot)
	return slot
}

func (t *idTable) link(id uint64, slot format.Slot) {
	head := t.bucket(id)
	t.entries[slot].id, t.entries[slot].next = id, *head
	*head = slot
}

// remove frees the id's slot and returns it, or NoSlot.
func (t *idTable) remove(id uint64) format.Slot {
	for link := t.bucket(id); *link != format.NoSlot; link = &t.entries[*link].next {
		if slot := *link; t.entries[slot].id == id {
			entry := &t.entries[slot]
			*link, entry.id, t.free[entry.class] = entry.next, 0, append(t.free[entry.class], slot)
			return slot
		}
	}
	return format.NoSlot
}

func (t *idTable) rehash() {
	size := 1 << 8
	for size < 3*len(t.entries) {
		size *= 2
	}
	t.buckets = slices.Repeat([]format.Slot{format.NoSlot}, size)
	for slot, entry := range t.entries {
		if entry.id != 0 {
			t.link(entry.id, format.Slot(slot))
		}
	}
}
