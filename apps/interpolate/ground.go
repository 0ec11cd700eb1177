package interpolate

// This file makes interpolants for SMT-LIB. It is trusted only to pass on what package ground says of them.

import (
	"context"
	"errors"
	"fmt"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/apps/interpolate/internal/ground"
	"github.com/lratify/lratify/apps/interpolate/internal/ground/search"
	"github.com/lratify/lratify/check"
)

var kindsOfGround = ground.Kinds

func runGround(ctx context.Context, problem bundle.Input, options ProblemOptions) (result ProblemResult, err error) {
	found, err := search.Run(ctx, problem, options.Minimise)
	if err != nil {
		return result, err
	}
	if result.Satisfiable = found.ModelOf > 0; result.Satisfiable {
		model := certify.Nowhere(found.Text)
		if options.PlaceCertificate != nil {
			model = options.PlaceCertificate(found.Text)
		}
		if found.ModelOf > 1 {
			result.Remarks = []string{fmt.Sprint("the common model is that of query ", found.ModelOf)}
		}
		result.Case, err = ground.CommonModel.Establish(ctx, nil, map[string]string{"query": fmt.Sprint(found.ModelOf)}, problem, model)
	} else {
		result.Digests = found.Digests
		result.Case, err = ground.Establish(ctx, problem, options.Place(found.Text), options.PlaceCertificate)
	}
	if errors.Is(err, certify.ErrFalse) {
		err = &check.InternalError{Message: fmt.Sprint("the answer of the search does not hold: ", err)}
	}
	return result, err
}

func checkGround(ctx context.Context, problem, candidate bundle.Input, options ProblemOptions) (ProblemResult, error) {
	c, err := ground.Establish(ctx, problem, candidate, options.PlaceCertificate)
	return ProblemResult{Case: c}, err
}
