package search

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/lratify/lratify/apps/internal/cdcl"
	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/mc/internal/safety"
)

const (
	simulatedFrames     = 128   // of 64 runs each
	maxSimulatedLatches = 20000 // latches whose signatures are kept
	maxCandidates       = 3000
	maxPairedLatches    = 200 // latches whose every pair is tried
	lemmaTimeout        = 10 * time.Second
)

// findLemmas guesses clauses over the latches from random runs, and keeps the
// largest set of them that is inductive. It returns none if that takes too long.
func (s *searcher) findLemmas(ctx context.Context) []safety.Lemma {
	ctx, cancel := context.WithTimeout(ctx, lemmaTimeout)
	defer cancel()
	lemmas := candidates(s.simulate(ctx))
	if len(lemmas) == 0 {
		return nil
	}

	start := s.unroll()
	_ = start.Extend() // it cannot fail
	lemmas = houdini(ctx, start.Circuit, lemmas, nil, start.last)

	step := cdcl.NewCircuit(aig.New(0))
	now := safety.AnyFrame(s.model, step.Graph)
	next := now.Next()
	step.Require(now.Allowed(), next.Allowed())
	return houdini(ctx, step, lemmas, &now, next)
}

// houdini drops candidate lemmas that can be false in a frame, until none can. If before
// is given, the remaining candidates are assumed in that earlier frame, so what is left is
// the largest inductive subset (the Houdini algorithm).
func houdini(ctx context.Context, s *cdcl.Circuit, lemmas []safety.Lemma, before *safety.Frame, frame safety.Frame) []safety.Lemma {
	for len(lemmas) > 0 {
		// Each round's clause has an activation literal, so that it can be switched off
		// afterwards.
		asked := s.Graph.Input()
		assumptions, someFails := []aig.Lit{asked}, []aig.Lit{asked.Not()}
		for _, lemma := range lemmas {
			if someFails = append(someFails, frame.Holds(lemma).Not()); before != nil {
				assumptions = append(assumptions, before.Holds(lemma))
			}
		}
		s.Assert(someFails...)
		fails, err := s.Satisfiable(ctx, assumptions...)
		if err != nil {
			return nil
		}
		if !fails {
			break
		}
		isTrue := s.Solution()
		lemmas = slices.DeleteFunc(lemmas, func(lemma safety.Lemma) bool { return !isTrue(frame.Holds(lemma)) })
		s.Require(asked.Not())
	}
	return lemmas
}

// A signature is a latch's values in the random runs.
type signature [simulatedFrames]uint64

func (s *searcher) simulate(ctx context.Context) []signature {
	model, random := s.model, rand.New(rand.NewPCG(1, 1))
	values, next := make(aig.Values, model.Nodes()), make([]uint64, len(model.Latches))
	signatures := make([]signature, min(len(model.Latches), maxSimulatedLatches))
	for frame := range simulatedFrames {
		if ctx.Err() != nil {
			return nil
		}
		for i, latch := range model.Latches {
			switch {
			case frame > 0:
				next[i] = values.Of(latch.Next)
			case latch.Reset.Node() == 0:
				next[i] = values.Of(latch.Reset)
			default:
				next[i] = random.Uint64()
			}
		}
		for i, latch := range model.Latches {
			values[latch.Now.Node()] = next[i]
		}
		for i := range signatures {
			signatures[i][frame] = next[i]
		}
		for _, input := range model.Inputs {
			values[input.Node()] = random.Uint64()
		}
		model.Evaluate(values)
	}
	return signatures
}

// candidates returns clauses that the runs never break: that a latch is constant, that
// two are equal or opposite, and other clauses of two.
func candidates(signatures []signature) (lemmas []safety.Lemma) {
	// Each latch is taken with the sign under which it starts false.
	var representatives []int32
	representativeOf, seen := map[signature]int32{}, map[int32]signature{}
	for i, h := range signatures {
		l, negated := int32(i+1), h
		for frame := range negated {
			negated[frame] = ^h[frame]
		}
		if seen[l], seen[-l] = h, negated; h[0]&1 == 1 {
			l = -l
		}
		switch representative, found := representativeOf[seen[l]]; {
		case seen[l] == signature{}:
			lemmas = append(lemmas, safety.Lemma{-l})
		case found:
			lemmas = append(lemmas, safety.Lemma{-l, representative}, safety.Lemma{l, -representative})
		default:
			representativeOf[seen[l]], representatives = l, append(representatives, l, -l)
		}
	}
	representatives = representatives[:min(len(representatives), 2*maxPairedLatches)]
	for i, a := range representatives {
		for _, b := range representatives[:i&^1] {
			holds, first, second := true, seen[a], seen[b]
			for frame := 0; holds && frame < simulatedFrames; frame++ {
				holds = ^(first[frame] | second[frame]) == 0
			}
			if holds {
				lemmas = append(lemmas, safety.Lemma{a, b})
			}
		}
	}
	return lemmas[:min(len(lemmas), maxCandidates)]
}
