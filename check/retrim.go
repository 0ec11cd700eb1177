package check

import (
	"context"
	"io"
	"sync"

	"github.com/lratify/lratify/check/trim"
)

// Retrim checks a trimmed proof and trims it again, which often drops more
// lemmas. The caller must close both proofs.
func Retrim(ctx context.Context, proof *trim.Proof) (Result, error) {
	var writers sync.WaitGroup
	defer writers.Wait() // they use the proof, and stop once their pipes are closed
	formula, toFormula := io.Pipe()
	defer formula.Close()
	steps, toSteps := io.Pipe()
	defer steps.Close()
	writers.Go(func() { toFormula.CloseWithError(proof.WriteFormula(toFormula)) })
	writers.Go(func() { toSteps.CloseWithError(proof.WriteDRAT(toSteps, true)) })
	return Run(ctx, formula, steps, Options{Format: DSR, Trim: true}) // no trimmed lemma repeats a literal
}
