package sample_test

import (
	"iter"
	"reflect"
	"slices"
	"testing"

	"github.com/lratify/lratify/internal/sample"
	"github.com/lratify/lratify/spec"
)

func TestCasesAreWhatTheyClaim(t *testing.T) {
	for _, rule := range sample.Rules {
		formats, exemplary := rule.Formats(), map[sample.Format]int{}
		for n := range uint64(1000) {
			c := sample.GenerateBy(rule, 2, n)
			formula, _ := c.Lists()
			solution, satisfiable := c.Solution()
			if c.Defect != sample.NoDefect && c.Defect != sample.Mutated && !spec.Solution(formula, solution) {
				t.Fatalf("%v case %d is not satisfiable: %+v", rule, n, c)
			}
			for _, format := range formats {
				if valid := c.Valid(format); valid && satisfiable || !valid && c.Defect == sample.NoDefect {
					t.Fatalf("%v case %d: valid: %v, satisfiable: %v: %+v", format, n, valid, satisfiable, c)
				}
				if c.Exemplary(format) {
					exemplary[format]++
				}
			}
			malformed := c.Defect == sample.ClashingWitness || c.Defect == sample.MappedTwice || c.Defect == sample.HalfPair
			if c.Defect != sample.Mutated && c.MalformedWitness() != malformed {
				t.Fatalf("%v case %d: the witnesses are not as the defect says: %+v", rule, n, c)
			}
			if n%8 == 0 && !reflect.DeepEqual(c, sample.GenerateBy(rule, 2, n)) {
				t.Fatalf("%v case %d is not repeatable", rule, n)
			}
		}
		for _, format := range formats {
			if exemplary[format] < 50 {
				t.Errorf("only %d cases are exemplary as %s", exemplary[format], format)
			}
		}
	}
}

// neededWitnesses yields those of a valid proof's lemmas that are neither RUP nor RAT on any
// literal, each with the clauses that are live before it.
func neededWitnesses(c sample.Case) iter.Seq2[spec.Step, spec.Formula] {
	return func(yield func(spec.Step, spec.Formula) bool) {
		live, proof := c.Lists()
		for _, step := range proof {
			isRAT := func(l spec.Literal) bool {
				return spec.Redundant(live, step.Clause, spec.Witness{True: spec.Assignment{l}})
			}
			if len(step.Witness.True)+len(step.Witness.Mappings) > 0 && !slices.ContainsFunc(step.Clause, isRAT) && !yield(step, live) {
				return
			}
			live = spec.Apply(live, step)
		}
	}
}

func TestWitnessesVary(t *testing.T) {
	const cases = 1500
	seen := map[string]int{}
	for n := range uint64(cases) {
		c := sample.GenerateBy(sample.SR, 2, n)
		if seen[string(c.Defect)]++; c.Defect != sample.NoDefect {
			continue
		}
		for lemma, live := range neededWitnesses(c) {
			facts, known := spec.Propagate(live, nil), slices.Concat(append(slices.Clip(live), lemma.Clause)...)
			seen["a needed witness"]++
			for _, pair := range lemma.Witness.Mappings {
				has := func(literals []spec.Literal) bool {
					return slices.Contains(literals, pair.From) || slices.Contains(literals, -pair.From)
				}
				for name, holds := range map[string]bool{
					"a mapped pivot":        has(lemma.Clause[:1]),
					"a mapped fact":         has(facts),
					"a mapped new variable": !has(known),
					"a negative pair":       pair.From*pair.To < 0,
				} {
					if holds {
						seen[name]++
					}
				}
			}
		}
	}
	if seen["a needed witness"] < cases/4 {
		t.Errorf("only %d lemmas need their witness", seen["a needed witness"])
	}
	wanted := []string{"a mapped pivot", "a mapped fact", "a mapped new variable", "a negative pair"}
	for _, defect := range []sample.Defect{
		sample.OneImage, sample.OwnImage, sample.UnitImage, sample.OffPivot, sample.TrueBeforeWitness, sample.NegativeOccurrence,
		sample.ImageCitesLemma, sample.ClashingWitness, sample.MappedTwice, sample.HalfPair, sample.SplitClause,
	} {
		wanted = append(wanted, string(defect))
	}
	for _, name := range wanted {
		if seen[name] < 5 {
			t.Errorf("seen only %d times: %s", seen[name], name)
		}
	}
}

