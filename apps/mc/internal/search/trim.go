package search

import (
	"context"

	"github.com/lratify/lratify/apps/mc/internal/safety"
	"github.com/lratify/lratify/apps/mc/internal/search/unroll"
)

// manyLemmas is where trimming begins to pay. The time to certify lemmas grows with the square of their number.
const manyLemmas = 500

// trim returns the lemmas that the step of an induction rests on, with those that these rest on in turn.
// The step must hold without distinct states.
func (s *searcher) trim(ctx context.Context, in safety.Induction) (needed []safety.Lemma, _ error) {
	// A lemma holds only if its switch is assumed, so a refutation blames those that it uses.
	// Each path makes the switches first, and so they are the same literals in both.
	var switches []unroll.Lit
	unused := map[unroll.Lit]safety.Lemma{}
	switched := func(frames, withLemmas int) *path {
		p := s.path(unroll.Anywhere, 0)
		switches = switches[:0]
		for range in.Lemmas {
			switches = append(switches, p.Fresh())
		}
		for frame := range frames {
			_ = p.Extend() // it cannot fail
			for i := 0; frame < withLemmas && i < len(in.Lemmas); i++ {
				p.Assert(append(p.clause(frame, in.Lemmas[i]), switches[i].Not())...)
			}
		}
		return p
	}
	refute := func(p *path, lits ...unroll.Lit) error {
		_, err := p.Satisfiable(ctx, append(lits, switches...)...)
		for _, l := range p.Blamed() {
			if lemma, found := unused[l]; found {
				needed = append(needed, lemma)
				delete(unused, l)
			}
		}
		return err
	}
	step := switched(in.K+1, in.K+1)
	for i, lemma := range in.Lemmas {
		unused[switches[i]] = lemma
	}
	for frame := range in.K {
		step.Assert(step.At(frame, s.bad).Not())
	}
	err := refute(step, step.At(in.K, s.bad))
	step = switched(2, 1)
	for i := 0; i < len(needed) && err == nil; i++ {
		err = refute(step, step.violation(1, needed[i])...)
	}
	return needed, err
}
