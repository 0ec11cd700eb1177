package trusted

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
)

// readCalls returns the calls up to the end of the file or its first fault.
func readCalls(r *callReader) (calls []Call, err error) {
	for {
		var call Call
		if err := r.read(&call); err != nil || call.Letter == 0 {
			return calls, err
		}
		calls = append(calls, call)
	}
}

var (
	token     = regexp.MustCompile(`c[^\r\n]*|[^ \t-\r]+`)
	lineBreak = regexp.MustCompile(`\r\n|\r|\n`)
	number    = regexp.MustCompile(`^(-?0*[1-9][0-9]*|0+)$`)
)

// parseCalls is the grammar again, by regular expressions. It reports whether the text is well formed.
func parseCalls(text string) (calls []Call, ok bool) {
	var call *Call
	for _, at := range token.FindAllStringIndex(text, -1) {
		word := text[at[0]:at[1]]
		if word[0] == 'c' {
			continue
		}
		if call == nil {
			call = &Call{Letter: 'i', Line: int64(1 + len(lineBreak.FindAllString(text[:at[0]], -1)))}
			if len(word) == 1 && strings.Contains("iqamvufs", word) {
				call.Letter = strings.Replace(word, "a", "q", 1)[0]
				continue
			}
		}
		n, err := strconv.ParseInt(word, 10, 32)
		switch {
		case call.Letter == 's' && slices.Contains([]string{"SATISFIABLE", "UNSATISFIABLE", "UNKNOWN"}, word):
			call.Status = word
		case call.Letter == 's' || !number.MatchString(word) || len(word) > 64 || err != nil || max(n, -n) > flat.MaxVariable:
			return calls, false
		case n != 0:
			call.Literals = append(call.Literals, int32(n))
			continue
		}
		calls, call = append(calls, *call), nil
	}
	return calls, call == nil
}

// compareCalls reports whether the text is well formed.
func compareCalls(t *testing.T, text string) bool {
	t.Helper()
	want, ok := parseCalls(text)
	got, err := readCalls(&callReader{bytes: bufio.NewReader(iotest.OneByteReader(strings.NewReader(text))), line: 1})
	if _, malformed := errors.AsType[*format.InputError](err); !reflect.DeepEqual(got, want) || ok == malformed || ok != (err == nil) {
		t.Fatalf("%q: got %v and %v, want %v, well formed %v", text, got, err, want, ok)
	}

	// Whatever opens the file, telling it from a formula takes no call away and changes none.
	for _, opening := range []string{"p icnf\n", "c a comment\r\n\n \tp\tinccnf\r", "c a comment\ni 0\n", "c\r\r\r\nq 0\n", "\n1 0\nq 0\n"} {
		blanked := regexp.MustCompile(`p\s+\w+`).ReplaceAllString(opening, " ")
		want, ok := parseCalls(blanked + text)
		_, q, err := (&Source{File: strings.NewReader(opening + text)}).Open(t.Context(), func() { t.Fatalf("%q is taken for a formula", opening+text) })
		if err != nil || q.Cubes() != strings.Contains(opening, "inccnf") {
			t.Fatalf("%q: %v", opening+text, err)
		}
		if got, err := readCalls(q.reader); !reflect.DeepEqual(got, want) || ok != (err == nil) {
			t.Fatalf("%q: got %v and %v, want %v", opening+text, got, err, want)
		}
	}
	return ok
}

// compareFormula asks that looking for interactions changes nothing in how a formula is read.
func compareFormula(t *testing.T, text string) {
	t.Helper()
	describe := func(k *Kernel, err error) string {
		if err != nil {
			return err.Error()
		}
		var clauses [][]flat.Lit
		for slot := range flat.Slot(k.Slots()) {
			clauses = append(clauses, k.Clause(nil, slot))
		}
		return fmt.Sprint(clauses)
	}
	loaded, loadErr := (&Source{File: strings.NewReader(text)}).Load(t.Context())
	opened, queries, err := (&Source{File: iotest.OneByteReader(strings.NewReader(text))}).Open(t.Context(), func() {})
	if queries != nil && loadErr == nil || queries == nil && describe(opened, err) != describe(loaded, loadErr) {
		t.Fatalf("%q: opened with the error %v, and loaded with %v", text, err, loadErr)
	}
}

func FuzzInteractions(f *testing.F) {
	f.Add("i 1 -2 0\nq 0\ns SATISFIABLE\nm 1 0\r\na 02 c note\r-268435455 0 s\nUNSATISFIABLE f 0 s UNKNOWN")
	f.Add("c note\np cnf 2 1\n1 2 0\n")
	f.Add("i 268435456 0\nl 1 0\n-0")
	f.Fuzz(func(t *testing.T, text string) {
		compareCalls(t, text)
		if !regexp.MustCompile(`\d{7}`).MatchString(text) { // the kernel would make room for such a variable
			compareFormula(t, text)
		}
	})
}

func TestRandomInteractions(t *testing.T) {
	good := []string{"i 1 -2 0", "3 0", "q 0", "a -07 0", "s SATISFIABLE", "s UNKNOWN", "m 268435455 0", "v 0", "u 1\n0", "f -1 00", "c i 1\n"}
	odd := []string{"l", "d", "s", "s SAT", "-", "-0", "+1", "1c", "i1", "268435456", "4294967297", "p", "\x00", "\xff", "i", "1", strings.Repeat("0", 65)}
	gaps := []string{"\n", "\n", " ", "\r\n", "\r", "\t", "\f\n\n"}
	random, wellFormed := rand.New(rand.NewPCG(1, 1)), 0
	for range 500 {
		var text string
		for range random.IntN(8) {
			from := [][]string{odd, good}[min(1, random.IntN(8))]
			text += gaps[random.IntN(len(gaps))] + from[random.IntN(len(from))]
		}
		if compareCalls(t, text) {
			wellFormed++
		}
		compareFormula(t, text[:random.IntN(min(4, len(text))+1)]+"p cnf 2 1\n1 -2 0\n")
	}
	if wellFormed < 150 || wellFormed > 400 {
		t.Errorf("%d of 500 texts are well formed", wellFormed)
	}
}

func TestReadErrorIsNoEndOfTheCalls(t *testing.T) {
	const text = "p icnf\nq 0\ns UNKNOWN\n"
	_, q, err := (&Source{File: io.MultiReader(bytes.NewReader([]byte(text)), iotest.ErrReader(io.ErrNoProgress))}).Open(t.Context(), nil)
	if err := errors.Join(err, q.Ask(), q.Unknown()); err != nil {
		t.Fatal(err)
	}
	if first, second := q.Verdict(), q.Verdict(); first != Unknown || second != Unknown {
		t.Errorf("got %v, and then %v", first, second)
	}
}
