package fast_test

import (
	"bytes"
	"errors"
	"testing"

	"github.com/lratify/lratify/bench/family"
	"github.com/lratify/lratify/check"
)

// These sizes are just past those at which propagation changes its ways: full
// short lists, several batches, crowded lists and long clauses.
func TestLargeListsAndClauses(t *testing.T) {
	for _, c := range []struct {
		name  string
		build func(int32) (family.Formula, family.Proof)
		size  int32
	}{{"hub", family.Hub, 700}, {"crowded hub", family.Hub, 17_000}, {"copies", family.Copies, 9000}, {"long clause", family.LongClause, 300}} {
		var cnf, drat bytes.Buffer
		formula, proof := c.build(c.size)
		if err := errors.Join(formula.Write(&cnf), proof.Write(&drat, true)); err != nil {
			t.Fatal(err)
		}
		for _, strict := range []bool{false, true} {
			result, err := check.Run(t.Context(), bytes.NewReader(cnf.Bytes()), bytes.NewReader(drat.Bytes()), check.Options{Strict: strict})
			if err != nil || result.Stats.RATLemmas > 0 {
				t.Errorf("%s, strict %v: %+v, %v", c.name, strict, result.Stats, err)
			}
		}
	}
}
