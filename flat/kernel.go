// Package flat is the array model: a [Kernel] that checks hinted steps, and a
// [Checker] that loads one from the bytes of a DIMACS file.
//
// Trust: every verdict comes from here, and nothing is assumed of a caller's
// arguments. proofs/coq proves this source sound, and so it keeps to a subset
// of Go: every loop is bounded, and no slice is shared with a caller.
// Do not copy a Kernel or a Checker, use one from two goroutines, or use one
// after a panic.
package flat

import "math"

// Lengths and parsed numbers are reasoned about as 64-bit integers, so this
// does not compile where int is narrower.
const _ int = math.MaxInt64

// A Lit is a literal: twice its variable, plus one if it is negated.
type Lit int32

// Not returns the negation of l.
func (l Lit) Not() Lit { return l ^ 1 }

// Number returns l as DIMACS writes it.
func (l Lit) Number() int32 { return int32(l>>1) * (1 - 2*int32(l&1)) }

// LitOf is the inverse of [Lit.Number].
func LitOf(n int32) Lit { return Lit(max(2*n, 1-2*n)) }

// A Slot is a place for one clause. The formula's clauses take slots 0, 1, ...
// and the caller picks the slot of each lemma.
type Slot uint32

// NoSlot names no clause.
const NoSlot Slot = math.MaxUint32

// longClause is the length above which a deleted clause gives up its buffer.
// Shorter buffers are kept for the slot's next clause.
const longClause = 64

// A Kernel holds the live clauses and admits a lemma only if its hints justify
// it. The zero Kernel holds none.
//
// Invariant: if the loaded clauses have a solution, then so do the live ones,
// and refuted is false.
type Kernel struct {
	clauses     [][]Lit  // by slot; empty if the slot is free
	occurrences []uint32 // by literal: how often it stands in clauses
	incoming    []Lit    // the clause being admitted, out of its caller's reach
	assignment  assignment
	sealed      bool // a lemma was offered, so the formula is complete
	refuted     bool // the empty clause was admitted
}

// Load adds a clause of the formula in the next slot. It refuses once Lemma has
// been called, as a RAT lemma is only valid for the clauses that came before it.
func (k *Kernel) Load(clause []Lit) bool {
	if k.sealed || len(k.clauses) >= int(NoSlot) {
		return false
	}
	k.receive(clause)
	k.admit(Slot(len(k.clauses)))
	return true
}

// Lemma checks a clause and, if the outcome is Accepted, puts it in the slot in
// place of whatever was there. Otherwise the live clauses stay as they were,
// and the second result is the clause to blame, or NoSlot.
//
// With the clause assumed false, each hint must be a unit, until one is a
// conflict. Failing a conflict the clause must be RAT on its first literal.
// Then there is a case for each clause that holds the negated pivot, in rising
// order of slots: that candidate, then hints that lead on to a conflict.
func (k *Kernel) Lemma(slot Slot, clause []Lit, hints []Slot, cases [][]Slot) (Outcome, Slot) {
	k.sealed = true
	k.receive(clause)
	outcome, culprit := k.justify(hints, cases)
	if outcome == Accepted {
		k.admit(slot)
	}
	return outcome, culprit
}

// Delete frees the slot. It does nothing if the slot is free.
func (k *Kernel) Delete(slot Slot) {
	if int(slot) >= len(k.clauses) {
		return
	}
	for _, l := range k.clauses[slot] {
		k.occurrences[l]--
	}
	if len(k.clauses[slot]) > longClause {
		k.clauses[slot] = nil
	} else {
		k.clauses[slot] = k.clauses[slot][:0]
	}
}

// Refuted reports whether the loaded clauses have been shown unsatisfiable.
func (k *Kernel) Refuted() bool { return k.refuted }

// Slots returns the number of slots, free ones included.
func (k *Kernel) Slots() int { return len(k.clauses) }

// Size returns the length of the clause in the slot, or 0 if it is free.
func (k *Kernel) Size(slot Slot) int {
	if int(slot) >= len(k.clauses) {
		return 0
	}
	return len(k.clauses[slot])
}

// Literal returns literal i of the clause in the slot.
func (k *Kernel) Literal(slot Slot, i int) Lit { return k.clauses[slot][i] }

// receive copies the clause, so that what is checked is what is stored, and
// makes room for its variables.
func (k *Kernel) receive(clause []Lit) {
	k.incoming = append(k.incoming[:0], clause...)
	for _, l := range k.incoming {
		if int(l) >= len(k.occurrences) {
			missing := int(l|1) + 1 - len(k.occurrences)
			k.occurrences = append(k.occurrences, make([]uint32, missing)...)
			k.assignment.grow(missing)
		}
	}
}

// admit makes the incoming clause live.
func (k *Kernel) admit(slot Slot) {
	if int(slot) >= len(k.clauses) {
		k.clauses = append(k.clauses, make([][]Lit, int(slot)+1-len(k.clauses))...)
	}
	k.Delete(slot)
	for _, l := range k.incoming {
		if k.occurrences[l] == math.MaxUint32 {
			panic("flat: a literal occurs too often to count")
		}
		k.occurrences[l]++
	}
	k.clauses[slot] = append(k.clauses[slot][:0], k.incoming...)
	if len(k.incoming) == 0 {
		k.refuted = true
	}
}
