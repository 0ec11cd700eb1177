package lanes

import (
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// A firing says that a clause made a literal true in some lanes. It has what conflict analysis
// needs of the clause, which would otherwise miss the cache.
type firing struct {
	lanes mask
	slot  format.Slot
	unit  lit

	// For a clause that was swept, these are its head's. For an implication,
	// the first two literals are the false ones, and the rest mean nothing.
	swept    bool
	literals start
	tail     uint32
}

// mostFirings bounds the memory of a batch. Lanes that take more share too little to be worth it.
const mostFirings = 1 << 19

// propagate runs the lanes to their conflicts, core first.
//
// A lane is stalled when no clause of the core, and no neighbour, fires in it. The rest of the clauses
// are many, and a sweep costs the same for one lane as for all, so it waits until half of the lanes are stalled.
func (p *Propagator) propagate() {
	searched := p.live
	p.assignUnits()
	p.drain()
	candidates := p.heads[core]
	p.open(candidates, p.below[Width])
	p.open(p.heads[coreLemmas], p.below[0])
	p.open(p.heads[neighbours], p.below[0])
	siftedAt, restIsOpen := p.count(p.live), false
	for moving := p.live; !p.live.IsZero() && !p.exhausted(); moving = p.changed {
		if n := p.count(p.live); 2*n <= siftedAt {
			candidates, siftedAt = p.sift(candidates), n
		}
		p.changed = p.below[0]
		p.sweep(candidates, moving)
		p.sweep(p.heads[coreLemmas], moving)
		p.sweep(p.heads[neighbours], moving.AndNot(p.changed))
		if stalled := p.live.AndNot(p.changed); !stalled.IsZero() && 2*p.count(stalled) >= p.count(p.live) {
			if !restIsOpen {
				p.open(p.heads[rest], p.below[Width])
				restIsOpen = true
			}
			p.sweep(p.heads[rest], stalled)
			failed := stalled.AndNot(p.changed)
			searched, p.live = searched.AndNot(failed), p.live.AndNot(failed)
		}
		p.drain()
	}
	p.settled = p.settled.Or(searched.AndNot(p.live))
}

// assignUnits fires each unit clause in the lanes where it is live, and is not true already.
func (p *Propagator) assignUnits() {
	p.reserve(len(p.heads[units]))
	for i := range p.heads[units] {
		h := &p.heads[units][i]
		if m := h.open.And(p.live).AndNot(p.isFalse[h.literals[0]^1]); !m.IsZero() {
			p.fire(h, h.literals[0], m)
		}
	}
}

// spent returns the batch's work so far.
func (p *Propagator) spent() int64 { return p.work + fireWork*int64(len(p.firings)) }

func (p *Propagator) exhausted() bool { return p.spent() > p.budget || len(p.firings) > mostFirings }

// reserve makes room for so many more firings.
func (p *Propagator) reserve(firings int) {
	if len(p.firings)+firings > cap(p.firings) {
		p.firings = table.Grow(p.firings, firings)
	}
}

// assign makes a clause's literal true in some live lanes. Where it is false already, the clause
// is a conflict, and the lane ends. There must be room for the firing, whose clause the
// caller is to fill in.
func (p *Propagator) assign(unit lit, m mask) *firing {
	p.isFalse[unit^1] = p.isFalse[unit^1].Or(m)
	p.live = p.live.AndNot(m.And(p.isFalse[unit]))
	n := len(p.firings)
	p.firings = p.firings[:n+1]
	f := &p.firings[n]
	f.lanes, f.unit = m, unit
	return f
}

// fire is assign for a head.
func (p *Propagator) fire(h *head, unit lit, m mask) {
	f := p.assign(unit, m)
	f.slot, f.tail, f.swept = h.slot, h.tail, true
	copyStart(&f.literals, &h.literals)
}
