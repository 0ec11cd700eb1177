package safety_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/mc/internal/safety"
	"github.com/lratify/lratify/apps/solve"
)

// The model's latch 2 starts at 0 and stays there. It is bad when that is set.
const model = "aag 1 0 1 0 0 1\n2 2\n2\n"

const shifter = "aag 2 0 2 0 0 1\n2 1\n4 2\n4\n" // bad at depth 2

func open(kind certify.Kind, parameters map[string]string, files ...string) (*certify.Case, error) {
	if len(files) == 1 {
		return kind.Open(parameters, certify.Nowhere([]byte(files[0])))
	}
	return kind.Open(parameters, certify.Nowhere([]byte(files[0])), certify.Nowhere([]byte(files[1])))
}

// unmet lists every obligation that fails.
func unmet(t *testing.T, c *certify.Case) (names []string) {
	defer c.Close()
	for _, obligation := range c.Obligations {
		_, err := c.Refute(t.Context(), solve.Builtin, obligation)
		if _, fails := errors.AsType[*certify.Unmet](err); fails {
			names = append(names, obligation.Name)
		} else if err != nil {
			t.Fatal(err)
		}
	}
	return names
}

func TestEachObligationFailsAlone(t *testing.T) {
	for witness, want := range map[string][]string{
		model: nil,
		"aag 2 0 2 0 0 1\n2 2\n4 4 1\n2\nl1 pc=2\n":           nil, // a name, and no mapping
		"aag 2 0 2 0 0 1\n2 2 1\n4 4\n4\nl1 = 2\n":            nil,
		"aag 2 0 2 0 0 1\n2 2\n4 4 1\n5\nc\nMAPPING 1\n5 2\n": nil,
		"aag 3 0 2 0 1 1 1\n2 2\n4 4 1\n2\n4\n6 2 4\n":        {"reset", "transition"},
		"aag 1 0 1 0 0 1 1\n2 2 1\n2\n3\n":                    {"reset"},
		"aag 1 0 1 0 0 1\n2 0\n2\n":                           {"transition"},
		"aag 1 0 1 0 0 1\n2 2\n0\n":                           {"safety"},
		"aag 3 0 2 0 1 1\n2 2\n4 4 1\n7\n6 3 5\n":             {"base"},
		"aag 3 0 2 0 1 1\n2 2\n4 5\n7\n6 3 5\n":               {"inductive"},
	} {
		c, err := open(safety.Witnessed, nil, model, witness)
		if err != nil {
			t.Fatal(err)
		}
		if got := unmet(t, c); !slices.Equal(got, want) {
			t.Errorf("%q: %v fail, want %v", witness, got, want)
		}
	}
}

// Were the two inputs tied to one, the model would seem safe.
func TestMappingMustBeOneToOne(t *testing.T) {
	if _, err := open(safety.Witnessed, nil, "aag 3 2 0 0 1 1\n2\n4\n6\n6 2 5\n", "aag 1 1 0 0 0 1\n2\n0\nc\nMAPPING 2\n2 2\n2 4\n"); err == nil {
		t.Error("one input of the witness stands for two")
	}
	// Here the witness's base would be tried only with its two inputs equal.
	if _, err := open(safety.Witnessed, nil, "aag 1 1 0 0 0 1\n2\n2\n", "aag 2 2 0 0 0 1\n2\n4\n2\nc\nMAPPING 2\n2 2\n4 2\n"); err == nil {
		t.Error("two inputs of the witness stand for one")
	}
}

func TestBugAtDepthTwoIsSeen(t *testing.T) {
	for _, c := range []struct {
		kind  certify.Kind
		depth string
		files []string
		want  []string
	}{
		{safety.Witnessed, "", []string{shifter, shifter}, []string{"inductive"}},
		{safety.Bounded, "1", []string{shifter}, nil},
		{safety.Bounded, "2", []string{shifter}, []string{"unrolling"}},
	} {
		made, err := open(c.kind, map[string]string{"depth": c.depth}, c.files...)
		if err != nil {
			t.Fatal(err)
		}
		if got := unmet(t, made); !slices.Equal(got, c.want) {
			t.Errorf("%s: %v fail, want %v", made.Says, got, c.want)
		}
	}
}

func TestNothingIsSaidOfMalformedFiles(t *testing.T) {
	const noProperty = "aag 1 1 0 0 0\n2\n"
	if _, err := open(safety.Witnessed, nil, noProperty, noProperty); err == nil {
		t.Error("a circuit with no property was taken")
	}
	if _, err := open(safety.Unsafe, nil, shifter, "1\nb0\n00\n\n\n\n.\n1\nb0\n00\n"); err == nil {
		t.Error("a second counterexample that is cut short was overlooked")
	}
}

func TestForgedInductionFails(t *testing.T) {
	for _, c := range []struct {
		safety.Induction
		want []string
	}{
		{safety.Induction{K: 1}, []string{"step"}},
		{safety.Induction{K: 2}, []string{"base", "step"}},
		{safety.Induction{K: 4, Distinct: true}, []string{"base"}},
		{safety.Induction{K: 1, Lemmas: []safety.Lemma{{-1}}}, []string{"lemmas, step"}},
		{safety.Induction{Lemmas: []safety.Lemma{{1}, {-1}}}, []string{"lemmas, base"}},
	} {
		made, err := open(safety.Inductive, c.Parameters(), shifter)
		if err != nil {
			t.Fatal(err)
		}
		if got := unmet(t, made); !slices.Equal(got, c.want) {
			t.Errorf("%+v: %v fail, want %v", c.Induction, got, c.want)
		}
	}
}

func TestCounterexamples(t *testing.T) {
	// Latch 6 starts at 1, and latch 8 takes input 2. Input 4 must stay 0.
	const circuit = "aag 5 2 2 0 1 1 1\n2\n4\n6 6 1\n8 2\n10\n5\n10 6 8\n"
	for trace, want := range map[string]string{
		"1\nb0\n10\n10\n00\n.\n":                             "",
		"c note\r\n1\r\nb0\r\nxx\r\n1x\r\nxx\r\n01\r\n.\r\n": "",
		"1\nb0\n11\n00\n.\n":                                 "latch 1 does not start at its reset value",
		"1\nb0\n10\n10\n01\n.\n":                             "constraint 0 fails in frame 1",
		"1\nb0\n10\n10\n.\n":                                 "the bad signal is not set by its last frame, frame 0",
		"10\n10\n00# DONE\n":                                 "",
		"10\n00\n00# DONE\n":                                 "the bad signal is not set by its last frame, frame 1",
		"1\nb0\n10\n10\n00\n.\n1\nb7\n10\n00\n.\n":           "the model has no bad signal b7",
		"1\nb0\n10\n00\n.\n1\nb0\n10\n10\n00\n.\n":           "the bad signal is not set by its last frame, frame 0",
		"000\n10\n00# DONE\n":                                "",
		"000\n11\n00# DONE\n":                                "constraint 0 fails in frame 0",
		"1\nb0\n00\n10\n00\n.\n":                             "latch 0 does not start at its reset value",
		"1\nb1\n10\n10\n00\n.\n":                             "the model has no bad signal b1",
	} {
		c, err := open(safety.Unsafe, nil, circuit, trace)
		if err == nil {
			err = c.Confirm(t.Context(), nil, bundle.Reading{})
		}
		if want == "" && err != nil || want != "" && (!errors.Is(err, certify.ErrFalse) || !strings.HasSuffix(": "+err.Error(), ": "+want)) {
			t.Errorf("%q: got %v, want %q", trace, err, want)
		}
	}
}
