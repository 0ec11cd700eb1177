package thm

import "github.com/lratify/lratify/apps/internal/circuit/aig"

// narrow returns an operand, which may be absent, with no more bits than it needs on a path,
// if it is an exact integer there. Arithmetic on such operands leaves nothing free, so its
// circuits are small, and a term that comes twice is built once.
func (t *translation) narrow(v *value, p path) *value {
	if !t.Narrow || v == nil || v.isInteger == aig.False {
		return v
	}
	doubt := t.Or(v.isInteger.Not(), t.inexact(v.integer))
	if doubt == aig.False || !t.rulesOut(p, doubt) {
		return v
	}
	bits := v.integer.bits
	for len(bits) > 1 && t.rulesOut(p, t.Xor(bits[len(bits)-1], bits[len(bits)-2])) {
		bits = bits[:len(bits)-1]
	}
	n := signed(bits)
	if t.rulesOut(p, n.negative()) {
		n = natural(bits, n.high)
	}
	return integer(n)
}
