package fast

import (
	"iter"

	"github.com/lratify/lratify/internal/table"
)

// occurrences holds a tier's occurrence lists: for each literal, the clauses that
// contain it. They give the candidates of an SR check. They are brought up to date
// only for such a check, so a proof that is all RUP never pays for them.
type occurrences struct {
	indexed offset   // the arena is listed up to here
	first   []uint32 // by literal: 1 + an index into links, or 0
	links   []link
	listed  []lit // the literals whose lists were started
}

type link struct {
	clause offset
	next   uint32
}

func (o *occurrences) reset() {
	for _, l := range o.listed {
		o.first[l] = 0
	}
	o.indexed, o.links, o.listed = 0, o.links[:0], o.listed[:0]
}

// unlisted returns how many words of the arena have yet to be listed.
func (t *tier) unlisted() int { return len(t.arena) - int(t.occurrences.indexed) }

// holding yields the slots of the live clauses that hold l. It first adds
// any new clauses to the lists, and it unlinks the dead ones that it passes.
func (t *tier) holding(l lit) iter.Seq[slot] {
	if t.unlisted() > 0 || len(t.occurrences.first) < len(t.watches.spans) {
		t.listNew()
	}
	return func(yield func(slot) bool) {
		o := &t.occurrences
		for next := &o.first[l]; *next != 0; {
			if entry := &o.links[*next-1]; t.dead(entry.clause) {
				*next = entry.next
			} else if next = &entry.next; !yield(t.slot(entry.clause)) {
				return
			}
		}
	}
}

func (t *tier) listNew() {
	o := &t.occurrences
	table.Extend(&o.first, len(t.watches.spans))
	o.links = table.Grow(o.links, t.unlisted())
	for at, clause := range t.live(o.indexed) {
		for _, member := range clause {
			if o.first[member] == 0 {
				o.listed = append(o.listed, member)
			}
			o.links = append(o.links, link{clause: at, next: o.first[member]})
			o.first[member] = uint32(len(o.links))
		}
	}
	o.indexed = offset(len(t.arena))
}
