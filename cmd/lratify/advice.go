package main

import (
	"errors"
	"fmt"

	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/codec"
	"github.com/lratify/lratify/internal/input"
	"github.com/lratify/lratify/internal/trusted"
)

// withAdvice adds to the error of a malformed formula what the user may have
// meant. The proof has not been read by then.
func withAdvice(err error, proof *input.File) error {
	fault, malformed := errors.AsType[*dimacs.FaultError](err)
	switch {
	case errors.Is(err, trusted.ErrProofStep):
		return fmt.Errorf("%w\n  the interactions go first; to check a proof that has none, give --alone", err)
	case !malformed:
	case fault.Fault == flat.BeyondHeader || fault.Fault == flat.TooManyClauses || fault.Fault == flat.TooFewClauses:
		return fmt.Errorf("%w\n  --lenient-header takes the clauses as they are", err)
	case proof.Size > 0 && codec.IsFormula(proof):
		return fmt.Errorf("%w\n  the arguments seem to be swapped: %s is a formula, and the formula goes first", err, proof.Name)
	}
	return err
}

// readFormula loads a formula for a command that has not opened a proof.
func readFormula(path string, lenientHeader bool) (evidence.Formula, error) {
	formula, err := evidence.LoadFormula(path, lenientHeader)
	return formula, withAdvice(err, new(input.File))
}
