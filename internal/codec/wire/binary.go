package wire

import (
	"encoding/binary"
	"math/bits"
)

// binaryNumber reads seven bits a byte, low bits first.
func (s *Scanner) binaryNumber() (uint64, error) {
	for want := 1; s.fill(want); want++ {
		code, size := binary.Uvarint(s.buffer[s.next:])
		if size < 0 {
			return 0, s.Fail(s.Position(), errTooLarge)
		}
		if size > 0 {
			s.next += size
			return code, nil
		}
	}
	return 0, s.cut()
}

// binaryRun is the quick part of List. It takes a block's numbers of up to four bytes,
// and returns how many bytes those are, and whether it reached the 0.
func (s *Scanner) binaryRun() (taken int, ended bool) {
	b, filled, room := s.block()
	n := 0
	for ends := b.below(0x80) & filled; ends != 0; ends &= ends - 1 {
		word := binary.LittleEndian.Uint32(b[taken&(blockSize-1):])
		stops := ^word & 0x80808080
		if stops == 0 {
			break
		}
		taken = bits.TrailingZeros64(ends) + 1
		word &= stops ^ (stops - 1)
		word = word&0x007f007f | word&0x7f007f00>>1
		if word = word&0x3fff | word>>16<<14; word == 0 {
			ended = true
			break
		}
		room[n&(blockSize-1)] = uint64(word)
		n++
	}
	s.codes = s.codes[:len(s.codes)+n]
	return taken, ended
}
