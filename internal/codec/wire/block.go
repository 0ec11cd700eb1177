package wire

// Lists are read a block at a time. First the ends of all numbers in the block are
// found, so that no number has to wait for the length of the one before it. Then each
// is decoded from one word, with no branch on its length.

import (
	"encoding/binary"

	"github.com/lratify/lratify/internal/table"
)

const (
	blockSize = 64

	// slack is how far the buffer goes on past its bytes. So a block, and a word that
	// starts in it, can always be loaded.
	slack = blockSize + 16

	ones     = 0x0101010101010101
	highBits = 0x80 * ones
)

type block [slack]byte

// block returns the bytes that come next, a mask of those that have been read from
// the file, and room for a block's numbers after the codes so far.
func (s *Scanner) block() (_ *block, filled uint64, room *[blockSize]uint64) {
	s.codes = table.Grow(s.codes, blockSize)
	return (*block)(s.buffer[s.next : s.next+slack]), 1<<uint(len(s.buffer)-s.next) - 1,
		(*[blockSize]uint64)(s.codes[len(s.codes):cap(s.codes)])
}

func (b *block) word(at int) uint64 { return binary.LittleEndian.Uint64(b[at:]) }

// below returns a bit for each byte of the block, which is set if the byte is below a
// bound. Unless that is 0x80, a byte above 0x7f may spoil its own bit and the next.
func (b *block) below(bound uint64) uint64 {
	raise := (0x80 - bound) * ones
	eight := func(at int) uint64 { return (^(b.word(at) + raise) & highBits) * 0x2040810204081 >> 56 << at }
	return eight(0) | eight(8) | eight(16) | eight(24) | eight(32) | eight(40) | eight(48) | eight(56)
}

// lowest returns the index of the lowest bit that is set, by a de Bruijn sequence.
// bits.TrailingZeros64 compiles to BSF, which waits for the old value of its result's
// register, and so would chain the numbers together again.
func lowest(mask uint64) int { return int(bitAt[mask&-mask*deBruijn>>58]) }

const deBruijn = 0x03f79d71b4ca8b09

var bitAt = func() (table [64]uint8) {
	for i := range table {
		table[uint64(deBruijn)<<i>>58] = uint8(i)
	}
	return table
}()
