// Package dimacs writes formulas, and words the faults that [flat.Checker] finds.
// The parsing itself is in package flat, as the verdict rests on it.
package dimacs

import (
	"errors"
	"fmt"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
)

// A FaultError is the cause of a malformed formula.
type FaultError struct {
	Fault flat.Fault
	error
}

// Error returns the error for a fault that the checker has just reported.
func Error(file string, checker *flat.Checker, fault flat.Fault) error {
	at := format.Position{Line: int64(checker.Line())}
	return &format.InputError{File: file, Position: at, Cause: Cause(checker, fault)}
}

// Cause is Error without the file and the line.
func Cause(checker *flat.Checker, fault flat.Fault) error {
	variables, clauses := checker.Header()
	b, number := checker.Last()
	switch fault {
	case flat.VariableTooLarge:
		return &format.LimitError{What: fmt.Sprintf("variable %d is too large", max(number, -number)), Limit: flat.MaxVariable}
	case flat.KernelFull:
		return &format.LimitError{What: "too many clauses", Limit: int64(flat.NoSlot)}
	}
	texts := map[flat.Fault]string{
		flat.StrayByte:       fmt.Sprintf("unexpected %s in a DIMACS formula", format.Quote(b)),
		flat.ReturnInComment: "a lone carriage return in a comment, which solvers do not take for its end; save the file with LF or CRLF line ends",
		flat.NumberTooLong:   "a number has more than 18 digits",
		flat.NegativeZero:    "-0 is not a literal",
		flat.NoHeader:        `no "p cnf" header before the clauses`,
		flat.BadHeader:       `the header must be "p cnf VARIABLES CLAUSES", on a line of its own`,
		flat.SecondHeader:    `a second "p cnf" header`,
		flat.BeyondHeader:    fmt.Sprintf("literal %d is beyond the header's %d variables", number, variables),
		flat.TooManyClauses:  fmt.Sprintf("more clauses than the header's %d", clauses),
		flat.TooFewClauses:   fmt.Sprintf("the header promises %d clauses, but the file has %d", clauses, checker.Slots()),
		flat.OpenClause:      "the last clause does not end in 0",
	}
	return &FaultError{Fault: fault, error: errors.New(texts[fault])}
}
