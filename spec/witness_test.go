package spec_test

import (
	"math"
	"slices"
	"testing"

	"github.com/lratify/lratify/spec"
)

func trues(literals ...spec.Literal) spec.Witness { return spec.Witness{True: literals} }

// pairs reads the literals two at a time, as a proof writes them.
func pairs(literals ...spec.Literal) (witness spec.Witness) {
	for pair := range slices.Chunk(literals, 2) {
		witness.Mappings = append(witness.Mappings, spec.Mapping{From: pair[0], To: pair[1]})
	}
	return witness
}

func both(a, b spec.Witness) spec.Witness { return spec.Witness{True: a.True, Mappings: b.Mappings} }

func TestImage(t *testing.T) {
	clause := spec.Clause{1, -2, 3}
	for _, c := range []struct {
		name    string
		witness spec.Witness
		want    spec.Clause
	}{
		{"empty witness", spec.Witness{}, clause},
		{"false literals are left out", trues(-1, 2), spec.Clause{3}},
		{"a pair maps the negation too", pairs(2, 4), spec.Clause{1, -4, 3}},
		{"either of a pair may be negative", pairs(-1, 4, -2, -5, 3, -6), spec.Clause{-4, -5, -6}},
		{"pairs apply at once", pairs(1, 2, 2, 3, 3, 1), spec.Clause{2, -3, 1}},
		{"an image is not made false in turn", both(trues(-4), pairs(1, 4)), spec.Clause{4, -2, 3}},
		{"the first pair of a variable counts", pairs(-1, 4, 1, 5), spec.Clause{-4, -2, 3}},
		{"a value counts before a pair", both(trues(-1), pairs(1, 4)), spec.Clause{-2, 3}},
	} {
		if got := spec.Image(clause, c.witness); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func TestRedundantByAWitness(t *testing.T) {
	swap := pairs(1, 2, 2, 1)
	differ, agree := spec.Formula{{1, 2}, {-1, -2}}, spec.Formula{{1, -2}, {-1, 2}}
	for _, c := range []struct {
		name    string
		formula spec.Formula
		lemma   spec.Clause
		witness spec.Witness
		want    bool
	}{
		{"PR", differ, spec.Clause{-1}, trues(-1, 2), true},
		{"which is not RAT", differ, spec.Clause{-1}, spec.Witness{}, false},
		{"swap", differ, spec.Clause{-1, 2}, swap, true},
		{"half a swap", differ, spec.Clause{-1, 2}, pairs(1, 2), false},
		{"swap with negation", agree, spec.Clause{-1}, pairs(1, -2, 2, -1), true},
		{"a value and a pair", differ, spec.Clause{-1}, both(trues(-1), pairs(2, 1)), true},
		{"the pivot is not added to a witness", nil, spec.Clause{1}, trues(2), false},
		{"a witness may use another literal", spec.Formula{{-1, 3}}, spec.Clause{1, 2}, trues(2), true},
		{"a new variable in the witness", differ, spec.Clause{-1}, trues(-1, 2, math.MaxInt32), true},

		{"positive occurrence of a mapped variable", spec.Formula{{1}}, spec.Clause{-1, 2}, swap, false},
		{"negative occurrence of a mapped variable", spec.Formula{{1, 2}, {-2}}, spec.Clause{-1, 2}, swap, false},
		{"unit as candidate", spec.Formula{{-2}}, spec.Clause{1}, trues(1, 2), false},
		{"true literal that the witness falsifies", spec.Formula{{1, 2}}, spec.Clause{-1}, trues(-1), false},
		{"propagation is not in the image", spec.Formula{{1, 2}, {1, -2}}, spec.Clause{-1}, trues(-1), false},
		{"candidate that leans on the last", spec.Formula{{1, 2}, {2}, {1, 3}}, spec.Clause{-1}, trues(-1), false},
		{"candidate with the pivot in both signs", spec.Formula{{1, -1}}, spec.Clause{1}, spec.Witness{}, true},

		{"the lemma's image follows", spec.Formula{{2}}, spec.Clause{1}, pairs(1, 2), true},
		{"the lemma's image does not follow", spec.Formula{{2, 3}}, spec.Clause{1}, pairs(1, 2), false},
		{"the lemma's image is empty", spec.Formula{{1}}, spec.Clause{-1}, trues(1), false},
		{"identity", spec.Formula{{1}}, spec.Clause{-1}, pairs(1, 1), false},
		{"the empty clause has only RUP", differ, nil, swap, false},

		{"both values", spec.Formula{{1}}, spec.Clause{-1}, trues(-1, 1), false},
		{"a pair to 0", spec.Formula{{1}}, spec.Clause{-1}, pairs(1, 0), false},
		{"a pair to the least int32", spec.Formula{{1}}, spec.Clause{-1}, pairs(1, math.MinInt32), false},
		{"a pair from 0", nil, spec.Clause{1}, both(trues(1), pairs(0, 2)), false},
		{"0 as a true literal", nil, spec.Clause{1}, trues(1, 0), false},
		{"two pairs cannot serve two clauses", spec.Formula{{1}, {2}}, spec.Clause{-1}, pairs(1, 2, -1, 2), false},
		{"RUP, whatever the witness", spec.Formula{{1}}, spec.Clause{1, 2}, trues(2, -2), true},
	} {
		if got := spec.Redundant(c.formula, c.lemma, c.witness); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}

func TestRefutationWithWitnesses(t *testing.T) {
	// Four pigeons and three holes. Variables 1 to 3 are the first pigeon's, and so on.
	pigeons := spec.Formula{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {10, 11, 12}}
	for a := spec.Literal(1); a <= 12; a++ {
		for b := a + 3; b <= 12; b += 3 {
			pigeons = append(pigeons, spec.Clause{-a, -b})
		}
	}
	by := func(witness spec.Witness, literals ...spec.Literal) spec.Step {
		return spec.Step{Clause: literals, Witness: witness}
	}
	first := by(pairs(1, 10, 10, 1, 2, 11, 11, 2, 3, 12, 12, 3), -3)
	second := by(pairs(4, 10, 10, 4, 5, 11, 11, 5, 6, 12, 12, 6), -6)
	for _, c := range []struct {
		name  string
		proof spec.Proof
		want  bool
	}{
		{"PR", spec.Proof{by(trues(-3, 1, -4, -7, -10), -3), by(trues(-6, 4, -1, -7, -10), -6), add(-1), add()}, true},
		{"SR", spec.Proof{first, second, add(-1), add()}, true},
		{"witnesses left out", spec.Proof{add(-3), add(-6), add(-1), add()}, false},
		{"a deletion breaks the symmetry", spec.Proof{del(-1, -4), first, second, add(-1), add()}, false},
	} {
		if got := spec.Refutation(pigeons, c.proof); got != c.want {
			t.Errorf("%s: got %v", c.name, got)
		}
	}
}

// Either lemma is redundant alone, but together they would refute a satisfiable formula.
func TestLemmaIsACandidate(t *testing.T) {
	formula, swap := spec.Formula{{1, 2}, {-1, -2}}, pairs(1, 2, 2, 1)
	first, second := spec.Step{Clause: spec.Clause{1}, Witness: swap}, spec.Clause{2}
	if !spec.Redundant(formula, first.Clause, swap) || !spec.Redundant(formula, second, swap) {
		t.Error("a lemma is refused alone")
	}
	if spec.Redundant(spec.Apply(formula, first), second, swap) {
		t.Error("the second lemma is allowed after the first")
	}
}
