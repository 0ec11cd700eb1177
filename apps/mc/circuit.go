package mc

// This file is for circuits.

import (
	"context"
	"errors"
	"fmt"

	"github.com/lratify/lratify/apps/internal/circuit/aiger"
	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/mc/internal/safety"
	"github.com/lratify/lratify/apps/mc/internal/search"
	"github.com/lratify/lratify/internal/input"
)

// A circuit is a model that has been read, with the properties that are asked about. For nil those are all.
type circuit struct {
	file  bundle.Input
	model *aiger.Circuit
	only  safety.Selection
}

func openCircuit(file bundle.Input, model *aiger.Circuit, options Options) (c circuit, err error) {
	if options.Lemmas != "" || options.WantObligations {
		return c, Misuse("--lemmas and --obligations are for systems of Horn clauses, and this is a circuit")
	}
	c = circuit{file: file, model: model}
	if options.Property != "" {
		var number int
		number, err = findProperty(model, options.Property)
		c.only = safety.Selection{number}
	}
	return c, err
}

// run searches, and certifies what it finds. It also returns any counterexample.
func (c circuit) run(ctx context.Context, options Options) (Result, *aiger.Trace, error) {
	model := c.only.Of(c.model)
	found, searched, err := search.Run(ctx, model, search.Options{Engine: options.Engine, Solver: options.Solver, Depth: options.Depth, WantWitness: options.WantWitness})
	result := Result{How: found.How}
	if err == nil {
		result.Case, err = c.confirm(ctx, found, options)
	}
	if err != nil {
		return Result{}, nil, withProgress(ctx, blameSearch(err), searched)
	}
	result.Vacuous = VerdictOf(result.Case) == Unsat && search.CannotStart(ctx, model)
	result.NoWitness = options.WantWitness && result.Claim.Kind == safety.Inductive.Name
	return result, found.Trace, nil
}

// confirm establishes the claim that an engine's answer makes, from the files alone.
func (c circuit) confirm(ctx context.Context, found search.Finding, options Options) (*certify.Case, error) {
	kind, parameters := safety.Bounded, map[string]string{"depth": fmt.Sprint(options.Depth)}
	switch {
	case found.Trace != nil:
		return safety.Unsafe.Establish(ctx, options.Solver, c.only.Parameters(nil), c.file, options.PlaceTrace(found.Trace.Bytes()))
	case found.Witness != nil:
		return safety.Witnessed.Establish(ctx, options.Solver, c.only.Parameters(nil), c.file, options.PlaceWitness(found.Witness.Bytes(options.BinaryWitness)))
	case found.Induction != nil:
		kind, parameters = safety.Inductive, found.Induction.Parameters()
	}
	parameters[safety.OnCone] = "true"
	return kind.Establish(ctx, options.Solver, c.only.Parameters(parameters), c.file)
}

func (c circuit) checkWitness(ctx context.Context, path string, options Options) (Result, error) {
	witness, isCircuit, err := bundle.Load(path, c.model.ReadWitness)
	if err != nil {
		return Result{}, err
	}
	checked, err := safety.Check(ctx, options.Solver, c.file, witness, isCircuit, c.only)
	if errors.Is(err, certify.ErrFalse) {
		err = fmt.Errorf("%s: %w", input.Name(path), err)
	}
	return Result{Case: checked}, err
}
