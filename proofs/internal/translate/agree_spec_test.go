//go:build provers

package translate

import (
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/spec"
)

// A sample is a call of a function of a spec package, and what Go gave.
type sample struct {
	function string
	args     []reflect.Value
	result   reflect.Value
}

func evaluate(function any, args ...any) sample {
	f, values := reflect.ValueOf(function), each(args, reflect.ValueOf)
	name := runtime.FuncForPC(f.Pointer()).Name()
	return sample{name[strings.LastIndex(name, ".")+1:], values, f.Call(values)[0]}
}

func checkInBothProvers(t *testing.T, pkg *Package, samples []sample) {
	for _, p := range []prover{coq, acl2} {
		t.Run(p.name, func(t *testing.T) {
			t.Parallel()
			p.check(t, pkg, each(samples, func(s sample) claim {
				return claim{p.call(s.function, each(s.args, p.value)), p.value(s.result)}
			}))
		})
	}
}

func TestSpecAgrees(t *testing.T) {
	t.Parallel()
	const runs = 150
	var samples []sample
	counts := tally{}
	for seed := range uint64(runs) {
		r := rand.New(rand.NewPCG(seed, 1))
		var formula spec.Formula
		for range 3 + r.IntN(10) {
			formula = append(formula, specClause(r, 2+r.IntN(2), 3))
		}
		if r.IntN(30) == 0 {
			formula = append(formula, nil)
		}
		proof := specProof(r, formula, counts)
		lemma, assignment := specClause(r, 1+r.IntN(3), 4), spec.Assignment(specClause(r, r.IntN(3), 3))
		witness := specWitness(r, lemma)
		propagated := spec.Propagate(formula, assignment)
		samples = append(samples,
			evaluate(spec.Refutation, formula, proof),
			evaluate(spec.Propagate, formula, assignment),
			evaluate(spec.Solution, formula, propagated),
			evaluate(spec.Without, formula, reordered(r, formula)),
			evaluate(spec.Redundant, formula, lemma, witness),
			evaluate(spec.SR, formula, lemma, witness),
			evaluate(spec.OrPivot, witness, lemma[0]),
			evaluate(spec.Valid, witness),
			evaluate(spec.Image, formula[0], witness),
			evaluate(spec.Negation, lemma))
		counts.note("refuted", spec.Refutation(formula, proof))
		counts.note("not refuted", !spec.Refutation(formula, proof))
		counts.note("solved", spec.Solution(formula, propagated))
		counts.note("invalid witness", !spec.Valid(witness))
		counts.note("lemma with 0", slices.Contains(lemma, 0))
		counts.note("lemma with the least int32", slices.Contains(lemma, math.MinInt32))
	}
	counts.want(t, tally{
		"refuted": runs / 6, "not refuted": runs / 6, "solved": runs / 15, "deletion": runs / 3,
		"RAT step": runs / 6, "PR step": runs / 10, "SR step": runs / 10, "invalid witness": runs / 15,
		"lemma with 0": 3, "lemma with the least int32": 3,
	})
	checkInBothProvers(t, load(t, root+"/spec"), samples)
}

// specClause has so few variables to draw from that repeats are common.
func specClause(r *rand.Rand, size, variables int) (clause spec.Clause) {
	for range size {
		literal := spec.Literal((1 + r.IntN(variables)) * pick(r, 1, -1))
		if r.IntN(12) == 0 {
			literal = pick[spec.Literal](r, 0, 0, math.MinInt32, math.MinInt32, math.MaxInt32, -math.MaxInt32)
		}
		clause = append(clause, literal)
	}
	return clause
}

// specWitness returns no witness, or one that most often makes the lemma true.
func specWitness(r *rand.Rand, lemma spec.Clause) (witness spec.Witness) {
	if r.IntN(3) == 0 {
		return witness
	}
	witness.True = spec.Assignment(slices.Concat(lemma[:pick(r, 0, 1, 1, 1)], specClause(r, r.IntN(2), 4)))
	for pair := range slices.Chunk(specClause(r, pick(r, 0, 0, 2, 4), 4), 2) {
		witness.Mappings = append(witness.Mappings, spec.Mapping{From: pair[0], To: pair[1]})
	}
	return witness
}

// rule names the weakest rule that has such a witness.
func rule(trues, pairs int) string {
	switch {
	case pairs > 0:
		return "SR"
	case trues > 1:
		return "PR"
	}
	return "RAT"
}

// reordered returns another spelling of one of the formula's clauses.
func reordered(r *rand.Rand, formula spec.Formula) spec.Clause {
	clause := pick(r, formula...)
	clause = slices.Concat(clause, clause[:len(clause)/2])
	slices.Reverse(clause)
	return clause
}

// specProof returns steps that are nearly all valid, and then the empty clause.
func specProof(r *rand.Rand, formula spec.Formula, counts tally) (proof spec.Proof) {
	for range 10 {
		step := spec.Step{Clause: specClause(r, 1+r.IntN(2), 4)}
		step.Witness = specWitness(r, step.Clause)
		switch {
		case r.IntN(8) == 0 && len(formula) > 0:
			step = spec.Step{Delete: true, Clause: reordered(r, formula)}
			counts["deletion"]++
		case spec.Redundant(formula, step.Clause, step.Witness):
			counts.note(rule(len(step.Witness.True), len(step.Witness.Mappings))+" step", !spec.RUP(formula, step.Clause))
		case r.IntN(20) > 0:
			continue
		}
		proof, formula = append(proof, step), spec.Apply(formula, step)
	}
	return append(proof, spec.Step{})
}

func pick[T any](r *rand.Rand, options ...T) T { return options[r.IntN(len(options))] }
