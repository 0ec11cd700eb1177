package check

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec"
	"github.com/lratify/lratify/internal/codec/idrup"
	"github.com/lratify/lratify/internal/codec/model"
	"github.com/lratify/lratify/internal/trusted"
)

// checkModel checks a model, which is in the error that ended the file's steps, or else is the rest of the file. If the
// kernel has taken steps, the formula must be read again, and the answer is that error if it cannot be.
func checkModel(ctx context.Context, s *Session, formula *trusted.Source, file *codec.File, ending error) (_ Verdict, err error) {
	k := s.kernel.Kernel
	if !k.HoldsFile() {
		if k, err = formula.Load(ctx); errors.Is(err, trusted.ErrGone) {
			return Unknown, ending
		} else if err != nil {
			return Unknown, err
		}
	}
	s.result, s.verifier.stats = Result{Format: Model}, Stats{Variables: k.Variables(), Clauses: k.Slots()}
	a := &assignment{file: s.options.ProofName, signs: make([]int8, k.Variables()+1), extra: map[int32]int8{}}
	if found, ok := errors.AsType[*idrup.Model](ending); ok {
		for _, l := range found.Literals {
			err = cmp.Or(err, a.set(model.Value{Literal: l, Position: found.Position}))
		}
	} else {
		err = model.Read(file.Scanner, a.set)
	}
	if err != nil {
		return Unknown, err
	}
	verdict, failing := k.Solution(a.signs)
	if verdict == NotVerified {
		return verdict, a.falsified(failing, k.Clause(nil, failing))
	}
	return verdict, ctx.Err()
}

// An assignment is a model that has been read.
type assignment struct {
	file  string
	signs []int8         // by variable of the formula; 0 if it has no value
	extra map[int32]int8 // the same for other variables
}

func (a *assignment) sign(variable int32) int8 {
	if int(variable) < len(a.signs) {
		return a.signs[variable]
	}
	return a.extra[variable]
}

func (a *assignment) set(value model.Value) error {
	variable := max(value.Literal, -value.Literal)
	switch sign := int8(value.Literal / variable); {
	case a.sign(variable) == -sign:
		return &Rejection{File: a.file, Position: value.Position, Cause: BothValues, Clause: []int32{variable},
			Reproducer: modelReproducer(nil, []int32{-value.Literal, value.Literal})}
	case int(variable) < len(a.signs):
		a.signs[variable] = sign
	default:
		a.extra[variable] = sign
	}
	return nil
}

// falsified rejects a model for a clause that has no true literal.
func (a *assignment) falsified(slot format.Slot, clause []format.Lit) error {
	rejection := &Rejection{File: a.file, Cause: ClauseFalse, ClauseID: int64(slot) + 1, Clause: canonical(format.Numbers([]int32{}, clause))}
	var values []int32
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
