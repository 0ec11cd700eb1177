package fast

import (
	"slices"
	"testing"

	"github.com/lratify/lratify/format"
)

// Each new variable is the conjunction of the one before and an input. Between the definitions
// come RUP lemmas, which must still be found to be that.
func TestChainOfDefinitionsTakesLinearWork(t *testing.T) {
	work := func(length int32) int64 {
		const a, b, first = 1, 2, 3
		clauses := [][]lit{format.Lits([]int32{a, b}), format.Lits([]int32{a, -b}), format.Lits([]int32{-a, b})}
		var kind format.Kind
		f := NewForward(format.Formula{Variables: b, Size: len(clauses), Clauses: slices.Values(clauses)}, Rules{}, func(step *format.Step) { kind = step.Kind })
		add := func(want format.Kind, clause ...int32) {
			if flaw := f.Add(&format.Step{Clause: format.Lits(clause)}); flaw != nil || kind != want {
				t.Fatalf("%v: flaw %v, kind %d", clause, flaw, kind)
			}
		}
		for last := int32(first); last < first+2*length; last += 2 {
			input, next := last+1, last+2
			add(format.AddSR, next, -last, -input)
			add(format.AddSR, -next, last)
			add(format.AddSR, -next, input)
			add(format.AddRUP, a, next)
			f.Delete(f.Find(format.Lits([]int32{a, next})))
		}
		return f.work
	}
	if short, long := work(2000), work(8000); long > 6*short {
		t.Errorf("four times the chain takes %.1f times the work", float64(long)/float64(short))
	}
}

// The pivot of each RUP lemma has a candidate that is very long, and so the test for a blocked lemma is slow.
func TestFailedTestsForBlockedLemmasArePaidFor(t *testing.T) {
	const length = 5000
	long := make([]lit, length)
	for i := range long {
		long[i] = lit(2*i + 3)
	}
	f := NewForward(format.Formula{Variables: length + 1, Size: 1, Clauses: slices.Values([][]lit{long})}, Rules{}, nil)
	f.wasted = 2 * negligibleWork
	if f.seemsBlocked([]lit{long[0].Not()}) || f.wasted > 2*negligibleWork-length {
		t.Errorf("a test that read %d literals has cost %d", length, 2*negligibleWork-f.wasted)
	}
}
