package fast

import (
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

	// Protected, if set, says which variables a lemma's pivot or witness is to move only if the lemma is not
	// RUP. For the others, once one lemma has needed RAT, RAT or SR may be used where that is less work.
	Protected func(format.Lit) bool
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
	hints            []slot      // of out
	caseHints        [][]slot

	pendingUnits, endangered []lit // scratch
}

// NewForward returns an engine for a formula that has no empty clause.
func NewForward(formula format.Formula, rules Rules, sink format.Sink) *Forward {
	f := &Forward{rules: rules, sink: sink}
	f.unit.Kind, f.freed.Kind = format.AddRUP, format.Free
	f.start(formula)
	f.index = index.New(formula.Size, f.clause)
	f.find = f.index.Find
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
	f.DeleteReasons()
	return f.try(lemma)
}

// DeleteReasons carries out the deletions that [Rules.KeepReasons] has put off.
func (f *Forward) DeleteReasons() {
	for _, s := range f.kept {
		f.release(s)
	}
	f.kept = f.kept[:0]
}

func (f *Forward) try(lemma *format.Step) *format.Flaw {
	clause, hash := f.normalize(lemma.Clause)
	out := &f.out
	*out = format.Step{Kind: format.AddRUP, Position: lemma.Position, Number: lemma.Number, Clause: append(out.Clause[:0], clause...)}
	if len(lemma.Witness) > 0 {
		f.reserve(lemma.Witness.Variables())
		clause = slices.Clone(clause) // it is in the index's buffer, which the search will use
	}
	if failing := f.justify(out, lemma.Witness); failing != nil {
		return format.NewFlaw(lemma, failing.clause)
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

// Implies returns the hints by which a clause is RUP, if it is. It gives the sink any facts that they cite.
func (f *Forward) Implies(clause []format.Lit) (hints []format.Slot, ok bool) {
	clause, _ = f.normalize(clause)
	f.onlyRUP = true
	failing := f.justify(&format.Step{Clause: clause}, nil)
	f.onlyRUP = false
	return f.hints, failing == nil
}

// searchProtecting is search, after a full RUP check if the lemma would move a variable that is protected.
func (f *Forward) searchProtecting(lemma []lit, witness format.Witness) error {
	if protected := f.rules.Protected; protected != nil && f.sawSR && !f.onlyRUP && len(lemma) > 0 &&
		(len(witness) == 0 && protected(lemma[0]) || slices.ContainsFunc(witness, func(m format.Mapping) bool { return protected(m.From) })) {
		f.isSR = false
		isRUP := f.refute(lemma)
		if f.backtrack(0); isRUP {
			return nil
		}
	}
	return f.search(context.Background(), lemma, witness, f.rules.AnyPivot)
}

// justify fills in the hints of out, and moves its pivot to the front. If the lemma is
// not redundant, it returns the clause whose image fails.
func (f *Forward) justify(out *format.Step, witness format.Witness) *failingImage {
	if f.conflict != noSlot {
		f.isSR = false
		f.explain(f.clause(f.conflict), f.refs[f.conflict])
	} else if err := f.searchProtecting(out.Clause, witness); err != nil {
		return err.(*failingImage) // this context never ends, and the search is not speculative
	}
	f.hints = append(f.citeFacts(f.hints[:0]), f.used...)
	if out.Hints = f.hints; !f.isSR {
		return nil
	}
	f.caseHints = f.caseHints[:0]
	for _, hints := range f.cases.all {
		f.caseHints = append(f.caseHints, hints)
	}
	out.Kind, out.Witness, out.Own, out.Cases = format.AddSR, f.witness, f.own, f.caseHints
	out.Clause[0], out.Clause[f.pivot] = out.Clause[f.pivot], out.Clause[0]
	return nil
}
