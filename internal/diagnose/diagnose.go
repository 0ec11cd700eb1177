// Package diagnose works out why a DRAT lemma fails, whichever engine found that
// it does: what propagation reaches, which RAT candidate is to blame, and whether
// a deleted clause would have helped.
//
// Trust: none. It runs only once the verdict is lost.
package diagnose

import (
	"cmp"
	"context"
	"iter"
	"slices"

	"github.com/lratify/lratify/format"
)

// Shown is how many of the reached literals an excerpt accounts for.
const Shown = 20

// These bound the search among the deleted clauses.
const (
	maxPasses     = 16 // over all of them, for one resolvent
	maxCandidates = 8  // that get such a search
)

// A Clause is a set of literals, in rising order.
type Clause struct {
	Literals []format.Lit
	Deleted  format.Position // zero if it is live
}

// A Report says why a lemma is neither RUP nor RAT on its first literal.
type Report struct {
	// Holds is set if the lemma is RUP after all. The rest is then empty.
	Holds bool

	// Reached lists what propagation makes true with the lemma assumed false.
	// What needs no assumption comes last.
	Reached []format.Lit

	// Candidate is a clause whose resolvent with the lemma is not RUP, and
	// CandidateReached is what assuming that resolvent false adds to Reached.
	Candidate, CandidateReached []format.Lit

	// Missing lists deleted clauses with which the lemma would hold.
	Missing []Clause

	// Excerpt is a few of the clauses, on which the lemma fails in the same way.
	// It ends with those of Missing.
	Excerpt []Clause
}

// Lemma diagnoses a lemma. suspect is a RAT candidate that an engine has seen to
// fail, or nil. The work is bounded, so the report may lack Missing.
func Lemma(ctx context.Context, past format.Past, lemma, suspect []format.Lit) Report {
	d := &diagnosis{scene: newScene(past.Live), ctx: ctx, past: past}
	facts := len(d.trail)
	if d.assume(lemma, none) {
		return Report{Holds: true}
	}
	shared := len(d.trail)
	report := Report{Reached: append(d.derived(d.trail[facts:]), d.derived(d.trail[:facts])...)}
	if len(lemma) > 0 {
		d.facts = facts // for the empty clause, the facts' reasons are all there is to show
	}
	report.Excerpt = d.show(report.Reached)

	var failing [][]format.Lit
	if len(lemma) > 0 {
		d.clash = lemma[0].Not()
		failing = d.failingCandidates()
	}
	searched := !d.spent()
	if !searched && suspect != nil {
		failing = [][]format.Lit{setOf(suspect)}
	}
	if len(failing) > 0 {
		report.Candidate = failing[0]
		d.assume(report.Candidate, d.clash)
		report.CandidateReached = d.derived(d.trail[shared:])
		report.Excerpt = append(append(report.Excerpt, d.show(report.CandidateReached)...), Clause{Literals: report.Candidate})
		d.backtrack(shared)
	}

	used := d.rescue(nil)
	if used == nil && searched && len(failing) <= maxCandidates {
		used = d.rescueCandidates(failing)
	}
	report.Excerpt = distinct(append(report.Excerpt, used...))
	report.Missing = slices.DeleteFunc(slices.Clone(report.Excerpt), isLive)
	return report
}

type diagnosis struct {
	*scene
	ctx   context.Context
	past  format.Past
	facts int        // how much of the trail an excerpt gives as units
	clash format.Lit // the negated pivot
}

// spent reports whether it is time to stop searching.
func (d *diagnosis) spent() bool { return d.work > d.budget || d.ctx.Err() != nil }

// CountFailing adds the lemmas to the formula in turn, and counts those that are
// neither RUP nor RAT on any literal, for as long as the work allows.
func CountFailing(ctx context.Context, formula iter.Seq[[]format.Lit], lemmas [][]format.Lit) (failed int) {
	d := &diagnosis{scene: newScene(formula), ctx: ctx}
	for _, lemma := range lemmas {
		if d.conflict != none {
			break
		}
		facts := len(d.trail)
		holds := d.assume(lemma, none) || slices.ContainsFunc(lemma, func(pivot format.Lit) bool {
			d.clash = pivot.Not()
			return len(d.failingCandidates()) == 0
		})
		if d.backtrack(facts); !holds {
			failed++
		}
		d.add(lemma) // even if it fails, or it would bring down those that use it
		d.force(d.live - 1)
		d.propagate()
	}
	return failed
}

