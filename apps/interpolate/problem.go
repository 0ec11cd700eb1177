package interpolate

// This file is the way in for problems in SMT-LIB and in TPTP. It is trusted to pass on what their checks say.

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"regexp"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/interpolate/internal/slicing"
	"github.com/lratify/lratify/internal/trusted"
)

type (
	// A Measure says what is to be least in a digest.
	Measure = slicing.Measure
	// A Size is that of a digest, by each measure.
	Size = slicing.Size
)

// The measures.
const Formulas, Weight, Quantifiers, Symbols = slicing.Formulas, slicing.Weight, slicing.Quantifiers, slicing.Symbols

// A Language is that of a problem's file.
type Language uint8

// The languages.
const (
	DIMACS Language = iota // GCNF too
	SMTLIB
	TPTP
)

// A Problem is the first file of a problem.
type Problem struct {
	bundle.Input
	Language Language
}

// opening matches the start of SMT-LIB in its group, and otherwise that of TPTP.
var opening = regexp.MustCompile(`^\s*(?:([(;])|%|#|/\*|(?:fof|cnf|tff|thf|tcf|vampire|include)\s*\()`)

// Load reads a file, and tells its language by how it opens. It reads DIMACS, which has the
// layout, no further than its first fault.
func Load(path string, layout Layout) (Problem, error) {
	in, language, err := bundle.Load(path, func(name string, file io.Reader) (Language, error) {
		var taken bytes.Buffer
		text := bufio.NewReader(trusted.Unpack(io.TeeReader(file, &taken)))
		switch groups := opening.FindReaderSubmatchIndex(text); { // a parser meets any fault of reading again
		case groups == nil:
			return DIMACS, layout.firstFault(name, io.MultiReader(&taken, file))
		case groups[2] >= 0:
			return SMTLIB, nil
		}
		return TPTP, nil
	})
	return Problem{in, language}, err
}

// ProblemOptions tune [Problem.Run] and [Problem.Check].
type ProblemOptions struct {
	Proof    *bundle.Input // a TSTP refutation of a problem in TPTP; without one, eprover is run
	Minimise Measure

	Place            certify.Place // is given the interpolant
	PlaceCertificate certify.Place // if set, is given each file that a record needs for its support
}

// A ProblemResult is a certified interpolant, or a certified common model.
type ProblemResult struct {
	*certify.Case
	Satisfiable bool
	Digests     []Size   // one for each interpolant that has been made
	Remarks     []string // on how they were made
}

// Run makes an interpolant of a problem in SMT-LIB or TPTP, and checks the very bytes that are placed.
// If the given proof fails, the error matches evidence.ErrFalse.
func (p Problem) Run(ctx context.Context, options ProblemOptions) (ProblemResult, error) {
	if p.Language == TPTP {
		return runFirstOrder(ctx, p.Input, options)
	}
	return runGround(ctx, p.Input, options)
}

// Check checks any tool's interpolant. If that fails, the error matches evidence.ErrFalse.
func (p Problem) Check(ctx context.Context, candidate bundle.Input, options ProblemOptions) (ProblemResult, error) {
	if p.Language == TPTP {
		return checkFirstOrder(ctx, p.Input, candidate, options)
	}
	return checkGround(ctx, p.Input, candidate, options)
}
