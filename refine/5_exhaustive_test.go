package refine_test

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"iter"
	"slices"
	"testing"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/refine"
	"github.com/lratify/lratify/spec"
)

var (
	scopeSteps  = flag.Int("steps", 2, "how many steps TestSmallScope tries before the empty clause")
	scopeImages = flag.Bool("images", false, "have TestSmallScope also try formulas that rename an earlier one")
)

// smallClauses are those over the variables 1 and 2, but for tautologies and the empty one.
var smallClauses = spec.Formula{{1}, {-1}, {2}, {-2}, {1, 2}, {1, -2}, {-1, 2}, {-1, -2}}

// TestSmallScope tries every formula with every proof, where
//   - a formula is any of the 256 sets of smallClauses, up to swapping and
//     negating the variables (or, with -images, all of them), and
//   - a proof is up to two steps (or -steps) and then the empty clause. A step
//     deletes one of smallClauses, or adds one with either literal first: 20 in all.
//     In place of the last two, it may add one that is not RUP, with any of smallWitnesses.
//
// In each case the three layers must agree after every step, backward checking
// must accept if they do, and none may accept if the truth table has a solution.
// Every formula that has none must be refuted by some proof.
func TestSmallScope(t *testing.T) {
	var steps []spec.Step
	for _, clause := range smallClauses {
		steps = append(steps, spec.Step{Clause: clause}, spec.Step{Delete: true, Clause: clause})
		if len(clause) == 2 {
			steps = append(steps, spec.Step{Clause: spec.Clause{clause[1], clause[0]}})
		}
	}
	plain := slices.Collect(sequences(steps, *scopeSteps))
	reached := tally{}
	for _, formula := range smallFormulas(*scopeImages) {
		solvable := slices.ContainsFunc([]spec.Assignment{{1, 2}, {1, -2}, {-1, 2}, {-1, -2}},
			func(row spec.Assignment) bool { return spec.Solution(formula, row) })
		if satisfiable(formula) != solvable {
			t.Fatalf("Solve disagrees with the truth table on %v", formula)
		}
		refuted := false
		for _, proof := range slices.Concat(plain, endingInWitness(formula, sequences(steps, *scopeSteps-2))) {
			reached.noteWitnesses(formula, proof)
			proof = slices.Concat(proof, spec.Proof{{}})
			valid := spec.Refutation(formula, proof)
			if forward, err := inLockstep(formula, proof); err != nil || forward != valid {
				t.Fatalf("formula %v, proof %v: spec %t, lock step %t, error %v", formula, proof, valid, forward, err)
			}
			for _, finder := range finders {
				if finder != check.AutoFinder && len(proof) > 1 && spec.RUP(formula, nil) {
					continue // a finder sees no step after the first conflict, so this is the shortest proof again
				}
				s := setting{finder, 1}
				backward, err := backwardToKernel(formula, proof, s.forFast())
				if err != nil || valid && !backward || backward && solvable {
					t.Fatalf("formula %v, proof %v: solvable %t, spec %t, backward (%v) %t, error %v",
						formula, proof, solvable, valid, s, backward, err)
				}
				reached.note("accepted only backward", backward && !valid && s.finder == check.AutoFinder)
			}
			refuted = refuted || valid
			reached["cases"]++
			reached.note("valid", valid)
		}
		if !solvable && !refuted {
			t.Errorf("no proof refutes %v", formula)
		}
	}
	reached.require(t, 1000, "cases", "valid", "accepted only backward")
	reached.require(t, 10, "needs PR", "needs SR", "pivot mapped")
}

// endingInWitness extends each proof by each of smallClauses that is not RUP there, with each of smallWitnesses.
func endingInWitness(formula spec.Formula, starts iter.Seq[spec.Proof]) (proofs []spec.Proof) {
	for start := range starts {
		live := formula
		for _, step := range start {
			live = spec.Apply(live, step)
		}
		for _, clause := range filter(smallClauses, func(clause spec.Clause) bool { return !spec.RUP(live, clause) }) {
			for _, witness := range smallWitnesses() {
				proofs = append(proofs, slices.Concat(start, spec.Proof{{Clause: clause, Witness: witness}}))
			}
		}
	}
	return proofs
}

