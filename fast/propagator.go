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
// known to be needed, before the non-core ones (Heule, Hunt and Wetzler,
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

// A value is a set of flags that says how a literal is assigned; 0 if it is not.
type value uint8

const (
	isTrue  value = 1 << iota
	isFalse       // set exactly when the negation has isTrue
	isFixed       // false at the root level
	isSeen        // false, and needed by the explanation under way
)

// An implication is an entry of the trail.
type implication struct {
	falsified lit
	reason    ref // noRef for an assumption

	// a and b are the reason's false literals if it came from a list of short clauses, and
	// otherwise 0. With them, conflict analysis need not wait for the clause to be loaded.
	a, b lit
}

// A propagator does unit propagation over watched literals. A literal is
// assigned either because the propagator's owner has fixed it as a fact, or because
// it is on the trail. The trail is empty between lemmas.
//
// Invariant, between lemmas and unless the fixed literals conflict: if a
// watched literal is false, the clause's other watched literal is true.
type propagator struct {
	tiers  [2]tier
	refs   []ref   // by slot; noRef if it is free
	values []value // by literal

	trail   []implication
	visited [2]int // by tier: how much of the trail has had its watches visited
	scanned int    // how much of the trail has had its short clauses scanned

	postponed   []postponed
	sawLongList bool // some visit has been postponed, now or before

	// While skipPostponed is set, propagation leaves the postponed lists unvisited.
	// search sets it if sawSR says that the proof has had a lemma that is not RUP.
	skipPostponed, sawSR bool

	wasted   int64 // on RUP checks of RAT lemmas; see seemsBlocked
	rupFirst bool  // see Options
	onlyRUP  bool  // no other rule is allowed

	// neighbours, if set, lists non-core clauses to try before the non-core watches.
	// Setting it selects core-first propagation.
	neighbours func() []ref

	searchPos []uint32     // by slot: where searchLong resumes; a stale value is harmless
	unblocked [batch]watch // scratch for visit

	justification
	imageSearch

	work, upkeep int64 // of searching, and of following the clauses; see work.go

	// The value of prefetched is never used. Go has no prefetch instruction, so we
	// load memory that will soon be needed into this field, which lets the cache
	// misses overlap.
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
func (p *propagator) store(tier int, s slot, clause []lit) {
	p.refs[s] = refTo(tier, p.tiers[tier].store(s, clause))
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

// collectGarbage compacts each tier that has enough dead clauses, which then has
// no watches. The trail must be empty.
func (p *propagator) collectGarbage() {
	for tier := range p.tiers {
		if t := &p.tiers[tier]; t.wasteful() {
			p.upkeep += collectWork * int64(len(t.arena))
			t.collect(func(s slot, at offset) { p.refs[s] = refTo(tier, at) })
		}
	}
}

// watchNew watches the first two literals of each clause that has no watches. Those literals must
// be as fit for that as when the clause was stored. It has to be called before propagating.
func (p *propagator) watchNew() {
	for tier := range p.tiers {
		if t := &p.tiers[tier]; t.watched == 0 || int(t.watched) < len(t.arena) {
			t.watchNew()
		}
	}
}

func (p *propagator) falsify(l lit, reason ref) {
	p.values[l], p.values[l.Not()] = isFalse, isTrue
	p.trail = append(p.trail, implication{falsified: l, reason: reason})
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

// assumeFalse assumes the clause's literals false. It stops at a literal that is
// already true and returns that, or else returns noLit.
func (p *propagator) assumeFalse(clause []lit) lit {
	for _, l := range clause {
		switch p.values[l] {
		case isTrue:
			return l
		case 0:
			p.falsify(l, noRef)
		}
	}
	return noLit
}

// refute assumes the clause false and propagates. If that ends in a conflict,
// it returns true and fills in the explanation.
func (p *propagator) refute(clause []lit) bool {
	if l := p.assumeFalse(clause); l != noLit {
		p.explain([]lit{l.Not()}, noRef)
		return true
	}
	conflict := p.propagateAll()
	if conflict != noRef {
		p.explain(p.literals(conflict), conflict)
	}
	return conflict != noRef
}

// propagateAll propagates under assumptions, over every tier that is in use.
func (p *propagator) propagateAll() (conflict ref) {
	if p.neighbours != nil {
		return p.propagateCoreFirst()
	}
	return p.propagate(isTrue)
}

// watchLatest moves the two literals of highest rank to the front, to be watched.
// Callers rank a literal by how late it becomes false.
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
