package fast

import (
	"slices"
	"testing"
)

// plan takes every stretch of a proof. A worker's search costs 1000 for each lemma, and finishing costs as given.
func plan(lemmas, threads int, finishing int64) (p *planner, taken []assignment) {
	p = newPlanner(&history{formula: 10, goal: id(10 + lemmas - 1)}, threads, Watches)
	for {
		for range p.assignments {
		}
		a, ok := p.next()
		if !ok {
			return p, taken
		}
		size := int64(a.size())
		if taken = append(taken, a); a.worker == 0 {
			p.finish(a, a.size(), 0, (1000+finishing)*size)
		} else {
			p.finish(a, a.size(), 1000*size, finishing*size)
		}
	}
}

func TestStretchesCoverTheProofInOrder(t *testing.T) {
	for _, lemmas := range []int{1, 2, 33, 1000, 100_001} {
		for _, threads := range []int{1, 2, 7} {
			_, taken := plan(lemmas, threads, 0)
			next := id(10 + lemmas - 1)
			for _, a := range taken {
				if a.latest != next || a.size() < 1 || a.quota > a.size() || a.worker >= threads {
					t.Fatalf("%d lemmas, %d threads: %+v comes where %d is next", lemmas, threads, a, next)
				}
				next = a.earliest - 1
			}
			if next != 9 {
				t.Errorf("%d lemmas, %d threads: the plan ends at %d", lemmas, threads, next)
			}
		}
	}
}

func TestEvenWorkKeepsAllThreadsBusy(t *testing.T) {
	for _, c := range []struct {
		threads   int
		finishing int64
	}{{2, 0}, {2, 300}, {8, 30}, {64, 3}} {
		p, taken := plan(1<<20, c.threads, c.finishing)
		if busy := float64(p.work) / float64(int64(c.threads)*p.clocks[0]); busy < 0.95 {
			t.Errorf("%+v: the threads are busy %.2f of the time", c, busy)
		}
		if guessesAll := slices.ContainsFunc(taken, func(a assignment) bool { return a.quota == a.size() }); guessesAll != (c.threads > 2) {
			t.Errorf("%+v: a worker is to search a whole stretch: %v", c, guessesAll)
		}
	}
}
