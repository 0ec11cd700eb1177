package fast

import (
	"cmp"
	"slices"
	"testing"
)

func TestPutBackKeepsEachUnvisitedWatchOnce(t *testing.T) {
	const end = 8
	for next := range end + 1 {
		for kept := range next + 1 {
			for visited := kept; visited <= next; visited++ {
				watches := make([]watch, end)
				for i := range watches {
					watches[i].clause = offset(i)
				}
				want := slices.Concat(watches[:kept], watches[visited:])
				list := span{size: uint32(kept)}
				putBack(watches, &list, slices.Clone(watches[visited:next]), uint32(next))
				got := slices.SortedFunc(slices.Values(watches[:list.size]), func(a, b watch) int { return cmp.Compare(a.clause, b.clause) })
				if !slices.Equal(got, want) {
					t.Errorf("%d kept of %d visited and %d filtered: got %v", kept, visited, next, got)
				}
			}
		}
	}
}

func TestSearchLongFindsTheOpenLiteralFromAnyStart(t *testing.T) {
	clause := []lit{2, 4, 6, 8, 10, 12}
	for start := range clause {
		for open := 2; open <= len(clause); open++ {
			p := propagator{values: make([]value, 14), searchPos: []uint32{uint32(start)}}
			for i, l := range clause {
				if i >= 2 && i != open {
					p.values[l] = isFalse
				}
			}
			if got := p.searchLong(0, clause); got != open {
				t.Errorf("from %d: got %d, want %d", start, got, open)
			}
		}
	}
}
