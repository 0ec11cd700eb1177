package flat

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func trues(literals ...int32) (w witness) {
	for _, l := range lits(literals...) {
		w = append(w, Mapping{l, True})
	}
	return w
}

// pairs reads the literals two at a time, as a proof writes them.
func pairs(literals ...int32) (w witness) {
	for pair := range slices.Chunk(lits(literals...), 2) {
		w = append(w, Mapping{pair[0], pair[1]})
	}
	return w
}

func TestLemmaWithAWitness(t *testing.T) {
	type (
		formula = [][]Lit
		slots   = []Slot
		cases   = [][]Slot
	)
	swap, mirror := pairs(1, 2, 2, 1), pairs(1, -2, 2, -1)
	unit, differ, agree := formula{lits(1)}, formula{lits(1, 2), lits(-1, -2)}, formula{lits(1, -2), lits(-1, 2)}
	for _, c := range []struct {
		name    string
		formula formula
		claim   claim // clause, witness, hints, own hints, cases
		outcome Outcome
		culprit Slot
	}{
		{"PR", differ, claim{lits(-1), trues(-1, 2), nil, nil, cases{{0}, {1}}}, Accepted, NoSlot},
		{"pairs apply at once", differ, claim{lits(-1, 2), swap, nil, nil, cases{{0}, {1}}}, Accepted, NoSlot},
		{"half a swap", differ, claim{lits(-1, 2), pairs(1, 2), nil, nil, cases{{0}, {1}}}, CaseStalled, 0},
		{"a value and a pair", differ, claim{lits(-1), append(trues(-1), pairs(2, 1)...), nil, nil, cases{{0}, {1}}}, Accepted, NoSlot},
		{"leading hints serve every image", agree, claim{lits(-1), mirror, slots{1}, nil, cases{{0}, {1}}}, Accepted, NoSlot},
		{"RUP, whatever the witness", unit, claim{lits(1, 2), trues(2, -2), slots{0}, nil, cases{{9}}}, Accepted, NoSlot},
		{"the empty clause has only RUP", differ, claim{nil, swap, nil, nil, cases{{0, 0}, {1, 1}}}, Stalled, NoSlot},

		// Which clauses are candidates, and what their images are.
		{"positive occurrence", unit, claim{lits(-1, 2), swap, nil, nil, nil}, CaseMissing, NoSlot},
		{"negative occurrence", formula{lits(1, 2), lits(-2)}, claim{lits(-1, 2), swap, nil, nil, cases{{0}}}, CaseMissing, NoSlot},
		{"image of a negative occurrence", formula{lits(1, 2), lits(-2)}, claim{lits(-1, 2), swap, nil, nil, cases{{0}, {1, 1}}}, CaseStalled, 1},
		{"unit as candidate", formula{lits(-2)}, claim{lits(1), trues(1, 2), nil, nil, nil}, CaseMissing, NoSlot},
		{"empty image", formula{lits(-2)}, claim{lits(1), trues(1, 2), nil, nil, cases{{0, 0}}}, CaseStalled, 0},
		{"literal made true is no danger", formula{lits(2, 3)}, claim{lits(1), trues(1, 2), nil, nil, nil}, Accepted, NoSlot},
		{"literal sent to itself is no danger", formula{lits(2), lits(-2, 3)}, claim{lits(1), append(trues(1), pairs(2, 2)...), nil, nil, nil}, Accepted, NoSlot},
		{"true literal that the witness falsifies", formula{lits(1, 2)}, claim{lits(-1), trues(-1), nil, nil, cases{{0}}}, CaseStalled, 0},
		{"hints are not images", formula{lits(1, 2), lits(1, -2)}, claim{lits(-1), trues(-1), nil, nil, cases{{0, 0}, {1, 1}}}, CaseStalled, 0},
		{"candidate with the pivot in both signs", formula{lits(1, -1)}, claim{lits(1), nil, nil, nil, cases{{0}}}, Accepted, NoSlot},
		{"image that is a live clause", agree, claim{lits(-1), mirror, nil, slots{1}, cases{{0}, {1, 1}}}, Accepted, NoSlot},
		{"and is not cited", agree, claim{lits(-1), mirror, nil, slots{1}, cases{{0}, {1}}}, CaseStalled, 1},

		// The lemma's own image.
		{"own hints", formula{lits(2)}, claim{lits(1), pairs(1, 2), nil, slots{0}, nil}, Accepted, NoSlot},
		{"own hints left out", formula{lits(2)}, claim{lits(1), pairs(1, 2), nil, nil, nil}, CaseStalled, NoSlot},
		{"own hint not unit", formula{lits(3, 4)}, claim{lits(1), pairs(1, 2), nil, slots{0}, nil}, HintNotUnit, 0},
		{"lemma as its own hint", unit, claim{lits(-1), pairs(1, 1), nil, slots{1}, nil}, HintAbsent, 1},
		{"lemma as its own candidate", unit, claim{lits(-1), trues(-1), nil, nil, cases{{1}}}, HintAbsent, 1},
		{"identity", unit, claim{lits(-1), pairs(1, 1), nil, slots{0}, nil}, CaseStalled, NoSlot},
		{"the pivot is not added to a witness", unit, claim{lits(2), trues(3), nil, nil, nil}, CaseStalled, NoSlot},
		{"witness that falsifies the lemma", unit, claim{lits(-1), trues(1), nil, slots{0}, nil}, CaseStalled, NoSlot},

		// Each image starts from what the leading hints left: no more, and no less.
		{"no leak after a conflict", formula{lits(1, 2), lits(2), lits(1, 3)}, claim{lits(-1), trues(-1), nil, nil, cases{{0, 1}, {2, 1}}}, CaseStalled, 2},
		{"no leak after a true literal", formula{lits(1, 2, -1), lits(2), lits(1, 3)}, claim{lits(-1), trues(-1), nil, nil, cases{{0}, {2, 1}}}, CaseStalled, 2},
		{"no leak to the lemma's image", unit, claim{lits(2), pairs(2, 3), nil, slots{0}, cases{{0, 0}}}, CaseStalled, NoSlot},
		{"no loss between images", formula{lits(1, 2, -1), lits(1, -2)}, claim{lits(-1, 2), trues(-1), nil, nil, cases{{0}, {1}}}, Accepted, NoSlot},

		// Cases are not merely counted.
		{"cases in any order", differ, claim{lits(-1, 2), swap, nil, nil, cases{{1}, {0}}}, Accepted, NoSlot},
		{"missing case", differ, claim{lits(-1, 2), swap, nil, nil, cases{{1}}}, CaseMissing, NoSlot},
		{"repeated case for a missing one", differ, claim{lits(-1, 2), swap, nil, nil, cases{{1}, {1}}}, CaseRepeated, 1},
		{"case repeated later", differ, claim{lits(-1, 2), swap, nil, nil, cases{{0}, {1}, {0}}}, CaseRepeated, 0},
		{"spare case", unit, claim{lits(2), trues(2), nil, nil, cases{{0, 0}}}, Accepted, NoSlot},
		{"spare case for a missing one", formula{lits(1), lits(3)}, claim{lits(-1), trues(-1), nil, nil, cases{{1, 1}}}, CaseMissing, NoSlot},
		{"each copy of a clause has a case", formula{lits(1, 2), lits(1, 2)}, claim{lits(-1, 2), swap, nil, nil, cases{{0}}}, CaseMissing, NoSlot},

		// What a witness may hold.
		{"both values", unit, claim{lits(-1), trues(-1, 1), nil, nil, cases{{0}}}, MappedTwice, NoSlot},
		{"one value twice", unit, claim{lits(2), trues(2, 2), nil, nil, nil}, MappedTwice, NoSlot},
		{"two pairs", unit, claim{lits(-1), pairs(1, 2, 1, 3), nil, nil, nil}, MappedTwice, NoSlot},
		{"a pair for each sign", unit, claim{lits(-1), pairs(1, 2, -1, 2), nil, nil, nil}, MappedTwice, NoSlot},
		{"a value and a pair for one variable", unit, claim{lits(-1), append(trues(-1), pairs(1, 2)...), nil, nil, nil}, MappedTwice, NoSlot},
		{"identity hides no later pair", unit, claim{lits(-1), pairs(1, 1, 1, -1), nil, nil, nil}, CaseMissing, NoSlot},
		{"to False", unit, claim{lits(-2), witness{{LitOf(2), False}}, nil, nil, nil}, Accepted, NoSlot},
		{"to False, with a candidate", unit, claim{lits(-1), witness{{LitOf(1), False}}, nil, nil, nil}, CaseMissing, NoSlot},
		{"from False", unit, claim{lits(-1), witness{{False, True}}, nil, nil, nil}, TooLarge, NoSlot},
		{"from True", unit, claim{lits(-1), witness{{True, LitOf(1)}}, nil, nil, nil}, TooLarge, NoSlot},
		{"from a negative number", unit, claim{lits(-1), witness{{-2, True}}, nil, nil, nil}, TooLarge, NoSlot},
		{"to a negative number", unit, claim{lits(-1), witness{{LitOf(1), -1}}, nil, nil, nil}, TooLarge, NoSlot},
		{"new variables", unit, claim{lits(2), append(trues(2), pairs(30, -40)...), nil, nil, nil}, Accepted, NoSlot},
		{"from a far variable", unit, claim{lits(2), witness{{math.MaxInt32, True}}, nil, nil, nil}, TooFar, NoSlot},
		{"to a far variable", unit, claim{lits(2), witness{{LitOf(2), math.MaxInt32}}, nil, nil, nil}, TooFar, NoSlot},
	} {
		k, slot := kernelOf(c.formula...), Slot(len(c.formula))
		for call := range 2 { // the first call must leave nothing that changes the second
			outcome, culprit := c.claim.submit(k, slot)
			if outcome != c.outcome || culprit != c.culprit {
				t.Errorf("%s, call %d: got outcome %d at slot %d, want %d at %d", c.name, call, outcome, culprit, c.outcome, c.culprit)
			}
			if stored := k.Size(slot) > 0; stored != (c.outcome == Accepted) || k.Refuted() {
				t.Errorf("%s, call %d: stored %v, refuted %v", c.name, call, stored, k.Refuted())
			}
			k.Delete(slot)
		}
	}
}

