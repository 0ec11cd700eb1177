package interpolate

import (
	"context"
	"errors"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
)

var kindsOfFirstOrder []certify.Kind

func runFirstOrder(ctx context.Context, problem bundle.Input, options ProblemOptions) (ProblemResult, error) {
	return ProblemResult{}, errors.ErrUnsupported
}

func checkFirstOrder(ctx context.Context, problem, candidate bundle.Input, options ProblemOptions) (ProblemResult, error) {
	return ProblemResult{}, errors.ErrUnsupported
}
