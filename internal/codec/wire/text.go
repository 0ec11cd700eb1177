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

// AtTextZero reports whether a line that holds only "0" comes next.
func (s *Scanner) AtTextZero() bool { return s.at("0\n") || s.at("0\r\n") }

// Word reads up to white space, or the start of a word too long to mean anything.
func (s *Scanner) Word() string {
	const longest = 32
	var word []byte
	for s.skipLayout(); len(word) < longest && s.fill(1) && !isSpace(s.buffer[s.next]); s.next++ {
		word = append(word, s.buffer[s.next])
	}
	return string(word)
}

// skipLine stops before the line's end in text, so that it is counted, and after it
// in binary. There a 0 byte ends it too, as it does a comment of FRAT.
func (s *Scanner) skipLine() {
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
			s.skipLine()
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

// textRun is the quick part of List. It takes a block's numbers of up to 16 digits that
// each follow one space, and returns how many bytes those are, and whether it reached the 0.
func (s *Scanner) textRun() (taken int, ended bool) {
	b, filled, room := s.block()
	n := 0
	for ends := b.below(' '+1) & filled &^ 1; ends != 0 && b[taken&(blockSize-1)] == ' '; ends &= ends - 1 {
		end := lowest(ends)
		sign := (uint64(b[taken&(blockSize-1)+1]^'-') - 1) >> 63
		start := taken + 1 + int(sign)
		magnitude, stray := uint64(0), uint64(0)
		if end-start > 8 && end-start <= 16 {
			magnitude, stray = b.digits(start, end-8)
			magnitude, start = magnitude*1e8, end-8
		}
		low, strayLow := b.digits(start, end)
		if magnitude += low; uint(end-start-1) >= 8 || stray|strayLow != 0 || magnitude < sign || !isSpace(b[end&(blockSize-1)]) {
			break
		}
		if taken = end; magnitude == 0 {
			ended = true
			break
		}
		room[n&(blockSize-1)] = magnitude<<1 | sign
		n++
	}
	s.codes = s.codes[:len(s.codes)+n]
	return taken, ended
}

// digits returns the value of from one to eight digits. If any is not a digit, stray is not 0.
func (b *block) digits(start, end int) (value, stray uint64) {
	word := (b.word(start&(blockSize-1)) ^ '0'*ones) << (uint(start-end) * 8 & 63)
	stray = (word | (word + (0x80-10)*ones)) & highBits
	word = word * (10<<8 + 1) >> 8 & 0x00ff00ff00ff00ff
	word = word * (100<<16 + 1) >> 16 & 0x0000ffff0000ffff
	return word * (10000<<32 + 1) >> 32, stray
}
