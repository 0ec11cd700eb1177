package wire

import (
	"encoding/binary"
	"math"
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
var payload = func() (bits [byteValues]uint64) {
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
		var n, taken uint8
		for ; ends != 0; ends &= ends - 1 {
			next := pastLowest(ends)
			word := b.word(taken) & payload[next-taken]
			code := squeeze(uint32(word))
			if word-1 >= math.MaxUint32 { // 0, or more than four bytes
				if word == 0 {
					if ended = next-taken <= 8; ended {
						taken = next
					}
					break
				}
				code |= squeeze(uint32(word>>32)) << 28
			}
			room[n], n, taken = code, n+1, next
		}
		s.codes, s.next = s.codes[:len(s.codes)+int(n)], s.next+int(taken)
		if ended || n == 0 {
			return ended
		}
	}
}

// squeeze closes the gaps between four groups of seven bits, by moving the low ones up.
func squeeze(word uint32) uint64 {
	word += word & 0x007f007f
	return uint64((word + 3*(word&0xffff)) >> 3)
}
