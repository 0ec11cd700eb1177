// Package lanes finds the RUP hints of many neighbouring lemmas at once.
//
// Each lemma of a batch has a lane, which is one bit of a vector. A literal has a mask of
// the lanes in which it is false, and a clause has a mask of those in which it is live.
// One look at a clause then shows all the lanes in which it is a unit. That beats watched
// literals where a formula has few variables and its lemmas are long.
//
// Trust: none. A wrong hint costs the verdict, as the kernel refuses it.
package lanes

import (
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// Width is the most lemmas that a batch can have.
const Width = 256

// MaxVariable is the largest variable that a clause may have.
const MaxVariable = 1<<15 - 1

// A Propagator holds the live clauses of a proof that is being undone from its end.
//
// A batch is the steps that are undone, by [Propagator.Insert] and [Propagator.Undo], between
// two calls of [Propagator.Solve]. The first lemma to be undone has lane 0.
type Propagator struct {
	database
	isFalse, isNeeded *masks
	literals          int             // how many there are
	below             [Width + 1]mask // at n: the first n lanes

	lanes   int  // how many the batch has so far
	live    mask // the lanes that are still propagating
	changed mask // those in which a swept clause has fired since this was last cleared
	settled mask // those that have reached a conflict

	firings      []firing
	work, budget int64 // see spent

	solved words // settled, for the last batch
	hints  [Width][]format.Slot

	// The rest is scratch. It lies here as the loops over masks must not clear any; see copyStart.
	queue         queue
	round         round
	sifted        []head
	uses          []use
	flags         flags
	first, second indices
	words         words
	prefetched    lit // never read: Go has no prefetch instruction
}

// New returns a Propagator with no clauses, for variables and slots up to the given ones.
// It may be called only if [Available].
func New(variables, slots int) *Propagator {
	p := &Propagator{database: newDatabase(variables, slots), isFalse: new(masks), isNeeded: new(masks), literals: 2*variables + 2}
	for lane := range Width {
		p.words[lane/64] |= 1 << (lane % 64)
		p.below[lane+1] = load(&p.words)
	}
	p.isFalse[padding] = p.below[Width]
	leaveMasks()
	return p
}

// Insert puts a clause in a free slot. It is live for the lemmas that are undone from now on.
// It may be in the core only if the batch has no lemma yet.
//
// Unit clauses are assigned but not propagated, so all that follows from them must be given as units too.
func (p *Propagator) Insert(slot format.Slot, clause []format.Lit, inCore bool) {
	h := p.newHead(slot, clause)
	h.open = p.below[Width].AndNot(p.below[p.lanes])
	leaveMasks()
	switch {
	case inCore:
		p.put(&h, core)
	case p.lanes == 0:
		p.put(&h, rest)
	default:
		p.put(&h, neighbours)
	}
}

// Undo gives a lemma the next lane, and frees its slot if it is in there. With search
// unset, the lane stays empty.
func (p *Propagator) Undo(slot format.Slot, lemma []format.Lit, search bool) {
	if from := p.places[slot].group; from != absent {
		to := leaving[from]
		taken := p.take(slot)
		p.heads[to] = append(table.Grow(p.heads[to], 1), taken)
		h := &p.heads[to][len(p.heads[to])-1]
		if from != to {
			h.open = p.below[Width]
		}
		h.open = h.open.And(p.below[p.lanes])
	}
	if search {
		own, tautology := p.below[p.lanes+1].AndNot(p.below[p.lanes]), p.below[0]
		for _, given := range lemma {
			l := lit(given)
			p.isFalse[l], tautology = p.isFalse[l].Or(own), tautology.Or(p.isFalse[l^1])
			p.queue.push(l)
		}
		// A tautology is settled with no hints.
		p.live, p.settled = p.live.Or(own.AndNot(tautology)), p.settled.Or(own.And(tautology))
	}
	p.lanes++
	leaveMasks()
}

// leaving gives, by its group, the group of a lemma that has been undone.
var leaving = [groups]group{core: coreLemmas, short: coreLemmas, rest: neighbours, neighbours: neighbours, units: units}

// Solve ends the batch, and finds hints for its lemmas. It gives up on those that are left once
// it has done so much work, and returns how much it did, in about nanoseconds.
func (p *Propagator) Solve(budget int64) (work int64) {
	p.work, p.budget = 0, budget
	p.propagate()
	work = p.spent()
	p.trace()
	p.settled.Store(&p.solved)
	p.lanes, p.live, p.settled, p.firings = 0, p.below[0], p.below[0], p.firings[:0]
	leaveMasks()
	p.distribute()
	clear(p.isFalse[2:p.literals])
	p.endBatch(&p.below[Width])
	return work
}

// Hints returns the hints for a lane of the last batch, unless no conflict was found there.
// They are valid until the next call of Solve.
func (p *Propagator) Hints(lane int) (hints []format.Slot, ok bool) {
	return p.hints[lane], p.solved[lane/64]>>(lane%64)&1 != 0
}
