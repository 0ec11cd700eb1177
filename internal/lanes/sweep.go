package lanes

import "github.com/lratify/lratify/internal/table"

// The hot loops of this file and of short.go are functions of their own, so that they keep all
// their values in registers. They begin by reading their arrays, which rules out nil for the whole loop.

// open readies some heads for sweeping. It adds the given lanes to each, and then closes those in which it is satisfied.
func (p *Propagator) open(heads []head, lanes mask) {
	p.work += siftWork * int64(len(heads))
	closeSatisfied(&p.flags, p.isFalse, heads, lanes, p.live)
}

// sift returns those of some heads that are open, and not satisfied, in a lane that is
// still live. The result is valid until the next call, to which it may be given.
func (p *Propagator) sift(heads []head) []head {
	table.Extend(&p.sifted, len(heads))
	kept, n := p.sifted, 0
	for ; len(heads) > 0; heads = heads[min(block, len(heads)):] {
		some := heads[:min(block, len(heads))]
		p.open(some, p.below[0])
		for _, i := range p.flags.list(len(some), &p.first) {
			from, to := &some[i], &kept[n]
			to.open, to.slot, to.tail = from.open, from.slot, from.tail
			copyStart(&to.literals, &from.literals)
			n++
		}
	}
	return kept[:n]
}

// closeSatisfied is the loop of open. For a block, it also flags the heads that stay open in some lane.
// Most long clauses are satisfied in most lanes.
//
//go:noinline
func closeSatisfied(f *flags, t *masks, heads []head, reopen, live mask) {
	_, _ = t[0], f[0]
	for i := range heads {
		h := &heads[i]
		first := t[int(h.literals[0])^1].Or(t[int(h.literals[1])^1]).Or(t[int(h.literals[2])^1].Or(t[int(h.literals[3])^1]))
		second := t[int(h.literals[4])^1].Or(t[int(h.literals[5])^1]).Or(t[int(h.literals[6])^1].Or(t[int(h.literals[7])^1]))
		h.open = h.open.Or(reopen).And(live).AndNot(first.Or(second))
		f[uint8(i)] = uint8(bit(!h.open.IsZero()))
	}
}

// tally returns the lanes in which at most one of four literals is not false, and those in which all are false.
func tally(w, x, y, z mask) (most, all mask) {
	wx, yz := w.And(x), y.And(z)
	return wx.And(y.Or(z)).Or(yz.And(w.Or(x))), wx.And(yz)
}

// filterFour flags the heads of which, in some open lane of the given ones, three of the first four
// literals are false. About a quarter are.
//
//go:noinline
func filterFour(f *flags, t *masks, heads []head, lanes mask) {
	_, _ = t[0], f[0]
	for i := range heads {
		h := &heads[i]
		most, _ := tally(t[h.literals[0]], t[h.literals[1]], t[h.literals[2]], t[h.literals[3]])
		f[uint8(i)] = uint8(bit(!h.open.And(lanes).And(most).IsZero()))
	}
}

// filterEight is filterFour for seven of eight literals. It tests only the listed heads, and flags their places in that list.
//
//go:noinline
func filterEight(f *flags, t *masks, heads []head, which []uint8, lanes mask) {
	_, _ = t[0], f[0]
	for k, i := range which {
		h := &heads[i]
		most, all := tally(t[h.literals[0]], t[h.literals[1]], t[h.literals[2]], t[h.literals[3]])
		most2, all2 := tally(t[h.literals[4]], t[h.literals[5]], t[h.literals[6]], t[h.literals[7]])
		f[uint8(k)] = uint8(bit(!h.open.And(lanes).And(most.And(all2).Or(all.And(most2))).IsZero()))
	}
}

// sweep fires each clause in those of the given lanes where it is a unit or a conflict.
func (p *Propagator) sweep(heads []head, lanes mask) {
	for ; len(heads) > 0; heads = heads[min(block, len(heads)):] {
		if lanes = lanes.And(p.live); lanes.IsZero() {
			return
		}
		some := heads[:min(block, len(heads))]
		filterFour(&p.flags, p.isFalse, some, lanes)
		first := p.flags.list(len(some), &p.first)
		filterEight(&p.flags, p.isFalse, some, first, lanes)
		second := p.flags.list(len(first), &p.second)
		p.work += fourWork*int64(len(some)) + eightWork*int64(len(first)) + examineWork*int64(len(second))
		// Loading the tails together lets their cache misses overlap.
		var prefetched lit
		for _, k := range second {
			prefetched ^= p.tails[some[first[k]].tail]
		}
		p.prefetched = prefetched
		for _, k := range second {
			p.examine(&some[first[k]], lanes)
		}
	}
}

// examine is sweep for one clause, which it reads whole.
func (p *Propagator) examine(h *head, lanes mask) {
	t, tail := p.isFalse, p.tail(h.tail)
	p.reserve(headSize + len(tail) + 1)
	_ = t[0]
	// most has the lanes in which at most one literal is not false, and done those in which one is true.
	most := h.open.And(lanes).And(p.live)
	all, done := most, p.below[0]
	for i := range headSize {
		l := h.literals[i]
		most, all, done = most.And(t[l]).Or(all), all.And(t[l]), done.Or(t[int(l)^1])
	}
	for _, l := range tail {
		most, all, done = most.And(t[l]).Or(all), all.And(t[l]), done.Or(t[int(l)^1])
	}
	h.open = h.open.AndNot(most.Or(done))
	if most = most.AndNot(done); most.IsZero() {
		return
	}
	p.changed = p.changed.Or(most)
	for literals, more := h.literals[:], tail; len(literals) > 0; literals, more = more, nil {
		for _, l := range literals {
			if m := most.AndNot(t[l]); !m.IsZero() {
				p.fire(h, l, m)
				p.queue.push(l ^ 1)
				if most = most.AndNot(m); most.IsZero() {
					return
				}
			}
		}
	}
	p.fire(h, h.literals[0], most) // in the lanes that are left, every literal is false
}
