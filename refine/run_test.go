package refine_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/check/trim"
	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/family"
	"github.com/lratify/lratify/refine"
	"github.com/lratify/lratify/spec"
)

// A setting is one way to run a backward check.
type setting struct {
	finder  check.Finder
	threads int
}

func (s setting) String() string { return fmt.Sprintf("%v on %d threads", s.finder, s.threads) }

func (s setting) forCheck() check.Options { return check.Options{Finder: s.finder, Threads: s.threads} }

func (s setting) forFast() fast.Options {
	return fast.Options{Finder: fast.Finder(s.finder), Threads: s.threads}
}

var (
	finders      = []check.Finder{check.AutoFinder, check.Watches, check.Lanes}
	threadCounts = []int{1, 2, 4}
)

// settingsFor returns the default finder on each thread count, and each other finder on one
// count, which goes round with the turn. Left to itself, the checker would not use the lanes
// on proofs as small as most of these.
func settingsFor(turn uint64) (settings []setting) {
	for _, finder := range finders {
		for i, threads := range threadCounts {
			if finder == check.AutoFinder || uint64(i) == turn%uint64(len(threadCounts)) {
				settings = append(settings, setting{finder, threads})
			}
		}
	}
	return settings
}

func convert[To, From ~int32](literals []From) []To {
	converted := make([]To, len(literals))
	for i, l := range literals {
		converted[i] = To(l)
	}
	return converted
}

// A verdict is check.Run's: a rejection or else, if asked for, the trimmed proof.
type verdict struct {
	rejection         *check.Rejection
	stats             check.Stats
	deletionsHonoured bool
	core              spec.Formula
	trimmed           spec.Proof
}

func (v verdict) accepted() bool { return v.rejection == nil }

// run writes the files and checks them. Any end but a verdict is an error, an
// InternalError above all.
func run(formula spec.Formula, proof spec.Proof, options check.Options) (verdict, error) {
	var clauses family.Formula
	for _, clause := range formula {
		clauses = append(clauses, convert[int32](clause))
	}
	if options.Format = check.DRAT; slices.ContainsFunc(proof, hasWitness) {
		options.Format = check.DSR
	}
	steps := family.Proof(func(add, remove family.Sink) {
		for _, step := range proof {
			if options.Format == check.DSR {
				step.Clause = distinct(step.Clause) // a repeat of the first literal would start a witness
			}
			s := refine.StepOf(step)
			if line := format.NumbersAs([]int32{}, format.Spell(nil, s.Clause, s.Witness)); step.Delete {
				remove(line...)
			} else {
				add(line...)
			}
		}
	})
	var cnf, drat bytes.Buffer
	if err := errors.Join(clauses.Write(&cnf), steps.Write(&drat, false)); err != nil {
		return verdict{}, err
	}
	result, err := check.Run(context.Background(), &cnf, &drat, options)
	v := verdict{stats: result.Stats, deletionsHonoured: result.DeletionsHonoured}
	switch {
	case result.Verdict == check.NotVerified && errors.As(err, &v.rejection):
		return v, nil
	case result.Verdict != check.Verified || err != nil:
		return v, fmt.Errorf("verdict %v: %w", result.Verdict, err)
	case !options.Trim:
		return v, nil
	}
	return v, errors.Join(v.read(result.Proof), result.Proof.Close())
}

func (v *verdict) read(proof *trim.Proof) error {
	for original, err := range proof.Formula() {
		if err != nil {
			return err
		}
		if original.Needed {
			v.core = append(v.core, convert[spec.Literal](proof.Export(original.Clause)))
		}
	}
	for step, err := range proof.DRAT() {
		if err != nil {
			return err
		}
		witness := step.Witness.Renumber(nil, func(l format.Lit) format.Lit { return format.Lits(proof.Export([]format.Lit{l}))[0] })
		v.trimmed = append(v.trimmed, spec.Step{Delete: !step.Adds(), Clause: convert[spec.Literal](proof.Export(step.Clause)), Witness: refine.WitnessToSpec(witness)})
	}
	return nil
}

// An oracle says whether a proof refutes a formula by the strict definition.
type oracle func(spec.Formula, spec.Proof) bool

// runTrimmed is run, and also checks an accepted proof: once
// trimmed, it refutes both the formula and the core by the strict definition.
func runTrimmed(formula spec.Formula, proof spec.Proof, options check.Options, refutes oracle) (verdict, error) {
	options.Trim = true
	v, err := run(formula, proof, options)
	switch {
	case err != nil || !v.accepted():
		return v, err
	case len(v.core) != v.stats.CoreClauses:
		return v, fmt.Errorf("the core has %d clauses, counted as %d", len(v.core), v.stats.CoreClauses)
	case !refutes(formula, v.trimmed):
		return v, fmt.Errorf("the trimmed proof does not refute the formula: %.1000s", fmt.Sprint(v.trimmed))
	case !refutes(v.core, v.trimmed):
		return v, fmt.Errorf("the trimmed proof does not refute the core: %.1000s", fmt.Sprint(v.core, v.trimmed))
	}
	return v, nil
}
