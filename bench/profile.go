package main

import (
	"context"
	"errors"
	"io"
	"os"
	"runtime/pprof"

	"github.com/lratify/lratify/check"
)

// profile checks each proof in this process, and writes a CPU profile of it all.
// The go command optimises lratify by such a profile.
func profile(ctx context.Context, jobs []job, w io.Writer) error {
	if err := pprof.StartCPUProfile(w); err != nil {
		return err
	}
	defer pprof.StopCPUProfile()
	for _, j := range jobs {
		formula, err := os.Open(j.formula)
		if err != nil {
			return err
		}
		proof, err := os.Open(j.proof)
		if err == nil {
			_, err = check.Run(ctx, formula, proof, check.Options{})
		}
		if err := errors.Join(err, formula.Close(), proof.Close()); err != nil {
			return err
		}
	}
	return nil
}
