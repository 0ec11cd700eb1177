package flat

// padding fills what a clause leaves of its row or its last block. No clause has this
// literal, as there is no variable 0.
const padding Lit = 0

// A row has the start of a clause. Most hints are clauses of two or three literals,
// and for those it is all that has to be read.
type row struct {
	a, b, c Lit

	// rest is the clause's size if that is at most inRow, and so 0 for a free slot.
	// Otherwise it is the index of the block that has the fourth literal.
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
	firstBlock = inRow + 1 // those before it are not used, so that an index differs from a size
)

// MaxSize is the most literals that a clause may have.
const MaxSize = 1 << 28

// maxBlocks leaves room for one more clause below the largest value of rest.
const maxBlocks = 1<<32 - MaxSize

// A store holds a clause, or none, in each slot.
//
// Invariant: the row of a long clause leads to blocks that have its other literals. Its
// slot owns those, and no later ones. Any earlier ones that it owns are garbage.
type store struct {
	slots int
	rows  []row // by slot; those past the slots are free

	used   int     // the blocks from here on are free
	blocks []block // oldest first
	owners []Slot  // by block: the slot for which it was written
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
	return inRow + int(blocks[rest].left)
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
	return inside(blocks[int(r.rest)+passed], i-inRow-passed*inBlock)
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
func (s *store) full() bool { return s.used >= maxBlocks }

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
	rest := len(clause)
	if rest > inRow {
		rest = s.spill(slot, clause)
	}
	s.rows[slot] = row{padded(clause, 0), padded(clause, 1), padded(clause, 2), uint32(rest)}
}

// spill puts in new blocks what a row has no room for, and returns the index of the first.
func (s *store) spill(owner Slot, clause []Lit) int {
	n := blocksFor(len(clause) - inRow)
	s.reserve(n)
	first := s.used
	for i := range n {
		s.pack(owner, clause[inRow+i*inBlock:])
	}
	return first
}

// blocksFor returns how many blocks so many literals take.
func blocksFor(literals int) int { return (literals + inBlock - 1) / inBlock }

// pack fills the next block with the first of some literals. It writes in place, as a
// copy would wait for each of these writes.
func (s *store) pack(owner Slot, literals []Lit) {
	i := s.used
	s.blocks[i].a = literals[0]
	s.blocks[i].b = padded(literals, 1)
	s.blocks[i].c = padded(literals, 2)
	s.blocks[i].d = padded(literals, 3)
	s.blocks[i].e = padded(literals, 4)
	s.blocks[i].f = padded(literals, 5)
	s.blocks[i].g = padded(literals, 6)
	s.blocks[i].left = int32(len(literals))
	s.owners[i] = owner
	s.used = i + 1
}

// padded returns literal i or, past the end, padding.
func padded(literals []Lit, i int) Lit {
	if i < len(literals) {
		return literals[i]
	}
	return padding
}

// remove frees a slot, and leaves its blocks as garbage.
func (s *store) remove(slot Slot) { s.rows[slot] = row{padding, padding, padding, 0} }

// reserve makes room for n blocks. If it has to compact, it leaves a quarter of
// them free at least, so that the time is linear in the number of blocks written.
func (s *store) reserve(n int) {
	if s.used+n <= len(s.blocks) {
		return
	}
	s.compact()
	needed := s.used + n
	if 4*needed > 3*len(s.blocks) {
		more := 2*needed - len(s.blocks)
		s.blocks = append(s.blocks, make([]block, more)...)
		s.owners = append(s.owners, make([]Slot, more)...)
	}
}

// compact moves the blocks that are not garbage to the front, in order.
func (s *store) compact() {
	kept := firstBlock
	for passed := range s.used - firstBlock {
		i := firstBlock + passed
		owner := s.owners[i]
		first := int(s.rows[owner].rest)
		if first < firstBlock || first > i {
			continue
		}
		if first == i {
			s.rows[owner].rest = uint32(kept)
		}
		s.blocks[kept] = s.blocks[i]
		s.owners[kept] = owner
		kept++
	}
	s.used = kept
}
