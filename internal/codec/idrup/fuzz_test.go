package idrup_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/iotest"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec"
	"github.com/lratify/lratify/internal/codec/idrup"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/sample"
)

// A line has its numbers as the file names them.
type line struct {
	letter   byte
	id       int64
	literals []int32
	ids      []int64
}

func scan(file io.Reader, isBinary bool) *wire.Scanner {
	s := wire.NewScanner("proof", file)
	s.SetBinary(isBinary)
	s.Variables = format.NewVariables(3)
	return s
}

func read(s *wire.Scanner, linear bool) (lines []line, positions []format.Position, err error) {
	for r := idrup.NewLines(s, linear); ; {
		next, err := r.Next()
		if err != nil {
			return lines, positions, err
		}
		l := line{letter: next.Letter, literals: s.Variables.Export(next.Clause)}
		if linear && (l.letter == 'i' || l.letter == 'l') {
			l.id = int64(next.ID)
		}
		for _, code := range next.Codes {
			l.ids = append(l.ids, int64(code>>1))
		}
		lines, positions = append(lines, l), append(positions, next.Position)
	}
}

// readAnyBytes asks that a file reads alike however it is cut, that each error is the file's, and that detection takes no byte away.
func readAnyBytes(t *testing.T, file []byte, isBinary, linear bool) {
	t.Helper()
	lines, positions, err := read(scan(bytes.NewReader(file), isBinary), linear)
	want := fmt.Sprint(lines, positions, err)
	if got := fmt.Sprint(read(scan(iotest.OneByteReader(bytes.NewReader(file)), isBinary), linear)); got != want {
		t.Fatalf("%q: a byte at a time %s, and at once %s", file, got, want)
	}
	for _, at := range positions {
		if at.Line+at.Byte < 1 || at.Line+at.Byte > int64(len(file)) {
			t.Fatalf("%q: a line is at %v", file, at)
		}
	}
	for _, err := range idrup.Read(scan(bytes.NewReader(file), isBinary), idrup.Options{Linear: linear, Cubes: len(file)%2 == 0, Pauses: true}) {
		_, malformed := errors.AsType[*format.InputError](err)
		if _, misstep := errors.AsType[*format.Misstep](err); err != nil && !malformed && !misstep {
			t.Fatalf("%q: %v", file, err)
		}
	}
	open := func() *codec.File {
		opened, _ := codec.Open("proof", iotest.OneByteReader(bytes.NewReader(file)), codec.IDRUP, 0)
		return opened
	}
	if told, untold := open(), open(); told != nil {
		told.TellIDs(nil)
		told.Variables, untold.Variables = format.NewVariables(3), format.NewVariables(3)
		if got, want := fmt.Sprint(read(told.Scanner, linear)), fmt.Sprint(read(untold.Scanner, linear)); got != want {
			t.Fatalf("%q: after detection %s, and without %s", file, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte("p idrup\r\n1 -2 0\na 2 0\n-1 0\nw 1 -2 0\nr -2 1 0\ns UNKNOWN\ne 1 0\nq 0\ns SATISFIABLE\nm 9 0\ns SATISFIABLE\nv 9 0"), false, false)
	f.Add([]byte("p lidrup\ni 1 1 0\nq -1 0\nl 9 1 0 1 0\nw 1 0\nr 1 0\nd 1 0\ns UNSATISFIABLE\nu -1 0 9 7 0\nq 0\ns UNSATISFIABLE\nU 2"), false, true)
	f.Add([]byte("i\x02\x04\x00q\x05\x00l\x04\x00sUNSATISFIABLEu\x05\x00s UNKNOWN\n"), true, false)
	f.Add([]byte("i\x02\x04\x00q\x05\x00l\x04\x04\x00\x02\x00d\x02\x00sUNSATISFIABLEu\x05\x00\x03\x00"), true, true)
	f.Fuzz(readAnyBytes)
}

// linesOf returns those that an honest interaction's proof has been written from.
func linesOf(in sample.Interaction, linear bool) (lines []line) {
	for _, l := range in.Of(sample.Solver) {
		next := line{letter: l.Letter, literals: in.Numbers(l.Literals)}
		switch {
		case l.Letter == sample.Satisfiable || l.Letter == sample.Unsatisfiable:
			continue
		case !linear:
		case l.Letter == 'd' || l.Letter == 'w' || l.Letter == 'r':
			next.literals, next.ids = nil, in.IDs(l.Key)
		default:
			next.id, next.ids = in.IDs(l.Key)[0], in.IDs(l.Hints...)
		}
		lines = append(lines, next)
	}
	return lines
}

func TestGeneratedProofsAreDetectedAndReadBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for n := range uint64(1000) {
		in, linear := sample.GenerateInteraction(1, n), n%2 == 0
		if in.Lie != sample.NoLie || in.Redundant {
			continue
		}
		proof, want := in.ProofFile(linear), linesOf(in, linear)
		file, err := codec.Open("proof", iotest.HalfReader(bytes.NewReader(proof)), codec.Auto, 0)
		if err != nil || file.Format != codec.IDRUP || file.Binary != (in.Quirks&sample.Binary != 0) {
			t.Fatalf("%q: %+v, %v", proof, file, err)
		}
		if i := slices.IndexFunc(want, func(l line) bool { return l.letter == 'i' }); i >= 0 {
			if file.TellIDs(want[i].literals); (file.Format == codec.LIDRUP) != linear {
				t.Fatalf("%q is taken for %v", proof, file.Format)
			}
		}
		file.Variables = format.NewVariables(3)
		if got, _, err := read(file.Scanner, linear); err != io.EOF || fmt.Sprint(got) != fmt.Sprint(want) {
			t.Fatalf("%q: got %v and %v, want %v", proof, got, err, want)
		}
		damaged := proof[:1+random.IntN(min(len(proof), 150))]
		damaged[random.IntN(len(damaged))] = "\x00\x80 -09\nsidq"[random.IntN(11)]
		readAnyBytes(t, damaged, file.Binary, linear)
	}
}
