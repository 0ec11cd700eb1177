package check_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/family"
)

func pigeonhole(t *testing.T, holes int32, binary bool) (formula, proof string) {
	var cnf, drat bytes.Buffer
	f, p := family.Pigeonhole(holes)
	if err := errors.Join(f.Write(&cnf), p.Write(&drat, binary)); err != nil {
		t.Fatal(err)
	}
	return cnf.String(), drat.String()
}

func TestExtendedResolution(t *testing.T) {
	for _, options := range append(allModes, check.Options{Threads: 8}) {
		holes := int32(14)
		if options.Engine != check.Fast {
			holes = 4
		}
		for _, binary := range []bool{false, true} {
			formula, proof := pigeonhole(t, holes, binary)
			result, err := run(t, formula, proof, options)
			if err != nil || result.Stats.RATLemmas == 0 || result.Binary != binary || result.Format != check.DRAT {
				t.Errorf("%s: %+v, %v", describe(options), result, err)
			}
		}
	}
}

func TestAccepted(t *testing.T) {
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("-1 0\r\n2 0\r\n0\r\n")
	for name, proof := range map[string]string{
		"UTF-16":                        utf16,
		"lone carriage returns":         "c note\r-1 0\r2 0\r0\r",
		"two DRAT steps on a line":      "2 -1 0 -1 0\n2 0 0\n",
		"LRAT with a needless case":     "9 5 0 -1 0\n10 -1 2 0 8 3 6 0\n11 -1 0 10 2 4 6 0\n12 2 0 11 1 3 5 0\n13 0 11 12 7 4 5 0\n",
		"LRAT with a case left out":     "9 5 1 0 0\n10 -5 -1 0 0\n11 -1 2 0 8 3 6 0\n12 -1 0 11 2 4 6 0\n13 2 0 12 1 3 5 0\n14 0 12 13 7 4 5 0\n",
		"LRAT that reuses a live id":    "9 -1 2 0 8 3 6 0\n9 -1 0 9 2 4 6 0\n11 2 0 9 1 3 5 0\n12 0 9 11 7 4 5 0\n",
		"binary DRAT in a solver's log": "c banner\nc\na\x03\x00c 1 conflict\na\x04\x00a\x00",
		"binary DRAT and a result line": "a\x03\x00a\x04\x00a\x00s UNSATISFIABLE\n",
	} {
		for _, options := range allModes {
			if result, err := run(t, example, proof, options); err != nil || result.Verdict != check.Verified {
				t.Errorf("%s, %s: %v", name, describe(options), err)
			}
		}
	}
}

func TestHonouredDeletionAndUnneededBadLemma(t *testing.T) {
	formula := strings.Replace(example, "p cnf 4 8\n", "p cnf 7 10\n5 0\n6 7 0\n", 1)
	proof := "-6 0\nd 5 0\n-5 0\n-1 0\n2 0\n"
	if _, err := run(t, formula, proof, check.Options{}); err != nil {
		t.Error(err)
	}
}

func TestDerivationIsLenientUnlessStrict(t *testing.T) {
	for name, c := range map[string]struct{ formula, proof string }{
		"a pivot that is not first": {"p cnf 2 1\n1 2 0\n", "-1 3 0\n"},
		"a deleted reason":          {"p cnf 3 3\n1 0\n-1 2 0\n-2 3 0\n", "d 1 0\n2 0\n"},
	} {
		if _, err := run(t, c.formula, c.proof, check.Options{Derivation: true}); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		_, err := run(t, c.formula, c.proof, check.Options{Derivation: true, Strict: true})
		if rejection, ok := errors.AsType[*check.Rejection](err); !ok || rejection.Cause != check.NotRAT {
			t.Errorf("%s, strict: %v", name, err)
		}
	}
}

