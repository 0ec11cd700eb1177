package explain

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/check/diagnose"
	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/format"
)

// wholeUpTo is how many live clauses the slow layers are given. Of more they get
// only those that a lemma needs.
const wholeUpTo = 100

// An entry is a live clause.
type entry struct {
	Clause
	lits []format.Lit
	age  int64
}

// A narrator follows a proof. The fast engine goes through all of it, to tell
// which deletions count and which clauses a lemma needs.
type narrator struct {
	*Story
	variables *format.Variables
	layers    bool

	engine *fast.Lenient // nil for a hinted proof
	facts  map[format.Slot][]format.Lit

	live      map[string][]entry // by keyOf
	size      int
	added     int64
	deletions []string
	stage     *stage // if it has all of the live clauses
}

func keyOf(clause []format.Lit) string { return fmt.Sprint(distinct(clause)) }

// newNarrator returns nil if the formula holds the empty clause, and so needs no lemma.
func newNarrator(s *Story, reading *check.Reading, layers bool) *narrator {
	n := &narrator{Story: s, variables: reading.Variables, layers: layers, live: map[string][]entry{}, facts: map[format.Slot][]format.Lit{}}
	for clause := range reading.Formula.Clauses {
		if len(clause) == 0 {
			return nil
		}
		n.keep(fmt.Sprint("clause ", n.added+1), -(n.added + 1), clause)
	}
	if !s.Result.Format.Hinted() {
		n.engine = fast.NewLenient(reading.Formula)
	}
	return n
}

func (n *narrator) keep(name string, key int64, clause []format.Lit) {
	n.size, n.added = n.size+1, n.added+1
	k := keyOf(clause)
	n.live[k] = append(n.live[k], entry{Clause{Name: name, Literals: n.variables.Export(clause), key: key}, slices.Clone(clause), n.added})
}

// find names a clause. One that is not live is a unit which the engine has inferred.
func (n *narrator) find(clause []format.Lit) entry {
	if copies := n.live[keyOf(clause)]; len(copies) > 0 {
		return copies[0]
	}
	return entry{Clause: Clause{Name: "the known unit", Literals: n.variables.Export(clause)}, lits: clause}
}

func (n *narrator) forget(clause []format.Lit) {
	k := keyOf(clause)
	if n.live[k] = n.live[k][1:]; len(n.live[k]) == 0 {
		delete(n.live, k)
	}
	if n.size--; n.stage != nil {
		n.stage.delete(clause)
	}
}

func (n *narrator) delete(move *check.Move, aloud bool) {
	_, isLive := n.live[keyOf(move.Clause)]
	what, freed := "Delete "+n.find(move.Clause).String(), []format.Slot{0}
	if n.engine != nil && n.options.Strict {
		freed = n.engine.Forward.Delete(move.Clause)
	} else if n.engine != nil {
		freed = n.engine.Delete(move.Clause)
	}
	switch {
	case !isLive || freed == nil:
		what = fmt.Sprintf("Delete %s: there is no such clause, so nothing changes", show(n.variables.Export(move.Clause)))
	case len(freed) == 0:
		what += ": it forces a literal or is false, so it is kept, as most solvers expect"
	default:
		n.forget(move.Clause)
	}
	if aloud && move.Position != (check.Position{}) {
		what = fmt.Sprintf("%s: %s", capital(move.Position.String()), "d"+what[1:])
	}
	if aloud {
		n.deletions = append(n.deletions, what+".")
	}
}

func (n *narrator) keepLemma(move *check.Move) {
	if !move.Ends() {
		n.keep(fmt.Sprint("lemma ", move.Number), move.Number, move.Clause)
	}
}

// assume takes a lemma on trust.
func (n *narrator) assume(move *check.Move) {
	if n.stage = nil; n.engine != nil && !move.Ends() {
		n.engine.Assume(move.Clause)
	}
	n.keepLemma(move)
}