// Either lemma is redundant alone, but together they would refute a satisfiable formula.
func TestLemmaIsACandidateUntilDeleted(t *testing.T) {
	k, swap, cases := kernelOf(lits(1, 2), lits(-1, -2)), pairs(1, 2, 2, 1), [][]Slot{{0}, {1}}
	if outcome, _ := k.Lemma(2, lits(1), swap, []Slot{0}, nil, cases); outcome != Accepted {
		t.Fatalf("first lemma: outcome %d", outcome)
	}
	if outcome, _ := k.Lemma(3, lits(2), swap, []Slot{0}, nil, cases); outcome != CaseMissing {
		t.Errorf("second lemma: outcome %d", outcome)
	}
	k.Delete(2)
	if outcome, _ := k.Lemma(3, lits(2), swap, []Slot{0}, nil, cases); outcome != Accepted {
		t.Errorf("second lemma, with the first deleted: outcome %d", outcome)
	}
}

// Each refused witness makes 2 true. If that stayed, then (2) would follow with no mention of it.
func TestRefusedLemmaLeavesNoTrace(t *testing.T) {
	for want, refused := range map[Outcome]claim{
		MappedTwice:  {clause: lits(3), witness: trues(2, 3, -3)},
		CaseMissing:  {clause: lits(3), witness: trues(2, 3)},
		CaseStalled:  {clause: lits(3), witness: trues(2, 3), cases: [][]Slot{{0}}},
		CaseRepeated: {clause: lits(3), witness: trues(2, 3), cases: [][]Slot{{1, 1}, {1, 1}}},
		HintAbsent:   {clause: lits(3), witness: trues(2, 3), cases: [][]Slot{{1, 9}}},
		HintNotUnit:  {clause: lits(3), witness: trues(2, 3), cases: [][]Slot{{0, 1}}},
		TooLarge:     {clause: lits(3), witness: append(trues(2), Mapping{True, True})},
		TooFar:       {clause: lits(3), witness: trues(2, MaxVariable)},
	} {
		for wantNext, next := range map[Outcome]claim{
			CaseStalled: {clause: lits(2), witness: trues(3)},
			Accepted:    {clause: lits(-2), cases: [][]Slot{{1, 1}}},
		} {
			k := kernelOf(lits(-2), lits(4, 5))
			if outcome, _ := refused.submit(k, 2); outcome != want {
				t.Errorf("%+v: outcome %d, want %d", refused, outcome, want)
			}
			if outcome, _ := next.submit(k, 2); outcome != wantNext {
				t.Errorf("%+v after %+v: outcome %d, want %d", next, refused, outcome, wantNext)
			}
		}
	}
}

