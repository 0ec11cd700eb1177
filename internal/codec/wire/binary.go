package wire

import (
	"encoding/binary"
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

// payload gives, by a number's length, the bits of a word that are its own. A longer number has none.
var payload = [256]uint32{1: 0x7f, 2: 0x7f7f, 3: 0x7f7f7f, 4: 0x7f7f7f7f}

// binaryRun is the quick part of List. It takes a block's numbers of up to four bytes,
// and returns how many bytes those are, and whether it reached the 0.
func (s *Scanner) binaryRun() (taken int, ended bool) {
	b, filled, room := s.block()
	n := 0
	for ends := b.below(0x80) & filled; ends != 0; ends &= ends - 1 {
		next := lowest(ends) + 1
		word := binary.LittleEndian.Uint32(b[taken&(blockSize-1):]) & payload[uint8(next-taken)]
		if word == 0 {
			if ended = next-taken <= 4; ended {
				taken = next
			}
			break
		}
		taken = next
		word -= word & 0x7f007f00 >> 1
		word -= word >> 16 * (1<<16 - 1<<14)
		room[n&(blockSize-1)] = uint64(word)
		n++
	}
	s.codes = s.codes[:len(s.codes)+n]
	return taken, ended
}
