// Package mc model-checks the safety properties of an AIGER circuit, and answers only
// what has been certified.
//
// Trust: this file and package safety are trusted. The engines, in package search, are not.
package mc

import (
	"context"
	"errors"
	"fmt"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/mc/internal/safety"
	"github.com/lratify/lratify/apps/mc/internal/search"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/input"
)

// An Engine is a way to search.
type Engine = search.Engine

// The engines.
const All, BMC, Induction, Interpolation = search.All, search.BMC, search.Induction, search.Interpolation

// MaxDepth bounds how far a circuit may be unrolled.
const MaxDepth = safety.MaxDepth

// Kinds lists the claims about circuits.
var Kinds = safety.Kinds

// Options tune [Run].
type Options struct {
	Engine Engine
	Solver solve.Solver
	Depth  int // how far to unroll, up to [MaxDepth]

	WantWitness, BinaryWitness bool

	// These are given the files that an answer rests on.
	PlaceTrace, PlaceWitness certify.Place
}

// A Result is a certified answer, whose verdict [VerdictOf] gives. Close its Case.
type Result struct {
	*certify.Case
	How       string // what the engine found, in words
	Vacuous   bool   // the circuit is safe because its constraints allow no initial state
	NoWitness bool   // a witness circuit was wanted, but this proof of safety gives none
}

// A Verdict is the competition's word for an answer.
type Verdict string

// The verdicts.
const (
	Sat     Verdict = "sat"
	Unsat   Verdict = "unsat"
	Unknown Verdict = "unknown"
)

// VerdictOf goes only by what a case has established.
func VerdictOf(c *certify.Case) Verdict {
	switch {
	case c == nil || c.Records == nil:
	case c.Claim.Kind == safety.Unsafe.Name:
		return Sat
	case c.Claim.Kind == safety.Inductive.Name || c.Claim.Kind == safety.Witnessed.Name:
		return Unsat
	}
	return Unknown
}

// Run searches the circuit at a path for a bug or a proof of safety, and certifies what it finds.
func Run(ctx context.Context, path string, options Options) (Result, error) {
	file, model, err := bundle.Load(path, safety.ReadModel)
	if err != nil {
		return Result{}, err
	}
	found, searched, err := search.Run(ctx, model, search.Options{Engine: options.Engine, Solver: options.Solver, Depth: options.Depth, WantWitness: options.WantWitness})
	result := Result{How: found.How}
	if err == nil {
		result.Case, err = confirm(ctx, file, found, options)
	}
	if errors.Is(err, certify.ErrFalse) {
		err = &check.InternalError{Message: fmt.Sprintf("the answer of %s does not hold: %v", found.Engine, err)}
	}
	if err != nil && searched >= 0 && ctx.Err() != nil {
		err = fmt.Errorf("%w\nthe search found no bug to depth %d; --engine bmc --depth %[2]d would certify that", err, searched)
	}
	if err != nil {
		return Result{}, err
	}
	result.Vacuous = VerdictOf(result.Case) == Unsat && search.CannotStart(ctx, model)
	result.NoWitness = options.WantWitness && result.Claim.Kind == safety.Inductive.Name
	return result, nil
}

// confirm establishes the claim that an engine's answer makes, from the files alone.
func confirm(ctx context.Context, model bundle.Input, found search.Finding, options Options) (*certify.Case, error) {
	kind, parameters := safety.Bounded, map[string]string{"depth": fmt.Sprint(options.Depth)}
	switch {
	case found.Trace != nil:
		return safety.Unsafe.Establish(ctx, options.Solver, nil, model, options.PlaceTrace(found.Trace.Bytes()))
	case found.Witness != nil:
		return safety.Witnessed.Establish(ctx, options.Solver, nil, model, options.PlaceWitness(found.Witness.Bytes(options.BinaryWitness)))
	case found.Induction != nil:
		kind, parameters = safety.Inductive, found.Induction.Parameters()
	}
	parameters[safety.OnCone] = "true"
	return kind.Establish(ctx, options.Solver, parameters, model)
}

// CheckWitness checks any tool's witness circuit or counterexamples against a model.
// If they do not hold, the error matches evidence.ErrFalse. Close the Case.
func CheckWitness(ctx context.Context, solver solve.Solver, modelPath, witnessPath string) (*certify.Case, error) {
	file, model, err := bundle.Load(modelPath, safety.ReadModel)
	if err != nil {
		return nil, err
	}
	witness, isCircuit, err := bundle.Load(witnessPath, model.ReadWitness)
	if err != nil {
		return nil, err
	}
	c, err := safety.Check(ctx, solver, file, witness, isCircuit)
	if errors.Is(err, certify.ErrFalse) {
		err = fmt.Errorf("%s: %w", input.Name(witnessPath), err)
	}
	return c, err
}
