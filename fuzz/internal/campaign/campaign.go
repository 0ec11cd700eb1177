package campaign

import (
	"context"
	"fmt"
	"iter"

	"github.com/lratify/lratify/internal/sample"
)

// A Disagreement is a shrunk case on which something is amiss.
type Disagreement struct {
	Seed, Number uint64 // for sample.Generate
	Format       sample.Format
	Case         sample.Case
	Cause        error
}

func (d *Disagreement) Error() string {
	return fmt.Sprintf("seed %d, case %d, as %s (%v): %v\nformula: %q\nproof:   %q",
		d.Seed, d.Number, d.Format, d.Case.Quirks, d.Cause, d.Case.FormulaFile(), d.Case.ProofFile(d.Format))
}

// Run compares the numbered cases of a seed, as DRAT and as LRAT, until the
// context ends or it finds a [*Disagreement].
func Run(ctx context.Context, seed uint64, numbers iter.Seq[uint64]) (Tally, error) {
	reached := Tally{}
	for n := range numbers {
		if ctx.Err() != nil {
			break
		}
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
			return reached, &Disagreement{Seed: seed, Number: n, Format: format, Case: small, Cause: cause}
		}
	}
	return reached, nil
}

// Numbers yields first, first+step and so on, up to but not including end.
func Numbers(first, step, end uint64) iter.Seq[uint64] {
	return func(yield func(uint64) bool) {
		for n := first; n < end && yield(n); n += step {
		}
	}
}
