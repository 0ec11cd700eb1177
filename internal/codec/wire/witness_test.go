package wire_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/words"
)

const witnessVariables = 8

func readLemma(line string) ([]format.Lit, format.Witness, error) {
	s := wire.NewScanner("proof", strings.NewReader(line))
	s.Variables, s.Witnesses = format.NewVariables(witnessVariables), func(format.Position, bool) bool { return true }
	return s.Lemma(s.Position(), nil, nil)
}

// images lists where a lemma's witness sends each variable.
func images(clause []format.Lit, witness format.Witness) (to []format.Lit) {
	var s format.Substitution
	s.Set(witness, clause[0])
	for variable := range format.Lit(witnessVariables) {
		to = append(to, s.Of(2*variable+2))
	}
	return to
}

func TestLemmaSplitsAtThePivot(t *testing.T) {
	for line, want := range map[string]struct {
		clause, trues, pairs []int32
		refusal              string
	}{
		"1 2 3":                 {clause: []int32{1, 2, 3}},
		"1 2 1":                 {clause: []int32{1, 2, 1}},
		"1 2 1 2 -3 2":          {clause: []int32{1, 2}, trues: []int32{1, 2, -3}},
		"1 1 1 2 -3 -2 3":       {clause: []int32{1}, trues: []int32{1}, pairs: []int32{2, -3}},
		"-1 2 -1 -1 1 2 2 1":    {clause: []int32{-1, 2}, pairs: []int32{1, 2, 2, 1}},
		"1 1 4 1 2 1 3 1":       {clause: []int32{1}, trues: []int32{1, 4}, pairs: []int32{2, 1, 3, 1}},
		"1 1 -1":                {refusal: "it makes 1 true, and it makes -1 true"},
		"1 1 2 1 -2 3":          {refusal: "it makes 2 true, and it sends -2 to 3"},
		"1 1 1 2 3 2 4":         {refusal: "it sends 2 to 3, and it sends 2 to 4"},
		"1 1 1 2 3 4":           {refusal: "half a pair: 4 has no image"},
		"1 1 1 900 3 -900 -900": {refusal: "it sends 900 to 3, and it sends -900 to -900"},
	} {
		var witness format.Witness
		for _, l := range format.Lits(want.trues) {
			witness = append(witness, format.Mapping{From: l, To: format.True})
		}
		for pair := range slices.Chunk(format.Lits(want.pairs), 2) {
			witness = append(witness, format.Mapping{From: pair[0], To: pair[1]})
		}
		switch clause, got, err := readLemma(line + " 0\n"); {
		case want.refusal != "":
			if err == nil || !strings.Contains(err.Error(), want.refusal) {
				t.Errorf("%s: %v", line, err)
			}
		case err != nil || !slices.Equal(clause, format.Lits(want.clause)) || !slices.Equal(got, witness):
			t.Errorf("%s: %v with %v, %v", line, clause, got, err)
		}
	}
}

// checkLemma holds what is read from a line to this: the witness is a function, and spelling it changes nothing.
func checkLemma(t *testing.T, data []byte) (hasWitness bool) {
	var numbers []int32
	for _, b := range data {
		numbers = append(numbers, format.Lit(2+b%(2*witnessVariables)).Number())
	}
	clause, witness, err := readLemma(words.Join(append(numbers, 0), " ") + "\n")
	if err != nil || len(witness) == 0 {
		return false
	}
	var variables []format.Lit
	for _, m := range witness {
		variables = append(variables, m.From>>1)
	}
	if len(format.Set(variables)) < len(variables) {
		t.Fatalf("%v maps a variable twice", numbers)
	}
	spelt := format.Numbers(nil, format.Spell(nil, clause, witness))
	again, witnessAgain, err := readLemma(words.Join(append(spelt, 0), " ") + "\n")
	if err != nil || !slices.Equal(format.Set(clause), format.Set(again)) || !slices.Equal(images(clause, witness), images(again, witnessAgain)) {
		t.Fatalf("%v is spelt %v: %v", numbers, spelt, err)
	}
	return true
}

func TestSpellingKeepsTheWitness(t *testing.T) {
	random, witnesses := rand.New(rand.NewPCG(1, 2)), 0
	for range 3000 {
		line := bytes.Repeat([]byte{byte(random.Uint32())}, 3+random.IntN(8))
		for i := 1; i < len(line); i++ {
			if random.IntN(4) > 0 {
				line[i] = byte(random.Uint32())
			}
		}
		if checkLemma(t, line) {
			witnesses++
		}
	}
	if witnesses < 500 {
		t.Errorf("only %d lines had a witness", witnesses)
	}
}

func FuzzWitness(f *testing.F) {
	f.Add([]byte{1, 2, 1, 1, 0, 2, 2, 0})
	f.Fuzz(func(t *testing.T, data []byte) { checkLemma(t, data) })
}
