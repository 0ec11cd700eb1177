package fast

import "github.com/lratify/lratify/internal/table"

// addCases appends to the coordinator's finding those of the cases whose candidates are needed:
// by later lemmas, by the finding's other hints, or by a case that is needed itself. It returns
// false if one of these has no hints found. It marks nothing, so the finding may still be discarded.
func (c *coordinator) addCases(cases caseList) (ok bool) {
	table.Extend(&c.waiting, c.history.slots)
	ok = true
	take := func(hints []slot) {
		if ok = ok && hints[len(hints)-1] != noSlot; ok {
			c.cite(hints)
		}
	}
	waits := false
	for start, hints := range cases.all {
		if c.live.states[hints[0]]&isMarked != 0 {
			take(hints)
		} else {
			c.waiting[hints[0]], waits = uint32(start+1), true
		}
	}
	if !waits {
		return ok
	}
	for i := 0; i < len(c.unmarked); i++ {
		if start := &c.waiting[c.unmarked[i]]; *start != 0 {
			hints := cases.at(int(*start) - 1)
			*start = 0
			take(hints)
		}
	}
	for _, hints := range cases.all {
		c.waiting[hints[0]] = 0
	}
	return ok
}
