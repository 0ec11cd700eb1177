package refine

import (
	"fmt"
	"slices"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/internal/scan"
)

// ScanInvariant returns an error unless the scanning engine has undone all its
// assignments, and knows which slots are free.
func ScanInvariant(s scan.Snapshot) error {
	if len(s.Assigned) > 0 {
		return fmt.Errorf("%v are still assigned", Literals(s.Assigned))
	}
	return eachSlotOnce(len(s.Clauses), "live or free", liveSlots(s.Clauses), s.Free)
}

func liveSlots(clauses [][]flat.Lit) []flat.Slot {
	var live []flat.Slot
	for slot, clause := range clauses {
		if clause != nil {
			live = append(live, flat.Slot(slot))
		}
	}
	return live
}

// eachSlotOnce returns an error unless the lists share out the slots below size.
func eachSlotOnce(size int, listedAs string, lists ...[]flat.Slot) error {
	times := make([]int, size)
	for _, slot := range slices.Concat(lists...) {
		if int(slot) >= size {
			return fmt.Errorf("slot %d does not exist, but is %s", slot, listedAs)
		}
		times[slot]++
	}
	if slot := slices.IndexFunc(times, func(n int) bool { return n != 1 }); slot >= 0 {
		return fmt.Errorf("slot %d is %s %d times, not once", slot, listedAs, times[slot])
	}
	return nil
}
