package search

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/mc/internal/safety"
	"github.com/lratify/lratify/apps/mc/internal/search/unroll"
)

const (
	simulatedFrames     = 128   // of 64 runs each
	maxSimulatedLatches = 20000 // latches whose signatures are kept
	maxCandidates       = 3000  // and so many more for each latch:
	candidatesPerLatch  = 4
	maxPairDistance     = 200 // in the order of the latches, which keeps those of a register together
	lemmaTimeout        = 10 * time.Second
)

// findLemmas guesses clauses over the latches from random runs, and keeps the
// largest set of them that is inductive. It returns none if that takes too long.
func (s *searcher) findLemmas(ctx context.Context) []safety.Lemma {
	ctx, cancel := context.WithTimeout(ctx, lemmaTimeout)
	defer cancel()
	lemmas := candidates(s.simulate(ctx))
	lemmas = s.path(unroll.AtReset, 1).sift(ctx, lemmas)
	// This is the Houdini algorithm: it assumes what is left, until a step breaks none of that.
	for assumed := 0; len(lemmas) > 0 && len(lemmas) != assumed; {
		step := s.path(unroll.Anywhere, 2)
		step.require(0, lemmas...)
		assumed, lemmas = len(lemmas), step.sift(ctx, lemmas)
	}
	return lemmas
}

// sift returns the lemmas that must hold in the last frame, or none if the context ends. It asks about one at a time,
// as that is refuted within the lemma's own cone, while a question about all takes a pass over the circuit for each conflict.
func (p *path) sift(ctx context.Context, lemmas []safety.Lemma) (kept []safety.Lemma) {
	for _, lemma := range lemmas { // so that each solution gives them all a value
		p.clause(p.last, lemma)
	}
	isTrue := func(number int32) bool { return p.IsTrue(p.last, p.signal(number)) }
	for len(lemmas) > 0 {
		fails, err := p.Satisfiable(ctx, p.violation(p.last, lemmas[0])...)
		if err != nil {
			return nil
		} else if fails {
			lemmas = slices.DeleteFunc(lemmas, func(lemma safety.Lemma) bool { return !slices.ContainsFunc(lemma, isTrue) })
		} else {
			kept, lemmas = append(kept, lemmas[0]), lemmas[1:]
		}
	}
	return kept
}

// A signature is a latch's values in the random runs.
type signature [simulatedFrames]uint64

func (s *searcher) simulate(ctx context.Context) []signature {
	model, random := s.model, rand.New(rand.NewPCG(1, 1))
	values, next := make(aig.Values, model.Nodes()), make([]uint64, len(model.Latches))
	signatures := make([]signature, min(len(model.Latches), maxSimulatedLatches))
	for frame := range simulatedFrames {
		if s.turn.Pause(); ctx.Err() != nil {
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
	// Each latch is taken with the sign under which it starts false, and its signature is changed to match.
	type latch struct {
		number int32
		*signature
	}
	var representatives []latch
	representativeOf := map[signature]int32{}
	for i := range signatures {
		l := latch{int32(i + 1), &signatures[i]}
		if l.signature[0]&1 == 1 {
			l.number = -l.number
			for frame := range l.signature {
				l.signature[frame] = ^l.signature[frame]
			}
		}
		switch representative, found := representativeOf[*l.signature]; {
		case *l.signature == signature{}:
			lemmas = append(lemmas, safety.Lemma{-l.number})
		case found:
			lemmas = append(lemmas, safety.Lemma{-l.number, representative}, safety.Lemma{l.number, -representative})
		default:
			representativeOf[*l.signature], representatives = l.number, append(representatives, l)
		}
	}
	room := maxCandidates + candidatesPerLatch*len(signatures)
	for distance := 1; distance < min(len(representatives), maxPairDistance) && len(lemmas) < room; distance++ {
		for i, a := range representatives[distance:] {
			b := representatives[i]
			var both, onlyA, onlyB uint64 // the first run starts with neither
			for frame := 0; frame < simulatedFrames && (both == 0 || onlyA == 0 || onlyB == 0); frame++ {
				x, y := a.signature[frame], b.signature[frame]
				both, onlyA, onlyB = both|x&y, onlyA|x&^y, onlyB|y&^x
			}
			if both == 0 {
				lemmas = append(lemmas, safety.Lemma{-a.number, -b.number})
			}
			if onlyA == 0 {
				lemmas = append(lemmas, safety.Lemma{-a.number, b.number})
			}
			if onlyB == 0 {
				lemmas = append(lemmas, safety.Lemma{a.number, -b.number})
			}
		}
	}
	return lemmas
}
