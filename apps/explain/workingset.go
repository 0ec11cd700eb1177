package explain

import (
	"fmt"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/refine"
	"github.com/lratify/lratify/spec"
)

// The page shows so many clauses in each layer, of so many literals. The work of
// spec grows with the square of both.
const layersUpTo, longestInLayers = 250, 200

func isLong(clause []format.Lit) bool { return len(clause) > longestInLayers }

// retoldUpTo is how many candidates a lemma on a large working set may have, if each is
// to be told from the lemma's own assumptions on.
const retoldUpTo = 10

// A workingSet is the clauses on which lemmas are tried: all the live ones if they are few,
// and otherwise only those that one lemma needs.
type workingSet struct {
	live      *liveClauses
	variables *format.Variables
	excerpt   bool // it has only some of the live clauses
	small     bool // enough for the layers

	slots [][]format.Lit // as in the layers; nil if the slot is free
	free  []int

	lockstep     *refine.Lockstep // nil unless the layers are to be shown
	disagreement error            // among them
}

func newWorkingSet(live *liveClauses, entries []entry, small, layers bool) *workingSet {
	s := &workingSet{live: live, variables: live.variables, excerpt: len(entries) < live.size, small: small}
	var formula spec.Formula
	for _, e := range entries {
		s.slots, formula = append(s.slots, e.lits), append(formula, refine.Literals(e.lits))
	}
	if layers && small {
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

func (s *workingSet) add(clause []format.Lit) {
	if last := len(s.free) - 1; last >= 0 {
		s.slots[s.free[last]], s.free = slices.Clone(clause), s.free[:last]
	} else {
		s.slots = append(s.slots, slices.Clone(clause))
	}
	if s.lockstep != nil && s.disagreement == nil {
		_, s.disagreement = s.lockstep.Add(refine.Literals(clause), spec.Witness{})
	}
}

// justify tells how the lemma fares, and adds it. If it fails, the working set is of no more use.
func (s *workingSet) justify(lemma *Lemma, clause []format.Lit, cited [][]format.Lit) error {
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
		s.tryCandidates(lemma, clause, cited, reached)
	}
	lemma.Uses = format.Set(lemma.Uses)
	s.add(clause)
	return s.disagreement
}

func (s *workingSet) tryCandidates(lemma *Lemma, clause []format.Lit, cited [][]format.Lit, reached assignment) {
	negatedPivot, pivot := clause[0].Not(), s.variables.Export(clause)[0]
	candidates := slices.DeleteFunc(slices.Clone(s.slots), func(c []format.Lit) bool { return !slices.Contains(c, negatedPivot) })
	lemma.Episodes[0].Closing += fmt.Sprintf(" So it is not RUP. Try RAT on the pivot %d: the candidates are the clauses that hold %d.", pivot, -pivot)
	var cases map[setID][][]format.Lit
	if !s.small && len(candidates) > retoldUpTo {
		cases = s.byCandidate(cited, negatedPivot)
	}
	for _, candidate := range candidates {
		named := s.live.find(candidate)
		lemma.Uses = append(lemma.Uses, named.key)
		rest := slices.DeleteFunc(slices.Clone(candidate), func(l format.Lit) bool { return l == negatedPivot })
		var e *Episode
		if cases != nil {
			opening := fmt.Sprintf("For the resolvent with %v, go on from where the lemma's own propagation stopped", named)
			e, _ = s.addEpisode(lemma, cases[s.live.setOf(candidate)], reached, rest, opening)
		} else {
			resolvent := slices.Concat(clause, rest)
			opening := fmt.Sprintf("The resolvent with %v is %s. Assume that it is false", named, show(s.variables.Export(resolvent)))
			e, _ = s.addEpisode(lemma, s.slots, nil, resolvent, opening)
		}
		if !e.Refuted {
			e.Closing += " So that resolvent is not RUP."
			lemma.Rule, lemma.Outcome = Fails, []string{"So the lemma is not RAT."}
		}
	}
	if lemma.Rule == Fails {
		return
	}
	reason := "Every resolvent is RUP"
	if len(candidates) == 0 {
		reason = "There is no candidate"
	}
	lemma.Rule, lemma.Outcome = RAT, []string{fmt.Sprintf("%s, so the lemma is RAT: making %d true mends any solution that falsifies it.", reason, pivot)}
}

// byCandidate returns the hints that follow each candidate among the cited clauses.
func (s *workingSet) byCandidate(cited [][]format.Lit, negatedPivot format.Lit) map[setID][][]format.Lit {
	cases, key := map[setID][][]format.Lit{}, setID(format.NoSlot)
	for _, clause := range cited {
		if slices.Contains(clause, negatedPivot) {
			key = s.live.setOf(clause)
		} else {
			cases[key] = append(cases[key], clause)
		}
	}
	return cases
}
