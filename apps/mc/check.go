package mc

import (
	"bytes"
	"context"
	"errors"

	"github.com/lratify/lratify/apps/aiger"
	"github.com/lratify/lratify/apps/certify"
	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/apps/solve"
)

// Check establishes what a witness circuit or a file of counterexamples says of the
// model. Close the Case once its records are written.
func Check(ctx context.Context, solver solve.Solver, model, file evidence.Input) (*certify.Case, error) {
	if aiger.IsCircuit(bytes.NewReader(file.Data)) {
		return Establish(ctx, solver, Witnessed, map[string]string{namedMapping: "true", OnCone: "true"}, model, file)
	}
	return Establish(ctx, solver, Unsafe, nil, model, file)
}

// Establish opens a case for a claim, and makes it. With an error there is no Case to close.
func Establish(ctx context.Context, solver solve.Solver, kind certify.Kind, parameters map[string]string, subjects ...evidence.Input) (*certify.Case, error) {
	c, err := kind.Open(parameters, subjects...)
	if err == nil && c.Confirm != nil {
		err = c.Evaluate(ctx)
	} else if err == nil {
		err = c.Discharge(ctx, solver)
	}
	if err != nil {
		c.Close()
		return nil, err
	}
	return c, nil
}

// IsFalse reports whether the error says that a claim does not hold, and not that it went unchecked.
func IsFalse(err error) bool {
	_, unmet := errors.AsType[*certify.Unmet](err)
	_, mismatch := errors.AsType[Mismatch](err)
	return unmet || mismatch
}
