package search

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/mc/internal/safety"
)

const (
	simulatedFrames = 128   // of 64 runs each
	mostWatched     = 20000 // latches whose histories are kept
	mostGuesses     = 3000
	mostPairs       = 200 // latches whose every pair is tried
	lemmaPatience   = 10 * time.Second
)

// findLemmas guesses clauses over the latches from random runs, and keeps the
// largest set of them that is inductive. It returns none if that takes too long.
func (s *searcher) findLemmas(ctx context.Context) []safety.Lemma {
	ctx, cancel := context.WithTimeout(ctx, lemmaPatience)
	defer cancel()
	lemmas := guess(s.simulate(ctx))
	if len(lemmas) == 0 {
		return nil
	}

	start := newSession()
	first := safety.FirstFrame(s.model, start.Graph)
	start.require(first.InReset(s.model.Latches), first.Allowed())
	lemmas = weed(ctx, start, lemmas, nil, first)

	step := newSession()
	now := safety.AnyFrame(s.model, step.Graph)
	next := now.Next()
	step.require(now.Allowed(), next.Allowed())
	return weed(ctx, step, lemmas, &now, next)
}

// weed drops the lemmas that can fail in a frame, even with all the rest true in
// the one before, if that is given.
func weed(ctx context.Context, s *session, lemmas []safety.Lemma, before *safety.Frame, frame safety.Frame) []safety.Lemma {
	for len(lemmas) > 0 {
		// A new input switches each round's question on.
		asked := s.Input()
		assumptions, someFails := []aig.Lit{asked}, []aig.Lit{asked.Not()}
		for _, lemma := range lemmas {
			if someFails = append(someFails, frame.Holds(lemma).Not()); before != nil {
				assumptions = append(assumptions, before.Holds(lemma))
			}
		}
		s.encoder.Assert(someFails...)
		fails, err := s.possible(ctx, assumptions...)
		if err != nil {
			return nil
		}
		if !fails {
			break
		}
		isTrue := s.solution()
		lemmas = slices.DeleteFunc(lemmas, func(lemma safety.Lemma) bool { return !isTrue(frame.Holds(lemma)) })
		s.require(asked.Not())
	}
	return lemmas
}

// A history is a latch's values in the random runs.
type history [simulatedFrames]uint64

func (s *searcher) simulate(ctx context.Context) []history {
	model, random := s.model, rand.New(rand.NewPCG(1, 1))
	values, next := make(aig.Values, model.Nodes()), make([]uint64, len(model.Latches))
	histories := make([]history, min(len(model.Latches), mostWatched))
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
		for i := range histories {
			histories[i][frame] = next[i]
		}
		for _, input := range model.Inputs {
			values[input.Node()] = random.Uint64()
		}
		model.Evaluate(values)
	}
	return histories
}

// guess returns clauses that the runs never break: that a latch is constant, that
// two are equal or opposite, and other clauses of two.
func guess(histories []history) (lemmas []safety.Lemma) {
	// Each latch is taken with the sign under which it starts false.
	var leaders []int32
	leaderOf, seen := map[history]int32{}, map[int32]history{}
	for i, h := range histories {
		l, negated := int32(i+1), h
		for frame := range negated {
			negated[frame] = ^h[frame]
		}
		if seen[l], seen[-l] = h, negated; h[0]&1 == 1 {
			l = -l
		}
		switch leader, found := leaderOf[seen[l]]; {
		case seen[l] == history{}:
			lemmas = append(lemmas, safety.Lemma{-l})
		case found:
			lemmas = append(lemmas, safety.Lemma{-l, leader}, safety.Lemma{l, -leader})
		default:
			leaderOf[seen[l]], leaders = l, append(leaders, l, -l)
		}
	}
	leaders = leaders[:min(len(leaders), 2*mostPairs)]
	for i, a := range leaders {
		for _, b := range leaders[:i&^1] {
			holds, first, second := true, seen[a], seen[b]
			for frame := 0; holds && frame < simulatedFrames; frame++ {
				holds = ^(first[frame] | second[frame]) == 0
			}
			if holds {
				lemmas = append(lemmas, safety.Lemma{a, b})
			}
		}
	}
	return lemmas[:min(len(lemmas), mostGuesses)]
}
