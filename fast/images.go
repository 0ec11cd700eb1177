package fast

// This file checks a lemma by its witness: substitution redundancy, and so also PR and RAT.

import (
	"context"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// A justification is what a search has found. For an SR lemma, the explanation
// has the facts and the reasons that its cases have in common.
type justification struct {
	explanation
	isSR    bool
	pivot   int            // the index of the literal that a RAT lemma makes true
	witness format.Witness // the part of the lemma's that is needed
	own     []slot         // the hints for the lemma's own image
	cases   caseList
}

// A caseList holds cases one after the other. Each is its length, its candidate, and
// the hints for that candidate's image. The one hint noSlot says that none were found.
type caseList []slot

func (c *caseList) add(candidate slot, hints []slot) {
	*c = append(append(*c, slot(1+len(hints)), candidate), hints...)
}

// at returns the case that starts at an index, without its length.
func (c caseList) at(start int) []slot { return c[start+1:][:c[start]] }

// all yields each case, and where it starts.
func (c caseList) all(yield func(int, []slot) bool) {
	for start := 0; start < len(c) && yield(start, c.at(start)); start += 1 + int(c[start]) {
	}
}

// An imageSearch is the state of an SR check.
type imageSearch struct {
	substitution format.Substitution
	candidates   []slot
	isListed     []bool // by slot: it is among the candidates
	checked      []lit  // the lemma

	// find returns the slot of a clause that has just the given literals, or noSlot.
	find func([]lit) slot

	// units has, by variable, the unit clauses of the facts, if those may be outside the core.
	units []clauseAt

	// speculative says that the core may lack some needed clauses, and have some that are not.
	speculative bool

	image, assumed []lit // these are scratch
	imageHints     []slot
}

// checkSR refutes the image of the lemma and of each candidate in the core. The clauses that it cites
// will be in the core too, and so may be further candidates. The lemma must be assumed false, and stays so.
func (p *propagator) checkSR(ctx context.Context, lemma []lit, witness format.Witness, pivot int) error {
	p.checked, p.witness = lemma, p.shrink(witness)
	p.substitution.Set(p.witness, lemma[pivot])
	p.explanation.reset()
	p.isSR, p.pivot, p.cases = true, pivot, p.cases[:0]
	defer p.endSR(lemma)
	if p.speculative && !p.affordsSpares() {
		return errDeclined
	}
	table.Extend(&p.isListed, len(p.refs))
	p.listTier(core, len(p.refs))
	for _, l := range lemma {
		p.values[l] |= isSeen // assumed, so it needs no hint even if it is a fact
	}
	if !p.refuteImage(lemma) {
		return &failingImage{slices.Clone(lemma)}
	}
	p.own = append(p.own[:0], p.imageHints...)
	p.listCited(p.own)
	for done, facts := 0, 0; ; {
		for ; done < len(p.candidates); done++ {
			if done%256 == 0 && ctx.Err() != nil {
				return context.Cause(ctx)
			}
			candidate := p.candidates[done]
			if !p.refuteImage(p.clause(candidate)) {
				return &failingImage{slices.Clone(p.clause(candidate))}
			}
			p.cases.add(candidate, p.imageHints)
			p.listCited(p.imageHints)
		}
		p.used = p.trace(p.used[:0], 0, noRef)
		p.work += traceWork * int64(len(p.trail))
		p.listCited(p.used)
		for ; p.units != nil && facts < len(p.fixed); facts++ {
			p.listCited([]slot{p.units[p.fixed[facts]>>1].slot})
		}
		if done == len(p.candidates) {
			break
		}
	}
	if p.speculative {
		return p.addSpares()
	}
	return nil
}

// shrink copies a witness, without the literals that it makes true and that are true already. Their
// negations then stay in the images, where they are false all the same, and make no clause a candidate.
func (p *propagator) shrink(witness format.Witness) format.Witness {
	isIdle := func(m format.Mapping) bool { return m.To == format.True && p.values[m.From] == isTrue }
	if needed := slices.DeleteFunc(append(p.witness[:0], witness...), isIdle); len(needed) > 0 {
		return needed
	}
	return append(p.witness[:0], witness...) // an empty one would stand for RAT
}

// endSR clears the flags that checkSR has set.
func (p *propagator) endSR(lemma []lit) {
	for _, s := range p.candidates {
		p.isListed[s] = false
	}
	p.candidates = p.candidates[:0]
	for _, entry := range p.trail {
		p.values[entry.falsified] = isFalse
	}
	p.unsee(lemma)
	p.unsee(p.fixed)
}

// listTier adds a tier's clauses that have an endangered literal, unless that would make more than so many in all.
func (p *propagator) listTier(tier, most int) bool {
	for l := range p.substitution.Witness().Endangered {
		for s := range p.tiers[tier].holding(l) {
			if p.work += candidateWork; p.isListed[s] {
				continue
			}
			if len(p.candidates) == most {
				return false
			}
			p.isListed[s], p.candidates = true, append(p.candidates, s)
		}
	}
	return true
}

// listCited adds the candidates among some hints. Those in the core have been listed.
func (p *propagator) listCited(hints []slot) {
	for _, s := range hints {
		if r := p.refs[s]; r.tier() == nonCore && !p.isListed[s] && slices.ContainsFunc(p.literals(r), p.substitution.Endangers) {
			p.isListed[s], p.candidates = true, append(p.candidates, s)
		}
	}
}

// refuteImage reports whether a clause's image follows from the trail, which it leaves as it was. It puts the
// hints in imageHints, and flags as seen the facts and the literals of the trail that they rest on.
func (p *propagator) refuteImage(clause []lit) bool {
	if p.imageHints = p.imageHints[:0]; p.setImage(clause) {
		return true
	}
	falsified := noLit // the negation of a true literal; one that has been seen costs no further hint
	for _, l := range p.image {
		if p.values[l] == isTrue && (falsified == noLit || p.values[l.Not()]&isSeen != 0) {
			falsified = l.Not()
		}
	}
	if falsified != noLit {
		p.seeOne(falsified)
		return true
	}
	if conflict := p.guessConflict(); conflict != noSlot {
		p.imageHints = append(p.imageHints, conflict)
		return true
	}
	return p.propagateImage()
}

// setImage makes a clause's image the one at hand, and reports whether the witness makes it true.
func (p *propagator) setImage(clause []lit) (satisfied bool) {
	p.work += imageWork
	p.image, satisfied = p.substitution.Image(slices.Grow(p.image[:0], len(clause)+1), clause)
	return satisfied
}

// shortLemma is the most literals that a lemma may have for guessConflict to try each.
const shortLemma = 4

// guessConflict returns a clause that is false once the image is assumed false too, or noSlot. A symmetry sends
// a clause to a clause, and if the witness makes a literal of that one false, then most likely the lemma has it.
// Propagation would find such a clause too, but only after many units.
func (p *propagator) guessConflict() slot {
	if len(p.witness) == 0 {
		return noSlot // for RAT the guess is not worth an index
	}
	p.work += lookUpWork
	twin := p.find(p.image)
	for i := 0; twin == noSlot && len(p.checked) <= shortLemma && i < len(p.checked); i++ {
		p.work += lookUpWork
		twin = p.find(append(p.image, p.checked[i]))
	}
	return twin
}

// propagateImage is refuteImage for an image that has no true literal.
func (p *propagator) propagateImage() bool {
	image := p.image
	start := len(p.trail)
	defer p.backtrack(start)
	if p.assumeFalse(image) != noLit {
		return true // it is a tautology
	}
	conflict := p.propagateAll()
	if conflict == noRef {
		return false
	}
	// The image's literals are assumed, so one that was false already needs no reason.
	p.assumed = p.assumed[:0]
	for _, l := range image {
		if p.values[l]&isSeen == 0 {
			p.values[l], p.assumed = p.values[l]|isSeen, append(p.assumed, l)
		}
	}
	p.see(p.literals(conflict))
	p.imageHints = p.trace(p.imageHints, start, conflict)
	p.unsee(p.assumed)
	return true
}
