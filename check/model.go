package check

import (
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/model"
	"github.com/lratify/lratify/spec"
)

// An assignment is a model that has been read.
type assignment struct {
	signs []int8         // by variable of the formula; 0 if it has no value
	extra map[int32]int8 // the same for other variables
}

func (a *assignment) sign(variable int32) int8 {
	if int(variable) < len(a.signs) {
		return a.signs[variable]
	}
	return a.extra[variable]
}

func (r *run) readModel() (*assignment, error) {
	r.result = Result{Format: Model, Stats: Stats{Variables: r.result.Stats.Variables, Clauses: r.result.Stats.Clauses}}
	a := &assignment{signs: make([]int8, r.result.Stats.Variables+1), extra: map[int32]int8{}}
	return a, model.Read(r.proof, func(value model.Value) error {
		variable := max(value.Literal, -value.Literal)
		switch sign := int8(value.Literal / variable); {
		case a.sign(variable) == -sign:
			return &Rejection{File: r.ProofName, Position: value.Position, Cause: BothValues, Clause: []int32{variable},
				Reproducer: modelReproducer(nil, []int32{-value.Literal, value.Literal})}
		case int(variable) < len(a.signs):
			a.signs[variable] = sign
		default:
			a.extra[variable] = sign
		}
		return nil
	})
}

// falsified rejects a model for a clause that has no true literal.
func (r *run) falsified(a *assignment, slot format.Slot, clause spec.Clause) error {
	rejection := &Rejection{File: r.ProofName, Cause: ClauseFalse, ClauseID: int64(slot) + 1, Clause: []int32{}}
	var values []int32
	for _, l := range clause {
		rejection.Clause = append(rejection.Clause, int32(l))
	}
	rejection.Clause = canonical(rejection.Clause)
	for _, l := range rejection.Clause {
		if a.sign(max(l, -l)) == 0 {
			rejection.Open = append(rejection.Open, l)
		} else {
			values = append(values, -l)
		}
	}
	if len(a.extra) > 0 {
		rejection.note("the model may be for another formula: it has variables that this one does not use (%d)", len(a.extra))
	}
	rejection.Reproducer = modelReproducer([][]int32{slices.Clone(rejection.Clause)}, values)
	return rejection
}
