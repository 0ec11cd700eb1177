package simplify

import (
	"math/bits"
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
)

// A rewriter replaces one gate at a time. It picks a window, which is some gates below that one, builds other
// circuits for the same function of the window's leaves, and keeps the one that leaves the fewest gates live.
type rewriter struct {
	*network
	budget   int  // the work that is left
	sideways bool // a rewrite need not save a gate

	node   int      // the gate to be replaced
	leaves []int    // of the window
	window []uint32 // its gates
	draft  []uint32 // the gates of the circuit that is being built, whether new or found in the table

	truths         []truth // of the leaves, and then of the window's gates
	cubes, scratch cover
	tables         []uint64  // for isop
	lits           []aig.Lit // a stack of operands
	divisors       []divisor
}

// A drafter builds one of several circuits for the node, or declines to. Given the same number, it builds the same.
type drafter func(i int) (_ aig.Lit, built bool)

// replace merges the node into the best of so many drafts, if any is good enough.
func (r *rewriter) replace(drafts int, build drafter) {
	nodes := len(r.gates)
	if l, found := r.best(drafts, build); found {
		r.commit(l, nodes)
	}
}

// best leaves as the draft the one that would leave the fewest gates live.
func (r *rewriter) best(drafts int, build drafter) (l aig.Lit, found bool) {
	nodes, best, least := len(r.gates), none, r.size
	if r.sideways {
		least++
	}
	start := func(i int) (aig.Lit, bool) {
		r.draft, r.scratch = r.draft[:0], r.scratch[:0]
		l, built := build(i)
		return l, built && !slices.Contains(r.draft, uint32(r.node)) // the table may give the node itself
	}
	r.without(func() {
		for i := range drafts {
			if l, usable := start(i); usable {
				if r.use(l, 1); r.size < least {
					best, least = i, r.size
				}
				r.use(l, -1)
			}
			r.truncate(nodes)
		}
		if best != none {
			l, found = start(best)
		}
	})
	return l, found
}

// commit merges the node into the draft, whose new gates are those from first on.
func (r *rewriter) commit(draft aig.Lit, first int) {
	r.merge(r.node, draft, append(r.window, r.draft...))
	for node := first; node < len(r.gates); node++ {
		r.enter(node)
	}
}

// without calls f while the node is dead, and with it the gates of the window that only it uses.
func (r *rewriter) without(f func()) {
	for _, leaf := range r.leaves {
		r.uses[leaf]++ // so that no count goes further down
	}
	uses := r.uses[r.node]
	r.uses[r.node] = 1
	r.use(litOf(r.node), -1)
	f()
	r.use(litOf(r.node), 1)
	r.uses[r.node] = uses
	for _, leaf := range r.leaves {
		r.uses[leaf]--
	}
	r.budget -= len(r.window)
}

// and adds a conjunction to the draft.
func (r *rewriter) and(a, b aig.Lit) aig.Lit {
	if l, isTrivial := trivial(a, b); isTrivial {
		return l
	}
	l := litOf(int(*r.find(a, b)))
	if l == aig.False {
		l = r.add(a, b)
	}
	r.draft = append(r.draft, uint32(l.Node()))
	r.budget--
	return l
}

// conjoin pops the operands from start on, and drafts their conjunction. Pairs that have a live gate go first.
func (r *rewriter) conjoin(start int) aig.Lit {
	const reach = 8 // how far apart such a pair may be, which keeps the work linear
	lits := r.lits[start:]
	r.lits = r.lits[:start]
	slices.Sort(lits)
	for i := 0; i < len(lits) && len(lits) > 2; i++ {
		for j := i + 1; j < min(len(lits), i+reach); j++ {
			r.budget--
			if gate := *r.find(lits[i], lits[j]); gate != 0 && r.uses[gate] > 0 {
				lits[i] = r.and(lits[i], lits[j])
				lits, j = slices.Delete(lits, j, j+1), i
			}
		}
	}
	all := aig.True
	for _, l := range lits {
		all = r.and(all, l)
	}
	return all
}

// refactor drafts a function of the leaves from a cover of it or of its negation, unless that has too many cubes.
func (r *rewriter) refactor(table []uint64, negate bool, mostCubes int) (_ aig.Lit, built bool) {
	var sign aig.Lit
	if negate {
		sign = 1
	}
	n := len(table)
	r.tables, r.cubes = slices.Grow(r.tables[:0], 5*n)[:5*n], r.cubes[:0]
	f := r.tables[:n]
	for i, word := range table {
		f[i] = word ^ -uint64(sign)
	}
	r.cubes.isop(f, f, r.tables[n:2*n], r.tables[2*n:], len(r.leaves), 0)
	if r.budget -= 2 * len(r.cubes); len(r.cubes) > mostCubes {
		return 0, false
	}
	return r.factor(r.cubes) ^ sign, true
}

// factor drafts a cover in factored form.
func (r *rewriter) factor(c cover) aig.Lit {
	start := len(r.lits)
	for literal, most := c.commonest(); most > 1; literal, most = c.commonest() {
		r.budget -= len(c)
		var divisor, quotient cover
		divisor, quotient, c, r.scratch = c.divide(literal, r.scratch)
		term := r.and(r.factor(divisor), r.factor(quotient))
		r.lits = append(r.lits, term.Not())
	}
	for _, x := range c {
		first := len(r.lits)
		for ; x != 0; x &= x - 1 {
			i := bits.TrailingZeros64(uint64(x))
			r.lits = append(r.lits, litOf(r.leaves[i/2])^aig.Lit(i&1))
		}
		term := r.conjoin(first)
		r.lits = append(r.lits, term.Not())
	}
	return r.conjoin(start).Not()
}
