package check

import (
	"context"
	"io"

	"github.com/lratify/lratify/check/trim"
)

// Retrim checks a trimmed proof and trims it again, which often drops more
// lemmas. The caller must close both proofs.
func Retrim(ctx context.Context, proof *trim.Proof) (Result, error) {
	formula, endFormula := piped(proof.WriteFormula)
	defer endFormula()
	steps, endSteps := piped(func(w io.Writer) error { return proof.WriteDRAT(w, true) })
	defer endSteps()
	return Run(ctx, formula, steps, Options{Format: DRAT, Trim: true})
}

// piped returns a reader of what write writes, and a function that stops it.
func piped(write func(io.Writer) error) (io.Reader, func()) {
	reader, writer := io.Pipe()
	done := make(chan struct{})
	go func() {
		defer close(done)
		writer.CloseWithError(write(writer))
	}()
	return reader, func() {
		reader.Close()
		<-done
	}
}
