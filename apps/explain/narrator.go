package explain

import (
	"context"
	"fmt"
	"iter"
	"maps"
	"slices"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/diagnose"
	"github.com/lratify/lratify/internal/forward"
	"github.com/lratify/lratify/internal/table"
	"github.com/lratify/lratify/internal/words"
)

// wholeUpTo is how many live clauses the slow layers are given. Of more they get
// only those that a lemma needs.
const wholeUpTo = 100

// diagnosedUpTo is how many failing lemmas get a diagnosis, which reads every live clause.
// The others are told with just the candidate that fails.
const diagnosedUpTo = 25

// A narrator follows a proof, and reads its deletions as the check did. The fast
// engine goes through all of it, to tell which clauses a lemma needs.
type narrator struct {
	story *Story
	detail

	engine *fast.Forward // nil for a hinted proof
	hinted format.Store  // the lemma that the engine has justified last
	flaws  int

	// kept counts, in a derivation, the copies of each clause whose deletion is put off until a lemma fails.
	kept map[setID]int

	scratch scratch

	slots     []clause // what the kernel would hold
	live      *liveClauses
	deletions []string    // in words, since the last lemma
	working   *workingSet // if it has all of the live clauses
}

// newNarrator returns nil if the formula holds the empty clause, and so needs no lemma.
func newNarrator(s *Story, formula format.Formula, variables *format.Variables, d detail) *narrator {
	n := &narrator{story: s, detail: d, live: newLiveClauses(variables), kept: map[setID]int{}}
	for lits := range formula.Clauses {
		if len(lits) == 0 {
			return nil
		}
		position, c := n.live.added+1, n.live.clauseOf(lits)
		n.live.add("clause "+decimal(position), -position, c)
		n.slots = append(n.slots, c)
	}
	if !s.Result.Format.Hinted() {
		rules := fast.Rules{AnyPivot: true}
		if s.options.RUPOnly { // or the engine might use RAT for a lemma that is RUP too
			rules.Protected = func(format.Lit) bool { return true }
		}
		n.engine = fast.NewForward(formula, rules, func(step *format.Step) {
			if step.Adds() {
				n.hinted.Reset()
				n.hinted.Add(step)
				n.store(step.Slot, step.Clause)
			}
		})
	}
	return n
}

// store puts a clause in a slot, and returns the one that was there.
func (n *narrator) store(slot format.Slot, lits []format.Lit) (replaced []format.Lit) {
	table.Extend(&n.slots, int(slot)+1)
	replaced, n.slots[slot] = n.slots[slot].lits, n.live.clauseOf(lits)
	return replaced
}

// delete carries out a deletion of either kind, and tells of it if aloud is set.
func (n *narrator) delete(step *format.Step, aloud bool) {
	if step.Kind == format.Free {
		for _, slot := range step.Slots {
			n.delete(&format.Step{Kind: format.Delete, Clause: n.store(slot, nil)}, aloud)
		}
		return
	}
	if n.engine != nil {
		step.Locate(n.engine.Find) // which takes off a witness that the deletion repeats
	}
	found := n.live.find(step.Clause)
	isLive, what := len(n.live.copies[found.set]) > n.kept[found.set], found.String()
	isReason := n.engine != nil && !n.story.options.Strict && isLive && n.engine.IsReason(n.engine.Find(step.Clause))
	switch {
	case !isLive:
		what = show(n.live.variables.Export(step.Clause)) + ": there is no such clause, so nothing changes"
	case isReason && !n.story.Result.DeletionsHonoured:
		what += ": propagation rests on it with nothing assumed, so it is kept, as most solvers expect"
		if n.story.options.Derivation {
			n.kept[found.set]++
		}
	default:
		if isReason {
			what += ": most solvers expect such a clause to be kept, but a lemma fails then, so it goes"
		}
		n.remove(step.Clause)
	}
	switch {
	case !aloud:
	case step.Position == check.Position{}:
		n.deletions = append(n.deletions, "Delete "+what+".")
	default:
		n.deletions = append(n.deletions, capital(step.Position.String())+": delete "+what+".")
	}
}

