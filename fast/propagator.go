package fast

import (
	"math"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

type (
	lit  = format.Lit
	slot = format.Slot
)

const (
	noLit  = format.NoLit
	noSlot = format.NoSlot
)

// The tiers. Backward checking propagates over the core, the clauses already
// known to be needed, before it tries the rest (Heule, Hunt and Wetzler,
// "Trimming while checking clausal proofs"). Forward checking uses only the core.
const (
	core    = 0
	nonCore = 1
)

// A ref is a clause's offset and, in its lowest bit, its tier.
type ref uint32

const noRef ref = math.MaxUint32

func refTo(tier int, at offset) ref { return ref(at)<<1 | ref(tier) }

func (r ref) tier() int      { return int(r & 1) }
func (r ref) offset() offset { return offset(r >> 1) }

// A state is what is known of a literal.
type value uint8

const (
	isTrue  value = 1 << iota
	isFalse       // the negation isTrue
	isFixed       // false, and with no assumption behind it
	isSeen        // false, and needed by the explanation under way
)

// An implication is an entry of the trail.
type implication struct {
	falsified lit
	reason    ref // noRef for an assumption
}

// A propagator does unit propagation over watched literals. A literal has a
// value either because it is fixed, which its user sees to, or because it is on
// the trail, which is empty between lemmas.
//
// Invariant, between lemmas and unless the fixed literals conflict: if a
// watched literal is false, the clause's other watched literal is true.
type propagator struct {
	tiers  [2]tier
	refs   []ref   // by slot; noRef if it is free
	values []value // by literal

	trail   []implication
	visited [2]int // by tier: how much of the trail has had its watches visited
	scanned int    // and how much its short clauses

	postponed   []postponed
	sawLongList bool // some visit has been postponed, now or before

	// shy leaves postponed visits undone. A RAT lemma has no conflict to spare it
	// those, so once a proof has had one, RAT is tried before they are made.
	skipPostponed, sawRAT bool

	// likely, if set, lists clauses of the rest that are tried before its watches.
	neighbours func() []ref

	searchPos []uint32     // by slot: where searchLong goes on; any value will do
	unblocked [batch]watch // scratch for visit
	explanation

	// warmth means nothing. Go has no prefetch, so memory that will soon be needed
	// is read into this, and its cache misses overlap.
	prefetched lit
}

// reserve makes room for the variables up to the given one.
func (p *propagator) reserve(variable int) {
	size := 2*variable + 2
	table.Extend(&p.values, size)
	for i := range p.tiers {
		table.Extend(&p.tiers[i].watches.spans, size)
	}
}

// store puts a clause in a free slot, but does not watch it. It has no repeated
// literal and is not empty.
func (p *propagator) store(tier int, s slot, clause []lit) offset {
	at := p.tiers[tier].store(s, clause)
	p.refs[s] = refTo(tier, at)
	return at
}

// insert stores a clause and watches its first two literals.
func (p *propagator) insert(tier int, s slot, clause []lit) {
	p.tiers[tier].watch(p.store(tier, s, clause), clause)
}

func (p *propagator) remove(s slot) {
	r := p.refs[s]
	p.tiers[r.tier()].kill(r.offset())
	p.refs[s] = noRef
}

func (p *propagator) literals(r ref) []lit { return p.tiers[r.tier()].literals(r.offset()) }

func (p *propagator) slot(r ref) slot { return p.tiers[r.tier()].slot(r.offset()) }

// clause returns the literals of a live clause, in an order that propagation changes.
func (p *propagator) clause(s slot) []lit { return p.literals(p.refs[s]) }

// tidy collects the tiers that need it. The trail must be empty.
func (p *propagator) collectGarbage() {
	for tier := range p.tiers {
		if p.tiers[tier].wasteful() {
			p.collect(tier)
		}
	}
}

func (p *propagator) collect(tier int) {
	p.tiers[tier].collect(func(s slot, at offset) { p.refs[s] = refTo(tier, at) })
}

func (p *propagator) falsify(l lit, reason ref) {
	p.values[l], p.values[l.Not()] = isFalse, isTrue
	p.trail = append(p.trail, implication{l, reason})
}

func (p *propagator) fix(l lit) { p.values[l], p.values[l.Not()] = isTrue, isFalse|isFixed }

func (p *propagator) unassign(l lit) { p.values[l], p.values[l.Not()] = 0, 0 }

// backtrack keeps only the start of the trail, which must be fully propagated.
func (p *propagator) backtrack(keep int) {
	for _, entry := range p.trail[keep:] {
		p.unassign(entry.falsified)
	}
	p.trail, p.visited, p.scanned = p.trail[:keep], [2]int{keep, keep}, keep
	p.postponed = p.postponed[:0]
}

// refute assumes the clause false, except for one literal, and propagates.
// If that ends in a conflict, it returns true and fills in the explanation.
func (p *propagator) refute(clause []lit, except lit) bool {
	for _, l := range clause {
		switch {
		case l == except:
		case p.values[l] == isTrue:
			p.explain([]lit{l.Not()}, noRef)
			return true
		case p.values[l] == 0:
			p.falsify(l, noRef)
		}
	}
	var conflict ref
	if p.neighbours != nil {
		conflict = p.propagateCoreFirst()
	} else {
		conflict = p.propagate(isTrue)
	}
	if conflict == noRef {
		return false
	}
	p.explain(p.literals(conflict), conflict)
	return true
}

// watchLatest moves to the front the two literals that rank highest.
func watchLatest(clause []lit, rank func(lit) int64) {
	for front := range min(2, len(clause)) {
		best, bestRank := front, rank(clause[front])
		for i := front + 1; i < len(clause) && bestRank != math.MaxInt64; i++ {
			if r := rank(clause[i]); r > bestRank {
				best, bestRank = i, r
			}
		}
		clause[front], clause[best] = clause[best], clause[front]
	}
}
