package refine_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/refine"
	"github.com/lratify/lratify/spec"
)

// A draft is a proof in the making, with the clauses that it leaves live.
type draft struct {
	source
	formula, live spec.Formula
	proof         spec.Proof
	brandNew      int // how many literals brandNewLiteral has given out
}

func newDraft(seed uint64) *draft {
	d := &draft{source: newSource(seed, 4+int(seed%4))}
	d.formula = d.unsatisfiable()
	d.live = d.formula
	return d
}

// newSymmetricDraft returns one whose lemmas may have witnesses.
func newSymmetricDraft(seed uint64) *draft {
	d := &draft{source: newSource(seed, 4+int(seed%4))}
	d.formula = d.symmetric()
	d.live = d.formula
	return d
}

func (d *draft) take(step spec.Step) {
	d.proof, d.live = append(d.proof, step), spec.Apply(d.live, step)
}

// add takes a lemma if it is valid.
func (d *draft) add(lemma spec.Clause) {
	if spec.Redundant(d.live, lemma, spec.Witness{}) {
		d.take(spec.Step{Clause: lemma})
	}
}

// breakSymmetry takes a lemma if it is valid by its witness. It then deletes
// some clauses that have become spare, so that the conflict may well need the lemma.
func (d *draft) breakSymmetry() {
	lemma := d.witnessed(d.live)
	if !spec.Redundant(d.live, lemma.Clause, lemma.Witness) {
		return
	}
	d.take(lemma)
	for _, clause := range containing(d.live[:len(d.live)-1], pick(d.source, lemma.Clause)) {
		d.remove(clause)
	}
}

// moveDeletedUnit makes a new variable a fact and deletes its unit clause. It then breaks
// the symmetry with a witness that also changes that variable, which is valid only if the deletion is applied.
func (d *draft) moveDeletedUnit() {
	l := d.brandNewLiteral()
	d.proof = append(d.proof, spec.Step{Clause: spec.Clause{l}}, spec.Step{Delete: true, Clause: spec.Clause{l}})
	at := len(d.proof)
	if d.breakSymmetry(); at < len(d.proof) {
		witness := &d.proof[at].Witness
		*witness = pick(d.source, []spec.Witness{makingTrue(*witness, -l), sending(*witness, l, d.brandNewLiteral()), sending(*witness, l, -l)})
	}
}

// remove takes a deletion if the proof can still be finished.
func (d *draft) remove(clause spec.Clause) {
	if !satisfiable(spec.Without(d.live, clause)) {
		d.take(spec.Step{Delete: true, Clause: clause})
	}
}

// rename moves some clauses from a literal to a new one that is defined as its
// equal. The conflict then needs RAT lemmas, which it seldom does by chance.
func (d *draft) rename() {
	old, fresh := d.literal(), d.newLiteral()
	d.add(spec.Clause{fresh, -old})
	d.add(spec.Clause{-fresh, old})
	d.move(old, fresh)
}

// move replaces one literal by another in each clause, where that is valid.
func (d *draft) move(old, fresh spec.Literal) {
	for _, clause := range containing(d.live, old) {
		d.add(d.shuffled(append(without(clause, old), fresh)))
		d.remove(clause)
	}
}

// brandNewLiteral returns one of a variable that nothing has used.
func (d *draft) brandNewLiteral() spec.Literal {
	d.brandNew++
	return d.sign(20 + d.brandNew)
}

// renameByWitness is rename, but that the new literal has an equal already. So it takes
// a witness that changes both to define it, and the conflict then needs PR or SR lemmas.
func (d *draft) renameByWitness() {
	old, x, y := d.literal(), d.brandNewLiteral(), d.brandNewLiteral()
	var guard spec.Clause
	var witness spec.Witness
	if d.oneIn(3) {
		// They are equal given a fact that comes from propagation. The witness also moves that, to a literal
		// that is not RUP. So the images of the proof's clauses follow, but that of a unit for the fact would not.
		unit, fact, a, b, c := d.brandNewLiteral(), d.brandNewLiteral(), d.brandNewLiteral(), d.brandNewLiteral(), d.brandNewLiteral()
		for _, clause := range (spec.Formula{{unit}, {fact, -unit}, {a, c}, {a, -c}, {b, -a, c}, {b, -a, -c}}) {
			d.add(clause)
		}
		guard, witness = spec.Clause{-fact}, sending(sending(witness, unit, a), fact, b)
	}
	d.add(append(spec.Clause{x, -y}, guard...))
	d.add(append(spec.Clause{-x, y}, guard...))
	for _, sign := range []spec.Literal{1, -1} {
		witness = pick(d.source, []spec.Witness{makingTrue(makingTrue(witness, sign*x), sign*y), sending(sending(witness, x, old), y, old)})
		if lemma := (spec.Clause{sign * x, -sign * old}); spec.Redundant(d.live, lemma, witness) {
			d.take(spec.Step{Clause: lemma, Witness: witness})
		}
		witness = leaving(leaving(witness, x), y)
	}
	d.move(old, y)
}

