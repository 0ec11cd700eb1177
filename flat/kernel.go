// Package flat is the array model: a [Kernel] that checks hinted steps, and a
// [Checker] that loads one from the bytes of a DIMACS file.
//
// Trust: every verdict comes from here, and nothing is assumed of a caller's
// arguments. proofs/coq proves this source sound, and so it keeps to a subset
// of Go: every loop is bounded, and no slice is shared with a caller.
// No call panics, whatever its arguments. Do not copy a Kernel or a Checker, or use
// one from two goroutines, except as [Kernel.Confirm] allows.
package flat

import "math"

// Lengths and parsed numbers are reasoned about as 64-bit integers, so this
// does not compile where int is narrower.
const _ int = math.MaxInt64

// A Lit is a literal: twice its variable, plus one if it is negated. Variables start at 1.
type Lit int32

// Not returns the negation of l.
func (l Lit) Not() Lit { return l ^ 1 }

// LitOf returns the literal that files write as n.
func LitOf(n int32) Lit {
	if n < 0 {
		return Lit(1 - 2*n)
	}
	return Lit(2 * n)
}

// Number returns the literal as files write it.
func (l Lit) Number() int32 { return int32(l>>1) * int32(1-2*(l&1)) }

// A Slot is a place for one clause. The formula's clauses take slots 0, 1, ...
// and the caller picks the slot of each lemma.
type Slot uint32

// NoSlot names no clause.
const NoSlot Slot = math.MaxUint32

// stride is how many slots, and how many variables, one call may add beyond what its
// clause needs. So no call asks for memory out of proportion to its arguments.
const stride = 64

// A Kernel holds the live clauses and admits a lemma only if its hints justify
// it. The zero Kernel holds none.
//
// Invariant: for each solution of the inputs, the live clauses have one that differs only
// in barred variables, and refuted is false. Every literal in the store is below the width, which is even.
type Kernel struct {
	store   store
	width   int
	refuted bool // the empty clause was admitted

	counting    bool
	occurrences []int // if counting, by literal: how often it stands in the store

	incoming   []Lit     // the clause being admitted, out of its caller's reach
	witness    []Mapping // and its witness
	assignment assignment

	// These are for lemmas that are not RUP; see cases.go.
	substitution substitution
	candidate    []Lit  // the clause whose image is being checked
	round        int    // counts such lemmas
	rounds       []int  // by slot: the last round in which it had a case
	barred       []bool // by variable; see inputs.go

	// These are for lemmas that are checked together; see batch.go.
	staged   []staged
	literals []Lit        // of the staged lemmas, one after the other
	ranks    []uint32     // by slot: 1 + the index of its lemma in staged, or else 0
	workers  []assignment // none, or MaxWorkers
}

// Load adds a clause of the formula in the next slot. It refuses a variable above [MaxVariable],
// and what [Kernel.Input] would, but no variable is too far for it.
func (k *Kernel) Load(clause []Lit) bool {
	if len(k.staged) > 0 || k.store.slots >= int(NoSlot) {
		return false
	}
	width := k.receive(clause)
	if width < 0 || width > 2*MaxVariable+2 || k.hasBarred() {
		return false
	}
	k.widen(width)
	k.store.extend(k.store.slots + 1)
	k.admit(Slot(k.store.slots - 1))
	return true
}

// Lemma checks a clause and, if the outcome is Accepted, puts it in the slot in
// place of whatever was there. Otherwise the live clauses stay as they were,
// and the second result is the clause to blame, or NoSlot.
//
// With the clause assumed false, each hint must be a unit, until one is a
// conflict. Failing a conflict the clause must be SR by the witness. An empty
// witness stands for the one that makes the first literal true, which is RAT.
// A candidate is a clause with a literal that the witness sends neither to itself nor to True.
// Each has one case, in any order: its slot, then hints that lead on to a conflict
// once its image is assumed false too. The hints for the lemma's image are its own.
//
// Each call makes room for some more slots and variables, if the lemma needs that.
// So one whose outcome is TooFar gets there, if it is repeated often enough.
func (k *Kernel) Lemma(slot Slot, clause []Lit, witness []Mapping, hints, own []Slot, cases [][]Slot) (Outcome, Slot) {
	if len(k.staged) > 0 {
		return Staging, NoSlot
	}
	room := k.makeRoom(slot, clause, witness)
	if room != Accepted {
		return room, NoSlot
	}
	outcome, culprit := k.justify(hints, own, cases)
	if outcome == Accepted {
		k.free(slot)
		k.admit(slot)
	}
	return outcome, culprit
}

