package fast_test

import (
	"bytes"
	"testing"

	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec"
	"github.com/lratify/lratify/internal/family"
)

// A counted is the counted work of a backward check, its critical path, and how many hints it finds.
type counted struct{ work, span, hints int64 }

func count(t *testing.T, f family.Formula, proof []byte, threads int) (c counted) {
	var clauses [][]format.Lit
	for _, clause := range f {
		clauses = append(clauses, lits(clause))
	}
	formula, numbering := format.Number(format.FormulaOf(clauses...))
	file, err := codec.Open("proof", bytes.NewReader(proof), codec.DSR, formula.Size)
	if err != nil {
		t.Fatal(err)
	}
	r, err := fast.Backward(t.Context(), formula, file.Steps(formula, numbering, false), fast.Options{Threads: threads})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Close()
	if r.Span > r.Work || r.Span*int64(threads) < r.Work {
		t.Errorf("%d threads: work %d, span %d", threads, r.Work, r.Span)
	}
	for step, err := range r.Steps {
		if err != nil {
			t.Fatal(err)
		}
		for range step.Cited {
			c.hints++
		}
	}
	c.work, c.span = r.Work, r.Span
	return c
}

func countFamily(t *testing.T, build func(int32) (family.Formula, family.Proof), size int32, threads int) counted {
	var steps bytes.Buffer
	formula, proof := build(size)
	if err := proof.Write(&steps, true); err != nil {
		t.Fatal(err)
	}
	return count(t, formula, steps.Bytes(), threads)
}

func TestThreadsShortenTheCriticalPath(t *testing.T) {
	var proof bytes.Buffer
	random := family.Random(220)
	if model, err := solve.Unchecked(t.Context(), random, &proof, false); err != nil || model != nil {
		t.Fatalf("model %v, error %v", model, err)
	}
	span := func(threads int) int64 { return count(t, random, proof.Bytes(), threads).span }
	if one, two, eight := span(1), span(2), span(8); 4*two > 3*one || 2*eight > one {
		t.Errorf("the spans on 1, 2 and 8 threads are %d, %d and %d", one, two, eight)
	}
}

func TestThreadsShareLemmasThatAreNotRUP(t *testing.T) {
	for _, c := range []struct {
		name  string
		build func(int32) (family.Formula, family.Proof)
		size  int32
	}{{"PR", family.PigeonholePR, 24}, {"SR", family.PigeonholeSR, 32}, {"RAT at a hub", family.HubRAT, 60_000}} {
		span := func(threads int) int64 { return countFamily(t, c.build, c.size, threads).span }
		if one, two, eight := span(1), span(2), span(8); two > one || 4*eight > 3*one {
			t.Errorf("%s: the spans on 1, 2 and 8 threads are %d, %d and %d", c.name, one, two, eight)
		}
	}
}

func TestWorkGrowsAsTheHintsDo(t *testing.T) {
	for name, build := range map[string]func(int32) (family.Formula, family.Proof){"PR": family.PigeonholePR, "SR": family.PigeonholeSR} {
		small, large := countFamily(t, build, 10, 1), countFamily(t, build, 30, 1)
		if large.hints < 30*small.hints || large.work/large.hints > small.work/small.hints {
			t.Errorf("%s: %+v, and then %+v", name, small, large)
		}
	}
}

// Each lemma swaps two variables of its own, and makes 1 true. As many clauses hold -1, and none of them is needed.
func TestSpareCasesStayLinear(t *testing.T) {
	build := func(n int32) (formula family.Formula, _ family.Proof) {
		var notAll []int32
		for i := range n {
			a, b, either, other := 4*i+6, 4*i+7, 4*i+8, 4*i+9
			formula = append(formula, []int32{a, b}, []int32{-a, -b}, []int32{-a, either}, []int32{-b, either}, []int32{-1, 4, 5, other})
			notAll = append(notAll, -either)
		}
		for _, end := range [][]int32{{2, 3}, {2, -3}, {-2, 3}, {-2, -3}} {
			formula = append(formula, append(end, notAll...))
		}
		return formula, func(add, _ family.Sink) {
			for i := range n {
				a, b := 4*i+6, 4*i+7
				add(-a, -a, 1, -a, a, b, b, a)
			}
			add(2)
			add()
		}
	}
	if small, large := countFamily(t, build, 1500, 2), countFamily(t, build, 4500, 2); large.work > 4*small.work {
		t.Errorf("three times the lemmas take the work from %d to %d", small.work, large.work)
	}
}
