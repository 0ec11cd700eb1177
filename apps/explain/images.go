package explain

// This file tells how a lemma that is not RUP fares by its witness. RAT is the case
// in which that makes only the pivot true, and differs only in its words.

import (
	"fmt"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/refine"
)

// retoldUpTo is how many candidates a lemma on a large working set may have, if each is
// to be told from the lemma's own assumptions on.
const retoldUpTo = 10

// A witness may have thousands of candidates. Of each group so many are told, and the page's table lists so many.
const toldUpTo, listedUpTo = 12, 200

// An attempt is a lemma, and what the engine or the proof's hints have made of it.
type attempt struct {
	clause  []format.Lit // with its pivot first
	witness format.Witness
	holds   bool

	cited  []clause           // the clauses that justify it, or that show its flaw
	cases  map[setID][]clause // the hints for each candidate's image, and by ownCase for the lemma's
	blamed []format.Lit       // if it does not hold: a clause whose image fails, which may be the lemma
}

const ownCase = setID(format.NoSlot)

// An image is that of a candidate, or of the lemma.
type image struct {
	of       entry // the lemma's has the set ownCase
	literals []format.Lit
}

// A trial goes through the images for one lemma.
type trial struct {
	*workingSet
	attempt
	lemma  *Lemma
	words  wording
	retold bool // each image is told from the lemma's own assumptions on
}

// tryWitness tells of every image, and gives the lemma its rule.
func (s *workingSet) tryWitness(lemma *Lemma, a attempt) {
	s.substitution.Set(a.witness, a.clause[0])
	t := trial{workingSet: s, attempt: a, lemma: lemma, words: s.wordingFor(a)}
	images := t.candidates()
	t.retold = s.small || len(images) <= retoldUpTo
	t.words.introduce(lemma)
	var groups [len(groupHeadings)][]image
	for _, i := range images {
		lemma.Uses = append(lemma.Uses, i.of.key)
		var satisfied bool
		i.literals, satisfied = s.substitution.Image(nil, i.of.lits)
		way := t.wayOf(i, satisfied)
		groups[way] = append(groups[way], i)
	}
	for way, group := range groups {
		if len(group) > 0 {
			t.tell(Way(way), group)
		}
	}
	fails := slices.ContainsFunc(lemma.Episodes[1:], func(e Episode) bool { return !e.Refuted })
	lemma.attempted = Rule(refine.ByWitness(refine.WitnessToSpec(a.witness)).String())
	if lemma.Rule = lemma.attempted; fails {
		lemma.Rule = Fails
	}
	lemma.Outcome = []string{t.words.conclusion(lemma.attempted, len(images), fails)}
}

// candidates returns the lemma, if it has a witness, and then the clauses with an endangered literal. On the
// excerpt for a flaw it returns only the clause to blame, as others might fail for want of the rest of the formula.
func (t *trial) candidates() (images []image) {
	only := t.excerpt && t.blamed != nil
	isTried := func(clause []format.Lit) bool { return !only || slices.Equal(format.Set(clause), format.Set(t.blamed)) }
	if len(t.witness) > 0 && isTried(t.clause) {
		own := entry{Clause: Clause{Name: "the lemma itself", Literals: t.variables.Export(t.clause)}, clause: clause{t.clause, ownCase}}
		images = append(images, image{of: own})
	}
	for _, c := range t.slots {
		if slices.ContainsFunc(c.lits, t.substitution.Endangers) && isTried(c.lits) {
			of := *t.live.entryOf(c)
			of.clause = c
			images = append(images, image{of: of})
		}
	}
	return images
}

// wayOf says how an image fares. A resolvent is always told by propagation, and in its turn, whether it follows or not.
func (t *trial) wayOf(i image, satisfied bool) Way {
	switch {
	case satisfied:
		return MadeTrue
	case len(t.witness) == 0:
		return Propagated
	case t.live.has(i.literals):
		return AlreadyClause
	case slices.ContainsFunc(i.literals, t.reached.isTrue):
		return AlreadyTrue
	case t.refutes(t.clausesFor(i), i.literals):
		return Propagated
	}
	return Unrefuted
}

// clausesFor returns those on which to propagate for an image. The candidate is one of them, as
// it is the conflict if the witness falsifies only literals that are false already.
func (t *trial) clausesFor(i image) []clause {
	switch {
	case t.retold:
		return t.slots
	case i.of.set == ownCase:
		return t.cases[ownCase]
	}
	return append(slices.Clip(t.cases[i.of.set]), i.of.clause)
}

// tell adds a group of images that fare alike.
func (t *trial) tell(way Way, images []image) {
	group := Group{Way: way, Heading: t.words.heading(way, len(images)), Size: len(images)}
	told, listed := len(images), len(images)
	if len(t.witness) > 0 {
		if told, listed = toldUpTo, toldUpTo; t.forPage {
			listed = listedUpTo
		}
	}
	for n, i := range images[:min(listed, len(images))] {
		i.literals = withoutRepeats(i.literals)
		c := Case{Candidate: i.of.Clause, Image: t.variables.Export(i.literals)}
		switch way {
		case AlreadyClause:
			c.Because = "is " + t.live.find(i.literals).Name
		case AlreadyTrue:
			c.Because = fmt.Sprint("has ", c.Image[slices.IndexFunc(i.literals, t.reached.isTrue)])
		case MadeTrue:
			c.Image = nil
		default:
			if n < told {
				c.Episode = t.propagateFor(i, c)
			}
		}
		if group.Cases = append(group.Cases, c); n < told {
			group.Told++
		}
	}
	t.lemma.Groups = append(t.lemma.Groups, group)
}

// propagateFor adds the episode for an image, and returns its index.
func (t *trial) propagateFor(i image, c Case) int {
	var e *Episode
	if t.retold {
		both := withoutRepeats(slices.Concat(t.clause, i.literals))
		e = t.addEpisode(t.lemma, t.slots, nil, &t.further, both, t.words.assuming(c, t.variables.Export(both)))
	} else {
		e = t.addEpisode(t.lemma, t.clausesFor(i), &t.reached, &t.further, i.literals, t.words.goingOn(c))
	}
	if !e.Refuted {
		e.Closing += " " + t.words.failure()
	}
	return len(t.lemma.Episodes) - 1
}

// withoutRepeats keeps the first of each literal, in place.
func withoutRepeats(lits []format.Lit) []format.Lit {
	seen := map[format.Lit]bool{}
	return slices.DeleteFunc(lits, func(l format.Lit) bool {
		repeated := seen[l]
		seen[l] = true
		return repeated
	})
}
