package search

import (
	"context"
	"fmt"
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/aiger"
	"github.com/lratify/lratify/apps/mc/internal/engine"
	"github.com/lratify/lratify/apps/mc/internal/safety"
	"github.com/lratify/lratify/apps/mc/internal/search/unroll"
)

// A path is an [engine.Path] of the circuit. The constraints hold in each of its frames.
type path struct {
	*searcher
	*unroll.Path
	last int // frame
}

// path returns one with so many frames.
func (s *searcher) path(start unroll.Start, frames int) *path {
	p := &path{searcher: s, Path: s.netlist.Path(start, s.turn.Pause), last: -1}
	for range frames {
		_ = p.Extend() // it cannot fail
	}
	return p
}

func (p *path) Extend() error {
	p.last++
	for _, constraint := range p.model.Constraints {
		p.Assert(p.At(p.last, constraint))
	}
	return nil
}

func (p *path) CanEndBadly(ctx context.Context) (bool, error) {
	return p.Satisfiable(ctx, p.At(p.last, p.bad))
}

func (p *path) AssumeGood() { p.Assert(p.At(p.last, p.bad).Not()) }

// signal returns the literal of the circuit that a lemma means by a number.
func (s *searcher) signal(number int32) aig.Lit {
	l := aig.FromNumber(number)
	return s.model.Latches[l.Node()-1].Now ^ l&1
}

// require makes the lemmas hold in a frame.
func (p *path) require(frame int, lemmas ...safety.Lemma) {
	for _, lemma := range lemmas {
		p.Assert(p.clause(frame, lemma)...)
	}
}

func (p *path) clause(frame int, lemma safety.Lemma) []unroll.Lit {
	lits := make([]unroll.Lit, len(lemma))
	for i, number := range lemma {
		lits[i] = p.At(frame, p.signal(number))
	}
	return lits
}

// violation returns literals that are all true just if a lemma fails in a frame.
func (p *path) violation(frame int, lemma safety.Lemma) []unroll.Lit {
	lits := p.clause(frame, lemma)
	for i, l := range lits {
		lits[i] = l.Not()
	}
	return lits
}

// values returns those of some signals in a frame of the last solution.
func (p *path) values(frame int, signals []aig.Lit) string {
	return row(signals, func(l aig.Lit) bool { return p.IsTrue(frame, l) })
}

// An unrolling is bounded model checking in progress: the frames from reset up to some depth.
type unrolling struct {
	*path
	loop engine.Unrolling
}

func (s *searcher) unroll() *unrolling {
	p := s.path(unroll.AtReset, 0)
	for _, latch := range s.model.State() { // a counterexample gives each, even if the bug does not depend on it
		p.At(0, latch)
	}
	return &unrolling{p, engine.Unrolling{Path: p, Progress: s.progress}}
}

// bounded looks for the shortest counterexample.
func (s *searcher) bounded(ctx context.Context) (Finding, error) {
	u := s.unroll()
	if bug, err := u.loop.Reach(ctx, s.Depth); err != nil || !bug {
		return Finding{}, err
	}
	return u.finding(), nil
}

func (u *unrolling) finding() Finding {
	inputs := make([]string, u.last+1)
	for frame := range inputs {
		inputs[frame] = u.values(frame, u.model.Inputs)
	}
	return u.bug(u.values(0, u.model.State()), inputs)
}

// bug returns the finding of a run that ends in a bad state. It replays the run, to see which signal is set.
func (s *searcher) bug(latches string, inputs []string) Finding {
	values, state := make(aig.Values, s.model.Nodes()), latches
	for _, frame := range inputs {
		for i, latch := range s.model.Latches {
			values.Set(latch.Now, state[i] == '1')
		}
		for i, input := range s.model.Inputs {
			values.Set(input, frame[i] == '1')
		}
		s.model.Evaluate(values)
		state = row(s.model.Latches, func(latch aiger.Latch) bool { return values.IsTrue(latch.Next) })
	}
	trace := &aiger.Trace{Properties: []int{slices.IndexFunc(s.model.Properties(), values.IsTrue)}, Latches: latches, Inputs: inputs}
	return Finding{Trace: trace, How: fmt.Sprint("a bug at depth ", len(inputs)-1)}
}

// row writes the values of some signals as a counterexample does, with a 0 or 1 for each.
func row[T any](signals []T, isTrue func(T) bool) string {
	text := slices.Repeat([]byte{'0'}, len(signals))
	for i, l := range signals {
		if isTrue(l) {
			text[i] = '1'
		}
	}
	return string(text)
}
