package codec_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"testing"
	"testing/iotest"

	"github.com/lratify/lratify/internal/codec"
	"github.com/lratify/lratify/internal/codec/drat"
	"github.com/lratify/lratify/internal/codec/wire"
)

// A script is fuzzed bytes, read as choices. Past its end all are 0.
type script struct{ *bytes.Reader }

func (s script) below(bound int64) int64 {
	n, _ := binary.ReadUvarint(s)
	return int64(n % uint64(bound))
}

// list returns one to four numbers between 1 and largest.
func (s script) list(largest int64) []int64 {
	numbers := make([]int64, 1+s.below(4))
	for i := range numbers {
		numbers[i] = 1 + s.below(largest)
	}
	return numbers
}

func (s script) clause() (clause []int32) {
	for _, n := range s.list(1 << 21) {
		clause = append(clause, int32((n+1)/2*(n%2*2-1)))
	}
	return clause
}

func (s script) writeDRAT(w *wire.Writer) {
	for s.Len() > 0 {
		if s.below(2) == 1 {
			drat.Delete(w, s.clause())
		} else {
			drat.Add(w, s.clause())
		}
	}
	drat.Add(w, nil)
}

// writeLRAT writes a proof whose ids rise, and whose hints are earlier ids.
func (s script) writeLRAT(w *wire.Writer, last int64) {
	for ended := false; !ended; {
		ended = s.Len() == 0
		cited := s.list(last)
		if s.below(2) == 1 {
			if !w.Binary() {
				w.Number(last)
			}
			w.Letter('d')
		} else {
			if w.Binary() {
				w.Letter('a')
			}
			last += 1 + s.below(100)
			w.Number(last)
			if ended {
				w.Clause(nil)
			} else {
				w.Clause(s.clause())
				cited[0] *= 1 - 2*s.below(2) // perhaps a RAT candidate
			}
		}
		for _, id := range cited {
			w.Number(id)
		}
		w.Number(0)
		w.End()
	}
}

// guesses returns what is made of the file when it comes at once, and when it
// comes a byte at a time, as it may from a pipe.
func guesses(t *testing.T, file []byte, clauses int) (all []codec.Guess) {
	for _, source := range []io.Reader{bytes.NewReader(file), iotest.OneByteReader(bytes.NewReader(file))} {
		s := wire.NewScanner("proof", source)
		guess, _ := codec.Detect(s, clauses) // a refusal leaves the guess at Auto
		all = append(all, guess)
		if head, _ := s.Head(len(file)); !bytes.Equal(head, file) {
			t.Errorf("of %q, %q is left for the reader", file, head)
		}
	}
	return all
}

// longest bounds the inputs, as a byte at a time detection is quadratic.
const longest = 1 << 8

func FuzzWrittenProof(f *testing.F) {
	f.Add([]byte{}, uint16(0))
	f.Add([]byte{0, 1, 0, 3, 1, 1, 0, 3, 0, 0, 4}, uint16(7))
	f.Add([]byte{1, 2, 30, 46, 8, 1, 0, 0xff, 0x7f, 2, 0, 1, 1, 9, 9}, uint16(300))
	f.Fuzz(func(t *testing.T, choices []byte, size uint16) {
		choices, clauses := choices[:min(len(choices), longest)], 1+int(size)
		for _, want := range []codec.Guess{{Format: codec.DRAT}, {Format: codec.DRAT, Binary: true}, {Format: codec.LRAT}, {Binary: true, Format: codec.LRAT}} {
			var file bytes.Buffer
			w, s := wire.NewWriter(&file, want.Binary), script{bytes.NewReader(choices)}
			if want.Format == codec.LRAT {
				s.writeLRAT(w, int64(clauses))
			} else {
				s.writeDRAT(w)
			}
			if err := w.Flush(); err != nil {
				t.Fatal(err)
			}
			if got := guesses(t, file.Bytes(), clauses); got[0] != want || got[1] != want {
				t.Errorf("%q for %d clauses: got %+v, want %+v", &file, clauses, got, want)
			}
		}
	})
}

// FuzzAnyBytes asks only that detection ends, and uses nothing up.
func FuzzAnyBytes(f *testing.F) {
	for _, file := range []string{"", "c\r\n", "s UNSAT\n5 d 1 0\n", "1 0 2 0\n2 0", "d 1 0\nd\x02\x00", "a\x0a\x02\x00\x04\x00a\x80"} {
		f.Add([]byte(file), uint16(4))
	}
	f.Fuzz(func(t *testing.T, file []byte, clauses uint16) {
		guesses(t, file[:min(len(file), longest)], int(clauses))
	})
}
