package lanes

import (
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// A group says where a clause is kept, and so how it is propagated.
type group uint8

const (
	absent group = iota

	// These clauses are live in every lane.
	core  // swept first
	short // binary and ternary clauses of the core, which are listed by literal
	rest  // swept last

	// These are added or deleted within the batch, and so are live in only some lanes.
	coreLemmas
	neighbours

	units // live in any lanes; they are assigned before all else
	groups
)

// A head is a clause, but for any literals past the first few. Heads are read in order, and most
// clauses need no more, so a sweep seldom misses the cache.
type head struct {
	// open has the lanes in which the clause is live, and is not known to be satisfied.
	// In the groups that are live in every lane, it is set only once their sweeps begin.
	open     mask
	literals start
	slot     format.Slot
	tail     uint32 // where the other literals are in the tails, or 0 if there are none
}

// A start is the first literals of a clause, or all of them and then padding.
type start = [headSize]lit

const headSize = 8

type place struct {
	group group
	index uint32
}

// A database holds the clauses. A lemma that has been undone stays until the batch ends, as
// the lanes of later lemmas have it, but it no longer has a place: an older clause may take its slot.
type database struct {
	heads        [groups][]head
	places       []place           // by slot
	implications []implicationList // by literal

	tails   []lit // each is its length, and then its literals
	spare   []lit // for collect
	garbage int   // how much of the tails no head leads to
}

func newDatabase(variables, slots int) database {
	d := database{places: make([]place, slots), implications: make([]implicationList, 2*variables+2), tails: []lit{0}}
	// Growing these would leave garbage, and room that is not used costs nothing.
	d.heads[core], d.heads[rest] = make([]head, 0, slots), make([]head, 0, slots)
	return d
}

// tail returns the literals that a head has no room for.
func (d *database) tail(at uint32) []lit { return d.tails[at+1:][:d.tails[at]] }

// Remove deletes the clause in a slot, if there is one. The batch must have no lemma yet.
func (d *database) Remove(slot format.Slot) {
	if d.places[slot].group != absent {
		h := d.take(slot)
		d.discard(&h)
	}
}

// Promote moves the clause in a slot, if there is one, to the core. The batch must have no lemma yet.
func (d *database) Promote(slot format.Slot) {
	if d.places[slot].group == rest {
		h := d.take(slot)
		d.put(&h, core)
	}
}

// newHead returns the head of a clause that has no repeated literal, and stores its tail.
func (d *database) newHead(slot format.Slot, clause []format.Lit) head {
	h := head{slot: slot}
	for i, l := range clause[:min(headSize, len(clause))] {
		h.literals[i] = lit(l)
	}
	if len(clause) > headSize {
		h.tail, d.tails = uint32(len(d.tails)), append(table.Grow(d.tails, len(clause)), lit(len(clause)-headSize))
		for _, l := range clause[headSize:] {
			d.tails = append(d.tails, lit(l))
		}
	}
	return h
}

// put gives a clause a place in a group, or in the one that suits its length better.
func (d *database) put(h *head, g group) {
	if h.literals[1] == padding {
		g = units
	} else if g == core && d.fits(h) {
		g = short
		d.eachImplication(h, (*implicationList).push)
	}
	d.places[h.slot], d.heads[g] = place{g, uint32(len(d.heads[g]))}, append(table.Grow(d.heads[g], 1), *h)
}

// take returns the clause in a slot, which then has none.
func (d *database) take(slot format.Slot) head {
	at := d.places[slot]
	heads := d.heads[at.group]
	last := place{at.group, uint32(len(heads) - 1)}
	h := heads[at.index]
	if moved := &heads[last.index]; d.places[moved.slot] == last {
		d.places[moved.slot] = at
	}
	heads[at.index], d.heads[at.group], d.places[slot] = heads[last.index], heads[:last.index], place{}
	if at.group == short {
		d.eachImplication(&h, (*implicationList).remove)
	}
	return h
}

func (d *database) discard(h *head) {
	if h.tail != 0 {
		d.garbage += 1 + len(d.tail(h.tail))
	}
}

// endBatch drops the lemmas that have been undone. The other clauses become live in every lane.
func (d *database) endBatch(everyLane *mask) {
	for _, g := range [...]group{coreLemmas, neighbours, units} {
		heads := d.heads[g]
		d.heads[g] = heads[:0]
		for i := range heads {
			if h := &heads[i]; d.places[h.slot] == (place{g, uint32(i)}) {
				h.open = *everyLane
				leaveMasks()
				d.put(h, rest)
			} else {
				d.discard(h)
			}
		}
	}
	if 2*d.garbage > len(d.tails)+len(d.heads[core])+len(d.heads[rest]) {
		d.collect()
	}
}

// collect drops the garbage from the tails, and puts them in the order in which they are swept.
func (d *database) collect() {
	tails := append(table.Grow(d.spare[:0], len(d.tails)), 0)
	for _, g := range [...]group{core, rest} {
		for i := range d.heads[g] {
			if h := &d.heads[g][i]; h.tail != 0 {
				h.tail, tails = uint32(len(tails)), append(tails, d.tails[h.tail:][:1+int(d.tails[h.tail])]...)
			}
		}
	}
	d.tails, d.spare, d.garbage = tails, d.tails, 0
}
