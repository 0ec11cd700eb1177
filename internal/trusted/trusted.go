// Package trusted is all of the code between a formula's bytes and the verdict,
// apart from the proved packages flat and spec. An auditor can read it alone.
//
// It does three things. It gives every byte of the formula to the proved parser
// (source.go, unpack.go). It lets untrusted code offer steps to the kernel, and
// nothing more, on one thread (this file) or several (threads.go). And it asks the
// kernel or spec for the verdict (this file, lists.go). Nothing else confirms a goal, or returns
// [Verified], [Satisfiable] or [Valid]. For those three, a test in internal/layout holds package check to that.
//
// For an incremental solver it also reads the user's calls (interactions.go, calls.go), and
// has each answer confirmed (queries.go, inputs.go). Of those, a verdict on a DIMACS file rests
// only on interactions.go, which takes the file's first bytes.
package trusted

import "github.com/lratify/lratify/flat"

// A Verdict is the answer of a check.
type Verdict uint8

// The verdicts. Verified and Satisfiable say something of the formula, and so does Derivation if it comes from [Kernel.Derives].
const (
	Unknown Verdict = iota
	Verified
	NotVerified
	Satisfiable
	Derivation
	Valid
)

// String returns the verdict as the "s" line gives it.
func (v Verdict) String() string {
	if v > Valid {
		v = Unknown
	}
	return [...]string{"UNKNOWN", "VERIFIED", "NOT VERIFIED", "SATISFIABLE", "DERIVATION", "VALID"}[v]
}

// MarshalText returns what String does.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// A Kernel is a [flat.Checker] that has been loaded with a formula. Its methods are
// safe with any arguments, but it is for one goroutine at a time.
type Kernel struct{ checker flat.Checker }

// Lemma is [flat.Kernel.Lemma].
func (k *Kernel) Lemma(slot flat.Slot, clause []flat.Lit, witness []flat.Mapping, hints, own []flat.Slot, cases [][]flat.Slot) (flat.Outcome, flat.Slot) {
	return k.checker.Lemma(slot, clause, witness, hints, own, cases)
}

// Delete is [flat.Kernel.Delete].
func (k *Kernel) Delete(slot flat.Slot) { k.checker.Delete(slot) }

// Verdict returns Verified if the kernel has refuted the formula, and otherwise Unknown.
func (k *Kernel) Verdict() Verdict {
	if k.checker.Refuted() {
		return Verified
	}
	return Unknown
}

// Solution returns Satisfiable if [flat.Checker.Solves] accepts a model, or else NotVerified and
// the first clause that fails. The verdict is Unknown if the kernel has been offered a step.
func (k *Kernel) Solution(signs []int8) (_ Verdict, failing flat.Slot) {
	solved, failing := k.checker.Solves(signs)
	switch {
	case solved:
		return Satisfiable, failing
	case failing == flat.NoSlot:
		return Unknown, failing
	}
	return NotVerified, failing
}

// Derives returns Derivation if [flat.Checker.Derives] accepts a goal, and otherwise Unknown.
func (k *Kernel) Derives(goal *Kernel, numbers []int32, slots []flat.Slot, places [][]int32) Verdict {
	if k.checker.Derives(&goal.checker, numbers, slots, places) {
		return Derivation
	}
	return Unknown
}

// IsBarred is [flat.Kernel.IsBarred].
func (k *Kernel) IsBarred(l flat.Lit) bool { return k.checker.IsBarred(l) }

// HoldsFile is [flat.Checker.HoldsFile].
func (k *Kernel) HoldsFile() bool { return k.checker.HoldsFile() }

// Slots is [flat.Kernel.Slots].
func (k *Kernel) Slots() int { return k.checker.Slots() }

// Variables is [flat.Checker.Variables].
func (k *Kernel) Variables() int { return k.checker.Variables() }

// Header is [flat.Checker.Header].
func (k *Kernel) Header() (variables, clauses int) { return k.checker.Header() }

// Clause appends the clause in a slot to buffer. A free slot has no literals.
func (k *Kernel) Clause(buffer []flat.Lit, slot flat.Slot) []flat.Lit {
	for i := range k.checker.Size(slot) {
		buffer = append(buffer, k.checker.Literal(slot, i))
	}
	return buffer
}
