package fast

import (
	"cmp"
	"context"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/index"
)

// Rules say how far an engine may depart from the definition of DRAT. The zero
// Rules allow nothing.
type Rules struct {
	// AnyPivot lets a lemma be RAT on any of its literals.
	AnyPivot bool

	// KeepReasons puts off deleting the reason for a fact, as most solvers expect.
	// Such deletions are carried out if a lemma fails, and it then gets a second try.
	KeepReasons bool
}

// Forward is a [forward.Engine] that justifies each lemma as it comes. Its memory
// follows the live clauses, and the number of variables so far.
//
// The kernel keeps no assignment between lemmas. To avoid citing a long chain of
// reasons again and again, Forward gives the kernel a unit lemma for a fact when
// it is first needed, and deletes that lemma when the fact no longer follows.
type Forward struct {
	database
	index *index.Index
	rules Rules
	sink  format.Sink
	kept  []slot // reasons whose deletion was put off: live, but no longer in the index

	out, unit, freed format.Step // for the sink
	hints            []slot      // the lists of out, one after the other
	pivot            int         // the index in out of the literal that RAT is being tried on
	candidates       []slot
	pendingUnits     []lit
}

// NewForward returns an engine for a formula that has no empty clause.
func NewForward(formula format.Formula, rules Rules, sink format.Sink) *Forward {
	f := &Forward{rules: rules, sink: sink}
	f.unit.Kind, f.freed.Kind = format.AddRUP, format.Free
	f.start(formula)
	f.index = index.New(formula.Size, f.clause)
	for clause := range formula.Clauses {
		set, hash := f.index.Normalize(clause)
		s := f.allocate()
		f.store(core, s, set)
		f.index.Add(s, hash)
	}
	f.initFacts()
	f.watchNew()
	return f
}

// Find returns the slot of the newest copy of the clause, or NoSlot.
func (f *Forward) Find(clause []format.Lit) format.Slot { return f.index.Find(clause) }

// normalize returns the clause without repeated literals, and its hash. It also
// makes room for the clause's variables.
func (f *Forward) normalize(clause []lit) ([]lit, uint32) {
	set, hash := f.index.Normalize(clause)
	if variable := f.index.Variables(); variable >= len(f.facts) {
		f.reserve(variable)
	}
	return set, hash
}

// admit makes a normalized clause live, in the next slot.
func (f *Forward) admit(clause []lit, hash uint32) {
	s := f.allocate()
	f.index.Add(s, hash)
	f.add(s, clause)
	f.watchNew()
}

// Add gives the sink any facts that the lemma cites and then, unless it has a flaw, the lemma.
func (f *Forward) Add(lemma *format.Step) *format.Flaw {
	flaw := f.try(lemma)
	if flaw == nil || len(f.kept) == 0 || lemma.Ends() {
		return flaw
	}
	for _, s := range f.kept {
		f.release(s)
	}
	f.kept = f.kept[:0]
	return f.try(lemma)
}

func (f *Forward) try(lemma *format.Step) *format.Flaw {
	clause, hash := f.normalize(lemma.Clause)
	out := &f.out
	*out = format.Step{Kind: format.AddRUP, Position: lemma.Position, Number: lemma.Number, Clause: append(out.Clause[:0], clause...)}
	f.hints = f.hints[:0]
	candidate, ok := f.justify(out)
	if !ok {
		return format.NewFlaw(lemma, candidate)
	}
	if out.Slot = f.NextSlot(); len(clause) > 0 {
		f.admit(clause, hash)
	}
	f.sink(out)
	return nil
}

// Assume makes a clause live with no check, and with no step for the sink.
func (f *Forward) Assume(clause []format.Lit) { f.admit(f.normalize(clause)) }

// Clause returns a copy of the engine's clause in a slot, or nil if it has none there.
func (f *Forward) Clause(s format.Slot) []format.Lit {
	if f.refs[s] == noRef {
		return nil
	}
	return slices.Clone(f.clause(s))
}