func isLive(c Clause) bool { return c.Deleted == format.Position{} }

// show returns the clauses by which the first few of the literals became true.
func (d *diagnosis) show(reached []format.Lit) []Clause {
	var falsified []format.Lit
	for _, l := range reached[:min(Shown, len(reached))] {
		falsified = append(falsified, l.Not())
	}
	return d.grounds(falsified, d.facts)
}

// failingCandidates returns them in an order that does not depend on the engine,
// by their largest literals. Units come last, as an engine may have inferred them.
func (d *diagnosis) failingCandidates() (failing [][]format.Lit) {
	for next := d.at(d.clash).lastUse; next != 0 && !d.spent(); next = d.uses[next-1].next {
		if candidate := d.clauses[d.uses[next-1].clause].Literals; !d.refutes(candidate) {
			failing = append(failing, candidate)
		}
	}
	slices.SortFunc(failing, func(a, b []format.Lit) int {
		return cmp.Or(min(2, len(b))-min(2, len(a)), cmp.Compare(a[len(a)-1], b[len(b)-1]), slices.Compare(a, b))
	})
	return failing
}

func (d *diagnosis) refutes(candidate []format.Lit) bool {
	defer d.backtrack(len(d.trail))
	return d.assume(candidate, d.clash)
}

// rescueCandidates is rescue for every candidate, or nil if one stays failing.
func (d *diagnosis) rescueCandidates(failing [][]format.Lit) (all []Clause) {
	for _, candidate := range failing {
		used := d.rescue(candidate)
		// A revived clause with the negated pivot would be one more candidate.
		if used == nil || slices.ContainsFunc(used, func(c Clause) bool {
			return !isLive(c) && slices.Contains(c.Literals, d.clash)
		}) {
			return nil
		}
		all = append(append(all, Clause{Literals: candidate}), used...)
	}
	return all
}

// rescue looks for deleted clauses that lead on to a conflict, with the
// candidate's other literals assumed false too. It returns every clause that
// the conflict rests on, or nil.
func (d *diagnosis) rescue(candidate []format.Lit) []Clause {
	defer d.backtrack(len(d.trail))
	d.assume(candidate, d.clash)
	d.work = 0 // each of the few searches has a budget of its own
	if clause, found := d.enoughAlone(); found {
		d.revive(clause.Literals, clause.Deleted)
	}
	for pass, acted := 0, true; acted && d.conflict == none && pass < maxPasses && d.ctx.Err() == nil; pass++ {
		acted = false
		for clause, at := range d.past.Deleted {
			acted = d.revive(clause, at) || acted
		}
	}
	if d.conflict < 0 {
		return nil
	}
	conflict := d.clauses[d.conflict]
	return append(d.grounds(conflict.Literals, d.facts), conflict)
}

// enoughAlone returns the clause, deleted last, that leads to a conflict by itself.
func (d *diagnosis) enoughAlone() (latest Clause, found bool) {
	enough := map[format.Lit]bool{none: true} // by the literal that a clause forces
	for clause, at := range d.past.Deleted {
		l, ok := d.left(clause)
		if !ok {
			continue
		}
		if _, tried := enough[l]; !tried && !d.spent() {
			start := len(d.trail)
			enough[l] = d.assume([]format.Lit{l.Not()}, none)
			d.backtrack(start)
		}
		if enough[l] {
			latest, found = Clause{Literals: setOf(clause), Deleted: at}, true
		}
	}
	return latest, found
}

// distinct sorts the clauses, the live ones first, and drops repeats.
func distinct(clauses []Clause) []Clause {
	order := func(a, b Clause) int {
		return cmp.Or(cmp.Compare(a.Deleted.Line+a.Deleted.Byte, b.Deleted.Line+b.Deleted.Byte), slices.Compare(a.Literals, b.Literals))
	}
	slices.SortFunc(clauses, order)
	return slices.CompactFunc(clauses, func(a, b Clause) bool { return order(a, b) == 0 })
}
