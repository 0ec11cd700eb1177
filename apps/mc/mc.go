// Package mc model-checks the safety of an AIGER circuit, or of a system of linear Horn clauses, and
// answers only what has been certified.
//
// Trust: this package, safety and horn are trusted. The engines are not.
package mc

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/lratify/lratify/apps/internal/circuit/aiger"
	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/mc/internal/engine"
	"github.com/lratify/lratify/apps/mc/internal/horn"
	"github.com/lratify/lratify/apps/mc/internal/safety"
	"github.com/lratify/lratify/apps/solve"
	"github.com/lratify/lratify/check"
)

// An Engine is a way to search.
type Engine = engine.Name

// The engines.
const All, BMC, Induction, Interpolation, Reachability = engine.All, engine.BMC, engine.Induction, engine.Interpolation, engine.Reachability

// MaxDepth bounds how far a model may be unrolled.
const MaxDepth = min(safety.MaxDepth, horn.MaxDepth)

// Kinds lists the claims about circuits and systems.
var Kinds = slices.Concat(safety.Kinds, horn.Kinds)

// Options tune [Run] and [Check].
type Options struct {
	Engine     Engine
	Depth      int           // how far to unroll, up to [MaxDepth]
	PlaceTrace certify.Place // is given the counterexample

	// These are for circuits.
	Solver                     solve.Solver
	SolverIsNamed              bool // the user has asked for it, and so a system must not pass it over
	WantWitness, BinaryWitness bool
	PlaceWitness               certify.Place
	Property                   string // the number or the name of the only one to check
	EachProperty               bool   // Result.Properties is wanted

	// These are for systems.
	Lemmas           string // the path of the user's
	WantObligations  bool
	PlaceInvariant   certify.Place // is given the witness
	PlaceCertificate certify.Place // if set, is given the certificate of each obligation
}

// A Result is a certified answer, whose verdict [VerdictOf] gives. Close its Case.
type Result struct {
	*certify.Case
	How string // what the engine found, in words

	Vacuous    bool       // the circuit is safe because its constraints allow no initial state
	NoWitness  bool       // a witness circuit was wanted, but this proof of safety gives none
	Properties []Property // of a circuit that has several

	Obstacle    []string // a counterexample to induction, in words, if a system is left open
	Obligations []byte   // a script of queries that another solver must refute, unless the system is unsafe
}

// A Verdict is the word for an answer. Those for circuits are the competition's.
type Verdict string

// The verdicts.
const (
	Sat     Verdict = "sat"
	Unsat   Verdict = "unsat"
	Unsafe  Verdict = "unsafe"
	Safe    Verdict = "safe"
	Unknown Verdict = "unknown"
)

// VerdictOf goes only by what a case has established.
func VerdictOf(c *certify.Case) Verdict {
	if c == nil || c.Records == nil {
		return Unknown
	}
	switch c.Claim.Kind {
	case safety.Unsafe.Name:
		return Sat
	case safety.Inductive.Name, safety.Witnessed.Name:
		return Unsat
	case horn.Unsafe.Name:
		return Unsafe
	case horn.Safe.Name:
		return Safe
	}
	return Unknown
}

// A Misuse says that an option does not go with the model.
type Misuse string

func (m Misuse) Error() string { return string(m) }

// load reads a model. It returns no circuit if the file is a system.
func load(path string, options Options) (bundle.Input, *aiger.Circuit, error) {
	file, model, err := bundle.Load(path, func(name string, file io.Reader) (*aiger.Circuit, error) {
		isSystem, file := opensAsSystem(file)
		if !isSystem {
			return safety.ReadModel(name, file)
		}
		_, err := horn.Read(name, file)
		return nil, err
	})
	if err == nil && model == nil && options.SolverIsNamed && options.Solver != solve.Builtin {
		err = Misuse("--solver is for circuits; a system always has the built-in SMT solver")
	} else if err == nil && model == nil && options.Engine == Reachability {
		err = Misuse("--engine pdr is for circuits, and this is a system of Horn clauses")
	}
	return file, model, err
}

// Run searches the circuit or the system at a path for a bug or a proof of safety, and certifies what it
// finds. If the user's lemmas cannot be proved, the error matches evidence.ErrFalse.
func Run(ctx context.Context, path string, options Options) (Result, error) {
	file, model, err := load(path, options)
	if err != nil {
		return Result{}, err
	} else if model == nil {
		return runSystem(ctx, file, options)
	}
	c, err := openCircuit(file, model, options)
	if err != nil {
		return Result{}, err
	}
	start := time.Now()
	result, trace, err := c.run(ctx, options)
	if err == nil && options.EachProperty && c.only == nil && len(model.Properties()) > 1 {
		result.Properties = c.eachProperty(ctx, result, trace, time.Since(start), options)
	}
	return result, err
}

// Check checks any tool's witness or counterexample against a model. If that does not hold, the
// error matches evidence.ErrFalse.
func Check(ctx context.Context, modelPath, witnessPath string, options Options) (Result, error) {
	file, model, err := load(modelPath, options)
	if err != nil {
		return Result{}, err
	} else if model == nil {
		return checkSystemWitness(ctx, file, witnessPath, options)
	}
	c, err := openCircuit(file, model, options)
	if err != nil {
		return Result{}, err
	}
	return c.checkWitness(ctx, witnessPath, options)
}

// CheckWitness is [Check] with no option but the solver. Close the Case.
func CheckWitness(ctx context.Context, solver solve.Solver, modelPath, witnessPath string) (*certify.Case, error) {
	result, err := Check(ctx, modelPath, witnessPath, Options{Solver: solver})
	return result.Case, err
}

// blameSearch takes the error of certifying what an engine has found. If that does not hold, the fault is ours.
func blameSearch(err error) error {
	if errors.Is(err, certify.ErrFalse) {
		return &check.InternalError{Message: fmt.Sprintf("the answer of the search does not hold: %v", err)}
	}
	return err
}

// withProgress adds to the error of a context that has ended how far the search had come.
func withProgress(ctx context.Context, err error, searched int) error {
	if err != nil && searched >= 0 && ctx.Err() != nil {
		return fmt.Errorf("%w\nthe search found no bug to depth %d; --engine bmc --depth %[2]d would certify that", err, searched)
	}
	return err
}
