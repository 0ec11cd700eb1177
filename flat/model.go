package flat

// Solves reports whether a model satisfies every clause of the file. If not, the second result is
// the first clause that fails, or NoSlot if [Checker.HoldsFile] is false.
//
// The model gives each variable a sign. One whose sign is 0, or that is past the end, has no value.
func (c *Checker) Solves(signs []int8) (bool, Slot) {
	if !c.HoldsFile() {
		return false, NoSlot
	}
	for slot := range c.Slots() {
		if !c.satisfied(Slot(slot), signs) {
			return false, Slot(slot)
		}
	}
	return true, NoSlot
}

// satisfied reports whether the model makes some literal in the slot true.
func (c *Checker) satisfied(slot Slot, signs []int8) bool {
	for i := range c.Size(slot) {
		if isTrue(c.Literal(slot, i), signs) {
			return true
		}
	}
	return false
}

// isTrue reports whether the model makes a literal true.
func isTrue(l Lit, signs []int8) bool {
	variable := int(l >> 1)
	if variable < 1 || variable >= len(signs) {
		return false
	}
	if l&1 == 1 {
		return signs[variable] < 0
	}
	return signs[variable] > 0
}
