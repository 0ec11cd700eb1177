package fast

import (
	"iter"

	"github.com/lratify/lratify/internal/table"
)

// occurrences holds a tier's occurrence lists: for each literal, the clauses that
// contain it. They give the candidates of an SR check. They are brought up to date
// only for such a check, so a proof that is all RUP never pays for them.
type occurrences struct {
	lists[offset]
	listed offset // the arena is listed up to here; while this is 0, the lists mean nothing
}

// unlisted returns how many words of the arena have yet to be listed.
func (t *tier) unlisted() int { return len(t.arena) - int(t.occurrences.listed) }

// holding yields the slots of the live clauses that hold l. It first adds
// any new clauses to the lists, and it drops the dead ones that it passes.
func (t *tier) holding(l lit) iter.Seq[slot] {
	t.listNew()
	return func(yield func(slot) bool) {
		list, size := t.occurrences.of(l), &t.occurrences.spans[l].size
		for i := uint32(0); i < *size; {
			if at := list[i]; t.dead(at) {
				*size--
				list[i] = list[*size]
			} else if i++; !yield(t.slot(at)) {
				return
			}
		}
	}
}

func (t *tier) listNew() {
	o := &t.occurrences
	table.Extend(&o.spans, len(t.watches.spans))
	if o.listed == 0 {
		o.reset()
		for _, clause := range t.live(0) {
			for _, l := range clause {
				o.expect(l)
			}
		}
		o.layOut()
	}
	for at, clause := range t.live(o.listed) {
		for _, l := range clause {
			o.push(l, at)
		}
	}
	o.listed = offset(len(t.arena))
}
