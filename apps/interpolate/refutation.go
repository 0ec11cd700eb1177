package interpolate

import (
	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/simplify"
	"github.com/lratify/lratify/check/trim"
	"github.com/lratify/lratify/internal/table"
)

// A step is a clause of the split, or one that its antecedents resolve to.
type step struct {
	clause      []aig.Lit
	side        Side        // of a clause of the split
	id          simplify.ID // of such a clause: its place among those of its side, from 1
	antecedents []int       // earlier steps
	pivots      []Side      // the scope of the variable on which each but the first is resolved
}

// A Refutation is a resolution proof of a split. McMillan builds its interpolant in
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
	places, counts := make([]simplify.ID, len(split.Sides)), map[Side]simplify.ID{}
	for i, side := range split.Sides {
		counts[side]++
		places[i] = counts[side]
	}
	index := make([]int, len(split.Sides)+1) // by id: the step
	seenIn := make([]int, 2*len(r.scopes))   // by literal: the last step whose antecedents have had it
	for resolvent, err := range proof.Resolution() {
		if err != nil {
			return nil, err
		}
		hints := len(resolvent.Antecedents)
		s := step{clause: make([]aig.Lit, len(resolvent.Clause)), antecedents: make([]int, hints), pivots: make([]Side, hints)}
		for i, l := range resolvent.Clause {
			s.clause[i] = aig.Lit(proof.KernelLiteral(l))
		}
		if resolvent.Antecedents == nil {
			s.side, s.id = split.Sides[resolvent.ID-1], places[resolvent.ID-1]
		}
		for i, id := range resolvent.Antecedents {
			s.antecedents[i] = index[id]
			for _, l := range r.steps[index[id]].clause {
				if seenIn[l] = len(r.steps); seenIn[l.Not()] == len(r.steps) {
					s.pivots[i] = r.scopes[l.Node()]
				}
			}
		}
		table.Extend(&index, int(resolvent.ID)+1)
		index[resolvent.ID], r.steps = len(r.steps), append(r.steps, s)
	}
	r.prune()
	return r, nil
}

// hints returns how many antecedents the steps have in all.
func (r *Refutation) hints() (total int) {
	for _, s := range r.steps {
		total += len(s.antecedents)
	}
	return total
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
	clear(r.steps[len(kept):]) // so that their lists can be freed
	r.steps = kept
}
