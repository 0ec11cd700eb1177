package main

import (
	"context"
	"io"
	"os"
	"runtime/pprof"
	"time"

	"github.com/lratify/lratify/check"
)

// leastProfiled is how long a quick proof is checked for, again and again.
// Otherwise LRAT would count for little beside DRAT.
const leastProfiled = 3 * time.Second

// profile checks each proof in this process, and writes a CPU profile of it all.
// The go command optimises lratify by such a profile.
//
// Each proof is checked on two threads and on one. The finder is left to the checker, so that
// each counts for as much as in real use: the lanes on dense formulas, and watches on the rest.
func profile(ctx context.Context, jobs []job, w io.Writer) error {
	if err := pprof.StartCPUProfile(w); err != nil {
		return err
	}
	defer pprof.StopCPUProfile()
	for _, j := range jobs {
		for began := time.Now(); time.Since(began) < leastProfiled; {
			for _, threads := range []int{2, 1} {
				if err := checkOnce(ctx, j, check.Options{Threads: threads}); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func checkOnce(ctx context.Context, j job, options check.Options) error {
	formula, err := os.Open(j.formula)
	if err != nil {
		return err
	}
	defer formula.Close()
	proof, err := os.Open(j.proof)
	if err != nil {
		return err
	}
	defer proof.Close()
	_, err = check.Run(ctx, formula, proof, options)
	return err
}
