package family_test

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"testing"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/family"
)

func TestProofsHold(t *testing.T) {
	for name, build := range map[string]func(int32) (family.Formula, family.Proof){
		"wide": family.Wide, "RAT": family.ManyRAT, "hub": family.Hub, "copies": family.Copies, "long": family.LongClause,
	} {
		for _, strict := range []bool{false, true} {
			var cnf, drat bytes.Buffer
			formula, proof := build(2000)
			if err := errors.Join(formula.Write(&cnf), proof.Write(&drat, true)); err != nil {
				t.Fatal(err)
			}
			result, err := check.Run(t.Context(), &cnf, &drat, check.Options{Strict: strict})
			if stats := result.Stats; err != nil || name != "copies" && stats.Checked < 200 || name == "RAT" && stats.RATLemmas < 190 {
				t.Errorf("%s, strict %v: %+v, %v", name, strict, stats, err)
			}
		}
	}
}

func TestStreamsHold(t *testing.T) {
	for _, hinted := range []bool{false, true} {
		var cnf, proof bytes.Buffer
		if err := errors.Join(family.Ladder().Write(&cnf), family.WriteStream(&proof, 5000, hinted)); err != nil {
			t.Fatal(err)
		}
		result, err := check.Run(t.Context(), &cnf, &proof, check.Options{Strict: true})
		if err != nil || result.Stats.Checked != 5002 || result.Format.Hinted() != hinted {
			t.Errorf("%+v, %v", result, err)
		}
	}
}

// A solver's proof depends on the order of clauses and literals. If one of these
// formulas changed, the benchmark's figures could no longer be compared with earlier ones.
func TestLongFormulasStayTheSame(t *testing.T) {
	for _, c := range []struct {
		name    string
		formula family.Formula
		digest  string
	}{
		{"chessboard-14", family.Chessboard(14), "871018553debaa5f"},
		{"waerden-5-5-178", family.Waerden(5, 5, 178), "b546912898f9e0da"},
		{"waerden-3-12-135", family.Waerden(3, 12, 135), "13e44812a06c8d9a"},
		{"commute-11", family.Commute(11), "a61c550c25ccaca4"},
		{"random-350-1", family.HardRandom(350, 1), "a2d3d243fa3fb775"},
	} {
		hash := sha256.New()
		err := c.formula.Write(hash)
		if got := fmt.Sprintf("%.8x", hash.Sum(nil)); err != nil || got != c.digest {
			t.Errorf("%s: digest %s, error %v", c.name, got, err)
		}
	}
}