func TestProofFiles(t *testing.T) {
	clause := func(key sample.Key, literals ...spec.Literal) sample.Clause {
		return sample.Clause{Key: key, Literals: literals}
	}
	steps := []sample.Step{{Clause: clause(2, -1, 2), Hints: []sample.Key{-1, 1}}, {Delete: true, Clause: clause(1, 1, 2)}}
	trues, pairs := spec.Clause{3}, []spec.Mapping{{From: 2, To: -1}}
	for _, test := range []struct {
		format  sample.Format
		quirks  sample.Quirks
		witness sample.Witness
		want    string
	}{
		{sample.DPR, 0, sample.Witness{True: trues}, "-1 2 -1 3 0\nd 1 2 0\n"},
		{sample.DSR, 0, sample.Witness{Pairs: []spec.Mapping{{From: 2}}}, "-1 2 -1 -1 2 0\nd 1 2 0\n"},
		{sample.LSR, 0, sample.Witness{True: trues, Pairs: pairs}, "2 -1 2 -1 3 -1 2 -1 0 -1 1 0\n2 d 1 0\n"},
		{sample.DPR, sample.Binary, sample.Witness{True: trues}, "a\x03\x04\x03\x06\x00d\x02\x04\x00"},
		{sample.LPR, sample.Binary, sample.Witness{True: trues}, "a\x04\x03\x04\x03\x06\x00\x03\x02\x00d\x02\x00"},
		{sample.DSR, sample.Binary | sample.NumericTags, sample.Witness{Pairs: pairs}, "\x01\x03\x04\x03\x03\x04\x03\x00\x02\x02\x04\x00"},
		{sample.LSR, sample.Binary | sample.NumericTags, sample.Witness{}, "\x03\x04\x03\x04\x00\x03\x02\x00\x04\x04\x02\x00"},
		{sample.FRAT, 0, sample.Witness{}, "o 1 1 2 0\na 2 -1 2 0 l -1 1 0\nd 1 1 2 0\nf 2 -1 2 0\n"},
		{sample.FRAT, sample.Binary, sample.Witness{}, "o\x01\x02\x04\x00a\x02\x03\x04\x00l\x03\x02\x00d\x01\x02\x04\x00f\x02\x03\x04\x00"},
	} {
		steps[0].Witness = test.witness
		c := sample.Case{Rule: test.format.Rule(), Formula: []sample.Clause{clause(1, 1, 2)}, Steps: steps, Quirks: test.quirks}
		if got := string(c.ProofFile(test.format)); got != test.want {
			t.Errorf("%s, %v: got %q, want %q", test.format, test.quirks, got, test.want)
		}
	}
}

func TestShrink(t *testing.T) {
	c := sample.Generate(2, 0)
	for n := uint64(1); c.Defect != sample.NoDefect || len(c.Formula) < 20 || c.Quirks == 0; n++ {
		c = sample.Generate(2, n)
	}
	small := sample.Shrink(c, sample.DRAT, func(c sample.Case) bool { return c.Valid(sample.DRAT) })
	if got := string(small.FormulaFile()) + string(small.ProofFile(sample.DRAT)); got != "p cnf 0 1\n0\n" {
		t.Errorf("got %q", got)
	}
}

func TestShrinkCutsWitnesses(t *testing.T) {
	c := sample.GenerateBy(sample.SR, 2, 0)
	for n := uint64(1); c.Defect != sample.MappedTwice; n++ {
		c = sample.GenerateBy(sample.SR, 2, n)
	}
	small := sample.Shrink(c, sample.DSR, sample.Case.MalformedWitness)
	if len(small.Formula) != 0 || len(small.Steps) != 1 || len(small.Steps[0].Literals) != 1 ||
		len(small.Steps[0].Witness.True)+len(small.Steps[0].Witness.Pairs) > 2 {
		t.Errorf("got %q", small.ProofFile(sample.DSR))
	}
}
