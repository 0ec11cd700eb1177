package main

import (
	"errors"
	"fmt"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/codec"
)

// withAdvice adds to the error of a malformed formula what the user may have
// meant. The proof has not been read by then.
func withAdvice(err error, proof *input) error {
	fault, malformed := errors.AsType[*dimacs.FaultError](err)
	switch {
	case !malformed:
	case fault.Fault == flat.BeyondHeader || fault.Fault == flat.TooManyClauses || fault.Fault == flat.TooFewClauses:
		return fmt.Errorf("%w\n  --lenient-header takes the clauses as they are", err)
	case proof.size > 0 && codec.IsFormula(proof):
		return fmt.Errorf("%w\n  the arguments seem to be swapped: %s is a formula, and the formula goes first", err, proof.name)
	}
	return err
}
