package explain

import (
	"slices"

	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/scan"
	"github.com/lratify/lratify/refine"
	"github.com/lratify/lratify/spec"
)

// The page shows so many clauses in each layer, of so many literals. The work of
// spec grows with the square of both.
const layersUpTo, longestInLayers = 250, 200

// isLong is for a clause or a witness.
func isLong[S ~[]E, E any](items S) bool { return len(items) > longestInLayers }

// scratch is the memory that one lemma after another uses. Its arrays are as long as the largest variable.
type scratch struct {
	substitution format.Substitution
	scan         scan.Engine
	reached      assignment // with the lemma assumed false
	further      assignment // for one of its images
	clauses      []clause
	scanned      [][]format.Lit
	exported     [1]int32
	numbering    numbering // of the variables in the layers
}

// A workingSet is the clauses on which lemmas are tried: all the live ones if they are few,
// and otherwise only those that one lemma needs.
type workingSet struct {
	*scratch
	live      *liveClauses
	variables *format.Variables
	forPage   bool
	excerpt   bool // it has only some of the live clauses
	small     bool // enough for the layers

	slots []clause // as in the layers; a free one has no literals
	free  []int

	lockstep     *refine.Lockstep // nil unless the layers are to be shown
	disagreement error            // among them
	fastState    fast.Snapshot    // as the lemma finds it
	numbered     int              // how many variables the layers began with
}

func (n *narrator) newWorkingSet(entries []*entry, small bool) *workingSet {
	s := &workingSet{live: n.live, variables: n.live.variables, scratch: &n.scratch, forPage: n.layers, excerpt: len(entries) < n.live.size, small: small}
	s.slots = make([]clause, len(entries), len(entries)+1)
	for i, e := range entries {
		s.slots[i] = e.clause
	}
	if n.layers && small {
		s.numbering.reset()
		s.lockstep, s.disagreement = refine.NewLockstep(mapped(entries, func(e *entry) spec.Clause { return s.forLayers(e.lits) }))
		s.numbered = s.numbering.size()
	}
	return s
}

func (s *workingSet) forLayers(lits []format.Lit) spec.Clause {
	return refine.Literals(s.numbering.compactClause(lits))
}

// outgrown reports whether the layers have met so many new variables, most of them long
// since deleted, that it is less work to load them afresh.
func (s *workingSet) outgrown() bool {
	const slack = 250
	return s.lockstep != nil && s.numbering.size() > 2*s.numbered+slack
}

// delete takes a clause that is live.
func (s *workingSet) delete(lits []format.Lit) {
	set := s.live.setOf(lits)
	slot := slices.IndexFunc(s.slots, func(c clause) bool { return c.lits != nil && c.set == set })
	s.slots[slot], s.free = clause{}, append(s.free, slot)
	if s.lockstep != nil && s.disagreement == nil {
		s.disagreement = s.lockstep.Delete(s.forLayers(lits))
	}
}

func (s *workingSet) add(lits []format.Lit, witness format.Witness) {
	if last := len(s.free) - 1; last >= 0 {
		s.slots[s.free[last]], s.free = s.live.clauseOf(lits), s.free[:last]
	} else {
		s.slots = append(s.slots, s.live.clauseOf(lits))
	}
	if s.lockstep != nil && s.disagreement == nil {
		_, s.disagreement = s.lockstep.Add(s.forLayers(lits), refine.WitnessToSpec(s.numbering.compactWitness(witness)))
	}
}

// justify tells how the lemma fares, and adds it. If it fails, the working set is of no more use.
func (s *workingSet) justify(lemma *Lemma, a attempt) error {
	clause := a.clause
	if s.lockstep != nil {
		s.fastState = s.lockstep.Fast()
		lemma.Layers = s.showLayers()
	}
	first := s.addEpisode(lemma, s.slots, nil, &s.reached, clause, "Assume that it is false")
	switch {
	case first.Refuted && len(clause) == 0:
		lemma.Rule, lemma.Outcome = RUP, []string{"So the empty clause is RUP, and no assignment satisfies these clauses."}
	case first.Refuted:
		lemma.Rule, lemma.Outcome = RUP, []string{"So the lemma is RUP: it follows from the clauses."}
	case len(clause) == 0:
		lemma.Rule, lemma.Outcome = Fails, []string{"So the empty clause is not RUP. It has no pivot, so it is not RAT either."}
	default:
		s.tryWitness(lemma, a)
	}
	if s.forPage {
		lemma.Uses = format.Set(lemma.Uses)
	}
	s.add(clause, a.witness)
	return s.disagreement
}
