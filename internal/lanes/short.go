package lanes

import (
	"slices"

	"github.com/lratify/lratify/format"
)

// An implication is the entry for a short clause in the list of one of its literals. Where that
// literal and other are false, unit is true. For a binary clause, other is padding.
type implication struct {
	unit, other lit
	slot        format.Slot
}

// idle fills up a list. It never fires, as the negation of padding is true in every lane.
var idle = implication{unit: padding ^ 1}

// A chunk is tested as a whole, so that the loop over a list, whose end cannot be predicted, is short.
type chunk [chunkSize]implication

const chunkSize = 8

// mostChunks bounds the lists, which are searched when a clause goes. A short clause
// that does not fit is swept with the rest of the core.
const mostChunks = 1 << 7

// An implicationList has no idle entry but at the end of its last chunk.
type implicationList []chunk

func (list *implicationList) push(i implication) {
	if n := len(*list); n == 0 || (*list)[n-1][chunkSize-1] != idle {
		*list = append(*list, chunk{idle, idle, idle, idle, idle, idle, idle, idle})
	}
	last := &(*list)[len(*list)-1]
	last[slices.Index(last[:], idle)] = i
}

// remove takes out an entry, and fills the gap with the last.
func (list *implicationList) remove(i implication) {
	last, end := &(*list)[len(*list)-1], chunkSize-1
	for last[end] == idle {
		end--
	}
	for c := len(*list) - 1; ; c-- {
		if at := slices.Index((*list)[c][:], i); at >= 0 {
			(*list)[c][at] = last[end]
			break
		}
	}
	if last[end] = idle; end == 0 {
		*list = (*list)[:len(*list)-1]
	}
}

// eachImplication calls a method of the lists for each implication of a short clause.
func (d *database) eachImplication(h *head, do func(*implicationList, implication)) {
	for i, l := range h.literals[:3] {
		a, b := h.literals[(i+1)%3], h.literals[(i+2)%3]
		if l != padding && a != padding {
			do(&d.implications[l], implication{a, b, h.slot})
		}
		if l != padding && b != padding {
			do(&d.implications[l], implication{b, a, h.slot})
		}
	}
}

// fits reports whether a clause is short, and its lists have room.
func (d *database) fits(h *head) bool {
	full := func(l lit) bool { return len(d.implications[l]) >= mostChunks }
	return h.literals[3] == padding && !slices.ContainsFunc(h.literals[:3], full)
}

// A queue holds the literals whose short clauses have yet to be looked at, each at most once.
type queue struct {
	literals    [1 << 16]lit // a ring
	holds       [1 << 16]bool
	first, next uint16
}

func (q *queue) push(l lit) {
	held := q.holds[l]
	q.literals[q.next], q.holds[l] = l, true
	q.next += uint16(bit(!held))
}

// A round is the chunks that are tested together, each with the literal in whose list it is.
type round struct {
	chunks    [block / chunkSize]*chunk
	falsified [block / chunkSize]lit
	size      int
}

// drain propagates the short clauses, and leaves the queue empty.
func (p *Propagator) drain() {
	q, r := &p.queue, &p.round
	for q.first != q.next {
		for q.first != q.next {
			l := q.literals[q.first]
			list := p.implications[l]
			q.first, q.holds[l] = q.first+1, false
			for i := range list {
				r.chunks[r.size], r.falsified[r.size] = &list[i], l
				if r.size++; r.size == len(r.chunks) {
					p.finishRound()
				}
			}
		}
		p.finishRound()
	}
}

// finishRound fires the round's implications, and empties it.
func (p *Propagator) finishRound() {
	t, r := p.isFalse, &p.round
	if p.exhausted() {
		r.size = 0
	}
	flagTriggered(&p.flags, t, r, p.live)
	triggered := p.flags.list(r.size*chunkSize, &p.first)
	p.reserve(len(triggered))
	p.work += chunkWork * int64(r.size)
	r.size = 0
	for _, at := range triggered {
		l, i := r.falsified[at/chunkSize], r.chunks[at/chunkSize][at%chunkSize]
		// An earlier firing of the round may have taken some of the lanes.
		if m := p.live.And(t[l]).And(t[i.other]).AndNot(t[i.unit^1]); !m.IsZero() {
			f := p.assign(i.unit, m)
			f.slot, f.swept, f.literals[0], f.literals[1] = i.slot, false, l, i.other
			p.queue.push(i.unit ^ 1)
		}
	}
}

// flagTriggered flags the implications that fire in some live lane.
//
//go:noinline
func flagTriggered(f *flags, t *masks, r *round, live mask) {
	_ = t[0]
	for n, c := range r.chunks[:r.size] {
		lanes, out := live.And(t[r.falsified[n]]), (*[chunkSize]uint8)(f[n*chunkSize:])
		out[0] = uint8(bit(!lanes.AndNot(t[int(c[0].unit)^1]).And(t[c[0].other]).IsZero()))
		out[1] = uint8(bit(!lanes.AndNot(t[int(c[1].unit)^1]).And(t[c[1].other]).IsZero()))
		out[2] = uint8(bit(!lanes.AndNot(t[int(c[2].unit)^1]).And(t[c[2].other]).IsZero()))
		out[3] = uint8(bit(!lanes.AndNot(t[int(c[3].unit)^1]).And(t[c[3].other]).IsZero()))
		out[4] = uint8(bit(!lanes.AndNot(t[int(c[4].unit)^1]).And(t[c[4].other]).IsZero()))
		out[5] = uint8(bit(!lanes.AndNot(t[int(c[5].unit)^1]).And(t[c[5].other]).IsZero()))
		out[6] = uint8(bit(!lanes.AndNot(t[int(c[6].unit)^1]).And(t[c[6].other]).IsZero()))
		out[7] = uint8(bit(!lanes.AndNot(t[int(c[7].unit)^1]).And(t[c[7].other]).IsZero()))
	}
}
