package flat

// This file is for incremental solving, in which input clauses and lemmas alternate.
//
// A lemma that is not RUP need not follow from the inputs. It is harmless only as long as nothing
// depends on the variables that its witness moves. So those are barred from later inputs and conclusions.

// Input adds a clause to the inputs, unchecked, and puts it in the slot in place of whatever
// was there. Its outcomes are those of [Kernel.Lemma] that need no hints, and Barred.
func (k *Kernel) Input(slot Slot, clause []Lit) Outcome {
	if len(k.staged) > 0 {
		return Staging
	}
	room := k.makeRoom(slot, clause, nil)
	if room != Accepted {
		return room
	}
	if k.hasBarred() {
		return Barred
	}
	k.free(slot)
	k.admit(slot)
	return Accepted
}

// Implies returns Accepted only if every solution of the inputs so far satisfies the clause. So the
// inputs are unsatisfiable under the assumptions that are its negation. The clause must be RUP by the
// hints, unless the kernel is refuted. It is not stored. The results are as for [Kernel.Lemma].
func (k *Kernel) Implies(clause []Lit, hints []Slot) (Outcome, Slot) {
	if k.refuted {
		return Accepted, NoSlot
	}
	if len(k.staged) > 0 {
		return Staging, NoSlot
	}
	room := k.makeRoomForVariables(clause, nil)
	if room != Accepted {
		return room, NoSlot
	}
	if k.hasBarred() {
		return Barred, NoSlot
	}
	return k.refuteIncoming(hints)
}

// IsBarred reports whether the witness of an accepted lemma has moved the literal's variable.
func (k *Kernel) IsBarred(l Lit) bool {
	variable := int(l >> 1)
	if variable < 0 || variable >= len(k.barred) {
		return false
	}
	return k.barred[variable]
}

// hasBarred reports whether the incoming clause has a barred variable.
func (k *Kernel) hasBarred() bool {
	for _, l := range k.incoming {
		if k.IsBarred(l) {
			return true
		}
	}
	return false
}

// bar bars the variables that the witness maps.
func (k *Kernel) bar() {
	variables := k.width >> 1
	if len(k.barred) < variables {
		k.barred = append(k.barred, make([]bool, variables-len(k.barred))...)
	}
	for _, m := range k.witness {
		k.barred[m.From>>1] = true
	}
}
