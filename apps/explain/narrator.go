package explain

import (
	"context"
	"fmt"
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
	story  *Story
	layers bool

	engine *fast.Forward // nil for a hinted proof
	hinted format.Store  // the lemma that the engine has justified last
	flaws  int

	slots     [][]format.Lit // what the kernel would hold
	live      *liveClauses
	deletions []string    // in words, since the last lemma
	working   *workingSet // if it has all of the live clauses
}

// newNarrator returns nil if the formula holds the empty clause, and so needs no lemma.
func newNarrator(s *Story, formula format.Formula, variables *format.Variables, layers bool) *narrator {
	n := &narrator{story: s, layers: layers, live: newLiveClauses(variables)}
	for clause := range formula.Clauses {
		if len(clause) == 0 {
			return nil
		}
		position := n.live.added + 1
		n.live.add(fmt.Sprint("clause ", position), -position, clause)
		n.slots = append(n.slots, slices.Clone(clause))
	}
	if !s.Result.Format.Hinted() {
		n.engine = fast.NewForward(formula, fast.Rules{AnyPivot: true}, func(step *format.Step) {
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
func (n *narrator) store(slot format.Slot, clause []format.Lit) (replaced []format.Lit) {
	table.Extend(&n.slots, int(slot)+1)
	replaced, n.slots[slot] = n.slots[slot], slices.Clone(clause)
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
	what := n.live.find(step.Clause).String()
	isReason := n.engine != nil && !n.story.options.Strict && n.live.has(step.Clause) && n.engine.IsReason(n.engine.Find(step.Clause))
	switch {
	case !n.live.has(step.Clause):
		what = show(n.live.variables.Export(step.Clause)) + ": there is no such clause, so nothing changes"
	case isReason && !n.story.Result.DeletionsHonoured:
		what += ": propagation rests on it with nothing assumed, so it is kept, as most solvers expect"
	default:
		if isReason {
			what += ": most solvers expect such a clause to be kept, but a lemma fails then, so it goes"
		}
		n.remove(step.Clause)
	}
	switch {
	case !aloud:
	case step.Position == check.Position{}:
		n.deletions = append(n.deletions, fmt.Sprintf("Delete %s.", what))
	default:
		n.deletions = append(n.deletions, fmt.Sprintf("%s: delete %s.", capital(step.Position.String()), what))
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
	n.live.add(fmt.Sprint("lemma ", step.Number), step.Number, step.Clause)
	if n.engine == nil {
		if replaced := n.store(step.Slot, step.Clause); len(replaced) > 0 {
			n.delete(&format.Step{Kind: format.Delete, Clause: replaced}, aloud)
		}
	}
}

// assume takes a lemma on trust.
func (n *narrator) assume(step *format.Step, aloud bool) {
	n.working = nil
	if n.engine != nil && !step.Ends() {
		n.store(n.engine.NextSlot(), step.Clause)
		n.engine.Assume(step.Clause)
	}
	n.keep(step, aloud)
}

// consult has the engine add a lemma. It returns the lemma with its pivot first,
// and the clauses that justify it or that show its flaw.
func (n *narrator) consult(ctx context.Context, step *format.Step) (lemma []format.Lit, cited [][]format.Lit, holds bool) {
	if n.engine == nil {
		return step.Clause, append(n.cited(step), n.uncitedCandidates(step)...), true
	}
	if failure := (&forward.Driver{Engine: n.engine}).Apply(step); failure != nil {
		if n.flaws++; n.flaws > diagnosedUpTo && !step.Ends() {
			return step.Clause, [][]format.Lit{failure.Cause.(*format.Flaw).Candidate}, false
		}
		for _, clause := range diagnose.Explain(ctx, failure).Excerpt {
			cited = append(cited, clause.Literals)
		}
		return step.Clause, cited, false
	}
	hinted := &n.hinted.Steps[0]
	if n.story.options.Strict {
		return step.Clause, n.cited(hinted), true
	}
	return slices.Clone(hinted.Clause), n.cited(hinted), true
}

// cited returns the live clauses that a lemma's hints name, in their order.
func (n *narrator) cited(lemma *format.Step) (clauses [][]format.Lit) {
	for slot := range lemma.Cited {
		if int(slot) < len(n.slots) && len(n.slots[slot]) > 0 {
			clauses = append(clauses, n.slots[slot])
		}
	}
	return clauses
}

// uncitedCandidates returns the RAT candidates of a hinted lemma, unless the kernel
// has accepted it. On its hints alone it could pass for RAT, for want of them.
func (n *narrator) uncitedCandidates(step *format.Step) (candidates [][]format.Lit) {
	if failing := n.story.Failing(); failing == 0 || step.Number < failing || step.Ends() {
		return nil
	}
	for _, e := range n.live.all() {
		if slices.Contains(e.lits, step.Clause[0].Not()) {
			candidates = append(candidates, e.lits)
		}
	}
	return candidates
}

// chooseClauses returns the working set for a lemma, and says how it falls short of the live clauses.
func (n *narrator) chooseClauses(step *format.Step, cited [][]format.Lit) (_ *workingSet, notes []string) {
	if n.live.size <= wholeUpTo && n.live.long == 0 && !isLong(step.Clause) && n.engine != nil {
		if n.working == nil {
			n.working = newWorkingSet(n.live, n.live.all(), true, n.layers)
		}
		return n.working, nil
	}
	var entries []entry
	seen := map[setID]bool{}
	for _, clause := range cited {
		if k := n.live.setOf(clause); !seen[k] {
			seen[k], entries = true, append(entries, n.live.find(clause))
		}
	}
	note := fmt.Sprintf("This uses only what matters here: %d of the %s.", len(entries), words.Count(n.live.size, "live clause"))
	if n.engine == nil {
		note = fmt.Sprintf("The proof calls it %d. This uses only its hints and candidates: %d of the %s.", step.ID, len(entries), words.Count(n.live.size, "live clause"))
	}
	if n.layers && n.live.size <= comparedUpTo {
		note += " " + compareReads(n.live.asFormula(), step.Clause)
	}
	small := len(entries) <= layersUpTo && !isLong(step.Clause) && !slices.ContainsFunc(cited, isLong)
	if n.layers && !small {
		note += fmt.Sprintf(" The layers are shown for up to %d clauses, of up to %d literals.", layersUpTo, longestInLayers)
	}
	n.working = nil
	return newWorkingSet(n.live, entries, small, n.layers), []string{note}
}

func (n *narrator) explain(ctx context.Context, step *format.Step) (*Lemma, error) {
	clause, cited, holds := n.consult(ctx, step)
	s, notes := n.chooseClauses(step, cited)
	lemma := &Lemma{Number: step.Number, Literals: n.live.variables.Export(step.Clause), Notes: notes}
	lemma.Deletions, n.deletions = n.deletions, nil
	lemma.Heading = fmt.Sprintf("Lemma %d %s, at %v", lemma.Number, show(lemma.Literals), step.Position)
	if step.Position == (check.Position{}) {
		lemma.Heading = "The empty clause, which the proof leaves out"
	}
	if len(clause) > 0 && clause[0] != step.Clause[0] {
		lemma.Notes = append(lemma.Notes, "It is not RAT on its first literal, so --strict would refuse it. The check tries the others as pivots too.")
	}
	if err := s.justify(lemma, clause, cited); err != nil {
		return nil, err
	}
	if !holds || lemma.Rule == Fails {
		n.working = nil
	}
	n.story.conclude(lemma)
	if holds {
		n.keep(step, true)
	} else {
		n.assume(step, true)
	}
	return lemma, nil
}
