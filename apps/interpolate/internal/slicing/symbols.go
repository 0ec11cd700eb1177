package slicing

import (
	"context"

	"github.com/lratify/lratify/apps/internal/cdcl"
	"github.com/lratify/lratify/format"
)

// maxCounter limits the variables that count symbols, each of which takes some 300 bytes.
const maxCounter = 1 << 21

// FewestSymbols finds a slicing whose digest has the fewest distinct symbols. A symbol counts once however many
// conclusions have it, so this is no sum for a cut to minimise. A SAT solver is asked instead, for ever fewer.
// The error is the context's, or a [format.LimitError].
func FewestSymbols[Symbol comparable](ctx context.Context, p Proof, symbols func(step int) []Symbol) ([]Side, error) {
	var solver cdcl.Solver
	variables := int32(len(p.Forced))
	fresh := func() int32 { variables++; return variables }
	onA := func(step int) int32 { return int32(step) + 1 }

	var counted []int32 // by symbol: it is in the digest
	inDigest := map[Symbol]int32{}
	crosses := make([]int32, len(p.Forced))
	for i, side := range p.Forced {
		crosses[i] = fresh()
		for _, symbol := range symbols(i) {
			if inDigest[symbol] == 0 {
				inDigest[symbol] = fresh()
				counted = append(counted, inDigest[symbol])
			}
			solver.Add([]int32{-crosses[i], inDigest[symbol]})
		}
		for _, premise := range p.Premises(i) {
			solver.Add([]int32{onA(i), -onA(premise), crosses[premise]})
			solver.Add([]int32{-onA(i), onA(premise), crosses[premise]})
		}
		switch side {
		case A:
			solver.Add([]int32{onA(i)})
		case B:
			solver.Add([]int32{-onA(i)})
		}
	}
	solver.Add([]int32{-onA(len(p.Forced) - 1), crosses[len(p.Forced)-1]})

	count := func(sides []Side) int {
		seen := map[Symbol]bool{}
		for i, crosses := range p.Digest(sides) {
			if crosses {
				for _, symbol := range symbols(i) {
					seen[symbol] = true
				}
			}
		}
		return len(seen)
	}
	best := p.Lightest(func(step int) int { return len(symbols(step)) })
	bound := count(best)
	if len(counted)*bound > maxCounter {
		return best, &format.LimitError{What: "to minimise symbols, those of the proof times those of its lightest digest are too many", Limit: maxCounter}
	}
	moreThan := countUpTo(&solver, counted, bound, fresh)
	for ; bound > 0; bound = count(best) {
		solver.Add([]int32{-moreThan[bound-1]})
		if found, err := solver.Solve(ctx); !found {
			return best, err
		}
		for i := range best {
			if best[i] = B; solver.Value(onA(i)) {
				best[i] = A
			}
		}
	}
	return best, nil
}

// countUpTo adds a sequential counter. Its output k is true if more than k of the literals are.
func countUpTo(solver *cdcl.Solver, lits []int32, most int, fresh func() int32) (moreThan []int32) {
	for _, lit := range lits {
		next := make([]int32, min(len(moreThan)+1, most))
		for k := range next {
			if next[k] = fresh(); k == 0 {
				solver.Add([]int32{-lit, next[k]})
			} else {
				solver.Add([]int32{-lit, -moreThan[k-1], next[k]})
			}
			if k < len(moreThan) {
				solver.Add([]int32{-moreThan[k], next[k]})
			}
		}
		moreThan = next
	}
	return moreThan
}