func TestLRATThatOpensWithALongDeletion(t *testing.T) {
	const unused = 40_000
	formula := strings.Replace(example, "p cnf 4 8", fmt.Sprint("p cnf 6 ", 8+unused), 1) + strings.Repeat("5 6 0\n", unused)
	var proof bytes.Buffer
	w := wire.NewWriter(&proof, true)
	w.Letter('d')
	for id := range int64(unused) {
		w.Number(9 + id)
	}
	w.Number(0)
	const id = 9 + unused
	for _, numbers := range [][]int32{{id, -1, 2, 0, 8, 3, 6}, {id + 1, -1, 0, id, 2, 4, 6}, {id + 2, 2, 0, id + 1, 1, 3, 5}, {id + 3, 0, id + 1, id + 2, 7, 4, 5}} {
		w.Letter('a')
		w.Clause(numbers)
	}
	if err := errors.Join(w.End(), w.Flush()); err != nil {
		t.Fatal(err)
	}
	if result, err := run(t, formula, proof.String(), check.Options{}); err != nil || result.Format != check.LRAT {
		t.Errorf("read as %v: %v", result.Format, err)
	}
}

func TestWholeProofNeedsNoEndOfFile(t *testing.T) {
	silent, writer := io.Pipe()
	defer writer.Close()
	for _, proof := range []string{"-1 0\n2 0\n0\n", "a\x03\x00a\x04\x00a\x00", "9 -1 2 0 8 3 6 0\n10 -1 0 9 2 4 6 0\n11 2 0 10 1 3 5 0\n12 0 10 11 7 4 5 0\n"} {
		if _, err := check.Run(t.Context(), strings.NewReader(example), io.MultiReader(strings.NewReader(proof), silent), check.Options{}); err != nil {
			t.Errorf("%q: %v", proof, err)
		}
	}
}

func TestContextEndsABlockedRead(t *testing.T) {
	silent, writer := io.Pipe()
	defer writer.Close()
	cause := errors.New("enough")
	ctx, cancel := context.WithCancelCause(t.Context())
	go func() {
		_, _ = writer.Write([]byte("-1 0\n")) // returns once Run is reading
		cancel(cause)
	}()
	result, err := check.Run(ctx, strings.NewReader(example), silent, check.Options{})
	if err != cause || result.Verdict != check.Unknown {
		t.Errorf("got %v, %v", result.Verdict, err)
	}
}

func TestReadErrorIsNoEndOfFile(t *testing.T) {
	broken := errors.New("broken disk")
	failing := func(text string) io.Reader { return io.MultiReader(strings.NewReader(text), iotest.ErrReader(broken)) }
	for _, files := range [][2]io.Reader{
		{failing(example), strings.NewReader("-1 0\n2 0\n0\n")},
		{strings.NewReader(example), failing("")},
		{strings.NewReader(example), failing("-1 0\n2 0\n")},
	} {
		if _, err := check.Run(t.Context(), files[0], files[1], check.Options{}); !errors.Is(err, broken) {
			t.Errorf("got %v", err)
		}
	}
}

type panicking struct{}

func (panicking) Read([]byte) (int, error) { panic("boom") }

func TestPanicOnAnyGoroutineIsAnInternalError(t *testing.T) {
	for _, options := range allModes {
		proof := io.MultiReader(strings.NewReader(strings.Repeat("d 9 0\n", 1<<16)), panicking{})
		result, err := check.Run(t.Context(), strings.NewReader(example), proof, options)
		if _, ok := errors.AsType[*check.InternalError](err); !ok || result.Verdict != check.Unknown {
			t.Errorf("%s: %v, %v", describe(options), result.Verdict, err)
		}
	}
}

func TestProgressGoesThroughThePhases(t *testing.T) {
	formula, proof := pigeonhole(t, 8, true)
	var last check.Progress
	phases := map[check.Phase]bool{}
	_, err := run(t, formula, proof, check.Options{Progress: func(p check.Progress) {
		if p.Phase < last.Phase || p.Phase == last.Phase && p.Done < last.Done {
			t.Errorf("%+v after %+v", p, last)
		}
		last, phases[p.Phase] = p, true
	}})
	if err != nil || len(phases) != 4 {
		t.Errorf("phases %v, error %v", phases, err)
	}
}

func TestEveryLayerWarnsOfTheSameOddities(t *testing.T) {
	want := []string{"proof:1: the deleted clause (1 2) does not occur", "proof:3: the clause (2 2) repeats a literal"}
	for _, options := range allModes {
		var got []string
		options.Warn = func(w check.Warning) { got = append(got, w.String()) }
		_, err := run(t, example, "d 1 2 0\n-1 0\n2 2 0\n0\n", options)
		if slices.Sort(got); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: %q, %v", describe(options), got, err)
		}
	}
}
