// Package diagnose works out why a lemma with no hints fails, whichever engine found that
// it does: what propagation reaches, which candidate is to blame, and whether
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
	"github.com/lratify/lratify/internal/propagate"
)

// Shown is how many of the reached literals an excerpt accounts for.
const Shown = 20

// A Clause is a set of literals, in rising order.
type Clause struct {
	Literals []format.Lit
	Deleted  bool
	Position format.Position // of the deletion
}

// A Report says why a lemma is neither RUP nor SR by its witness, or with none RAT on its first literal.
type Report struct {
	// Holds is set if the lemma is RUP after all. The rest is then empty.
	Holds bool

	// Reached lists what propagation makes true with the lemma assumed false.
	// What needs no assumption comes last.
	Reached []format.Lit

	// Candidate is a clause whose image does not follow, or else the lemma, and
	// CandidateReached is what assuming that image false adds to Reached.
	Candidate, CandidateReached []format.Lit

	// Missing lists deleted clauses with which the lemma would hold.
	Missing []Clause

	// Excerpt is a few of the clauses, on which the lemma fails in the same way.
	// It ends with those of Missing.
	Excerpt []Clause
}

// Explain diagnoses the lemma of a failure or, if it has none, the empty clause.
// The work is bounded, so the report may lack Missing.
func Explain(ctx context.Context, failure *format.Failure) Report {
	flaw, ok := failure.Cause.(*format.Flaw)
	if !ok {
		flaw = new(format.Flaw)
	}
	d, lemma := newDiagnosis(ctx, failure.Live), flaw.Lemma.Clause
	fixed := len(d.Trail)
	if d.refute(lemma) {
		return Report{Holds: true}
	}
	report := Report{Reached: append(propagate.Implied(d.Trail[fixed:]), propagate.Implied(d.Trail[:fixed])...)}
	var failing [][]format.Lit
	if len(lemma) > 0 {
		d.fixed = fixed // for the empty clause, the reasons of fixed literals are all there is to show
	}
	if len(lemma) > 0 && !flaw.OnlyRUP {
		d.substitution.Set(flaw.Lemma.Witness, lemma[0])
		if failing = d.failingCandidates(); !d.imageFollows(lemma) {
			d.lemma = format.Set(lemma)
			failing = append(failing, d.lemma)
		}
	}
	report.Excerpt = d.show(report.Reached)
	foundAll := !d.spent()
	if !foundAll && len(flaw.Candidate) > 0 {
		failing = [][]format.Lit{format.Set(flaw.Candidate)}
	}
	if shared := len(d.Trail); len(failing) > 0 {
		d.refuteImage(failing[0])
		report.Candidate, report.CandidateReached = failing[0], propagate.Implied(d.Trail[shared:])
		report.Excerpt = append(append(report.Excerpt, d.show(report.CandidateReached)...), d.live(report.Candidate)...)
		d.Backtrack(shared)
	}
	used := d.searchDeleted(failure.Deleted, nil)
	if len(used) == 0 && foundAll {
		used = d.searchDeletedForEach(failure.Deleted, failing)
	}
	report.Excerpt = distinct(append(report.Excerpt, used...))
	report.Missing = slices.DeleteFunc(slices.Clone(report.Excerpt), func(c Clause) bool { return !c.Deleted })
	return report
}

// CountFailing adds the lemmas to the formula in turn, and counts those that are neither
// RUP nor SR, or with no witness RAT on any literal, for as long as the work allows.
func CountFailing(ctx context.Context, formula iter.Seq[[]format.Lit], lemmas []format.Step) (failed int) {
	d := newDiagnosis(ctx, formula)
	for _, step := range lemmas {
		lemma := step.Clause
		if d.Conflicting {
			break
		}
		fixed := len(d.Trail)
		pivots := lemma
		if len(step.Witness) > 0 {
			pivots = lemma[:1] // with a witness, every pivot gives the same check
		}
		holds := d.refute(lemma) || slices.ContainsFunc(pivots, func(pivot format.Lit) bool {
			d.substitution.Set(step.Witness, pivot)
			return len(d.failingCandidates()) == 0 && d.imageFollows(lemma)
		})
		if d.Backtrack(fixed); !holds {
			failed++
		}
		// Even a lemma that fails is added, or it would bring down those that use it.
		slot := d.store(Clause{Literals: lemma})
		d.List(slot)
		d.Apply(slot)
		d.Propagate()
	}
	return failed
}

