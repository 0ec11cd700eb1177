package search

import (
	"context"
	"fmt"

	"github.com/lratify/lratify/apps/mc/internal/engine"
	"github.com/lratify/lratify/apps/mc/internal/safety"
	"github.com/lratify/lratify/apps/mc/internal/search/unroll"
	"github.com/lratify/lratify/internal/words"
)

// kInduction is k-induction, with guessed lemmas.
func (s *searcher) kInduction(ctx context.Context) (Finding, error) {
	base := s.unroll()
	step := &inductionStep{path: s.path(unroll.Anywhere, 0), in: safety.Induction{Lemmas: s.findLemmas(ctx)}}
	outcome, k, err := engine.Induct(ctx, &base.loop, step, s.Depth, s.Engine == engine.All)
	if err != nil || outcome == engine.Open {
		return Finding{}, err
	} else if outcome == engine.Bug {
		return base.finding(), nil
	}
	in := step.in
	if in.K = k; len(in.Lemmas) > manyLemmas && !in.Distinct {
		if in.Lemmas, err = s.trim(ctx, in); err != nil {
			return Finding{}, err
		}
	}
	how := fmt.Sprintf("%d-induction, with %s", k, words.Count(len(in.Lemmas), "lemma"))
	if in.Distinct {
		how += " and distinct states"
	}
	return Finding{Induction: &in, How: how}, nil
}

// An inductionStep is a path that starts in any state with the lemmas.
type inductionStep struct {
	*path
	in safety.Induction
}

func (s *inductionStep) Extend() error {
	err := s.path.Extend()
	s.require(s.last, s.in.Lemmas...)
	return err
}

// CanEndBadly adds simple-path constraints lazily, when a solution repeats a state.
func (s *inductionStep) CanEndBadly(ctx context.Context) (bool, error) {
	// An induction with simple-path constraints gives no witness circuit. If one is wanted and
	// the other engines are running too, leave the proof to them.
	if s.WantWitness && s.Engine == engine.All {
		return s.path.CanEndBadly(ctx)
	}
	state := s.model.State()
	for _, latch := range state {
		s.At(s.last, latch)
	}
	for {
		if open, err := s.path.CanEndBadly(ctx); err != nil || !open {
			return open, err
		}
		seen, repeats := map[string]int{}, false
		for frame := range s.last + 1 {
			values := s.values(frame, state)
			if earlier, found := seen[values]; found {
				differences := make([]unroll.Lit, len(state))
				for i, latch := range state {
					differences[i] = s.Differ(s.At(earlier, latch), s.At(frame, latch))
				}
				s.Assert(differences...)
				repeats, s.in.Distinct = true, true
			}
			seen[values] = frame
		}
		if !repeats {
			return true, nil
		}
	}
}
