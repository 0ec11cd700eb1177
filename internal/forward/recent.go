package forward

import "github.com/lratify/lratify/format"

// generation is how many literals and clauses recent keeps at the least.
const generation = 1 << 18

// recent remembers the latest deletions of a proof that streams, in bounded
// memory.
type recent struct{ old, new deletions }

type deletions struct {
	literals []format.Lit
	ends     []deletion
}

type deletion struct {
	end int
	at  format.Position
}

// add remembers a copy of the clause.
func (r *recent) add(clause []format.Lit, at format.Position) {
	if len(r.new.literals)+len(r.new.ends) >= generation {
		r.old, r.new = r.new, deletions{literals: r.old.literals[:0], ends: r.old.ends[:0]}
	}
	r.new.literals = append(r.new.literals, clause...)
	r.new.ends = append(r.new.ends, deletion{end: len(r.new.literals), at: at})
}

// all yields the clauses, the earliest first.
func (r *recent) all(yield func([]format.Lit, format.Position) bool) {
	for _, kept := range []deletions{r.old, r.new} {
		start := 0
		for _, d := range kept.ends {
			if !yield(kept.literals[start:d.end], d.at) {
				return
			}
			start = d.end
		}
	}
}