// flip makes a new variable a fact, deletes its reason, and adds its negation.
// That is valid only if the deletion is applied.
func (d *draft) flip() {
	fresh := d.newLiteral()
	reason := append(spec.Clause{fresh}, spec.Negation(spec.Clause(spec.Propagate(d.live, nil)))...)
	d.add(reason)
	d.remove(reason)
	d.add(spec.Clause{-fresh})
}

func (d *draft) randomSteps(steps int) {
	for step := range steps {
		switch n := d.IntN(20); {
		case d.symmetry != nil && step == 0 && n < 3:
			d.moveDeletedUnit()
		case d.symmetry != nil && (step == 0 || d.oneIn(5)):
			d.breakSymmetry()
		case d.symmetry != nil && d.oneIn(3):
			d.renameByWitness()
		case n == 0:
			d.flip()
		case n < 4:
			d.rename()
		case n < 10:
			d.remove(d.toDelete(d.live))
		default:
			d.add(d.lemma(d.live))
		}
	}
}

// derive adds a clause, by splitting on variables until it is RUP.
func (d *draft) derive(clause spec.Clause) {
	assignment := spec.Propagate(d.live, spec.Negation(clause))
	if !spec.Conflict(d.live, assignment) {
		open := filter(d.live, func(c spec.Clause) bool { return !spec.Satisfied(c, assignment) })
		l := pick(d.source, spec.Remaining(pick(d.source, open), assignment))
		d.derive(append(spec.Clause{l}, clause...))
		d.derive(clause)
		return
	}
	d.take(spec.Step{Clause: clause})
}

// mutate makes one change to the formula or the proof, which may or may not matter.
func (d *draft) mutate() {
	i := d.IntN(len(d.proof))
	if slices.ContainsFunc(d.proof, hasWitness) && !d.oneIn(3) {
		for !hasWitness(d.proof[i]) {
			i = d.IntN(len(d.proof))
		}
		d.proof[i] = d.mutated(d.proof[i])
		return
	}
	switch d.IntN(5) {
	case 0:
		d.formula = spec.Without(d.formula, d.member(d.formula))
	case 1:
		d.proof = slices.Delete(d.proof, i, i+1)
	case 2:
		d.proof = slices.Insert(d.proof, i, spec.Step{Clause: d.clause(1 + d.IntN(2))})
	case 3:
		d.proof = slices.Insert(d.proof, i, spec.Step{Delete: true, Clause: d.toDelete(d.formula)})
	case 4:
		d.proof = d.proof[:i]
	}
}

// replay returns the given lemma of a proof, and the clauses that are live before it.
func replay(formula spec.Formula, proof spec.Proof, number int64) (spec.Formula, spec.Step) {
	for _, step := range proof {
		if !step.Delete {
			if number--; number == 0 {
				return formula, step
			}
		}
		formula = spec.Apply(formula, step)
	}
	return nil, spec.Step{}
}

// checkBlame checks that a lemma which is blamed does fail by spec.
func checkBlame(formula spec.Formula, proof spec.Proof, r *check.Rejection) error {
	if r.Cause != check.NotRUP && r.Cause != check.NotRAT && r.Cause != check.NotSR {
		return nil
	}
	live, lemma := replay(formula, proof, r.Step)
	blamed := convert[spec.Literal](r.Lemma)
	if refine.SameClauses(spec.Formula{blamed}, spec.Formula{lemma.Clause}) != nil || r.Position.Line == 0 ||
		!hasWitness(lemma) && !slices.Equal(distinct(lemma.Clause), distinct(blamed)) { // with a witness, any literal may be written first
		return fmt.Errorf("that is not lemma %d: %w", r.Step, r)
	}
	if spec.Redundant(live, lemma.Clause, lemma.Witness) {
		return fmt.Errorf("a valid lemma is blamed: %w", r)
	}
	clause := convert[spec.Literal](r.Clause)
	if len(blamed) > 0 && !isCandidate(clause, spec.OrPivot(lemma.Witness, blamed[0])) && !(hasWitness(lemma) && isLive(spec.Formula{blamed}, clause)) {
		return fmt.Errorf("that is no candidate: %w", r)
	}
	return nil
}

// noteWitnesses counts what the lemmas of a valid proof have to do.
func (t tally) noteWitnesses(formula spec.Formula, proof spec.Proof) {
	for _, step := range proof {
		t.noteWitness(formula, step)
		formula = spec.Apply(formula, step)
	}
}