// Delete frees the slot. It does nothing if the slot is free, or if any lemma is staged.
func (k *Kernel) Delete(slot Slot) {
	if len(k.staged) == 0 {
		k.free(slot)
	}
}

// Refuted reports whether the inputs have been shown unsatisfiable.
func (k *Kernel) Refuted() bool { return k.refuted }

// Slots returns the number of slots, free ones included.
func (k *Kernel) Slots() int { return k.store.slots }

// Size returns the length of the clause in the slot, or 0 if it is free.
func (k *Kernel) Size(slot Slot) int { return k.store.size(slot) }

// Literal returns literal i of the clause in the slot, or -1 if it has no such literal.
func (k *Kernel) Literal(slot Slot, i int) Lit {
	if i < 0 || i >= k.store.size(slot) {
		return noLit
	}
	return k.store.literal(slot, i)
}

// receive copies the clause, so that what is checked is what is stored. It returns the
// width that the clause needs, or -1 if it cannot be stored.
func (k *Kernel) receive(clause []Lit) int {
	if len(clause) > MaxSize || k.store.full() {
		return -1
	}
	k.incoming = append(k.incoming[:0], clause...)
	largest := noLit
	for _, l := range k.incoming {
		if l < 2 {
			return -1
		}
		if l > largest {
			largest = l
		}
	}
	return int(largest|1) + 1
}

// receiveWitness copies the witness. It returns the width that is needed for that
// and for the clause, or -1 if it has a literal that it may not have.
func (k *Kernel) receiveWitness(witness []Mapping, width int) int {
	if len(witness) > MaxSize {
		return -1
	}
	k.witness = append(k.witness[:0], witness...)
	for _, m := range k.witness {
		if m.From < 2 || m.To < 0 {
			return -1
		}
		if int(m.From|1) >= width {
			width = int(m.From|1) + 1
		}
		if int(m.To|1) >= width {
			width = int(m.To|1) + 1
		}
	}
	return width
}

// widen makes the width at least the given one.
func (k *Kernel) widen(width int) {
	if width <= k.width {
		return
	}
	if k.counting {
		k.occurrences = append(k.occurrences, make([]int, width-k.width)...)
	}
	k.width = width
}

// makeRoomForVariables receives a clause and its witness. It returns Accepted if there is now room for their variables.
func (k *Kernel) makeRoomForVariables(clause []Lit, witness []Mapping) Outcome {
	width := k.receive(clause)
	if width < 0 {
		return TooLarge
	}
	k.witness = k.witness[:0]
	if len(witness) > 0 {
		width = k.receiveWitness(witness, width)
	}
	if width < 0 {
		return TooLarge
	}
	most := k.width + 2*(len(clause)+2*len(witness)+stride)
	if width > most {
		k.widen(most)
		return TooFar
	}
	k.widen(width)
	return Accepted
}

// makeRoom is makeRoomForVariables, and then makes room for a slot.
func (k *Kernel) makeRoom(slot Slot, clause []Lit, witness []Mapping) Outcome {
	if slot == NoSlot {
		return TooLarge
	}
	room := k.makeRoomForVariables(clause, witness)
	if room != Accepted {
		return room
	}
	if int(slot) >= k.store.slots+stride {
		k.store.extend(k.store.slots + stride)
		return TooFar
	}
	if int(slot) >= k.store.slots {
		k.store.extend(int(slot) + 1)
	}
	return Accepted
}

// admit puts the incoming clause in a slot that is free.
func (k *Kernel) admit(slot Slot) {
	k.store.put(slot, k.incoming)
	k.recount(slot, 1)
	if len(k.incoming) == 0 {
		k.refuted = true
	}
}

// free empties a slot.
func (k *Kernel) free(slot Slot) {
	if int(slot) < k.store.slots {
		k.recount(slot, -1)
		k.store.remove(slot)
	}
}
