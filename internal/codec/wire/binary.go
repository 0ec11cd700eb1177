package wire

import (
	"encoding/binary"
)

// binaryNumber reads seven bits a byte, low bits first.
func (s *Scanner) binaryNumber() (uint64, error) {
	for {
		code, size := binary.Uvarint(s.buffer[s.next:])
		switch {
		case size > 0:
			s.next += size
			return code, nil
		case size < 0:
			return 0, s.Fail(s.Position(), errTooLarge)
		case !s.fill(len(s.buffer) - s.next + 1):
			return 0, s.cut()
		}
	}
}

// payload gives, by a number's length, the bits of a word that are its own. A longer number has none.
var payload = func() (bits [256]uint64) {
	for length := 1; length <= 8; length++ {
		bits[length] = bits[length-1]<<8 | 0x7f
	}
	return bits
}()

// binaryRun is the quick part of List. It takes numbers of up to eight bytes, and
// reports whether it reached the 0.
func (s *Scanner) binaryRun() (ended bool) {
	for {
		b, ends, room := s.block()
		n, taken := 0, 0
		for ; ends != 0; ends &= ends - 1 {
			next := lowest(ends) + 1
			word := b.word(taken) & payload[uint8(next-taken)]
			if word == 0 {
				if ended = next-taken <= 8; ended {
					taken = next
				}
				break
			}
			code := squeeze(uint32(word))
			if word>>32 != 0 {
				code |= squeeze(uint32(word>>32)) << 28
			}
			room[n&(blockSize-1)], n, taken = code, n+1, next
		}
		s.codes, s.next = s.codes[:len(s.codes)+n], s.next+taken
		if ended || n == 0 {
			return ended
		}
	}
}

// squeeze closes the gaps between four groups of seven bits.
func squeeze(word uint32) uint64 {
	word -= word & 0x7f007f00 >> 1
	return uint64(word - word>>16*(1<<16-1<<14))
}
