package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/diagnose"
	"github.com/lratify/lratify/internal/words"
)

// A Reproducer is a small formula and proof, as text, that fail for the same
// cause under the same options. Variables keep their numbers. Earlier lemmas
// that play a part stand in the formula.
type Reproducer struct{ Formula, Proof string }

// newReproducer returns one with an empty proof.
func newReproducer(clauses dimacs.Formula) *Reproducer {
	return &Reproducer{Formula: string(clauses.Bytes())}
}

// list writes numbers and a 0.
func list[T int32 | int](numbers []T) string {
	return words.Join(append(slices.Clip(numbers), 0), " ")
}

func modelReproducer(clauses [][]int32, values []int32) *Reproducer {
	r := newReproducer(clauses)
	r.Proof = "s SATISFIABLE\nv " + list(values) + "\n"
	return r
}

func foreignReproducer(f Format, clause []int32) *Reproducer {
	r := newReproducer(nil)
	if r.Proof = "o 1 " + list(clause) + "\n"; f == Trace {
		r.Proof = "1 " + list(clause) + " 0\n2 * 1 0\n"
	}
	return r
}

func linkReproducer(link *format.BadLink) *Reproducer {
	r := newReproducer(nil)
	if r.Proof = fmt.Sprintf("%d * %d 0\n", link.Step.ID, link.Antecedent); link.Cycle && link.Antecedent != link.Step.ID {
		r.Proof += fmt.Sprintf("%d * %d 0\n", link.Antecedent, link.Step.ID)
	}
	return r
}

// naming returns how a reproducer writes the clauses: as the proof does, unless
// that takes variables that a formula may not use.
func (b *blamer) naming(clauses [][]format.Lit) (name func([]format.Lit) []int32, unused int32) {
	const spare = 3
	name = b.variables.Export
	largest := func() int32 { return dimacs.Formula{name(slices.Concat(clauses...))}.Variables() }
	if largest() > flat.MaxVariable-spare {
		name = func(clause []format.Lit) []int32 { return format.Numbers([]int32{}, clause) }
	}
	return name, largest() + 1
}

// dratReproducer has the excerpt for its formula, deletes what the proof had
// deleted, and adds the lemma. It may need a few clauses on new variables, so
// that a lenient check comes to the same point.
func (b *blamer) dratReproducer(cause Cause, lemma *format.Step, report diagnose.Report) *Reproducer {
	line := format.Spell(nil, lemma.Clause, lemma.Witness)
	all := [][]format.Lit{line}
	for _, clause := range report.Excerpt {
		all = append(all, clause.Literals)
	}
	name, x := b.naming(all)
	var formula, scaffold [][]int32
	var deletions, steps strings.Builder
	// A lenient check honours the deletion of a unit only if a lemma needs that, and none here does.
	if !b.strict && slices.ContainsFunc(report.Missing, func(c diagnose.Clause) bool { return len(c.Literals) == 1 }) {
		report.Excerpt, report.Missing = report.Excerpt[:len(report.Excerpt)-len(report.Missing)], nil
	}
	for _, clause := range report.Excerpt {
		literals := name(clause.Literals)
		switch {
		case clause.Deleted:
			fmt.Fprintln(&deletions, "d", list(literals))
		case len(literals) == 1 && len(report.Missing) > 0 && !b.strict:
			// Were the unit there from the start, a deleted clause might be a reason, and stay.
			with, without := []int32{literals[0], x}, []int32{literals[0], -x}
			scaffold = append(scaffold, with, without)
			fmt.Fprintf(&steps, "%s\nd %s\nd %s\n", list(literals), list(with), list(without))
			continue
		}
		formula = append(formula, literals)
	}
	if cause == NotRUP || cause == NotRAT || cause == NotSR {
		fmt.Fprintln(&steps, list(name(line)))
	}
	if (cause == NotRAT || cause == NotSR) && !b.strict {
		// The lemma must be needed, and fail on every pivot. It is all that implies y, which conflicts.
		y, z := x+1, x+2
		for _, l := range name(lemma.Clause) {
			scaffold = append(scaffold, []int32{-l, y})
		}
		scaffold = append(scaffold, []int32{-y, z}, []int32{-y, -z})
		fmt.Fprintf(&steps, "%d 0\n0\n", y)
	}
	reproducer := newReproducer(append(formula, scaffold...))
	if len(scaffold) > 0 {
		reproducer.Formula = fmt.Sprintf("c The last %d clauses are new, and only lead the check to the failing step.\n%s", len(scaffold), reproducer.Formula)
	}
	reproducer.Proof = deletions.String() + steps.String()
	return reproducer
}

// hintedReproducer has the clauses that the step cites for its formula, and the
// step for its proof. Hints that name no live clause get ids that nothing has.
func (b *blamer) hintedReproducer(step *format.Step, cases [][]format.Slot, culprit format.Slot, k *kernel) *Reproducer {
	var clauses [][]format.Lit
	ids := map[format.Slot]int{}
	cited := slices.Concat(step.Hints, slices.Concat(cases...), step.Own, []format.Slot{culprit})
	slices.Sort(cited) // Of two faulty candidates, the one in the lower slot is blamed.
	for _, slot := range cited {
		if clause := k.clause(slot); ids[slot] == 0 && len(clause) > 0 {
			clauses = append(clauses, slices.Clone(clause))
			ids[slot] = len(clauses)
		}
	}
	// Only the id of a deleted clause is remembered, so a tautology stands in for it.
	var proof strings.Builder
	if absent, _ := step.AbsentAt(culprit); absent.Deleted != (Position{}) {
		clauses = append(clauses, []format.Lit{2, 3})
		ids[culprit] = len(clauses)
		fmt.Fprintf(&proof, "%d d %[1]d 0\n", len(clauses))
	}
	var hints []int
	cite := func(slots []format.Slot) {
		for _, slot := range slots {
			if ids[slot] == 0 {
				ids[slot] = len(clauses) + 2
			}
			hints = append(hints, ids[slot])
		}
	}
	cite(step.Hints)
	for _, group := range cases {
		cite(group)
		hints[len(hints)-len(group)] *= -1
	}
	if len(step.Own) > 0 {
		hints = append(hints, -len(clauses)-1)
		cite(step.Own)
	}
	line := format.Spell(nil, step.Clause, step.Witness)
	name, _ := b.naming(append(slices.Clip(clauses), line))
	formula := make([][]int32, len(clauses))
	for i, clause := range clauses {
		if formula[i] = name(clause); b.format == Trace {
			fmt.Fprintf(&proof, "%d %s 0\n", i+1, list(formula[i]))
		}
	}
	reproducer := newReproducer(formula)
	reproducer.Proof = proof.String() + fmt.Sprintf("%d %s %s\n", len(clauses)+1, list(name(line)), list(hints))
	return reproducer
}
