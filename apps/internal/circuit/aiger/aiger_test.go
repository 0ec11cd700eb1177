package aiger_test

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/internal/circuit/aiger"
)

const carriageReturn = "a line ends in a carriage return (CR) alone; convert the line ends to LF or CRLF"

func TestMalformed(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  `f:1: an AIGER file opens with "aag" or "aig", and five to nine numbers`,
		"aag 1 1 0 0 0 0 0 1\n":             "f:1: liveness (justice and fairness) is not supported, only safety",
		"aag 1 1 0 1 0\n2\n":                "f:3: the file ends before output 0",
		"aag 1 1 0 1 0\n2\n4\n":             "f:3: 4 is past the header's bound, 3",
		"aag 2 1 0 1 0\n2\n5\n":             "f:3: 5 is not defined",
		"aag 2 2 0 0 0\n2\n2\n":             "f:3: 2 is defined twice",
		"aag 1 1 0 0 0\n3\n":                "f:2: 3 cannot be defined: it is a constant or a negation",
		"aag 2 0 0 1 2\n2\n2 4 1\n4 2 1\n":  "f:4: 4 rests on itself, by a cycle of gates or resets",
		"aag 2 0 2 0 0\n2 2 4\n4 4 2\n":     "f:3: 4 rests on itself, by a cycle of gates or resets",
		"aag 1 1 0 0 0\n2\ni1 x\n":          "f:3: the symbol i1 names nothing",
		"aag 2 1 0 0 0\n2\n4 2 2\n":         `f:3: "4 2 2" is neither a symbol nor a comment; are the header's counts too low?`,
		"aig 2 1 0 1 1\n4\n\x02":            "f:@17: the file ends inside gate 4",
		"aig 2 1 0 1 1\n4\n\x05\x00":        "f:@17: an operand of gate 4 is below 0",
		"aig 99999999 99999999 0 0 0\n":     "f:1: too many inputs, latches and gates: the limit is 16777216",
		"aig 3 1 0 0 1\n":                   "f:1: the header has 3 variables, but 2 inputs, latches and gates",
		"aag 1 1 0 1 0\r2\r2\r":             "f:1: " + carriageReturn,
		"aag 1 1 0 1 0\n2\n2\ni0 a\ro0 b\r": "f:4: " + carriageReturn,
		"aig2 1 1 0 1 0\n":                  `f:1: "aig2" is ABC's compact encoding, not AIGER; write the circuit without -c`,
		"aig 2 1 0 1 1\n4\n\x00\x00":        "f:@17: 4 rests on itself, by a cycle of gates or resets",
		"aag 1 0 1 0 0\n2 3 x\n":            `f:2: "x" is not a number of up to 32 bits`,
	} {
		if _, err := aiger.Read("f", strings.NewReader(text)); err == nil || err.Error() != want {
			t.Errorf("%q:\n got %v\nwant %s", text, err, want)
		}
	}
}

// FuzzRoundTrip has whatever is read come back the same from either encoding.
func FuzzRoundTrip(f *testing.F) {
	for _, name := range []string{"counter", "ring"} {
		text, err := os.ReadFile("../../../../examples/circuits/" + name + ".aag")
		if err != nil {
			f.Fatal(err)
		}
		f.Add(text)
	}
	f.Add([]byte("\xef\xbb\xbfaag 9 1 2 0 1 1 1\r\n18\r\n4 6 4\r\n2 1 6\r\n7\r\n19\r\n6 18 5\r\n"))
	f.Fuzz(func(t *testing.T, text []byte) {
		c, err := aiger.Read("f", bytes.NewReader(text))
		if err != nil || len(c.Inputs) > 1000 {
			return
		}
		var written [2][]byte
		for i, binary := range []bool{false, true} {
			again, err := aiger.Read("written", bytes.NewReader(c.Bytes(binary)))
			if err != nil {
				t.Fatal(err)
			}
			written[i] = again.Bytes(false)
		}
		if !bytes.Equal(written[0], written[1]) {
			t.Errorf("from ASCII:\n%s\nfrom binary:\n%s", written[0], written[1])
		}
	})
}
