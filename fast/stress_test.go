package fast_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/family"
)

// These sizes are just past those at which propagation takes other paths: full
// short lists, several batches, long watch lists and long clauses.
func TestLargeListsAndClauses(t *testing.T) {
	for _, c := range []struct {
		name  string
		build func(int32) (family.Formula, family.Proof)
		size  int32
		isRAT bool
	}{
		{"hub", family.Hub, 700, false}, {"large hub", family.Hub, 17_000, false}, {"copies", family.Copies, 9000, false},
		{"long clause", family.LongClause, 300, false}, {"many RAT", family.ManyRAT, 2000, true}, {"RAT at a large hub", family.HubRAT, 18_000, true},
	} {
		var cnf, drat bytes.Buffer
		formula, proof := c.build(c.size)
		if err := errors.Join(formula.Write(&cnf), proof.Write(&drat, true)); err != nil {
			t.Fatal(err)
		}
		for _, strict := range []bool{false, true} {
			result, err := check.Run(t.Context(), bytes.NewReader(cnf.Bytes()), bytes.NewReader(drat.Bytes()), check.Options{Strict: strict})
			if err != nil || result.Stats.RATLemmas > 0 != c.isRAT {
				t.Errorf("%s, strict %v: %+v, %v", c.name, strict, result.Stats, err)
			}
		}
	}
}

// withLongList returns the formula as text, with enough unused clauses to make the literal's watch list long.
func withLongList(t *testing.T, formula family.Formula, hub int32) string {
	for other := range int32(9000) {
		formula = append(formula, []int32{hub, 10 + other})
	}
	var cnf strings.Builder
	if err := formula.Write(&cnf); err != nil {
		t.Fatal(err)
	}
	return cnf.String()
}

func TestLongListIsVisitedForACandidate(t *testing.T) {
	const hub, x, y, z = 3, 4, 5, 6
	cnf := withLongList(t, family.Formula{{-hub, z}, {hub, y}, {hub, -y}, {-x, hub}, {-z, 1}, {-z, -1}}, hub)
	for _, strict := range []bool{false, true} {
		result, err := check.Run(t.Context(), strings.NewReader(cnf), strings.NewReader(fmt.Sprint(x, " 0\n0\n")), check.Options{Strict: strict})
		if err != nil || result.Stats.RATLemmas != 1 {
			t.Errorf("strict %v: %+v, %v", strict, result.Stats, err)
		}
	}
}

// Beside a long watch list, a lemma that needs that list is still found to be RUP.
func TestLongListIsVisitedAfterRATFails(t *testing.T) {
	const hub, x, y, z, fresh = 3, 4, 5, 6, 7
	formula := family.Formula{{-hub, z}, {hub, y}, {hub, -y}, {-x, 1, 2}, {-x, 1, -2}, {-x, -1, 2}, {-x, -1, -2}, {-hub, -z, x}}
	cnf := withLongList(t, formula, hub)
	// The engine must see a RAT lemma first. For a backward check that lemma therefore
	// comes last, and the conflict needs it.
	for _, c := range []struct {
		proof  string
		strict bool
	}{
		{fmt.Sprintf("%d 1 0\n%d %d 0\n%[2]d 0\n1 0\n0\n", fresh, x, hub), true},
		{fmt.Sprintf("%d %d 0\n%[1]d 0\n-%[3]d 1 0\n%[3]d 0\n0\n", x, hub, fresh), false},
	} {
		result, err := check.Run(t.Context(), strings.NewReader(cnf), strings.NewReader(c.proof), check.Options{Strict: c.strict, Threads: 1})
		if err != nil || result.Stats.RATLemmas != 1 {
			t.Errorf("strict %v: %+v, %v", c.strict, result.Stats, err)
		}
	}
}

// Once a RAT lemma has been met, RAT on the first literal is tried before a long watch list.
func TestRATBesideALongListUsesItsOwnPivot(t *testing.T) {
	const hub, x, first, second = 3, 4, 7, 8
	cnf := withLongList(t, family.Formula{{-x, 1, 2}, {-x, 1, -2}, {-x, -1, 2}, {-x, -1, -2}, {x, 6}, {x, -6}, {second, -hub}}, hub)
	proof := fmt.Sprintf("%d 1 0\n%d 0\n%d 0\n1 0\n0\n", first, second, x)
	result, err := check.Run(t.Context(), strings.NewReader(cnf), strings.NewReader(proof), check.Options{Strict: true})
	if err != nil || result.Stats.RATLemmas != 2 {
		t.Errorf("%+v, %v", result.Stats, err)
	}
}
