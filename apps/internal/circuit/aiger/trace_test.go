package aiger_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/internal/circuit/aiger"
)

func TestTraces(t *testing.T) {
	const (
		// The latches are reset to 1 and not at all, and there is a constraint.
		folded    = "aag 3 1 2 0 0 1 1\n2\n4 2 1\n6 6 6\n4\n2\n"
		oneLatch  = "aag 2 1 1 1 0\n2\n4 2 4\n4\n"
		noInputs  = "aag 1 0 1 1 0\n2 3\n2\n"
		noLatches = "aag 1 1 0 1 0\n2\n2\n"
	)
	for _, c := range []struct{ model, text, want string }{
		{plain, "c [aigbmc]\nu0\nu1\n1\nb0\n00\n1x\n.\nc done", "[{[0] 00 [1x]}]"},
		{plain, "1\nb0b1\n00\n11\n.\n1\n1\nb1\n00\n01\n.\n1\n", "[{[0 1] 00 [11]} {[1] 00 [01]}]"},
		{plain, "2\nb0\n.\n1\nb1\n00\n01\n.\n", "[{[1] 00 [01]}]"},
		{plain, "u0\nu1\n2\n", "f:4: the file has no counterexample"},
		{plain, "1\nb1\n00\n01\n.\n0\nb0\n.\n", `f:7: the status "0" says that a property holds, which only a witness circuit can show`},
		{plain, "1\n", `f:2: the counterexample does not end in "."`},
		{plain, "1\nb0\n00\n11\n.\n1\nb1\n00\n", `f:9: the counterexample does not end in "."`},
		{plain, "1\nj0\n00\n11\n.\n", `f:2: "j0" does not name bad signals, as "b0" does; liveness is not supported`},
		{plain, "1\rb0\r00\r11\r.\r", "f:1: " + carriageReturn},
		{plain, "c note\r1\rb0\r00\r11\r.\r", "f:1: " + carriageReturn},
		{plain, "000\n11# DONE\n", "f:1: this is not a 0, 1 or x for each of the model's 2 latches"},
		{plain, "0011# DONE\n", "f:1: the trace has no line of inputs: ABC's write_cex needs -a, and a model with an input"},
		{plain, "00\n11# DONE\n00\n", `f:3: more follows the "# DONE"`},
		{plain, "0\n11\n# DONE\n", "[{[] xx [11]}]"},
		{folded, "000\n1\n0# DONE\n", "[{[] xx [1 0]}]"},
		{folded, "110\n1# DONE\n", "[{[] 11 [1]}]"},
		{folded, "0000\n01\n10# DONE\n", "[{[] x1 [0 1]}]"},
		{folded, "1\nb0\n100\n1\n.\n", "f:3: this is not a 0, 1 or x for each of the model's 2 latches; if ABC's fold added the last, remove it"},
		{oneLatch, "1\n1\n0# DONE\n", "[{[] 1 [1 0]}]"},
		{noInputs, "1\nb0\n0\n\n\n.\n", "[{[0] 0 [ ]}]"},
		{noLatches, "1\nb0\n\n1\n.\n", "[{[0]  [1]}]"},
		{noLatches, "\n1# DONE\n", "[{[]  [1]}]"},
	} {
		traces, err := mustRead(t, c.model).ReadTraces("f", strings.NewReader(c.text))
		got := fmt.Sprint(traces)
		if err != nil {
			got = err.Error()
		}
		if got != c.want {
			t.Errorf("%q:\n got %s\nwant %s", c.text, got, c.want)
		}
	}
}

func TestTracesComeBack(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 3))
	row := func(width int) (text string) {
		for range width {
			text += string("01x"[random.IntN(3)])
		}
		return text
	}
	for range 300 {
		model := &aiger.Circuit{Latches: make([]aiger.Latch, random.IntN(3))}
		for range random.IntN(3) {
			model.Inputs = append(model.Inputs, 2)
		}
		var want []aiger.Trace
		var file []byte
		for range 1 + random.IntN(3) {
			trace := aiger.Trace{Properties: random.Perm(1 + random.IntN(3)), Latches: row(len(model.Latches))}
			for range 1 + random.IntN(3) {
				trace.Inputs = append(trace.Inputs, row(len(model.Inputs)))
			}
			want, file = append(want, trace), append(append(file, trace.Bytes()...), []string{"", "u7\n", "c note\n", "1\n"}[random.IntN(4)]...)
		}
		if got, err := model.ReadTraces("f", bytes.NewReader(file)); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("%q: got %v and %v", file, got, err)
		}
	}
}

// FuzzTraces has every row that is read fit the model.
func FuzzTraces(f *testing.F) {
	f.Add(plain, "u0\n1\nb0b1\n00\n1x\n.\n1\n")
	f.Add("aag 3 1 2 0 0 1 1\n2\n4 2 1\n6 6 6\n4\n2\n", "0000\n01\n10# DONE\n")
	f.Fuzz(func(t *testing.T, circuit, text string) {
		model, err := aiger.Read("m", strings.NewReader(circuit))
		if err != nil {
			return
		}
		traces, err := model.ReadTraces("f", strings.NewReader(text))
		if (err == nil) != (len(traces) > 0) {
			t.Fatalf("%d traces, and %v", len(traces), err)
		}
		for _, trace := range traces {
			fits := len(trace.Latches) == len(model.Latches)
			for _, row := range trace.Inputs {
				fits = fits && len(row) == len(model.Inputs)
			}
			if !fits {
				t.Fatalf("%v does not fit", trace)
			}
		}
	})
}
