package flat

// padding fills what a clause leaves of its row or its last block. No clause has this
// literal, as there is no variable 0.
const padding Lit = 0

// A row has the start of a clause. Most hints are clauses of two or three literals,
// and for those it is all that has to be read.
type row struct {
	a, b, c Lit

	// rest is the clause's size if that is at most inRow, and so 0 for a free slot.
	// Otherwise it is firstBlock plus the index of the block that has the fourth literal.
	rest uint32
}

// A block has the next literals of a long clause. Its blocks lie one after the other.
type block struct {
	a, b, c, d, e, f, g Lit

	left int32 // how many literals this block and the later ones have between them
}

const (
	inRow      = 3
	inBlock    = 7
	firstBlock = inRow + 1
)

// MaxSize is the most literals that a clause may have.
const MaxSize = 1 << 28

// maxBlocks leaves room for one more clause below the largest value of rest.
const maxBlocks = 1<<32 - MaxSize

// A store holds a clause, or none, in each slot.
//
// Invariant: the row of a long clause leads to blocks that have its other literals.
type store struct {
	slots  int
	rows   []row // by slot; those past the slots are free
	blocks []block

	kept  int     // how many blocks the last compaction left
	spare []block // for compact
}

// size returns the length of the clause in the slot, or 0 if it is free.
func (s *store) size(slot Slot) int { return size(s.rows, s.blocks, slot) }

// literal returns literal i of the clause in the slot, which has that many.
func (s *store) literal(slot Slot, i int) Lit { return literal(s.rows, s.blocks, slot, i) }

func size(rows []row, blocks []block, slot Slot) int {
	if int(slot) >= len(rows) {
		return 0
	}
	rest := rows[slot].rest
	if rest < firstBlock {
		return int(rest)
	}
	return inRow + int(blocks[rest-firstBlock].left)
}

func literal(rows []row, blocks []block, slot Slot, i int) Lit {
	r := rows[slot]
	switch i {
	case 0:
		return r.a
	case 1:
		return r.b
	case 2:
		return r.c
	}
	passed := (i - inRow) / inBlock
	return inside(blocks[int(r.rest)-firstBlock+passed], i-inRow-passed*inBlock)
}

// inside returns literal i of a block.
func inside(b block, i int) Lit {
	switch i {
	case 0:
		return b.a
	case 1:
		return b.b
	case 2:
		return b.c
	case 3:
		return b.d
	case 4:
		return b.e
	case 5:
		return b.f
	}
	return b.g
}

// full reports whether a long clause might not fit.
func (s *store) full() bool { return len(s.blocks) >= maxBlocks }

// extend adds free slots, up to the given number. The rows double, so that
// growing takes few copies.
func (s *store) extend(slots int) {
	s.slots = slots
	if slots > len(s.rows) {
		s.rows = append(s.rows, make([]row, slots)...)
	}
}

// put stores a clause in a slot that is free.
func (s *store) put(slot Slot, clause []Lit) {
	n := len(clause)
	switch {
	case n > inRow:
		s.rows[slot] = row{clause[0], clause[1], clause[2], uint32(firstBlock + len(s.blocks))}
		s.pack(clause[inRow:])
	case n > 0:
		s.rows[slot] = row{clause[0], padded(clause, 1), padded(clause, 2), uint32(n)}
	}
}

// blocksFor returns how many blocks so many literals take.
func blocksFor(literals int) int { return (literals + inBlock - 1) / inBlock }

// pack appends the literals as blocks.
func (s *store) pack(literals []Lit) {
	for i := range blocksFor(len(literals)) {
		s.blocks = append(s.blocks, blockOf(literals[i*inBlock:]))
	}
}

// blockOf returns the first block of some literals.
func blockOf(literals []Lit) block {
	return block{literals[0], padded(literals, 1), padded(literals, 2), padded(literals, 3),
		padded(literals, 4), padded(literals, 5), padded(literals, 6), int32(len(literals))}
}

// padded returns literal i or, past the end, padding.
func padded(literals []Lit, i int) Lit {
	if i < len(literals) {
		return literals[i]
	}
	return padding
}

// remove frees a slot. Its blocks stay, until there are enough new ones to pay for
// going through all the rows and copying the others.
func (s *store) remove(slot Slot) {
	s.rows[slot] = row{padding, padding, padding, 0}
	if len(s.blocks) > s.kept+s.kept>>1+s.slots>>2 {
		s.compact()
	}
}

// compact copies the blocks that are in use, with no gaps between them.
func (s *store) compact() {
	s.spare = s.spare[:0]
	for slot := range s.slots {
		rest := s.rows[slot].rest
		if rest >= firstBlock {
			s.rows[slot].rest = uint32(firstBlock + len(s.spare))
			s.move(int(rest) - firstBlock)
		}
	}
	s.blocks = append(s.blocks[:0], s.spare...)
	s.kept = len(s.blocks)
}

// move appends one clause's blocks to the spare ones.
func (s *store) move(first int) {
	for i := range blocksFor(int(s.blocks[first].left)) {
		s.spare = append(s.spare, s.blocks[first+i])
	}
}
