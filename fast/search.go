package fast

import (
	"context"
	"slices"

	"github.com/lratify/lratify/format"
)

// A failingImage error says that a lemma is not redundant. It holds the clause whose
// image does not follow, which may be the lemma. The empty clause has none.
type failingImage struct{ clause []lit }

func (*failingImage) Error() string { return "the lemma is not redundant" }

// search tries to show that a lemma is RUP, or else SR by its witness. With none it tries RAT on the
// first literal or, with anyPivot, on any. It leaves the hints in the justification. Its error is a
// *failingImage, which is for the first literal if there is a choice, or errDeclined, or the context's.
//
// An SR lemma gives no conflict, so its RUP check would visit every long watch list in
// vain. Once the proof has had such a lemma, we therefore try SR before we visit those
// lists. For the same reason we may look whether the lemma is blocked before we propagate at all.
func (p *propagator) search(ctx context.Context, lemma []lit, witness format.Witness, anyPivot bool) error {
	defer p.backtrack(0)
	if len(witness) == 0 && p.seemsBlocked(lemma) && p.checkSR(ctx, lemma, nil, 0) == nil {
		return nil
	}
	p.backtrack(0)
	before := p.work
	p.isSR, p.skipPostponed = false, p.sawSR
	defer func() { p.skipPostponed = false }()
	if p.refute(lemma) {
		return nil
	}
	wasted := p.work - before
	if len(p.postponed) > 0 {
		err := p.checkSR(ctx, lemma, witness, 0)
		if _, fails := err.(*failingImage); !fails {
			p.noteSR(witness, wasted)
			return err
		}
		p.backtrack(0)
		if p.isSR, p.skipPostponed = false, false; p.refute(lemma) {
			return nil
		}
		wasted = p.work - before
	}
	p.skipPostponed = false
	p.noteSR(witness, wasted)
	if len(lemma) == 0 {
		return &failingImage{}
	}
	first := p.checkSR(ctx, lemma, witness, 0)
	if _, fails := first.(*failingImage); fails && anyPivot && len(witness) == 0 {
		for pivot := 1; pivot < len(lemma); pivot++ {
			if err := p.checkSR(ctx, lemma, nil, pivot); err == nil || ctx.Err() != nil {
				return err
			}
		}
	}
	return first
}

// noteSR is told of a lemma whose RUP check has wasted so much work.
func (p *propagator) noteSR(witness format.Witness, wasted int64) {
	if p.rupFirst {
		return
	}
	if p.sawSR = true; len(witness) == 0 {
		p.wasted += wasted
	}
}

// seemsBlocked assumes a lemma false, and reports whether each RAT candidate for its first literal is
// then satisfied. That is so for the clauses that define a new variable. Their RUP checks are in vain, and
// along a chain of definitions each would propagate through all the earlier ones.
//
// The test needs the occurrence lists, which most proofs are better off without. So it is made
// only while the tests that have failed have cost less than the RUP checks that were in vain.
func (p *propagator) seemsBlocked(lemma []lit) bool {
	if p.wasted < negligibleWork || len(lemma) == 0 || p.assumeFalse(lemma) != noLit {
		return false
	}
	negatedPivot := lemma[0].Not()
	satisfies := func(l lit) bool { return l != negatedPivot && p.values[l] == isTrue }
	entries := len(lemma)
	for candidate := range p.tiers[core].holding(negatedPivot) {
		clause := p.clause(candidate)
		entries += 1 + len(clause)
		if !slices.ContainsFunc(clause, satisfies) {
			p.wasted -= occurrenceWork * int64(entries)
			return false
		}
	}
	return true
}
