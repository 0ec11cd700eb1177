package search

import (
	"context"
	"fmt"

	"github.com/lratify/lratify/apps/internal/cdcl"
	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/mc/internal/engine"
	"github.com/lratify/lratify/apps/mc/internal/safety"
	"github.com/lratify/lratify/internal/words"
)

// kInduction is k-induction, with guessed lemmas.
func (s *searcher) kInduction(ctx context.Context) (Finding, error) {
	base := s.unroll()
	step := &inductionStep{searcher: s, Circuit: cdcl.NewCircuit(aig.New(0)), in: safety.Induction{Lemmas: s.findLemmas(ctx)}}
	outcome, k, err := engine.Induct(ctx, &base.loop, step, s.Depth, s.Engine == engine.All)
	if err != nil || outcome == engine.Open {
		return Finding{}, err
	} else if outcome == engine.Bug {
		return base.finding(), nil
	}
	in := step.in
	how := fmt.Sprintf("%d-induction, with %s", k, words.Count(len(in.Lemmas), "lemma"))
	if in.K = k; in.Distinct {
		how += " and distinct states"
	}
	return Finding{Induction: &in, How: how}, nil
}

// An inductionStep is a path that starts in any state with the lemmas.
type inductionStep struct {
	*searcher
	*cdcl.Circuit
	in   safety.Induction
	path []safety.Frame
}

func (s *inductionStep) last() safety.Frame { return s.path[len(s.path)-1] }

func (s *inductionStep) Extend() error {
	if s.path == nil {
		s.path = append(s.path, safety.AnyFrame(s.model, s.Graph))
	} else {
		s.path = append(s.path, s.last().Next())
	}
	s.Require(s.last().Allowed(), s.last().Holds(s.in.Lemmas...))
	return nil
}

func (s *inductionStep) AssumeGood() { s.Require(s.last().Bad().Not()) }

// CanEndBadly adds simple-path constraints lazily, when a solution repeats a state.
func (s *inductionStep) CanEndBadly(ctx context.Context) (bool, error) {
	states := make([][]aig.Lit, len(s.path))
	for i, frame := range s.path {
		states[i] = frame.Each(s.model.State())
	}
	for {
		open, err := s.Satisfiable(ctx, s.last().Bad())
		// An induction with simple-path constraints gives no witness circuit. If one is wanted and
		// interpolation is running too, leave the proof to that.
		if err != nil || !open || s.WantWitness && s.Engine == engine.All {
			return open, err
		}
		isTrue, seen, repeats := s.Solution(), map[string]int{}, false
		for i, state := range states {
			values := row(state, isTrue)
			if earlier, found := seen[values]; found {
				s.Require(s.path[i].SameState(s.path[earlier]).Not())
				repeats, s.in.Distinct = true, true
			}
			seen[values] = i
		}
		if !repeats {
			return true, nil
		}
	}
}
