package search

// This file records lemmas as they are made, and cuts a refutation from them.

import (
	"bytes"
	"math/big"
	"slices"

	"github.com/lratify/lratify/apps/internal/cdcl"
	"github.com/lratify/lratify/apps/internal/smt/certificate"
	"github.com/lratify/lratify/apps/internal/smt/search/rational"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// A recorder keeps every lemma. There can be millions, so they lie in a few flat lists that have no pointers.
type recorder struct {
	log     cdcl.Log
	origins []int32 // by id: the number of a skeleton's clause, or minus that of a lemma

	lemmas    []record // after one that is empty
	literals  []lit
	arguments []int32        // a pair of terms for a merge; for a coefficient, its index in numbers
	numbers   []rational.Rat // each once
	indices   map[rational.Rat]int32
}

// A record has a lemma's rule, and where its literals and arguments end.
type record struct {
	rule                certificate.Rule
	literals, arguments int
}

func (r *recorder) noteClause(id int64, number int) {
	table.Extend(&r.origins, int(id)+1)
	r.origins[id] = int32(number)
}

// noteLemma gives the latest lemma its id.
func (r *recorder) noteLemma(id int64) { r.noteClause(id, 1-len(r.lemmas)) }

// addAssumed adds to the open lemma the negation of a literal.
func (r *recorder) addAssumed(l lit) { r.literals = append(r.literals, l.Not()) }

func (r *recorder) addPremise(l lit, coefficient rational.Rat) {
	r.addAssumed(l)
	r.arguments = append(r.arguments, r.indexOf(coefficient))
}

func (r *recorder) indexOf(number rational.Rat) int32 {
	if i := slices.Index(r.numbers[:min(2, len(r.numbers))], number); i >= 0 { // most are 1 or -1, which come early
		return int32(i)
	}
	index, known := r.indices[number]
	if !known {
		if r.indices == nil {
			r.indices = map[rational.Rat]int32{}
		}
		index = int32(len(r.numbers))
		r.numbers, r.indices[number] = append(r.numbers, number), index
	}
	return index
}

func (r *recorder) addMerge(a, b term.Term) { r.arguments = append(r.arguments, int32(a), int32(b)) }

// end closes the open lemma, and returns its clause.
func (r *recorder) end(rule certificate.Rule) []lit {
	table.Extend(&r.lemmas, 1)
	start := r.lemmas[len(r.lemmas)-1].literals
	r.lemmas = append(r.lemmas, record{rule, len(r.literals), len(r.arguments)})
	return r.literals[start:]
}

func (r *recorder) endFarkas() []lit     { return r.end(certificate.Farkas) }
func (r *recorder) endCongruence() []lit { return r.end(certificate.Congruence) }

// farkas records that some literals cannot all be true.
func (r *recorder) farkas(assumed []lit, coefficients []rational.Rat) []lit {
	for i, l := range assumed {
		r.addPremise(l, coefficients[i])
	}
	return r.endFarkas()
}

func (r *recorder) trichotomy(clause []lit) []lit {
	r.literals = append(r.literals, clause...)
	return r.end(certificate.Trichotomy)
}

func (r *recorder) lemma(number int32) certificate.Lemma {
	start, end := r.lemmas[number-1], r.lemmas[number]
	lemma := certificate.Lemma{Rule: end.rule, Clause: format.Numbers(nil, r.literals[start.literals:end.literals])}
	arguments := r.arguments[start.arguments:end.arguments]
	if end.rule == certificate.Congruence {
		for pair := range slices.Chunk(arguments, 2) {
			lemma.Merges = append(lemma.Merges, [2]term.Term{term.Term(pair[0]), term.Term(pair[1])})
		}
		return lemma
	}
	// The coefficients are scaled to integers.
	scale := rational.Int(1)
	for _, index := range arguments {
		if scaled := r.numbers[index].Mul(scale); !scaled.IsInt() {
			scale = scale.Mul(rational.FromBig(new(big.Rat).SetInt(scaled.Big().Denom())))
		}
	}
	for _, index := range arguments {
		lemma.Coefficients = append(lemma.Coefficients, r.numbers[index].Mul(scale).Big())
	}
	return lemma
}

// Refutation is for after Solve has found no model under some assumptions. It returns the places of those that
// are to blame, and a refutation under just those, in that order. It has only the lemmas that it needs.
func (e *Engine) Refutation(assumptions []term.Term) (core []int, _ certificate.Refutation) {
	final, places := e.solver.Final(), map[int32]int{}
	for i, t := range slices.Backward(assumptions) {
		places[e.skeleton.Literal(t)] = i
	}
	count := int64(len(e.skeleton.Clauses()))
	var units []int64
	for _, literal := range final.Assumptions {
		count++
		core, units = append(core, places[literal]), append(units, count)
	}
	refutation := certificate.Refutation{Format: check.LRAT}
	cone := e.proof.log.Cone(final.Hints)
	numbers := make([]int64, len(cone.Given))
	for i, id := range cone.Given {
		if numbers[i] = int64(e.proof.origins[id]); numbers[i] < 0 {
			count++
			refutation.Lemmas, numbers[i] = append(refutation.Lemmas, e.proof.lemma(-e.proof.origins[id])), count
		}
	}
	var proof bytes.Buffer
	_ = cone.WriteLRAT(&proof, count, numbers, func(newID func(int64) int64) []int64 { // a buffer takes it all
		last := max(0, len(units)-1)
		hints := slices.Clone(units[:last])
		for _, id := range final.Hints {
			hints = append(hints, newID(id))
		}
		return append(hints, units[last:]...)
	})
	refutation.Proof = bytes.NewReader(proof.Bytes())
	return core, refutation
}

// A Step is a clause of a refutation. It is a lemma, or is derived, or else is the skeleton's.
type Step struct {
	Clause []int32
	Lemma  *certificate.Lemma
	Hints  []int // earlier steps that become units in turn if the clause is false, but for the last, which is then false
	Number int   // its place among the skeleton's clauses, from 0
}

// Steps is for after Solve has found no model, with no assumption. The last step is the empty clause.
func (e *Engine) Steps() (steps []Step) {
	final, places := e.solver.Final(), map[int64]int{}
	cone := e.proof.log.Cone(final.Hints)
	for _, id := range cone.Given {
		if places[id] = len(steps); e.proof.origins[id] < 0 {
			lemma := e.proof.lemma(-e.proof.origins[id])
			steps = append(steps, Step{Clause: lemma.Clause, Lemma: &lemma})
		} else {
			number := int(e.proof.origins[id]) - 1
			steps = append(steps, Step{Clause: e.skeleton.Clauses()[number], Number: number})
		}
	}
	cone.Derived(func(id int64, clause, hints []int32) {
		step := Step{Clause: clause}
		for _, hint := range hints {
			step.Hints = append(step.Hints, places[int64(hint)])
		}
		places[id], steps = len(steps), append(steps, step)
	})
	var empty Step
	for _, id := range final.Hints {
		empty.Hints = append(empty.Hints, places[id])
	}
	return append(steps, empty)
}
