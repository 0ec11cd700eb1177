package aiger_test

import (
	"errors"
	"io"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/lratify/lratify/apps/internal/circuit/aiger"
)

func mustRead(t testing.TB, text string) *aiger.Circuit {
	t.Helper()
	c, err := aiger.Read("m", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// plain has two inputs and two latches.
const plain = "aag 4 2 2 0 0 2\n2\n4\n6 2\n8 4\n6\n8\n"

func TestReadErrorIsNeverTheEnd(t *testing.T) {
	model, broken := mustRead(t, plain), errors.New("bad checksum")
	for _, text := range []string{
		plain + "i0 name\nc\na comment\n",
		"aig 3 1 1 0 1 1\n6\n4\n\x02\x02cn\x00\x00\x00\x02m\x00\n",
		"u0\n1\nb0\n00\n10\n00\n.\nc done\n",
		"00\n10\n00# DONE\n\n",
	} {
		if _, err := model.ReadWitness("f", iotest.OneByteReader(strings.NewReader(text))); err != nil {
			t.Errorf("%q: %v", text, err)
		}
		for size := range len(text) + 1 {
			if _, err := model.ReadWitness("f", io.MultiReader(strings.NewReader(text[:size]), iotest.ErrReader(broken))); !errors.Is(err, broken) {
				t.Errorf("%q: got %v", text[:size], err)
			}
		}
	}
}

// A repeater gives its text over and over.
type repeater struct {
	text  string
	given int
}

func (r *repeater) Read(p []byte) (int, error) {
	for i := range p {
		p[i] = r.text[(r.given+i)%len(r.text)]
	}
	r.given += len(p)
	return len(p), nil
}

func TestReadingStopsAtTheFirstFault(t *testing.T) {
	model := mustRead(t, plain)
	for head, tail := range map[string]string{
		"":                            "\x00",
		"aag ":                        "1",
		"aag 9999999 9999999 0 0 0\n": "2\n",
		"aig 9999999 0 0 0 9999999\n": "\xff",
		plain:                         "\x00",
		"1\nb0\n":                     "0",
		"1\nb0\n00\n":                 "000\n",
		"00\n":                        "2\n",
	} {
		rest := &repeater{text: tail}
		if _, err := model.ReadWitness("f", io.MultiReader(strings.NewReader(head), io.LimitReader(rest, 8<<20))); err == nil || rest.given > 2<<20 {
			t.Errorf("%q: %v, after %d bytes", head, err, rest.given)
		}
	}
}

func TestMemoryIsNotTakenOnTrust(t *testing.T) {
	for name, file := range map[string]io.Reader{
		"a header alone":  strings.NewReader("aig 16000000 15000000 1000000 2000000000 0\n"),
		"a high variable": strings.NewReader("aag 2000000000 1 0 1 0\n4000000000\n4000000000\n"),
		"many comments":   io.MultiReader(strings.NewReader(plain+"c\n"), io.LimitReader(&repeater{text: "a comment\n"}, 8<<20)),
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := aiger.Read("f", file)
		runtime.ReadMemStats(&after)
		if taken := after.TotalAlloc - before.TotalAlloc; taken > 2<<20 || (err != nil) != (name == "a header alone") {
			t.Errorf("%s: %d bytes, and %v", name, taken, err)
		}
	}
}

func TestExtensionsOfABC(t *testing.T) {
	const circuit = "aig 3 1 1 0 1 1 1\n6\n4\n3\n\x02\x02"
	want := string(mustRead(t, circuit).Bytes(false))
	for _, trailer := range []string{"c", "cn\x00\x00\x00\x02m\x00\nnote\n", "cc\x00\x00\x00\x04\x00\x00\x00\x01", "cm\x00\x00\x00\x0d\r1\n\xff", "o0 bad\no1 constraint\ncn\x00"} {
		if got := string(mustRead(t, circuit+trailer).Bytes(false)); got != want {
			t.Errorf("%q: got %q", trailer, got)
		}
	}
}
