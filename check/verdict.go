package check

// This file is all of package check that a verdict rests on: the way from the
// formula's bytes into the kernel, and the way from Refuted to Verified.

import (
	"context"
	"io"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/format/wire"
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

// decide is the only function that sets the verdict Verified.
func (r *run) decide(ctx context.Context, formula, proof io.Reader) error {
	checker, err := load(r.FormulaName, formula)
	if err != nil {
		return err
	}
	r.open(checker, proof)

	var refuted bool
	if r.Engine == Spec && r.result.Format == DRAT {
		var steps spec.Proof
		if steps, err = r.rehearse(ctx, listsOf(checker)); err == nil {
			refuted = spec.Refutation(listsOf(checker), steps)
		}
	} else if err = r.supply(ctx); err == nil {
		refuted = checker.Refuted()
	}
	if err != nil {
		return err
	}
	if !refuted {
		return &InternalError{Message: "the steps were all accepted, but the formula is not refuted"}
	}
	r.result.Verdict = Verified
	return nil
}

// load gives a new checker every byte of the file, and then its end.
func load(name string, file io.Reader) (*flat.Checker, error) {
	checker := new(flat.Checker)
	contents, buffer := wire.Unpack(file), make([]byte, 1<<14)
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
			return nil, &format.InputError{File: name, Position: format.Position{Line: int64(checker.Line())}, Cause: wire.Unreadable(err)}
		}
	}
}

// listsOf returns the formula of a checker that has taken no step.
func listsOf(checker *flat.Checker) spec.Formula {
	formula := make(spec.Formula, checker.Slots())
	for slot := range formula {
		for i := range checker.Size(flat.Slot(slot)) {
			formula[slot] = append(formula[slot], literalOf(checker.Literal(flat.Slot(slot), i)))
		}
	}
	return formula
}

func literalOf(l flat.Lit) spec.Literal {
	if l&1 == 1 {
		return -spec.Literal(l >> 1)
	}
	return spec.Literal(l >> 1)
}
