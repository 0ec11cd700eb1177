package flat

// This file confirms that a derivation has reached its goal, which is a second file.

// Derives reports whether the goal's file is satisfiable if this checker's is. That is so if
// every clause of the goal is live here, or if this checker is refuted. The goal must hold its file.
//
// The other arguments are hints. Clause i of the goal is to be found in slots[i]. Order and repeats may differ, so
// places[i] has the index in that slot of each of the clause's literals, and then the index in the clause of each of the slot's.
//
// A lemma may have brought in a variable under another number than the goal has for it. So the goal's
// variable v is taken for variable numbers[v] here, unless that is 0. Any such table keeps the goal satisfiable.
func (c *Checker) Derives(goal *Checker, numbers []int32, slots []Slot, places [][]int32) bool {
	if c.stage != loaded || c.extended || c.kernel.Staged() > 0 || !goal.HoldsFile() {
		return false
	}
	if c.kernel.Refuted() {
		return true
	}
	if len(slots) != goal.Slots() || len(places) != goal.Slots() {
		return false
	}
	for i := range goal.Slots() {
		if !c.matches(slots[i], goal, Slot(i), numbers, places[i]) {
			return false
		}
	}
	return true
}

// matches reports whether a slot holds a clause of the goal. A free slot holds none.
func (c *Checker) matches(slot Slot, goal *Checker, clause Slot, numbers, places []int32) bool {
	n := goal.Size(clause)
	if c.Size(slot) == 0 || len(places) < n || len(places[n:]) != c.Size(slot) {
		return false
	}
	return c.slotHasClause(slot, goal, clause, numbers, places) && c.clauseHasSlot(slot, goal, clause, numbers, places[n:])
}

// slotHasClause reports whether a slot has each literal of a clause of the goal, at the given place.
func (c *Checker) slotHasClause(slot Slot, goal *Checker, clause Slot, numbers, places []int32) bool {
	for i := range goal.Size(clause) {
		if !corresponds(goal.Literal(clause, i), c.Literal(slot, int(places[i])), numbers) {
			return false
		}
	}
	return true
}

// clauseHasSlot reports whether a clause of the goal has each literal of a slot, at the given place.
func (c *Checker) clauseHasSlot(slot Slot, goal *Checker, clause Slot, numbers, places []int32) bool {
	for i := range c.Size(slot) {
		if !corresponds(goal.Literal(clause, int(places[i])), c.Literal(slot, i), numbers) {
			return false
		}
	}
	return true
}

// corresponds reports whether a literal of the goal is a live clause's, once its variable is renumbered.
func corresponds(wanted, found Lit, numbers []int32) bool {
	if wanted < 0 || found < 0 || wanted&1 != found&1 {
		return false
	}
	variable := int(wanted >> 1)
	if variable < len(numbers) && numbers[variable] != 0 {
		variable = int(numbers[variable])
	}
	return variable == int(found>>1)
}