// consult has the engine add a lemma. It returns the lemma with its pivot first,
// and the clauses that justify it or that show its flaw.
func (n *narrator) consult(ctx context.Context, move *check.Move) (lemma []format.Lit, cited [][]format.Lit, holds bool) {
	if n.engine == nil {
		return move.Clause, move.Cited, true
	}
	steps, flaw := n.engine.Add(&move.Step)
	for _, step := range steps {
		if step.Number == 0 {
			n.facts[step.Slot] = step.Clause
		}
	}
	if flaw != nil && !move.Ends() && n.relent() {
		return n.consult(ctx, move)
	}
	if flaw != nil {
		past := format.Past{Live: n.engine.Live, Deleted: new(diagnose.Recent).All}
		for _, clause := range diagnose.Lemma(ctx, past, move.Clause).Excerpt {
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
	if n.options.Strict {
		return move.Clause, cited, true
	}
	return slices.Clone(step.Clause), cited, true
}

// relent carries out the deletions that were put off, and reports whether there were any.
func (n *narrator) relent() bool {
	spared := n.engine.Spared()
	for _, clause := range spared {
		n.deletions = append(n.deletions, fmt.Sprintf("The deletion of %v counts after all, as the next lemma fails with it kept.", n.find(clause)))
		n.forget(clause)
	}
	n.engine.Relent()
	return len(spared) > 0
}

// setStage returns the stage for a lemma, and says how it falls short of the live clauses.
func (n *narrator) setStage(move *check.Move, cited [][]format.Lit) (_ *stage, notes []string) {
	var scene []entry
	if n.size <= wholeUpTo && move.ID == 0 {
		if n.stage == nil {
			scene = slices.Concat(slices.Collect(maps.Values(n.live))...)
			slices.SortFunc(scene, func(a, b entry) int { return int(a.age - b.age) })
			n.stage = newStage(n, scene)
		}
		return n.stage, nil
	}
	seen := map[string]bool{}
	for _, clause := range cited {
		if k := keyOf(clause); !seen[k] {
			seen[k], scene = true, append(scene, n.find(clause))
		}
	}
	note := fmt.Sprintf("Of the %d live clauses, only the %d that matter here are used.", n.size, len(scene))
	if move.ID != 0 {
		note = fmt.Sprintf("The proof calls it %d. Only the %d clauses that it cites are used.", move.ID, len(scene))
	}
	n.stage = nil
	return newStage(n, scene), []string{note}
}

func (n *narrator) explain(ctx context.Context, move *check.Move) (*Lemma, error) {
	clause, cited, holds := n.consult(ctx, move)
	s, notes := n.setStage(move, cited)
	lemma := &Lemma{Number: move.Number, Literals: n.variables.Export(move.Clause), Notes: notes}
	lemma.Deletions, n.deletions = n.deletions, nil
	lemma.Heading = fmt.Sprintf("Lemma %d %s, at %v", lemma.Number, show(lemma.Literals), move.Position)
	if move.Position == (check.Position{}) {
		lemma.Heading = "The empty clause, which the proof leaves out"
	}
	if err := s.justify(lemma, clause); err != nil {
		return nil, err
	}
	n.conclude(lemma)
	if !holds || lemma.Rule == Fails {
		n.stage = nil
	}
	if holds {
		n.keepLemma(move)
	} else {
		n.assume(move)
	}
	return lemma, nil
}

// conclude adds what the check made of the lemma.
func (n *narrator) conclude(lemma *Lemma) {
	cited, needed := n.needed[lemma.Number]
	if len(lemma.Literals) == 0 && !needed {
		cited, needed = n.needed[0]
	}
	if needed {
		lemma.Uses = cited
	}
	lemma.Trimmed = n.rejection == nil && !needed
	switch {
	case lemma.Number == n.Failing():
		if lemma.Rule != Fails {
			lemma.Outcome = []string{"Propagation does justify it, but that is not how the proof is written."}
		}
		lemma.Rule = Fails
		lemma.Outcome = slices.Concat(lemma.Outcome, []string{"The check stops here: " + n.rejection.Error()}, n.rejection.Details())
	case lemma.Rule == Fails && needed:
		lemma.Rule = RAT
		lemma.Outcome = []string{"The refutation has no more use for that candidate, so the check deletes it first. The lemma is then RAT."}
	case lemma.Rule == Fails && n.rejection == nil:
		lemma.Outcome = append(lemma.Outcome, "The refutation does not need it, so only --strict would mind.")
	case lemma.Trimmed:
		lemma.Outcome = append(lemma.Outcome, "The refutation does not need it, so trimming drops it.")
	}
}
