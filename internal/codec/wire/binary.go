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

// binaryRun is the quick part of List. It takes numbers of up to four bytes,
// with no branch on their length, and reports whether it reached the 0.
func (s *Scanner) binaryRun() bool {
	buffer, next, codes := s.buffer, s.next, s.codes
	ended := false
	for next+4 <= len(buffer) {
		word := binary.LittleEndian.Uint32(buffer[next:])
		stops := ^word & 0x80808080
		if stops == 0 {
			break
		}
		next += bits.TrailingZeros32(stops)>>3 + 1
		word &= stops ^ (stops - 1)
		word = word&0x007f007f | word&0x7f007f00>>1
		if word = word&0x3fff | word>>16<<14; word == 0 {
			ended = true
			break
		}
		codes = append(codes, uint64(word))
	}
	s.next, s.codes = next, codes
	return ended
}
