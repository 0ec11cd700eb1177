package interpolate

// This file is for problems in TPTP. It is trusted to answer only with what package tptp has established.

import (
	"context"
	"errors"
	"fmt"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/interpolate/internal/tptp"
	"github.com/lratify/lratify/apps/interpolate/internal/tptp/search"
)

var kindsOfFirstOrder = tptp.Kinds

func runFirstOrder(ctx context.Context, problem bundle.Input, options ProblemOptions) (ProblemResult, error) {
	found, err := searchFirstOrder(ctx, problem, options)
	if err != nil {
		return ProblemResult{}, err
	}
	if found.Elements > 0 {
		c, err := tptp.EstablishModel(ctx, problem, found.Elements)
		return ProblemResult{Case: c, Satisfiable: err == nil}, err
	}
	place := options.Place
	if place == nil {
		place = certify.Nowhere
	}
	result, err := establishFirstOrder(ctx, problem, place(found.Interpolant), found.Instances, options)
	if err == nil {
		result.Digests, result.Remarks = []Size{found.Digest}, found.Remarks
	}
	return result, err
}

func searchFirstOrder(ctx context.Context, problem bundle.Input, options ProblemOptions) (search.Result, error) {
	p, err := bundle.Parse(problem, tptp.ReadProblem)
	if err != nil {
		return search.Result{}, err
	}
	if options.Proof == nil {
		return search.WithProver(ctx, p, options.Minimise)
	}
	steps, err := bundle.Parse(*options.Proof, p.ReadProof)
	if err != nil {
		return search.Result{}, err
	}
	return search.FromProof(ctx, p, options.Proof.Name(), steps, options.Minimise)
}

func checkFirstOrder(ctx context.Context, problem, candidate bundle.Input, options ProblemOptions) (ProblemResult, error) {
	p, err := bundle.Parse(problem, tptp.ReadProblem)
	if err != nil {
		return ProblemResult{}, err
	}
	formula, err := bundle.Parse(candidate, p.ReadCandidate)
	if err != nil {
		return ProblemResult{}, err
	}
	instances, err := search.Justify(ctx, p, formula)
	if err != nil {
		return ProblemResult{}, err
	}
	return establishFirstOrder(ctx, problem, candidate, instances, options)
}

func establishFirstOrder(ctx context.Context, problem, interpolant bundle.Input, instances []byte, options ProblemOptions) (ProblemResult, error) {
	place := options.PlaceCertificate
	if place == nil {
		place = certify.Nowhere
	}
	c, err := tptp.EstablishInterpolant(ctx, problem, interpolant, place(instances), options.PlaceCertificate)
	switch {
	case err == nil:
		return ProblemResult{Case: c}, nil
	case errors.Is(err, context.Cause(ctx)):
		return ProblemResult{}, err
	}
	// The cause is not wrapped, as it is a fault of the search's, and shows nothing about the user's files.
	return ProblemResult{}, fmt.Errorf("the search's own answer fails its check: %v", err)
}
