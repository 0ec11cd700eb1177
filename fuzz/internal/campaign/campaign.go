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

	// Brief is how many of a rule's cases are compared briefly after each that is compared in full.
	Brief uint64
}

// Run compares cases, in each format of their rule, until the context ends or something is
// amiss. The error then shows the case, shrunk. The cases are first, first+step and so on, below end.
func (s Series) Run(ctx context.Context, first, step, end uint64) (Tally, error) {
	reached := Tally{}
	for n := first; n < end && ctx.Err() == nil; n += step {
		rules := uint64(len(s.Rules))
		c, brief := sample.GenerateBy(s.Rules[n%rules], s.Seed, n), n/rules%(s.Brief+1) != 0
		if c.Rule != sample.RAT && !c.HasWitness() {
			continue // the rule RAT has cases like it
		}
		if reached[Cases]++; !brief {
			reached["cases compared in full"]++
		}
		if c.Defect != sample.NoDefect {
			reached["the proof "+string(c.Defect)]++
		}
		for _, format := range c.Rule.Formats() {
			cause := compare(c, format, brief, reached)
			if cause == nil {
				continue
			}
			original := cause // shrinking may come upon another fault
			small := sample.Shrink(c, format, func(c sample.Case) bool {
				err := compare(c, format, brief, Tally{})
				if err != nil {
					cause = err
				}
				return err != nil
			})
			return reached, fmt.Errorf("seed %d, case %d, as %s (%v): %w\nformula: %q\nproof:   %q\nbefore shrinking: %v",
				s.Seed, n, format, small.Quirks, cause, small.FormulaFile(), small.ProofFile(format), original)
		}
	}
	return reached, nil
}
