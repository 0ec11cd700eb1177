package interpolate

import (
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/check/trim"
)

// A step is a clause of the split, or one that its antecedents resolve to.
type step struct {
	clause      []aig.Lit
	side        Side  // of a clause of the split
	antecedents []int // earlier steps
	pivots      []int // the variable on which each but the first is resolved
}

// A Refutation is a resolution proof of a split. Its interpolants are built in
// Graph, whose first nodes are the split's variables.
type Refutation struct {
	Graph  *aig.Graph
	scopes []Side // by variable
	steps  []step // the last is the empty clause
}

// NewRefutation takes a proof of the split's formula that has no RAT lemma.
func NewRefutation(split Split, proof *trim.Proof) (*Refutation, error) {
	r := &Refutation{scopes: split.scopes()}
	r.Graph = aig.New(len(r.scopes) - 1)
	index := map[trim.ID]int{}
	seenIn := make([]int, 2*len(r.scopes)) // by literal: the last step whose antecedents have had it
	for resolvent, err := range proof.Resolution() {
		if err != nil {
			return nil, err
		}
		var s step
		for _, l := range resolvent.Clause {
			s.clause = append(s.clause, aig.Lit(proof.KernelLiteral(l)))
		}
		if resolvent.Antecedents == nil {
			s.side = split.Sides[resolvent.ID-1]
		}
		for _, id := range resolvent.Antecedents {
			s.antecedents, s.pivots = append(s.antecedents, index[id]), append(s.pivots, 0)
			for _, l := range r.steps[index[id]].clause {
				if seenIn[l] = len(r.steps); seenIn[l.Not()] == len(r.steps) {
					s.pivots[len(s.pivots)-1] = l.Node()
				}
			}
		}
		index[resolvent.ID], r.steps = len(r.steps), append(r.steps, s)
	}
	r.prune()
	return r, nil
}

// prune drops the steps that the empty clause does not rest on.
func (r *Refutation) prune() {
	needed, place := make([]bool, len(r.steps)), make([]int, len(r.steps))
	needed[len(needed)-1] = true
	for i := len(r.steps) - 1; i >= 0; i-- {
		for _, antecedent := range r.steps[i].antecedents {
			needed[antecedent] = needed[antecedent] || needed[i]
		}
	}
	kept := r.steps[:0]
	for i, s := range r.steps {
		if !needed[i] {
			continue
		}
		for j, antecedent := range s.antecedents {
			s.antecedents[j] = place[antecedent]
		}
		place[i], kept = len(kept), append(kept, s)
	}
	r.steps = kept
}

// literals returns those of a clause whose variables are local to the side, or those whose are not.
func (r *Refutation) literals(clause []aig.Lit, side Side, local bool) []aig.Lit {
	return slices.DeleteFunc(slices.Clone(clause), func(l aig.Lit) bool { return (r.scopes[l.Node()] == side) != local })
}
