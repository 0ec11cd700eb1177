package lrat

import (
	"math/rand/v2"
	"testing"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/ahead"
)

// The ids are dense at first, and then leap, so that the table turns into a hash table.
func TestIDsAgreeWithAMap(t *testing.T) {
	const clauses, steps = 50, 30000
	random := rand.New(rand.NewPCG(3, 4))
	ids, slots := NewIDs(clauses), ahead.NewAllocator(clauses)
	want, ever := map[uint64]format.Slot{}, []uint64{0}
	for slot := range format.Slot(clauses) {
		want[uint64(slot)+1], ever = slot, append(ever, uint64(slot)+1)
	}
	for step := range steps {
		if hashed := ids.direct == nil; hashed != (step > steps/2) {
			t.Fatalf("step %d: hashed is %v", step, hashed)
		}
		id := ever[len(ever)-1] + 1 + random.Uint64N(3)
		if step >= steps/2 {
			id += 1 << 30
		}
		want[id], ever = slots.Take(), append(ever, id)
		ids.Bind(id, want[id])

		id = ever[random.IntN(len(ever))] + random.Uint64N(2)
		slot, live := want[id]
		if !live {
			slot = format.NoSlot
		}
		var lemma format.Step
		ids.Cite(&lemma, []uint64{2 * id})
		if ids.Find(id) != slot || live && lemma.Hints[0] != slot || live == (len(lemma.Absent) > 0) || ids.Remove(id, format.Position{}) != slot {
			t.Fatalf("step %d: id %d is not at slot %d", step, id, slot)
		}
		if delete(want, id); live {
			slots.Release([]format.Slot{slot})
		}
	}
}
