package campaign

import (
	"context"
	"fmt"

	"github.com/lratify/lratify/internal/sample"
)

// A Series names some cases: those of a seed, under each of the rules in turn.
type Series struct {
	Seed  uint64
	Rules []sample.Rule
}

// Run compares cases, in each format of their rule, until the context ends or something is
// amiss. The error then shows the case, shrunk. The cases are first, first+step and so on, below end.
func (s Series) Run(ctx context.Context, first, step, end uint64) (Tally, error) {
	reached := Tally{}
	for n := first; n < end && ctx.Err() == nil; n += step {
		c := sample.GenerateBy(s.Rules[n%uint64(len(s.Rules))], s.Seed, n)
		reached[Cases]++
		if c.Rule != sample.RAT && c.HasWitness() {
			reached[Witnessed]++
		}
		if c.Defect != sample.NoDefect {
			reached["the proof "+string(c.Defect)]++
		}
		for _, format := range c.Rule.Formats() {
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
				s.Seed, n, format, small.Quirks, cause, small.FormulaFile(), small.ProofFile(format))
		}
	}
	return reached, nil
}
