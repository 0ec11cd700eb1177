package wire

// Lists are read a block at a time. The ends of the numbers are found first, for the whole
// buffer, so that no number has to wait for the length of the one before it. Then each
// is decoded from one word, with no branch on its length.

import (
	"encoding/binary"

	"github.com/lratify/lratify/internal/table"
)

const (
	blockSize = 64

	// An array of byteValues items needs no bounds check when its index is a uint8.
	byteValues = 256

	// slack is the spare capacity at the end of the buffer. It lets an 8-byte word be
	// loaded at any uint8 offset from the next unread byte.
	slack = byteValues + 8

	ones     = 0x0101010101010101
	highBits = 0x80 * ones
)

type block [slack]byte

func (b *block) word(at uint8) uint64 { return binary.LittleEndian.Uint64(b[at:]) }

// block returns the bytes that come next, and a bit for each that ends a number: its last
// byte in binary, and the white space after it in text. It also makes room for their codes.
func (s *Scanner) block() (_ *block, ends uint64, room *[byteValues]uint64) {
	if len(s.ends) == 0 {
		s.findEnds()
	}
	if cap(s.codes)-len(s.codes) < len(room) {
		s.codes = table.Grow(s.codes, len(room))
	}
	i, shift := uint(s.next)/blockSize, uint(s.next)%blockSize
	return (*block)(s.buffer[s.next : s.next+slack]), s.ends[i]>>shift | s.ends[i+1]<<1<<(63-shift),
		(*[byteValues]uint64)(s.codes[len(s.codes):cap(s.codes)])
}

// findEnds marks the bytes of the buffer that are below 0x80 in binary, or are no greater
// than a space in text. There a byte that is not ASCII may spoil its own mark and the next.
func (s *Scanner) findEnds() {
	raise := uint64(0)
	if !s.binary {
		raise = (0x7f - ' ') * ones
	}
	for start := 0; start <= len(s.buffer); start += blockSize {
		b := (*block)(s.buffer[start : start+slack])
		eight := func(at uint8) uint64 { return (^(b.word(at) + raise) & highBits) * 0x2040810204081 >> 56 << at }
		ends := eight(0) | eight(8) | eight(16) | eight(24) | eight(32) | eight(40) | eight(48) | eight(56)
		s.ends = append(s.ends, ends&(1<<uint(len(s.buffer)-start)-1))
	}
	s.ends = append(s.ends, 0)
}

// pastLowest returns 1 + the index of the lowest bit that is set, by a de Bruijn sequence.
// bits.TrailingZeros64 compiles to BSF, which waits for the old value of its result's
// register, and so would chain the numbers together again.
func pastLowest(mask uint64) uint8 { return pastBit[mask&-mask*deBruijn>>58] }

const deBruijn = 0x03f79d71b4ca8b09

var pastBit = func() (table [64]uint8) {
	for i := range table {
		table[uint64(deBruijn)<<i>>58] = uint8(i + 1)
	}
	return table
}()
