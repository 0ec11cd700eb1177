package fast

import (
	"testing"

	"github.com/lratify/lratify/internal/lanes"
)

// spend takes a chooser through stretches in which each lemma costs the watches so much, and a batch
// costs the lanes so much. It returns the work, over what the better finder alone would have done.
func spend(c *chooser, stretches int, perLemma, batch int64) float64 {
	const perHint = 100
	var work int64
	for range stretches {
		t := tally{size: lanes.Width, fresh: true}
		for ; t.passed < t.size; t.passed++ {
			if !t.byLanes && c.laneBudget(t, 1000) > 0 {
				t.byLanes, t.laneWork = true, batch
			}
			if t.byLanes {
				t.add(0, perLemma/perHint)
			} else {
				t.add(perLemma, perLemma/perHint)
			}
		}
		c.learn(t)
		work += t.watchWork + t.laneWork
	}
	return float64(work) / float64(int64(stretches)*min(lanes.Width*perLemma, batch))
}

func TestChooserFollowsTheCheaperFinder(t *testing.T) {
	var c chooser
	for i, phase := range []struct{ perLemma, batch int64 }{
		{1000, 2e6},    // easy lemmas
		{40_000, 2e6},  // hard ones
		{1000, 2e6},    // easy again
		{40_000, 30e6}, // hard, but the clauses have become many
		{40_000, 8e6},  // and fewer again, which only a trial can show
	} {
		if excess := spend(&c, 2000, phase.perLemma, phase.batch); excess > 1.3 || i < 4 && excess > 1.06 {
			t.Errorf("phase %d: %.2f times the least work", i, excess)
		}
	}
}
