package explain

import (
	"context"
	"fmt"
	"slices"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/diagnose"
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

	engine *fast.Lenient // nil for a hinted proof
	facts  map[format.Slot][]format.Lit
	flaws  int

	live      liveClauses
	deletions []string // in words, since the last lemma
	stage     *stage   // if it has all of the live clauses
}

// newNarrator returns nil if the formula holds the empty clause, and so needs no lemma.
func newNarrator(s *Story, reading *check.Reading, layers bool) *narrator {
	n := &narrator{story: s, layers: layers, facts: map[format.Slot][]format.Lit{}}
	n.live = liveClauses{variables: reading.Variables, copies: map[string][]entry{}}
	for clause := range reading.Formula.Clauses {
		if len(clause) == 0 {
			return nil
		}
		position := n.live.added + 1
		n.live.add(fmt.Sprint("clause ", position), -position, clause)
	}
	if !s.Result.Format.Hinted() {
		n.engine = fast.NewLenient(reading.Formula)
	}
	return n
}

func (n *narrator) delete(move *check.Move, aloud bool) {
	what := n.live.find(move.Clause).String()
	wouldSpare := n.engine != nil && !n.story.options.Strict && n.engine.Spares(move.Clause)
	switch {
	case !n.live.has(move.Clause):
		what = show(n.live.variables.Export(move.Clause)) + ": there is no such clause, so nothing changes"
	case wouldSpare && !n.story.Result.DeletionsHonoured:
		what += ": propagation rests on it with nothing assumed, so it is kept, as most solvers expect"
	default:
		if wouldSpare {
			what += ": most solvers expect such a clause to be kept, but a lemma fails then, so it goes"
		}
		n.remove(move.Clause)
	}
	switch {
	case !aloud:
	case move.Position == check.Position{}:
		n.deletions = append(n.deletions, fmt.Sprintf("Delete %s.", what))
	default:
		n.deletions = append(n.deletions, fmt.Sprintf("%s: delete %s.", capital(move.Position.String()), what))
	}
}

func (n *narrator) remove(clause []format.Lit) {
	n.live.remove(clause)
	if n.engine != nil {
		n.engine.Forward.Delete(clause)
	}
	if n.stage != nil {
		n.stage.delete(clause)
	}
}

func (n *narrator) keep(move *check.Move) {
	if !move.Ends() {
		n.live.add(fmt.Sprint("lemma ", move.Number), move.Number, move.Clause)
	}
}

// assume takes a lemma on trust.
func (n *narrator) assume(move *check.Move) {
	n.stage = nil
	if n.engine != nil && !move.Ends() {
		n.engine.Assume(move.Clause)
	}
	n.keep(move)
}

// consult has the engine add a lemma. It returns the lemma with its pivot first,
// and the clauses that justify it or that show its flaw.
func (n *narrator) consult(ctx context.Context, move *check.Move) (lemma []format.Lit, cited [][]format.Lit, holds bool) {
	if n.engine == nil {
		return move.Clause, append(move.Cited, n.uncitedCandidates(move)...), true
	}
	steps, flaw := n.engine.Add(&move.Step)
	for _, step := range steps {
		if step.Number == 0 {
			n.facts[step.Slot] = step.Clause
		}
	}
	if flaw != nil {
		if n.flaws++; n.flaws > diagnosedUpTo && flaw.Candidate != nil {
			return move.Clause, [][]format.Lit{flaw.Candidate}, false
		}
		past := format.Past{Live: n.engine.Live, Deleted: new(diagnose.Recent).All}
		for _, clause := range diagnose.Lemma(ctx, past, move.Clause, nil).Excerpt {
			cited = append(cited, clause.Literals)
		}
		return move.Clause, cited, false
	}
	step := steps[len(steps)-1]
	for _, slot := range slices.Concat(step.Hints, slices.Concat(step.Cases...)) {
		if clause := n.engine.Clause(slot); clause != nil {
			cited = append(cited, clause)
		} else {
			cited = append(cited, n.facts[slot])
		}
	}
	if n.story.options.Strict {
		return move.Clause, cited, true
	}
	return slices.Clone(step.Clause), cited, true
}

// uncitedCandidates returns the RAT candidates of a hinted lemma, unless the kernel
// has accepted it. On its hints alone it could pass for RAT, for want of them.
func (n *narrator) uncitedCandidates(move *check.Move) (candidates [][]format.Lit) {
	if failing := n.story.Failing(); failing == 0 || move.Number < failing || move.Ends() {
		return nil
	}
	for _, e := range n.live.all() {
		if slices.Contains(e.lits, move.Clause[0].Not()) {
			candidates = append(candidates, e.lits)
		}
	}
	return candidates
}

// setStage returns the stage for a lemma, and says how it falls short of the live clauses.
func (n *narrator) setStage(move *check.Move, cited [][]format.Lit) (_ *stage, notes []string) {
	if n.live.size <= wholeUpTo && n.live.long == 0 && !isLong(move.Clause) && n.engine != nil {
		if n.stage == nil {
			n.stage = newStage(&n.live, n.live.all(), true, n.layers)
		}
		return n.stage, nil
	}
	var scene []entry
	seen := map[string]bool{}
	for _, clause := range cited {
		if k := keyOf(clause); !seen[k] {
			seen[k], scene = true, append(scene, n.live.find(clause))
		}
	}
	note := fmt.Sprintf("This uses only what matters here: %d of the %s.", len(scene), words.Count(n.live.size, "live clause"))
	if n.engine == nil {
		note = fmt.Sprintf("The proof calls it %d. This uses only its hints and candidates: %d of the %s.", move.ID, len(scene), words.Count(n.live.size, "live clause"))
	}
	if n.layers && n.live.size <= comparedUpTo {
		note += " " + compareReads(n.live.asFormula(), move.Clause)
	}
	small := len(scene) <= layersUpTo && !isLong(move.Clause) && !slices.ContainsFunc(cited, isLong)
	if n.layers && !small {
		note += fmt.Sprintf(" The layers are shown for up to %d clauses, of up to %d literals.", layersUpTo, longestInLayers)
	}
	n.stage = nil
	return newStage(&n.live, scene, small, n.layers), []string{note}
}

func (n *narrator) explain(ctx context.Context, move *check.Move) (*Lemma, error) {
	clause, cited, holds := n.consult(ctx, move)
	s, notes := n.setStage(move, cited)
	lemma := &Lemma{Number: move.Number, Literals: n.live.variables.Export(move.Clause), Notes: notes}
	lemma.Deletions, n.deletions = n.deletions, nil
	lemma.Heading = fmt.Sprintf("Lemma %d %s, at %v", lemma.Number, show(lemma.Literals), move.Position)
	if move.Position == (check.Position{}) {
		lemma.Heading = "The empty clause, which the proof leaves out"
	}
	if len(clause) > 0 && clause[0] != move.Clause[0] {
		lemma.Notes = append(lemma.Notes, "It is not RAT on its first literal, so --strict would refuse it. The check tries the others as pivots too.")
	}
	if err := s.justify(lemma, clause, cited); err != nil {
		return nil, err
	}
	if !holds || lemma.Rule == Fails {
		n.stage = nil
	}
	n.story.conclude(lemma)
	if holds {
		n.keep(move)
	} else {
		n.assume(move)
	}
	return lemma, nil
}
