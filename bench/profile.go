package main

import (
	"context"
	"errors"
	"io"
	"runtime/pprof"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/input"
)

// profile checks each proof in this process, and writes a CPU profile of it all.
// The go command optimises lratify by such a profile.
func profile(ctx context.Context, jobs []job, w io.Writer) error {
	if err := pprof.StartCPUProfile(w); err != nil {
		return err
	}
	defer pprof.StopCPUProfile()
	for _, j := range jobs {
		formula, formulaErr := input.Open(j.formula)
		proof, proofErr := input.Open(j.proof)
		if err := errors.Join(formulaErr, proofErr); err != nil {
			return err
		}
		if _, err := check.Run(ctx, formula, proof, check.Options{}); err != nil {
			return err
		}
	}
	return nil
}
