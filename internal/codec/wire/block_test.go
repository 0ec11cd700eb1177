package wire_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/lratify/lratify/internal/codec/wire"
)

// A ragged reader gives a few bytes at a time, or many.
type ragged struct {
	io.Reader
	random *rand.Rand
}

func (r ragged) Read(p []byte) (int, error) {
	return r.Reader.Read(p[:min(len(p), 1+r.random.IntN(1<<r.random.IntN(18)))])
}

// The numbers have every length, and fall at every place in a block and in the buffer.
func TestListsReadAsTheyAreWritten(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	gaps := append(slices.Repeat([]string{" "}, 40), "  ", "\t", "\n", "\r\n", " c note é\n")
	var lists [][]uint64
	var text, packed []byte
	var lines, offsets []int64
	line := int64(1)
	for range 5000 {
		var codes []uint64
		longest := 1 + random.IntN(63)
		for range random.IntN(1 << random.IntN(8)) {
			codes = append(codes, (1+random.Uint64N(1<<(1+random.IntN(longest))-1))<<1|random.Uint64N(2))
		}
		for _, code := range append(slices.Clone(codes), 0) {
			gap := gaps[random.IntN(len(gaps))]
			text = strconv.AppendInt(append(text, gap...), int64(code>>1)*(1-2*int64(code&1)), 10)
			packed, line = binary.AppendUvarint(packed, code), line+int64(strings.Count(gap, "\n"))
		}
		lists, lines, offsets = append(lists, codes), append(lines, line), append(offsets, int64(len(packed))+1)
	}
	for isBinary, file := range map[bool][]byte{false: text, true: packed} {
		for _, source := range []io.Reader{bytes.NewReader(file), ragged{bytes.NewReader(file), random}} {
			s := wire.NewScanner("proof", source)
			s.SetBinary(isBinary)
			for i, want := range lists {
				got, err := s.List()
				if at := s.Position(); err != nil || !slices.Equal(got, want) || at.Line != lines[i] && at.Byte != offsets[i] {
					t.Fatalf("binary %v, list %d: got %v up to %+v, %v; want %v", isBinary, i, got, at, err, want)
				}
			}
		}
	}
}

func TestNoStrayBytePassesForADigit(t *testing.T) {
	for digits := 1; digits <= 18; digits++ {
		for at := range digits {
			for stray := range 256 {
				number := bytes.Repeat([]byte("7"), digits)
				if number[at] = byte(stray); strings.IndexByte("0123456789 \t\n\v\f\r", number[at]) >= 0 || at == 0 && stray == '-' {
					continue
				}
				if codes, err := wire.NewScanner("proof", strings.NewReader(" 1 "+string(number)+" 2 0 ")).List(); err == nil {
					t.Fatalf("%q reads as %v", number, codes)
				}
			}
		}
	}
}
