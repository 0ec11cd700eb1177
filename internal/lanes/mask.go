package lanes

import "math/bits"

// words is a mask as plain numbers. Lane i is bit i%64 of word i/64.
type words = [Width / 64]uint64

// count returns how many lanes a mask has.
func (p *Propagator) count(m mask) int {
	w := &p.words
	m.Store(w)
	return bits.OnesCount64(w[0]) + bits.OnesCount64(w[1]) + bits.OnesCount64(w[2]) + bits.OnesCount64(w[3])
}

// A lit is a [format.Lit] in 16 bits, so that it needs no bounds check as the index of a table.
// Its negation is l^1.
type lit = uint16

// padding fills up a short clause. It is false in every lane, as there is no variable 0.
const padding lit = 0

// masks has a mask for each literal. Only the pages that are used take memory.
type masks [1 << 16]mask
