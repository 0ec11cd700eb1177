package check

// This file is all of package check that a verdict rests on, beside Run: the way
// from the formula's bytes into the kernel, and from Refuted to Verified.

import (
	"context"
	"errors"
	"io"
	"slices"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/trusted"
	"github.com/lratify/lratify/spec"
)

// A kernel is what the untrusted code may do with a loaded checker.
type kernel interface {
	Lemma(slot flat.Slot, clause []flat.Lit, hints []flat.Slot, cases [][]flat.Slot) (flat.Outcome, flat.Slot)
	Delete(slot flat.Slot)
	Refuted() bool
	Variables() int
	Slots() int
	Size(slot flat.Slot) int
	Literal(slot flat.Slot, i int) flat.Lit
}

// A watched checker knows whether it still holds all of the formula.
type watched struct {
	*flat.Checker
	changed bool
}

func (w *watched) Lemma(slot flat.Slot, clause []flat.Lit, hints []flat.Slot, cases [][]flat.Slot) (flat.Outcome, flat.Slot) {
	w.changed = true
	return w.Checker.Lemma(slot, clause, hints, cases)
}

func (w *watched) Delete(slot flat.Slot) {
	w.changed = true
	w.Checker.Delete(slot)
}

// decide is the only source of the verdicts Verified and Satisfiable.
func (r *run) decide(ctx context.Context, formula, proof io.Reader) (Verdict, error) {
	checker, err := load(r.FormulaName, formula, r.LenientHeader)
	if err != nil {
		return Unknown, err
	}
	k := &watched{Checker: checker}
	var refuted bool
	switch err = r.open(k, proof); {
	case err != nil:
	case r.Engine == Spec && !r.result.Format.Hinted():
		original := listsOf(checker)
		var steps spec.Proof
		if steps, err = r.rehearse(ctx, slices.Clone(original)); err == nil {
			refuted = spec.Refutation(original, steps)
		}
	default:
		err = r.supply(ctx)
		refuted = checker.Refuted()
	}
	if errors.Is(err, wire.ErrModel) && k.changed {
		if formula = r.formulaAgain(); formula == nil {
			return Unknown, err
		}
		if checker, err = load(r.FormulaName, formula, r.LenientHeader); err == nil {
			err = wire.ErrModel
		}
	}
	satisfied := errors.Is(err, wire.ErrModel)
	if satisfied {
		err = r.judgeModel(ctx, checker)
	}
	if err == nil {
		if err = r.contents.Finish(); err != nil {
			err = &InputError{File: r.ProofName, Cause: err}
		}
	}
	switch {
	case err != nil:
		if r.result.Proof != nil {
			_ = r.result.Proof.Close() // nothing in its file is wanted
			r.result.Proof = nil
		}
		return Unknown, err
	case satisfied:
		return Satisfiable, nil
	case refuted:
		return Verified, nil
	case r.Derivation:
		return Derivation, nil
	}
	return Unknown, &InternalError{Message: "the steps were all accepted, but the formula is not refuted"}
}

// load gives a new checker every byte of the file, and then its end.
func load(name string, file io.Reader, lenient bool) (*flat.Checker, error) {
	checker := new(flat.Checker)
	if lenient {
		checker.IgnoreCounts()
	}
	contents, buffer := trusted.Unpack(file), make([]byte, 1<<14)
	for {
		n, err := contents.Read(buffer)
		fault := checker.Feed(buffer[:n])
		if err == io.EOF {
			fault = checker.End()
		}
		switch {
		case fault != flat.NoFault:
			return nil, dimacs.Error(name, checker, fault)
		case err == io.EOF:
			return checker, nil
		case err != nil:
			return nil, &format.InputError{File: name, Position: format.Position{Line: int64(checker.Line())}, Cause: err}
		}
	}
}

// judgeModel puts each clause of a checker that has taken no step to spec.Solution.
func (r *run) judgeModel(ctx context.Context, checker *flat.Checker) error {
	model, err := r.readModel()
	if err != nil {
		return err
	}
	for slot := range flat.Slot(checker.Slots()) {
		if clause := listOf(checker, slot); !solves(model.signs, clause) {
			return r.falsified(model, slot, clause)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

// solves asks spec about a few literals at a time, as its lists take quadratic
// time. The parts add up to one assignment, since a variable has one sign.
func solves(signs []int8, clause spec.Clause) bool {
	for part := range slices.Chunk(clause, 8) {
		var assignment spec.Assignment
		for _, l := range part {
			if variable := max(l, -l); signs[variable] > 0 {
				assignment = append(assignment, variable)
			} else if signs[variable] < 0 {
				assignment = append(assignment, -variable)
			}
		}
		if spec.Solution(spec.Formula{part}, assignment) {
			return true
		}
	}
	return false
}

// listsOf returns the formula of a checker that has taken no step.
func listsOf(checker *flat.Checker) spec.Formula {
	formula := make(spec.Formula, checker.Slots())
	for slot := range formula {
		formula[slot] = listOf(checker, flat.Slot(slot))
	}
	return formula
}

func listOf(checker *flat.Checker, slot flat.Slot) spec.Clause {
	clause := make(spec.Clause, checker.Size(slot))
	for i := range clause {
		clause[i] = literalOf(checker.Literal(slot, i))
	}
	return clause
}

func literalOf(l flat.Lit) spec.Literal {
	if l&1 == 1 {
		return -spec.Literal(l >> 1)
	}
	return spec.Literal(l >> 1)
}
