package wire

import (
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/lratify/lratify/format"
)

// banners open the lines that solvers print around a proof.
var banners = []string{"s UNSAT", "s UNKNOWN", "o proof", "%RUP"}

func isSpace(b byte) bool { return b == ' ' || '\t' <= b && b <= '\r' }

// at reports whether the text comes next. It reads no further than it matches.
func (s *Scanner) at(text string) bool {
	for i := range len(text) {
		if !s.fill(i+1) || s.buffer[s.next+i] != text[i] {
			return false
		}
	}
	return true
}

// Take uses up the text if it comes next, and reports whether it does.
func (s *Scanner) Take(text string) bool {
	found := s.at(text)
	if found {
		s.next += len(text)
	}
	return found
}

// AtTextZero reports whether a line that holds only "0" comes next.
func (s *Scanner) AtTextZero() bool { return s.at("0\n") || s.at("0\r\n") }

// AtBinaryStep reports whether the step that comes next, after its letter, has a byte that text does not.
func (s *Scanner) AtBinaryStep() bool {
	const enough = 32
	for i := 1; i < enough && s.fill(i+1); i++ {
		switch b := s.buffer[s.next+i]; {
		case b > '~' || b < ' ' && !isSpace(b):
			return true
		case b == '0' && isSpace(s.buffer[s.next+i-1]):
			return false
		}
	}
	return false
}

// Word reads up to white space, or the start of a word too long to mean anything.
func (s *Scanner) Word() string {
	const longest = 32
	var word []byte
	for s.skipLayout(); len(word) < longest && s.fill(1) && !isSpace(s.buffer[s.next]); s.next++ {
		word = append(word, s.buffer[s.next])
	}
	return string(word)
}

// SkipLine stops before the line's end in text, so that it is counted, and after it
// in binary. There a 0 byte ends it too, as it does a comment of FRAT.
func (s *Scanner) SkipLine() {
	for s.fill(1) {
		b := s.buffer[s.next]
		if !s.binary && (b == '\n' || b == '\r') {
			return
		}
		s.next++
		if b == '\n' || b == 0 && s.binary {
			return
		}
	}
}

// skipLayout passes over white space and comments, and returns the next byte.
func (s *Scanner) skipLayout() (byte, bool) {
	for s.fill(1) {
		switch b := s.buffer[s.next]; {
		case b == 'c':
			s.SkipLine()
		case !isSpace(b):
			return b, true
		default:
			s.next++
			if b == '\n' || b == '\r' && s.fill(1) && s.buffer[s.next] != '\n' && s.buffer[s.next] != '\r' {
				s.line++
			}
		}
	}
	return 0, false
}

// textNumber reads a decimal integer that ends at white space or with the file.
func (s *Scanner) textNumber() (uint64, error) {
	line := s.line
	first, ok := s.skipLayout()
	if !ok {
		s.line = line // where the step broke off
		return 0, s.cut()
	}
	var sign, magnitude uint64
	if first == '-' {
		sign = 1
		s.next++
	}
	digits := 0
	for ; s.fill(1); s.next++ {
		b := s.buffer[s.next]
		if digits > 0 && isSpace(b) {
			break
		}
		digit := uint64(b - '0')
		if b == 'c' {
			return 0, s.Fail(s.Position(), errors.New("a comment breaks into a number; if a solver's log is mixed in, run it with -q"))
		}
		if digit > 9 {
			return 0, s.Fail(s.Position(), fmt.Errorf("unexpected %s in place of a number", format.Quote(b)))
		}
		if magnitude >= math.MaxInt64/10 && magnitude > (math.MaxInt64-digit)/10 {
			return 0, s.Fail(s.Position(), errTooLarge)
		}
		magnitude = 10*magnitude + digit
		digits++
	}
	switch {
	case digits == 0 || s.next == len(s.buffer) && s.err != io.EOF:
		return 0, s.cut()
	case sign == 1 && magnitude == 0:
		return 0, s.Fail(s.Position(), errors.New("-0 is not a number"))
	}
	return magnitude<<1 | sign, nil
}

// textRun is the quick part of List. It takes numbers of up to 16 digits that each follow
// one space, and reports whether it reached the 0.
func (s *Scanner) textRun() (ended bool) {
	for {
		b, ends, room := s.block()
		var n, taken uint8
		for ends &^= 1; ends != 0 && b[taken] == ' '; ends &= ends - 1 {
			sign := (uint64(b[taken+1]^'-') - 1) >> 63
			start, end := taken+1+uint8(sign), pastLowest(ends)-1
			magnitude, ok := b.digits(start, end)
			if !ok {
				if magnitude, ok = b.manyDigits(start, end); !ok {
					break
				}
			}
			if !isSpace(b[end]) || magnitude < sign {
				break
			}
			if taken = end; magnitude == 0 {
				ended = true
				break
			}
			room[n], n = magnitude<<1|sign, n+1
		}
		s.codes, s.next = s.codes[:len(s.codes)+int(n)], s.next+int(taken)
		if ended || n == 0 {
			return ended
		}
	}
}

// digits returns the value of some bytes, if they are from one to eight digits.
func (b *block) digits(start, end uint8) (value uint64, ok bool) {
	word := (b.word(start) ^ '0'*ones) << ((start - end) * 8 & 63)
	return decimal(word), end-start-1 < 8 && (word|(word+(0x80-10)*ones))&highBits == 0
}

// manyDigits is digits for from nine to sixteen.
func (b *block) manyDigits(start, end uint8) (value uint64, ok bool) {
	high, ok := b.digits(start, end-8)
	low, lowOK := b.digits(end-8, end)
	return high*1e8 + low, ok && lowOK
}

// decimal joins eight digits, of which the lowest byte has the first: by twos, by fours, and all.
func decimal(word uint64) uint64 {
	word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return word * (10000<<32 + 1) >> 32
}
