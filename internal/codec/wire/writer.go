package wire

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"math/bits"
	"slices"
	"strconv"
)

// A Writer writes steps, as text or in binary. The first error lasts, and Flush
// returns it.
type Writer struct {
	out    *bufio.Writer
	binary bool
	step   []byte
}

// NewWriter returns a Writer with the given encoding.
func NewWriter(w io.Writer, binary bool) *Writer {
	window := Window
	if _, inMemory := w.(*bytes.Buffer); inMemory {
		window = firstWindow
	}
	return &Writer{out: bufio.NewWriterSize(w, window), binary: binary}
}

// Binary reports the encoding.
func (w *Writer) Binary() bool { return w.binary }

// Letter adds a letter to the step.
func (w *Writer) Letter(letter byte) {
	if w.step = append(w.step, letter); !w.binary {
		w.step = append(w.step, ' ')
	}
}

// Number adds a number to the step.
func (w *Writer) Number(n int64) {
	if w.binary {
		w.step = binary.AppendUvarint(w.step, code(n))
	} else {
		w.step = append(strconv.AppendInt(w.step, n, 10), ' ')
	}
}

// Unsigned adds a number that binary FRAT does not double, which is a clause's own id.
func (w *Writer) Unsigned(n int64) {
	if w.binary {
		w.step = binary.AppendUvarint(w.step, uint64(n))
	} else {
		w.Number(n)
	}
}

// Clause adds literals to the step, and a 0.
func (w *Writer) Clause(literals []int32) {
	for _, l := range literals {
		w.Number(int64(l))
	}
	w.Number(0)
}

// List adds ids to the step, and a 0.
func (w *Writer) List(ids []int64) {
	if w.binary {
		ids = w.binaryRun(ids)
	}
	for _, id := range ids {
		w.Number(id)
	}
	w.Number(0)
}

// binaryRun is the quick part of List. It takes numbers of up to four bytes, with
// no branch on their length, and returns those that are left.
func (w *Writer) binaryRun(numbers []int64) []int64 {
	end := len(w.step)
	step := slices.Grow(w.step, 4*len(numbers))[:end+4*len(numbers)]
	for ; len(numbers) > 0 && 0 < numbers[0] && numbers[0] < 1<<27; numbers = numbers[1:] {
		code := uint32(numbers[0]) << 1
		word := code&0x7f | code&0x3f80<<1 | code&0x1fc000<<2 | code&0xfe00000<<3
		last := (bits.Len32(word) - 1) >> 3
		binary.LittleEndian.PutUint32(step[end:], word|0x808080&(1<<(8*last)-1))
		end += last + 1
	}
	w.step = step[:end]
	return numbers
}

// End finishes the step, which is not empty. It returns the first error so far.
func (w *Writer) End() error {
	if !w.binary {
		w.step[len(w.step)-1] = '\n'
	}
	_, err := w.out.Write(w.step)
	w.step = w.step[:0]
	return err
}

// Flush writes out what is buffered.
func (w *Writer) Flush() error { return w.out.Flush() }