func TestFarWitnessIsReachedByRepeating(t *testing.T) {
	const far = 10 * stride
	for _, w := range []witness{trues(2, far), append(trues(2), pairs(3, -far)...)} {
		k, outcome, calls := kernelOf(lits(1)), TooFar, 0
		for ; outcome == TooFar && calls < far/stride; calls++ {
			outcome, _ = k.Lemma(1, lits(2), w, nil, nil, nil)
		}
		if outcome != Accepted || calls == 1 {
			t.Errorf("%v: outcome %d after %d calls", w, outcome, calls)
		}
	}
}

// With the best hints, the kernel accepts just what spec does, by any witness on three variables.
func TestEveryWitnessOnThreeVariables(t *testing.T) {
	const variables, images = 3, 2*3 + 2 // an image is a literal or a constant
	random := rand.New(rand.NewPCG(1, 2))
	someClause := func(length int) (clause []Lit) {
		for _, variable := range random.Perm(variables)[:length] {
			clause = append(clause, Lit(2+2*variable+random.IntN(2)))
		}
		return clause
	}
	accepted, refused := 0, 0
	for range 60 {
		k, clauses, lemma := new(Kernel), map[Slot][]Lit{}, someClause(1+random.IntN(2))
		for slot := range Slot(2 + random.IntN(3)) {
			clauses[slot] = someClause(2 + random.IntN(2))
			k.Load(clauses[slot])
		}
		slot := Slot(k.Slots())
		for n := range Lit(images * images * images) {
			w := witness{{LitOf(1), n % images}, {LitOf(-2), n / images % images}, {LitOf(3), n / images / images}}
			outcome, _ := claimFor(clauses, lemma, w).submit(k, slot)
			k.Delete(slot)
			switch allowed, rup := redundant(clauses, lemma, w); {
			case allowed != (outcome == Accepted):
				t.Fatalf("%v by %v in %v: outcome %d, but spec says %t", lemma, w, clauses, outcome, allowed)
			case !allowed:
				refused++
			case !mends(clauses, lemma, w):
				t.Fatalf("%v by %v in %v: accepted, but a solution is lost", lemma, w, clauses)
			case !rup:
				accepted++
			}
		}
	}
	if accepted < 1000 || refused < 1000 {
		t.Errorf("only %d accepted that are not RUP, and %d refused", accepted, refused)
	}
}