// compareModes checks a small proof strictly, and backward in each setting.
func compareModes(formula spec.Formula, proof spec.Proof, settings []setting, reached tally) error {
	valid := spec.Refutation(formula, proof)
	modes := []check.Options{{Strict: true, Threads: 1}}
	for _, s := range settings {
		modes = append(modes, s.forCheck())
	}
	for _, mode := range modes {
		v, err := runTrimmed(formula, proof, mode, spec.Refutation)
		switch {
		case err != nil:
		case !v.accepted() && valid:
			err = fmt.Errorf("a valid proof is rejected: %w", v.rejection)
		case !v.accepted():
			err = checkBlame(formula, proof, v.rejection)
		case mode.Strict && !valid:
			err = errors.New("a flawed proof is accepted")
		}
		if err != nil {
			return fmt.Errorf("strict %t, %v on %d threads: %w", mode.Strict, mode.Finder, mode.Threads, err)
		}
		if !mode.Strict && mode.Threads == 1 && mode.Finder == check.AutoFinder {
			reached.note("valid", valid)
			reached.note("flawed and accepted", v.accepted() && !valid)
			reached.note("rejected", !v.accepted())
			reached.note("needs RAT", v.accepted() && v.stats.RATLemmas > 0)
			reached.note("witness rejected", !v.accepted() && v.rejection.Cause == check.NotSR)
			reached.note("witness needs a deletion", valid && v.deletionsHonoured && v.stats.WitnessLemmas > 0)
			reached.noteWitnesses(v.core, v.trimmed)
		}
	}
	reached.note("satisfiable", satisfiable(formula))
	return inspectWorkers(formula, proof, settings, 1, reached)
}

func TestBackwardRefinesStrict(t *testing.T) {
	reached := tally{}
	for seed := range uint64(1200) {
		var d *draft
		if seed < 900 {
			d = newDraft(seed)
			d.randomSteps(d.IntN(16))
		} else {
			d = newSymmetricDraft(seed)
			d.randomSteps(1 + d.IntN(5))
		}
		d.derive(nil)
		for range seed % 3 {
			if len(d.proof) > 0 {
				d.mutate()
			}
		}
		if err := compareModes(d.formula, d.proof, settingsFor(seed/3), reached); err != nil {
			t.Fatalf("seed %d: %v\nformula %v\nproof %v", seed, err, d.formula, d.proof)
		}
	}
	reached.require(t, 30, "valid", "flawed and accepted", "rejected", "needs RAT", "satisfiable")
	reached.require(t, 10, append(witnessSituations, "witness rejected", "witness needs a deletion")...)
	reached.require(t, 1000, settingNames()...)
	reached.require(t, 2000, "short core clause", "watched non-core clause", "worker has facts")
}

// Each case makes a proof that need not be strictly valid, and that backward
// checking promises to accept all the same.
func TestBackwardIsLenient(t *testing.T) {
	for _, c := range []struct {
		name  string
		start func(seed uint64) *draft
		write func(*draft)
	}{
		{"any pivot", newDraft, func(d *draft) {
			d.rename()
			d.randomSteps(8)
			d.derive(nil)
			for i, step := range d.proof {
				d.proof[i].Clause = d.shuffled(step.Clause)
			}
		}},
		{"no empty clause", newDraft, func(d *draft) {
			d.randomSteps(4)
			d.derive(nil)
			d.proof = d.proof[:len(d.proof)-1]
		}},
		{"a wrong lemma that is not needed", newDraft, func(d *draft) {
			d.proof = spec.Proof{{Clause: spec.Clause{21, 23}}, {Clause: spec.Clause{22, 23}}, {Clause: spec.Clause{-21, -22}}}
			d.randomSteps(8)
			d.derive(nil)
		}},
		{"deleted reasons still count", newDraft, func(d *draft) {
			for len(reasons(d.live)) == 0 {
				d.derive(d.clause(1))
			}
			for _, reason := range reasons(d.live) {
				d.proof = append(d.proof, spec.Step{Delete: true, Clause: reason})
			}
			d.derive(nil)
		}},
		{"a failing candidate that is not needed", newSymmetricDraft, func(d *draft) {
			d.breakSymmetry()
			d.derive(nil)
			// A witness that moves a fact may take the second, forward check, in which every clause is a candidate.
			if first := &d.proof[0]; hasWitness(*first) && len(reasons(d.formula)) == 0 {
				// No other clause has these variables, so nothing can need this one.
				l := d.brandNewLiteral()
				d.formula = append(d.formula, spec.Clause{l, d.brandNewLiteral()})
				first.Witness = pick(d.source, []spec.Witness{makingTrue(first.Witness, -l), sending(first.Witness, l, d.brandNewLiteral())})
			}
		}},
	} {
		t.Run(c.name, func(t *testing.T) {
			reached := tally{}
			for seed := range uint64(120) {
				d := c.start(seed)
				c.write(d)
				threads := pick(d.source, threadCounts)
				for _, finder := range finders {
					s := setting{finder, threads}
					v, err := runTrimmed(d.formula, d.proof, s.forCheck(), spec.Refutation)
					if err != nil || !v.accepted() {
						t.Fatalf("seed %d, %v: error %v, rejection %v\nformula %v\nproof %v", seed, s, err, v.rejection, d.formula, d.proof)
					}
				}
				if err := inspectWorkers(d.formula, d.proof, settingsFor(seed), 1, reached); err != nil {
					t.Fatalf("seed %d: %v\nformula %v\nproof %v", seed, err, d.formula, d.proof)
				}
				reached.note("flawed", !spec.Refutation(d.formula, d.proof))
			}
			reached.require(t, 10, "flawed")
		})
	}
}