// smallWitnesses returns the 35 ways to send each of the variables 1 and 2 to a constant or to one of their literals, and change something.
func smallWitnesses() []spec.Witness {
	witnesses := []spec.Witness{{}}
	for _, variable := range []spec.Literal{1, 2} {
		for _, w := range witnesses {
			witnesses = append(witnesses, makingTrue(w, variable), makingTrue(w, -variable))
			for _, to := range without(spec.Clause{1, -1, 2, -2}, variable) {
				witnesses = append(witnesses, sending(w, variable, to))
			}
		}
	}
	return witnesses[1:]
}

// smallFormulas returns the sets of smallClauses. Unless images are wanted, it
// leaves out each that only renames an earlier one.
func smallFormulas(images bool) (formulas []spec.Formula) {
	for set := range 1 << len(smallClauses) {
		var formula spec.Formula
		for i, clause := range smallClauses {
			if set>>i&1 == 1 {
				formula = append(formula, clause)
			}
		}
		if images || !slices.ContainsFunc(formulas, func(earlier spec.Formula) bool { return renames(formula, earlier) }) {
			formulas = append(formulas, formula)
		}
	}
	return formulas
}

// renames reports whether swapping or negating the variables 1 and 2 turns one
// formula into the other.
func renames(formula, other spec.Formula) bool {
	for _, to := range [][2]spec.Literal{{1, -2}, {-1, 2}, {-1, -2}, {2, 1}, {2, -1}, {-2, 1}, {-2, -1}} {
		names := map[spec.Literal]spec.Literal{1: to[0], -1: -to[0], 2: to[1], -2: -to[1]}
		image := make(spec.Formula, len(formula))
		for i, clause := range formula {
			for _, l := range clause {
				image[i] = append(image[i], names[l])
			}
		}
		if refine.SameClauses(image, other) == nil {
			return true
		}
	}
	return false
}

// sequences yields every list of up to so many of the steps.
func sequences(steps []spec.Step, most int) iter.Seq[spec.Proof] {
	return func(yield func(spec.Proof) bool) {
		if most < 0 || !yield(nil) {
			return
		}
		for start := range sequences(steps, most-1) {
			for _, step := range steps {
				if !yield(slices.Concat(start, spec.Proof{step})) {
					return
				}
			}
		}
	}
}

// inLockstep takes a proof through all three layers, up to its first refusal.
func inLockstep(formula spec.Formula, proof spec.Proof) (refuted bool, err error) {
	layers, err := refine.NewLockstep(formula)
	if err != nil {
		return false, err
	}
	for _, step := range proof {
		decision := refine.ByRUP
		if step.Delete {
			err = layers.Delete(step.Clause)
		} else {
			decision, err = layers.Add(step.Clause, step.Witness)
		}
		if err != nil {
			return false, err
		}
		if decision == refine.Refused {
			break
		}
	}
	ofScan, ofFast := layers.Kernels()
	return layers.Refuted(), cmp.Or(refine.KernelInvariant(formula, ofScan), refine.KernelInvariant(formula, ofFast))
}

// backwardToKernel is check.Run without the files, whose buffers would take
// most of the time here.
func backwardToKernel(formula spec.Formula, proof spec.Proof, options fast.Options) (refuted bool, err error) {
	steps := func(yield func(*format.Step, error) bool) {
		for _, step := range proof {
			if !yield(refine.StepOf(step), nil) {
				return
			}
		}
	}
	var kernel flat.Kernel
	var batches batcher
	refine.Load(&batches.kernel, formula)
	refutation, err := fast.Backward(context.Background(), refine.Load(&kernel, formula), steps, options)
	if err != nil {
		return false, unlessFlaw(err)
	}
	defer refutation.Close()
	for step, err := range refutation.Steps {
		if err != nil {
			return false, unlessFlaw(err)
		}
		if err := cmp.Or(refine.Apply(&kernel, step), batches.take(step)); err != nil {
			return false, err
		}
	}
	if !kernel.Refuted() || !batches.kernel.Refuted() {
		return false, errors.New("the steps end without the empty clause")
	}
	return true, nil
}

func unlessFlaw(err error) error {
	if _, flawed := errors.AsType[*format.Flaw](err); flawed || errors.Is(err, format.ErrNoConflict) {
		return nil
	}
	return err
}