func (n *narrator) remove(clause []format.Lit) {
	n.live.remove(clause)
	if n.engine != nil {
		n.engine.Delete(n.engine.Find(clause))
	}
	if n.working != nil {
		n.working.delete(clause)
	}
}

// keep makes a lemma live. One with hints may replace the clause that had its id.
func (n *narrator) keep(step *format.Step, aloud bool) {
	if step.Ends() {
		return
	}
	n.live.add("lemma "+decimal(step.Number), step.Number, n.live.clauseOf(step.Clause))
	if n.engine == nil {
		if replaced := n.store(step.Slot, step.Clause); len(replaced) > 0 {
			n.delete(&format.Step{Kind: format.Delete, Clause: replaced}, aloud)
		}
	}
}

// assume takes a lemma on trust.
func (n *narrator) assume(step *format.Step, aloud bool) {
	n.working = nil
	// Only trying the lemma can tell whether the clauses that are kept outlast it.
	if n.engine != nil && !step.Ends() && (len(n.kept) == 0 || n.apply(step, false) != nil) {
		n.store(n.engine.NextSlot(), step.Clause)
		n.engine.Assume(step.Clause)
	}
	n.keep(step, aloud)
}

// apply has the engine add a lemma. As in the check of a derivation, one that fails gets a second try without the clauses that are kept.
func (n *narrator) apply(step *format.Step, aloud bool) *format.Failure {
	driver := forward.Driver{Engine: n.engine}
	if failure := driver.Apply(step); failure == nil || len(n.kept) == 0 || step.Ends() {
		return failure
	}
	for _, set := range slices.Sorted(maps.Keys(n.kept)) {
		for range n.kept[set] {
			if aloud {
				n.deletions = append(n.deletions, fmt.Sprintf("Delete %v after all, as lemma %d fails with the clauses that were kept.", n.live.find(n.live.sets[set]), step.Number))
			}
			n.remove(n.live.sets[set])
		}
	}
	clear(n.kept)
	return driver.Apply(step)
}

// consult has the engine add a lemma, or else takes its hints.
func (n *narrator) consult(ctx context.Context, step *format.Step) attempt {
	if n.engine == nil {
		a := n.follow(step)
		a.cited = append(a.cited, n.candidates(step)...)
		return a
	}
	if failure := n.apply(step, true); failure != nil {
		return n.diagnose(ctx, step, failure)
	}
	a := n.follow(&n.hinted.Steps[0])
	if n.story.options.Strict {
		a.clause = step.Clause
	}
	return a
}

// follow returns the attempt that a lemma's hints make.
func (n *narrator) follow(lemma *format.Step) attempt {
	a := attempt{clause: slices.Clone(lemma.Clause), witness: lemma.Witness, holds: true, cited: n.clausesIn(lemma.Cited)}
	if len(lemma.Own)+len(lemma.Cases) == 0 {
		return a
	}
	a.cases = map[setID][]clause{ownCase: n.clausesIn(slices.Values(lemma.Own))}
	for _, hints := range lemma.Cases {
		for _, candidate := range n.clausesIn(slices.Values(hints[:1])) {
			k := candidate.set
			a.cases[k] = append(a.cases[k], n.clausesIn(slices.Values(hints[1:]))...)
		}
	}
	return a
}

// clausesIn returns the clauses in those of the slots that are live.
func (n *narrator) clausesIn(slots iter.Seq[format.Slot]) []clause {
	clauses := n.scratch.clauses[:0]
	for slot := range slots {
		if int(slot) < len(n.slots) && len(n.slots[slot].lits) > 0 {
			clauses = append(clauses, n.slots[slot])
		}
	}
	n.scratch.clauses = clauses
	return slices.Clone(clauses)
}

// candidates returns those of a hinted lemma, unless the kernel has accepted it as RUP. A proof
// leaves out the cases that need no hints, and a lemma that fails could pass for want of the others.
func (n *narrator) candidates(step *format.Step) (candidates []clause) {
	if failing := n.story.Failing(); step.Ends() || step.Kind == format.AddRUP && (failing == 0 || step.Number < failing) {
		return nil
	}
	n.scratch.substitution.Set(step.Witness, step.Clause[0])
	for _, e := range n.live.candidates(n.scratch.substitution.Witness()) {
		candidates = append(candidates, e.clause)
	}
	return candidates
}

