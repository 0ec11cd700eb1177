package search

import (
	"context"
	"fmt"

	"github.com/lratify/lratify/apps/internal/cdcl"
	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/mc/internal/safety"
	"github.com/lratify/lratify/internal/words"
)

// kInduction is k-induction, for ever larger k.
func (s *searcher) kInduction(ctx context.Context) (Finding, error) {
	base, step := s.unroll(), cdcl.NewCircuit(aig.New(0))
	in := safety.Induction{Lemmas: s.findLemmas(ctx)}
	var path []safety.Frame
	for frame := safety.AnyFrame(s.model, step.Graph); in.K <= s.Depth; in.K, frame = in.K+1, frame.Next() {
		path = append(path, frame)
		step.Require(frame.Allowed(), frame.Holds(in.Lemmas...))
		open, err := s.stepFails(ctx, step, path, &in)
		if err != nil {
			return Finding{}, err
		}
		// When BMC runs alongside, the base case is put off until the step holds.
		if !open || s.Engine != All {
			if found, err := base.reach(ctx, in.K); err != nil || found.Trace != nil {
				return found, err
			}
		}
		if !open {
			how := fmt.Sprintf("%d-induction, with %s", in.K, words.Count(len(in.Lemmas), "lemma"))
			if in.Distinct {
				how += " and distinct states"
			}
			return Finding{Induction: &in, How: how}, nil
		}
		step.Require(frame.Bad().Not())
	}
	return Finding{}, nil
}

// stepFails reports whether the induction step has a counterexample: a path that ends in a
// bad state. Simple-path constraints are added lazily, when a solution repeats a state.
func (s *searcher) stepFails(ctx context.Context, step *cdcl.Circuit, path []safety.Frame, in *safety.Induction) (bool, error) {
	states := make([][]aig.Lit, len(path))
	for i, frame := range path {
		states[i] = frame.Each(s.model.State())
	}
	for {
		open, err := step.Satisfiable(ctx, path[len(path)-1].Bad())
		// An induction with simple-path constraints gives no witness circuit. If one is wanted and
		// interpolation is running too, leave the proof to that.
		if err != nil || !open || s.WantWitness && s.Engine == All {
			return open, err
		}
		isTrue, seen, repeats := step.Solution(), map[string]int{}, false
		for i, state := range states {
			values := row(state, isTrue)
			if earlier, found := seen[values]; found {
				step.Require(path[i].SameState(path[earlier]).Not())
				repeats, in.Distinct = true, true
			}
			seen[values] = i
		}
		if !repeats {
			return true, nil
		}
	}
}
