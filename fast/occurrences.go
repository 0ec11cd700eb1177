package fast

import "github.com/lratify/lratify/internal/table"

// occurrences holds a tier's occurrence lists: for each literal, the clauses that
// contain it. They give the candidates of a RAT check. They are brought up to date
// only for such a check, so a proof with no RAT lemma never pays for them.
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

// containing appends the slots of the live clauses that contain l. It first adds
// any new clauses to the lists, and it unlinks the dead ones that it passes.
func (t *tier) containing(l lit, slots []slot) []slot {
	o := &t.occurrences
	table.Extend(&o.first, len(t.watches.spans))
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

	for next := &o.first[l]; *next != 0; {
		entry := &o.links[*next-1]
		if t.dead(entry.clause) {
			*next = entry.next
			continue
		}
		slots = append(slots, t.slot(entry.clause))
		next = &entry.next
	}
	return slots
}
