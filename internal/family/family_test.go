package family_test

import (
	"bytes"
	"errors"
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
