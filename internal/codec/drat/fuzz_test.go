package drat_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math"
	"reflect"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/drat"
	"github.com/lratify/lratify/internal/codec/wire"
)

// A step has its literals as the file names them.
type step struct {
	delete bool
	clause []int32
}

func read(file io.Reader, isBinary bool) (steps []step, positions []format.Position, err error) {
	s := wire.NewScanner("proof", file)
	s.SetBinary(isBinary)
	variables := format.NewVariables(3)
	s.Variables = variables
	for next, err := range drat.Read(s, format.Formula{}) {
		if err != nil {
			return steps, positions, err
		}
		steps, positions = append(steps, step{!next.Adds(), variables.Export(next.Clause)}), append(positions, next.Position)
	}
	return steps, positions, nil
}

func roundTrip(t *testing.T, steps []step) {
	for _, isBinary := range []bool{false, true} {
		var file bytes.Buffer
		w := wire.NewWriter(&file, isBinary)
		for _, s := range steps {
			if s.delete {
				drat.Delete(w, s.clause)
			} else {
				drat.Add(w, s.clause)
			}
		}
		if err := w.Flush(); err != nil {
			t.Fatal(err)
		}
		back, _, err := read(bytes.NewReader(file.Bytes()), isBinary)
		same := func(a, b step) bool { return a.delete == b.delete && slices.Equal(a.clause, b.clause) }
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
	f.Add([]byte("1 -2 0\nd 1 -2 0\n2147483647 -17 3 0 -1 0\nd 0\n0\nnot read, and long enough for the quick path"), false)
	f.Add([]byte("c note\r\no proof DRUP\r\n1 c 0\r\t-02 0\rs UNSATISFIABLE\n3"), false)
	f.Add([]byte("1 0\n2147483648 0\n"), false)
	f.Add([]byte("1 -0 99999999999999999999 0\n"), false)
	f.Add([]byte("a\x02\x05\x00c note\nd\x80\x01\xff\xff\xff\xff\x0f\x00a\x00"), true)
	f.Add([]byte("a\x02\x00x"), true)
	f.Add([]byte("a\x01\x00a\x80"), true)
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
		roundTrip(t, steps)
	})
}

// FuzzWrite starts from numbers, as FuzzRead writes only what the reader can give.
func FuzzWrite(f *testing.F) {
	var seed []byte
	for _, n := range []int64{1, -63, 64, 0, 0, -8191, 8192, 1 << 27, 0, math.MaxInt32, -math.MaxInt32, 0, 0} {
		seed = binary.AppendVarint(seed, n)
	}
	f.Add(seed, uint64(0b110))
	f.Fuzz(func(t *testing.T, numbers []byte, deletions uint64) {
		var steps []step
		var clause []int32
		for source := bytes.NewReader(numbers); source.Len() > 0; {
			n, _ := binary.ReadVarint(source)
			if l := int32(n % (1 << 31)); l != 0 {
				clause = append(clause, l)
				continue
			}
			s := step{delete: deletions>>(len(steps)%64)&1 == 1, clause: clause}
			if steps, clause = append(steps, s), nil; !s.delete && s.clause == nil {
				break // The empty clause ends a proof.
			}
		}
		roundTrip(t, steps)
	})
}
