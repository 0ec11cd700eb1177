package lrat_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/lrat"
	"github.com/lratify/lratify/internal/codec/wire"
)

// formulaSize is even, so that no doubled id passes for the formula's next one,
// which would be read as CaDiCaL 1.7 writes it.
const formulaSize = 4

// A step has its numbers as the file names them. A deletion has no id.
type step struct {
	id     int64
	clause []int32
	ids    []int64
}

func read(file io.Reader, isBinary bool) (steps []step, positions []format.Position, err error) {
	s := wire.NewScanner("proof", file)
	s.SetBinary(isBinary)
	variables := format.NewVariables(3)
	s.Variables = variables
	for next, err := range lrat.Lines(s, formulaSize) {
		if err != nil {
			return steps, positions, err
		}
		var out step
		if !next.Delete {
			out.id, out.clause = next.ID, variables.Export(next.Clause)
		}
		for _, code := range next.Codes {
			out.ids = append(out.ids, int64(code>>1)*(1-2*int64(code&1)))
		}
		steps, positions = append(steps, out), append(positions, next.Position)
	}
	return steps, positions, nil
}

func write(w *wire.Writer, s step) {
	if s.id == 0 {
		if !w.Binary() {
			w.Number(formulaSize)
		}
		w.Letter('d')
	} else {
		if w.Binary() {
			w.Letter('a')
		}
		w.Number(s.id)
		w.Clause(s.clause)
	}
	for _, id := range s.ids {
		w.Number(id)
	}
	w.Number(0)
	w.End()
}

func roundTrip(t *testing.T, steps []step) {
	for _, isBinary := range []bool{false, true} {
		var file bytes.Buffer
		w := wire.NewWriter(&file, isBinary)
		for _, s := range steps {
			write(w, s)
		}
		if err := w.Flush(); err != nil {
			t.Fatal(err)
		}
		back, _, err := read(bytes.NewReader(file.Bytes()), isBinary)
		same := func(a, b step) bool {
			return a.id == b.id && slices.Equal(a.clause, b.clause) && slices.Equal(a.ids, b.ids)
		}
		if err != nil || !slices.EqualFunc(back, steps, same) {
			t.Errorf("wrote %v as %q, and read %v, error %v", steps, &file, back, err)
		}
	}
}

// inside reports whether the position is in the file or just past its end.
func inside(at format.Position, file []byte, isBinary bool) bool {
	if isBinary {
		return at.Line == 0 && 1 <= at.Byte && at.Byte <= int64(len(file))+1
	}
	breaks := bytes.Count(file, []byte("\n")) + bytes.Count(file, []byte("\r"))
	return at.Byte == 0 && 1 <= at.Line && at.Line <= int64(breaks)+1
}

func FuzzRead(f *testing.F) {
	f.Add([]byte("5 1 -2 0 1 2 0\n5 d 1 2 0\n9223372036854775807 17 0 3 -4 5 -3 0\n7 0 5 0\nnot read, and long enough for the quick path"), false)
	f.Add([]byte("c note\r\n5 1 c 0\r0\t01 0\rs UNSATISFIABLE\n6"), false)
	f.Add([]byte("4 d -1 0\n"), false)
	f.Add([]byte("5 1 0 0\n-6 0 0\n"), false)
	f.Add([]byte("a\x0a\x02\x05\x00\x02\x07\x04\x00d\x02\x00a\x80\x01\x00\x0a\x00"), true)
	f.Add([]byte("a\x05\x02\x00\x02\x00c note\na\x07\x04\x00\x0a\x00x"), true)
	f.Add([]byte("d\xff\xff\xff\xff\xff\xff\xff\xff\xff\x7f\x00"), true)
	f.Fuzz(func(t *testing.T, file []byte, isBinary bool) {
		steps, positions, err := read(bytes.NewReader(file), isBinary)
		// A byte at a time, the buffer is mostly too short for the quick paths.
		slowSteps, slowPositions, slowErr := read(iotest.OneByteReader(bytes.NewReader(file)), isBinary)
		if !reflect.DeepEqual(steps, slowSteps) || !slices.Equal(positions, slowPositions) || fmt.Sprint(err) != fmt.Sprint(slowErr) {
			t.Errorf("got %v at %v, error %v\na byte at a time, %v at %v, error %v", steps, positions, err, slowSteps, slowPositions, slowErr)
		}
		if failure, ok := errors.AsType[*format.InputError](err); ok {
			positions = append(positions, failure.Position)
		} else if err != nil {
			t.Errorf("error with no position: %v", err)
		}
		for _, at := range positions {
			if !inside(at, file, isBinary) {
				t.Errorf("%+v is not in the file; error %v", at, err)
			}
		}
		// Binary has a code for -0, which names no clause and cannot be written.
		if !slices.ContainsFunc(steps, func(s step) bool { return slices.Contains(s.ids, 0) }) {
			roundTrip(t, steps)
		}
	})
}

// FuzzWrite starts from numbers, as FuzzRead writes only what the reader can give.
func FuzzWrite(f *testing.F) {
	f.Add(int64(5), int32(-1), int64(2))
	f.Add(int64(1<<63-1), int32(1<<31-1), int64(-1<<28))
	f.Fuzz(func(t *testing.T, id int64, literal int32, hint int64) {
		if id <= 0 || literal == -literal || hint == -hint { // 0, or the least number, which has no negation
			t.Skip()
		}
		roundTrip(t, []step{
			{id: id, clause: []int32{literal, 2, -literal}, ids: []int64{hint, 1, -hint}},
			{ids: []int64{max(hint, -hint), id}},
			{id: id, ids: []int64{id, hint}},
		})
	})
}
