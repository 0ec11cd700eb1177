package aiger

// A numbering gives each variable of a file an index: 0 for the constant, and then
// 1, 2 and so on in the order of their definitions. Most files number them so
// themselves, and then it takes no memory.
type numbering struct {
	inOrder uint32            // the variables up to this one are their own indices
	later   []uint32          // the literals defined after those
	indices map[uint32]uint32 // of those, by literal
}

func (n *numbering) count() int { return int(n.inOrder) + len(n.later) }

// add gives the next index to an even literal.
func (n *numbering) add(literal uint32) {
	if n.later == nil && literal/2 == n.inOrder+1 {
		n.inOrder++
		return
	}
	if n.later == nil {
		n.indices = map[uint32]uint32{}
	}
	n.later = append(n.later, literal)
	n.indices[literal] = uint32(n.count())
}

func (n *numbering) index(literal uint32) (_ int, defined bool) {
	if literal/2 <= n.inOrder {
		return int(literal / 2), true
	}
	index, defined := n.indices[literal&^1]
	return int(index), defined
}

// literal is the inverse of index.
func (n *numbering) literal(index int) uint32 {
	if index <= int(n.inOrder) {
		return uint32(2 * index)
	}
	return n.later[index-int(n.inOrder)-1]
}