// A diagnosis propagates over a copy of the live clauses.
type diagnosis struct {
	propagate.Propagator
	ctx     context.Context
	clauses []Clause // by slot: the live ones, and then any deleted ones that were tried
	budget  int      // for Work: trying one clause after another would otherwise be quadratic

	fixed        int // how much of the trail needs no assumption, and is shown as unit clauses
	substitution format.Substitution
	lemma        []format.Lit // as a set, if its own image fails
}

func newDiagnosis(ctx context.Context, live iter.Seq[[]format.Lit]) *diagnosis {
	d := &diagnosis{ctx: ctx, budget: 1 << 24}
	d.Clause = func(slot format.Slot) []format.Lit { return d.clauses[slot].Literals }
	for clause := range live {
		d.List(d.store(Clause{Literals: clause}))
		d.budget += 8 * len(clause)
	}
	d.Start()
	return d
}

func (d *diagnosis) store(clause Clause) format.Slot {
	clause.Literals = format.Set(clause.Literals)
	d.clauses = append(d.clauses, clause)
	return format.Slot(len(d.clauses) - 1)
}

// spent reports whether it is time to stop searching.
func (d *diagnosis) spent() bool { return d.Work > d.budget || d.ctx.Err() != nil }

// refute assumes the clause false, and reports whether propagation conflicts.
func (d *diagnosis) refute(clause []format.Lit) bool { return d.Assume(clause) || d.Propagate() }

// wouldRefute is refute, and undoes it.
func (d *diagnosis) wouldRefute(clause []format.Lit) bool {
	defer d.Backtrack(len(d.Trail))
	return d.refute(clause)
}

// refuteImage is refute for a clause's image. One that the witness makes true counts as refuted.
func (d *diagnosis) refuteImage(clause []format.Lit) bool {
	image, satisfied := d.substitution.Image(nil, clause)
	return satisfied || d.refute(image)
}

// imageFollows is refuteImage, and undoes it.
func (d *diagnosis) imageFollows(clause []format.Lit) bool {
	defer d.Backtrack(len(d.Trail))
	return d.refuteImage(clause)
}

// live returns a failing candidate for an excerpt, or nothing if it is the lemma.
func (d *diagnosis) live(candidate []format.Lit) []Clause {
	if slices.Equal(candidate, d.lemma) {
		return nil
	}
	return []Clause{{Literals: candidate}}
}

// failingCandidates returns them in an order that does not depend on the engine,
// by their largest literals. Units come last, as an engine may have inferred them.
func (d *diagnosis) failingCandidates() (failing [][]format.Lit) {
	tried := map[format.Slot]bool{}
	for l := range d.substitution.Witness().Endangered {
		for slot := range d.Holding(l) {
			if d.spent() {
				break
			}
			if candidate := d.Clause(slot); !tried[slot] && !d.imageFollows(candidate) {
				failing = append(failing, candidate)
			}
			tried[slot] = true
		}
	}
	slices.SortFunc(failing, func(a, b []format.Lit) int {
		return cmp.Or(min(2, len(b))-min(2, len(a)), cmp.Compare(a[len(a)-1], b[len(b)-1]), slices.Compare(a, b))
	})
	return failing
}

// show returns the clauses by which the first few of the literals became true.
func (d *diagnosis) show(reached []format.Lit) []Clause {
	return d.reasons(format.Negate(reached[:min(Shown, len(reached))]))
}

// reasons returns the clauses by which the false ones among the literals became so.
// A fixed literal stands as a unit clause, in place of the clauses that force it.
func (d *diagnosis) reasons(literals []format.Lit) (clauses []Clause) {
	slots, _ := d.Reasons(nil, literals, d.fixed)
	used := map[format.Lit]bool{}
	for _, slot := range slots {
		clauses = append(clauses, d.clauses[slot])
		for _, l := range d.Clause(slot) {
			used[l] = true
		}
	}
	for _, l := range literals {
		used[l] = true
	}
	for _, entry := range d.Trail[:d.fixed] {
		if used[entry.Falsified] {
			clauses = append(clauses, Clause{Literals: []format.Lit{entry.Falsified.Not()}})
		}
	}
	return clauses
}

// distinct sorts the clauses, the live ones first, and drops repeats.
func distinct(clauses []Clause) []Clause {
	order := func(a, b Clause) int {
		return cmp.Or(cmp.Compare(a.Position.Line+a.Position.Byte, b.Position.Line+b.Position.Byte), slices.Compare(a.Literals, b.Literals))
	}
	slices.SortFunc(clauses, order)
	return slices.CompactFunc(clauses, func(a, b Clause) bool { return order(a, b) == 0 })
}
