package ahead

import (
	"testing"

	"github.com/lratify/lratify/format"
)

func TestSlotsRestForABatchAndAreThenReused(t *testing.T) {
	slots := NewAllocator(0)
	freedAt := map[format.Slot]int{}
	for step := range 10 * maxSteps {
		slot := slots.Take()
		if at, ok := freedAt[slot]; ok && step-at <= maxSteps || slot > 2*maxSteps {
			t.Fatalf("step %d takes slot %d, which was freed at step %d", step, slot, at)
		}
		slots.Release([]format.Slot{slot})
		freedAt[slot] = step
	}
}
