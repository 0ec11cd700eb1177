package explain

import (
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/refine"
	"github.com/lratify/lratify/spec"
)

// The page shows so many clauses in each layer, of so many literals. The work of
// spec grows with the square of both.
const layersUpTo, longestInLayers = 250, 200

// isLong is for a clause or a witness.
func isLong[S ~[]E, E any](items S) bool { return len(items) > longestInLayers }

// A workingSet is the clauses on which lemmas are tried: all the live ones if they are few,
// and otherwise only those that one lemma needs.
type workingSet struct {
	live         *liveClauses
	variables    *format.Variables
	substitution *format.Substitution // scratch
	forPage      bool
	excerpt      bool // it has only some of the live clauses
	small        bool // enough for the layers

	slots [][]format.Lit // as in the layers; nil if the slot is free
	free  []int

	lockstep     *refine.Lockstep // nil unless the layers are to be shown
	disagreement error            // among them
}

func (n *narrator) newWorkingSet(entries []entry, small bool) *workingSet {
	s := &workingSet{live: n.live, variables: n.live.variables, substitution: &n.substitution, forPage: n.layers, excerpt: len(entries) < n.live.size, small: small}
	var formula spec.Formula
	for _, e := range entries {
		s.slots, formula = append(s.slots, e.lits), append(formula, refine.Literals(e.lits))
	}
	if n.layers && small {
		s.lockstep, s.disagreement = refine.NewLockstep(formula)
	}
	return s
}

// delete takes a clause that is live.
func (s *workingSet) delete(clause []format.Lit) {
	set := format.Set(clause)
	slot := slices.IndexFunc(s.slots, func(other []format.Lit) bool {
		return slices.Contains(other, set[0]) && slices.Equal(format.Set(other), set)
	})
	s.slots[slot], s.free = nil, append(s.free, slot)
	if s.lockstep != nil && s.disagreement == nil {
		s.disagreement = s.lockstep.Delete(refine.Literals(clause))
	}
}

func (s *workingSet) add(clause []format.Lit, witness format.Witness) {
	if last := len(s.free) - 1; last >= 0 {
		s.slots[s.free[last]], s.free = slices.Clone(clause), s.free[:last]
	} else {
		s.slots = append(s.slots, slices.Clone(clause))
	}
	if s.lockstep != nil && s.disagreement == nil {
		_, s.disagreement = s.lockstep.Add(refine.Literals(clause), refine.WitnessToSpec(witness))
	}
}

// justify tells how the lemma fares, and adds it. If it fails, the working set is of no more use.
func (s *workingSet) justify(lemma *Lemma, a attempt) error {
	clause := a.clause
	if s.lockstep != nil {
		lemma.Layers = s.showLayers()
	}
	first, reached := s.addEpisode(lemma, s.slots, nil, clause, "Assume that it is false")
	switch {
	case first.Refuted && len(clause) == 0:
		lemma.Rule, lemma.Outcome = RUP, []string{"So the empty clause is RUP, and no assignment satisfies these clauses."}
	case first.Refuted:
		lemma.Rule, lemma.Outcome = RUP, []string{"So the lemma is RUP: it follows from the clauses."}
	case len(clause) == 0:
		lemma.Rule, lemma.Outcome = Fails, []string{"So the empty clause is not RUP. It has no pivot, so it is not RAT either."}
	default:
		s.tryWitness(lemma, a, reached)
	}
	lemma.Uses = format.Set(lemma.Uses)
	s.add(clause, a.witness)
	return s.disagreement
}
