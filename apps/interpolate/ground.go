package interpolate

import (
	"context"
	"errors"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
)

var kindsOfGround []certify.Kind

func runGround(ctx context.Context, problem bundle.Input, options ProblemOptions) (ProblemResult, error) {
	return ProblemResult{}, errors.ErrUnsupported
}

func checkGround(ctx context.Context, problem, candidate bundle.Input, options ProblemOptions) (ProblemResult, error) {
	return ProblemResult{}, errors.ErrUnsupported
}
