package campaign

import (
	"context"
	"fmt"

	"github.com/lratify/lratify/internal/sample"
)

// Run compares cases of a seed, as DRAT and as LRAT, until the context ends or something is
// amiss. The error then shows the case, shrunk. The cases are first, first+step and so on, below end.
func Run(ctx context.Context, seed, first, step, end uint64) (Tally, error) {
	reached := Tally{}
	for n := first; n < end && ctx.Err() == nil; n += step {
		c := sample.Generate(seed, n)
		reached[Cases]++
		if c.Defect != sample.NoDefect {
			reached["the proof "+string(c.Defect)]++
		}
		for _, format := range []sample.Format{sample.DRAT, sample.LRAT} {
			cause := Compare(c, format, reached)
			if cause == nil {
				continue
			}
			small := sample.Shrink(c, format, func(c sample.Case) bool {
				err := Compare(c, format, Tally{})
				if err != nil {
					cause = err
				}
				return err != nil
			})
			return reached, fmt.Errorf("seed %d, case %d, as %s (%v): %w\nformula: %q\nproof:   %q",
				seed, n, format, small.Quirks, cause, small.FormulaFile(), small.ProofFile(format))
		}
	}
	return reached, nil
}
