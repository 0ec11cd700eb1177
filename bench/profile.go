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

// writeProfile checks each proof in this process, and writes a CPU profile of it all.
// The go command optimises lratify by such a profile.
//
// Each proof is checked on two threads and on one. The finder is left to the checker, so that
// each counts for as much as in real use: the lanes on dense formulas, and watches on the rest.
func (b *benchmark) writeProfile(w io.Writer) error {
	proofs, err := proofsIn("drat", "lrat", "text-lrat", "frat", "dpr", "dsr", "lsr")(b)
	if err != nil {
		return err
	}
	if err := pprof.StartCPUProfile(w); err != nil {
		return err
	}
	defer pprof.StopCPUProfile()
	for _, in := range proofs {
		for began := time.Now(); time.Since(began) < leastProfiled; {
			for _, threads := range []int{2, 1} {
				if err := checkOnce(b.ctx, in, check.Options{Threads: threads}); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func checkOnce(ctx context.Context, in instance, options check.Options) error {
	formula, err := os.Open(in.files["cnf"])
	if err != nil {
		return err
	}
	defer formula.Close()
	proof, err := os.Open(in.files["proof"])
	if err != nil {
		return err
	}
	defer proof.Close()
	_, err = check.Run(ctx, formula, proof, options)
	return err
}
