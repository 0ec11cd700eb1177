package search

import (
	"context"
	"fmt"

	"github.com/lratify/lratify/apps/aig"
	"github.com/lratify/lratify/apps/mc"
	"github.com/lratify/lratify/internal/words"
)

// induce is k-induction, for ever larger k.
func (s *searcher) induce(ctx context.Context) (finding, error) {
	base, step := s.unroll(), newSession()
	in := mc.Induction{Lemmas: s.findLemmas(ctx)}
	var path []mc.Frame
	for frame := mc.AnyFrame(s.model, step.Graph); in.K <= s.Depth; in.K, frame = in.K+1, frame.Next() {
		path = append(path, frame)
		step.require(frame.Allowed(), frame.Holds(in.Lemmas...))
		open, err := s.stepFails(ctx, step, path, &in)
		if err != nil {
			return finding{}, err
		}
		// Beside bounded search, the base is left to that until it is needed.
		if !open || s.Engine != All {
			if found, err := base.reach(ctx, in.K); err != nil || found.trace != nil {
				return found, err
			}
		}
		if !open {
			how := fmt.Sprintf("%d-induction, with %s", in.K, words.Count(len(in.Lemmas), "lemma"))
			if in.Distinct {
				how += " and distinct states"
			}
			return finding{induction: &in, how: how}, nil
		}
		step.require(frame.Bad().Not())
	}
	return finding{}, nil
}

// stepFails reports whether the path can end in a bug. States are told to differ
// only when a solution repeats one.
func (s *searcher) stepFails(ctx context.Context, step *session, path []mc.Frame, in *mc.Induction) (bool, error) {
	states := make([][]aig.Lit, len(path))
	for i, frame := range path {
		states[i] = frame.Each(s.model.State())
	}
	for {
		open, err := step.possible(ctx, path[len(path)-1].Bad())
		// Such an argument makes no witness, so if one is wanted interpolation is the better hope.
		if err != nil || !open || s.WantWitness && s.Engine == All {
			return open, err
		}
		isTrue, seen, repeats := step.solution(), map[string]int{}, false
		for i, state := range states {
			bits := make([]byte, len(state))
			for j, l := range state {
				if isTrue(l) {
					bits[j] = 1
				}
			}
			if earlier, found := seen[string(bits)]; found {
				step.require(path[i].SameState(path[earlier]).Not())
				repeats, in.Distinct = true, true
			}
			seen[string(bits)] = i
		}
		if !repeats {
			return true, nil
		}
	}
}
