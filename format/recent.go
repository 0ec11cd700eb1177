package format

// generation is how many items Recent keeps at the least.
const generation = 1 << 18

// Recent remembers the latest deletions of a proof that streams, in bounded
// memory. Each is a list: a clause's literals, or the ids of an LRAT step.
type Recent[T any] struct{ old, new deletions[T] }

type deletions[T any] struct {
	items []T
	ends  []deletion
}

type deletion struct {
	end int
	at  Position
}

// Add remembers a copy of the list.
func (r *Recent[T]) Add(list []T, at Position) {
	if len(r.new.items)+len(r.new.ends) >= generation {
		r.old, r.new = r.new, deletions[T]{items: r.old.items[:0], ends: r.old.ends[:0]}
	}
	r.new.items = append(r.new.items, list...)
	r.new.ends = append(r.new.ends, deletion{end: len(r.new.items), at: at})
}

// All yields the lists, the earliest first.
func (r *Recent[T]) All(yield func([]T, Position) bool) {
	for _, kept := range []deletions[T]{r.old, r.new} {
		start := 0
		for _, d := range kept.ends {
			if !yield(kept.items[start:d.end], d.at) {
				return
			}
			start = d.end
		}
	}
}
