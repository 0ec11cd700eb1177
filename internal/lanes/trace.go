package lanes

import (
	"math/bits"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// A use says that a clause is a hint in some of 64 lanes.
type use struct {
	lanes uint64
	slot  format.Slot
	first uint8 // the lane of bit 0
}

// trace is conflict analysis, for all lanes at once. It goes back over the firings,
// and lists the uses of those that made a needed literal false.
func (p *Propagator) trace() {
	// A lane ends at its first conflict, so just one variable is both true and false in it.
	for l := range p.literals {
		p.isNeeded[lit(l)] = p.isFalse[lit(l)].And(p.isFalse[lit(l)^1])
	}
	p.uses = p.uses[:0]
	for firings := p.firings; len(firings) > 0; {
		some := firings[max(0, len(firings)-block):]
		firings = firings[:len(firings)-len(some)]
		p.narrow(some)
		needed := p.flags.list(len(some), &p.first)
		p.addUses(some, needed)
	}
}

// narrow leaves to each firing the lanes that need it, and flags those that have any.
//
//go:noinline
func (p *Propagator) narrow(firings []firing) {
	t := p.isNeeded
	_ = t[0]
	for i := len(firings) - 1; i >= 0; i-- {
		f := &firings[i]
		m := f.lanes.And(t[f.unit^1])
		a, b := f.literals[0], f.literals[1]
		f.lanes, p.flags[uint8(i)] = m, uint8(bit(!m.IsZero()))
		if !f.swept {
			// This is done even for no lanes, as that is quicker than a branch.
			t[a], t[b] = t[a].Or(m), t[b].Or(m)
		} else if !m.IsZero() {
			c, d, e, g, h, k, unit := f.literals[2], f.literals[3], f.literals[4], f.literals[5], f.literals[6], f.literals[7], t[f.unit]
			t[a], t[b], t[c], t[d] = t[a].Or(m), t[b].Or(m), t[c].Or(m), t[d].Or(m)
			t[e], t[g], t[h], t[k] = t[e].Or(m), t[g].Or(m), t[h].Or(m), t[k].Or(m)
			for _, l := range p.tail(f.tail) {
				t[l] = t[l].Or(m)
			}
			t[f.unit] = unit
		}
	}
}

// addUses lists, last first, a use for each word of the firings' masks that is not 0.
//
//go:noinline
func (p *Propagator) addUses(firings []firing, which []uint8) {
	n, w := len(p.uses), &p.words
	uses := table.Grow(p.uses, len(w)*len(which))[:n+len(w)*len(which)]
	for i := len(which) - 1; i >= 0; i-- {
		f := &firings[which[i]]
		f.lanes.Store(w)
		a, b, c, d, slot := w[0], w[1], w[2], w[3], f.slot
		uses[n] = use{a, slot, 0}
		n += bit(a != 0)
		uses[n] = use{b, slot, 64}
		n += bit(b != 0)
		uses[n] = use{c, slot, 128}
		n += bit(c != 0)
		uses[n] = use{d, slot, 192}
		n += bit(d != 0)
	}
	p.uses = uses[:n]
}

// distribute gives each lane its hints.
//
//go:noinline
func (p *Propagator) distribute() {
	for lane := range p.hints {
		p.hints[lane] = p.hints[lane][:0]
	}
	for i := len(p.uses) - 1; i >= 0; i-- {
		u := p.uses[i]
		for w := u.lanes; w != 0; w &= w - 1 {
			hints := &p.hints[u.first+uint8(bits.OnesCount64(^w&(w-1)))]
			*hints = append(*hints, u.slot)
		}
	}
}