// Live yields the live clauses.
func (f *Forward) Live(yield func([]format.Lit) bool) {
	for _, clause := range f.tiers[core].live(0) {
		if !yield(clause) {
			return
		}
	}
}

// justify fills in the hints of out, and moves its pivot to the front. If the
// lemma is not redundant, it returns the candidate that fails for its first literal.
func (f *Forward) justify(out *format.Step) (failing []lit, ok bool) {
	if f.conflict != noSlot {
		f.explain(f.clause(f.conflict), f.refs[f.conflict])
		f.citeRUP()
		return nil, true
	}
	failing, ok, _ = f.search(context.Background(), f, out.Clause, f.rules.AnyPivot) // this context never ends
	if ok && out.Kind == format.AddRAT {
		out.Clause[0], out.Clause[f.pivot] = out.Clause[f.pivot], out.Clause[0]
	}
	return failing, ok
}

// The next four methods make Forward a searchClient.

func (f *Forward) citeRUP() {
	f.out.Kind, f.out.Hints, f.out.Cases = format.AddRUP, f.cite(noSlot), nil
}

func (f *Forward) startRAT(pivot int) { f.out.Kind, f.out.Cases, f.pivot = format.AddRAT, nil, pivot }

func (f *Forward) citeCase(candidate slot) { f.out.Cases = append(f.out.Cases, f.cite(candidate)) }

// nextCandidates returns all candidates at the first call, in the kernel's order.
func (f *Forward) nextCandidates(negatedPivot lit) []slot {
	if len(f.out.Cases) > 0 {
		return nil
	}
	f.candidates = f.tiers[core].containing(negatedPivot, f.candidates[:0])
	slices.Sort(f.candidates)
	return f.candidates
}

// cite returns the explanation as hints, after the candidate if there is one.
func (f *Forward) cite(candidate slot) []slot {
	f.emitUnits(f.fixed)
	start := len(f.hints)
	if candidate != noSlot {
		f.hints = append(f.hints, candidate)
	}
	for _, l := range f.fixed {
		f.hints = append(f.hints, f.facts[l>>1].unit)
	}
	f.hints = append(f.hints, f.used...)
	return f.hints[start:]
}

// emitUnits makes sure that the kernel has a unit clause for the negation of each
// given literal. The hints of such a unit cite the units of older facts, so it
// emits those that are missing too, oldest first.
func (f *Forward) emitUnits(falsified []lit) {
	f.pendingUnits = f.pendingUnits[:0]
	f.queueUnits(falsified)
	for i := 0; i < len(f.pendingUnits); i++ {
		f.queueUnits(f.clause(f.facts[f.pendingUnits[i]>>1].reason))
	}
	slices.SortFunc(f.pendingUnits, func(a, b lit) int { return cmp.Compare(f.facts[a>>1].order, f.facts[b>>1].order) })
	for _, l := range f.pendingUnits {
		fact, unit := &f.facts[l>>1], &f.unit
		unit.Slot, unit.Clause, unit.Hints = fact.unit, append(unit.Clause[:0], l), unit.Hints[:0]
		for _, other := range f.clause(fact.reason) {
			if other != l {
				unit.Hints = append(unit.Hints, f.facts[other>>1].unit)
			}
		}
		unit.Hints = append(unit.Hints, fact.reason)
		f.sink(unit)
	}
}

// queueUnits finds the facts among the clause's variables that have no unit clause
// yet. If the reason is a unit clause, that will do. Otherwise it allocates a
// slot, and adds the fact to pendingUnits.
func (f *Forward) queueUnits(clause []lit) {
	for _, l := range clause {
		fact := &f.facts[l>>1]
		if fact.unit != noSlot {
			continue
		}
		if fact.unit = fact.reason; len(f.clause(fact.reason)) > 1 {
			fact.unit = f.allocate()
			f.pendingUnits = append(f.pendingUnits, l.Not())
		}
	}
}