// diagnose returns the attempt for a lemma that the engine has refused.
func (n *narrator) diagnose(ctx context.Context, step *format.Step, failure *format.Failure) attempt {
	a := attempt{clause: step.Clause, witness: step.Witness, blamed: failure.Cause.(*format.Flaw).Candidate}
	if n.flaws++; n.flaws > diagnosedUpTo && !step.Ends() {
		if n.live.has(a.blamed) { // or else it is the lemma
			a.cited = []clause{n.live.clauseOf(a.blamed)}
		}
		return a
	}
	report := diagnose.Explain(ctx, failure)
	for _, c := range report.Excerpt {
		a.cited = append(a.cited, n.live.clauseOf(c.Literals))
	}
	if len(report.Candidate) > 0 {
		a.blamed = report.Candidate
	}
	return a
}

// chooseClauses returns the working set for a lemma, and says how it falls short of the live clauses.
func (n *narrator) chooseClauses(step *format.Step, cited []clause) (_ *workingSet, notes []string) {
	long := isLong(step.Clause) || isLong(step.Witness)
	if n.live.size <= wholeUpTo && n.live.long == 0 && !long && n.engine != nil {
		if n.working == nil || n.working.outgrown() {
			n.working = n.newWorkingSet(n.live.all(), true)
		}
		return n.working, nil
	}
	entries := n.live.distinct(cited)
	share := fmt.Sprintf("%d of the %s.", len(entries), words.Count(n.live.size, "live clause"))
	var note string
	switch {
	case n.engine != nil:
		note = "This uses only what matters here: " + share
	case step.Position == check.Position{}:
		note = "The proof gives no hints for it, so this uses " + share
	default:
		note = fmt.Sprintf("The proof calls it %d. This uses only its hints and candidates: %s", step.ID, share)
	}
	if n.compares(step.Number) {
		note += " " + n.compareReads(step.Clause)
	}
	small := len(entries) <= layersUpTo && !long && !slices.ContainsFunc(cited, func(c clause) bool { return isLong(c.lits) })
	if n.layers && !small {
		note += fmt.Sprintf(" The layers are shown for up to %d clauses, of up to %d literals.", layersUpTo, longestInLayers)
	}
	n.working = nil
	return n.newWorkingSet(entries, small), []string{note}
}

func (n *narrator) explain(ctx context.Context, step *format.Step) (*Lemma, error) {
	a := n.consult(ctx, step)
	s, notes := n.chooseClauses(step, a.cited)
	// The engine's hints are for only the part of the witness that it needs. So on an excerpt that part must do.
	if s == n.working {
		a.witness = step.Witness
	} else if idle := len(step.Witness) - len(a.witness); idle > 0 && len(a.witness) > 0 {
		notes = append(notes, fmt.Sprintf("Its witness is told without %s that it makes true, and that the lemma's own propagation makes true anyway.", words.Count(idle, "literal")))
	}
	if s.excerpt && a.blamed != nil && len(a.witness) > 0 {
		notes = append(notes, "Of the images, just one that fails is told. There may be more.")
	}
	lemma := &Lemma{Number: step.Number, Literals: n.live.variables.Export(step.Clause), Notes: notes}
	lemma.Deletions, n.deletions = n.deletions, nil
	lemma.Heading = "Lemma " + decimal(lemma.Number) + " " + show(lemma.Literals) + ", at " + step.Position.String()
	if lemma.Implicit = step.Position == (check.Position{}); lemma.Implicit {
		lemma.Heading = "The empty clause, which the proof leaves out"
	}
	if len(a.clause) > 0 && a.clause[0] != step.Clause[0] {
		lemma.Notes = append(lemma.Notes, "It is not RAT on its first literal, so --strict would refuse it. The check tries the others as pivots too.")
	}
	if err := s.justify(lemma, a); err != nil {
		return nil, err
	}
	if !a.holds || lemma.Rule == Fails {
		n.working = nil
	}
	n.story.conclude(lemma)
	if a.holds {
		n.keep(step, true)
	} else {
		n.assume(step, true)
	}
	return lemma, nil
}
