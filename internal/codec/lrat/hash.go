package lrat

import (
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// A hashTable maps ids to slots, by chains that run through the slots.
type hashTable struct {
	buckets []format.Slot // a power of two, and sparse so that chains are short
	entries []entry       // by slot
}

type entry struct {
	id   uint64 // 0 if the slot has none
	next format.Slot
}

// link returns the place that holds the id's slot or, if it has none, NoSlot.
func (t *hashTable) link(id uint64) *format.Slot {
	// Neighbouring ids stay together, for the cache, and the runs are scattered.
	run := id >> 8
	run = (run ^ run>>29) * 0x9e3779b97f4a7c15
	link := &t.buckets[(id+run>>32)&uint64(len(t.buckets)-1)]
	for *link != format.NoSlot && t.entries[*link].id != id {
		link = &t.entries[*link].next
	}
	return link
}

func (t *hashTable) find(id uint64) format.Slot {
	if t.buckets == nil {
		return format.NoSlot
	}
	return *t.link(id)
}

func (t *hashTable) insert(id uint64, slot format.Slot) {
	if table.Extend(&t.entries, int(slot)+1); 3*len(t.entries) > len(t.buckets) {
		t.rehash()
	}
	t.entries[slot] = entry{id: id, next: format.NoSlot}
	*t.link(id) = slot
}

func (t *hashTable) remove(id uint64) format.Slot {
	slot := t.find(id)
	if slot != format.NoSlot {
		*t.link(id) = t.entries[slot].next
		t.entries[slot].id = 0
	}
	return slot
}

func (t *hashTable) rehash() {
	size := 1 << 8
	for size < 3*len(t.entries) {
		size *= 2
	}
	t.buckets = slices.Repeat([]format.Slot{format.NoSlot}, size)
	for slot, entry := range t.entries {
		if entry.id != 0 {
			t.insert(entry.id, format.Slot(slot))
		}
	}
}
