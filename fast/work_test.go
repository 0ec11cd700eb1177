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

func TestThreadsShortenTheCriticalPath(t *testing.T) {
	const variables = 220
	var proof bytes.Buffer
	var clauses [][]format.Lit
	random := family.Random(variables)
	if model, err := solve.Unchecked(t.Context(), random, &proof, false); err != nil || model != nil {
		t.Fatalf("model %v, error %v", model, err)
	}
	for _, clause := range random {
		clauses = append(clauses, lits(clause))
	}
	span := func(threads int) int64 {
		formula, numbering := format.Number(formulaOf(variables, clauses...))
		file, err := codec.Open("proof", bytes.NewReader(proof.Bytes()), codec.DRAT, formula.Size)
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
		return r.Span
	}
	if one, two, eight := span(1), span(2), span(8); 4*two > 3*one || 2*eight > one {
		t.Errorf("the spans on 1, 2 and 8 threads are %d, %d and %d", one, two, eight)
	}
}
