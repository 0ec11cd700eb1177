package fast

import (
	"context"
	"slices"
)

// A searchClient is an engine's side of the search for a lemma's hints. It
// chooses the RAT candidates, and turns the propagator's explanations into hints.
type searchClient interface {
	// citeRUP takes the explanation as the lemma's hints, and discards any RAT cases.
	citeRUP()

	// startRAT begins a RAT check on the lemma's literal at the given index, and
	// discards the cases of any earlier pivot.
	startRAT(pivot int)

	// nextCandidates returns clauses that contain the negated pivot and have no
	// case yet. It is called until it returns none.
	nextCandidates(negatedPivot lit) []slot

	// citeCase takes the explanation as the hints for a candidate.
	citeCase(candidate slot)
}

// search tries to show that a lemma is RUP, or else RAT on its first literal or,
// with anyPivot, on any. If it is neither, search returns the candidate that
// fails for the first literal. An error means that the context has ended.
//
// A RAT lemma gives no conflict, so its RUP check would visit every long watch
// list in vain. Once the proof has had a RAT lemma, we therefore try RAT on the
// first literal before we visit those lists. For the same reason we may look
// whether the lemma is blocked before we propagate at all.
func (p *propagator) search(ctx context.Context, client searchClient, lemma []lit, anyPivot bool) (failing []lit, ok bool, err error) {
	defer p.backtrack(0)
	if p.seemsBlocked(client, lemma) {
		if candidate, err := p.checkRAT(ctx, client, lemma, 0); candidate == noSlot {
			return nil, err == nil, err
		}
	}
	p.backtrack(0)
	before := p.work
	p.skipPostponed = p.sawRAT
	isRUP := p.refute(lemma, noLit)
	if !isRUP && len(p.postponed) > 0 {
		if candidate, err := p.checkRAT(ctx, client, lemma, 0); candidate == noSlot {
			p.skipPostponed = false
			return nil, err == nil, err
		}
		p.backtrack(0)
		p.skipPostponed = false
		isRUP = p.refute(lemma, noLit)
	}
	p.skipPostponed = false
	if isRUP {
		client.citeRUP()
		return nil, true, nil
	}
	wasted := p.work - before
	for pivot := 0; pivot < len(lemma) && (pivot == 0 || anyPivot); pivot++ {
		candidate, err := p.checkRAT(ctx, client, lemma, pivot)
		if candidate == noSlot {
			if !p.rupFirst {
				p.sawRAT, p.wasted = true, p.wasted+wasted
			}
			return nil, err == nil, err
		}
		if pivot == 0 {
			failing = slices.Clone(p.clause(candidate))
		}
	}
	return failing, false, nil
}

// seemsBlocked assumes a lemma false, and reports whether each RAT candidate for its first literal is
// then satisfied. That is so for the clauses that define a new variable. Their RUP checks are in vain, and
// along a chain of definitions each would propagate through all the earlier ones.
//
// The test needs the occurrence lists, which most proofs are better off without. So it is made
// only while the tests that have failed have cost less than the RUP checks that were in vain.
func (p *propagator) seemsBlocked(client searchClient, lemma []lit) bool {
	if p.wasted < negligibleWork || len(lemma) == 0 || p.assumeFalse(lemma, noLit) != noLit {
		return false
	}
	negatedPivot := lemma[0].Not()
	satisfies := func(l lit) bool { return l != negatedPivot && p.values[l] == isTrue }
	client.startRAT(0)
	candidates := client.nextCandidates(negatedPivot)
	entries := len(lemma) + len(candidates)
	for _, candidate := range candidates {
		clause := p.clause(candidate)
		entries += len(clause)
		if !slices.ContainsFunc(clause, satisfies) {
			p.wasted -= occurrenceWork * int64(entries)
			return false
		}
	}
	return true
}

// checkRAT refutes the lemma's resolvent with each candidate, and returns the
// first candidate for which it cannot, or noSlot. The lemma must already be
// assumed false. Each case gets all of its hints, and shares none with the others.
func (p *propagator) checkRAT(ctx context.Context, client searchClient, lemma []lit, pivot int) (failing slot, err error) {
	client.startRAT(pivot)
	negatedPivot, assumed := lemma[pivot].Not(), len(p.trail)
	for {
		candidates := client.nextCandidates(negatedPivot)
		if len(candidates) == 0 {
			return noSlot, nil
		}
		for _, candidate := range candidates {
			if ctx.Err() != nil {
				return noSlot, context.Cause(ctx)
			}
			refuted := p.refute(p.clause(candidate), negatedPivot)
			p.backtrack(assumed)
			if !refuted {
				return candidate, nil
			}
			client.citeCase(candidate)
		}
	}
}
