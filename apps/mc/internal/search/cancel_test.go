package search

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/mc/internal/engine"
	"github.com/lratify/lratify/apps/mc/internal/safety"
	"github.com/lratify/lratify/apps/solve"
)

// The constraint is false, so the solver can answer every question without a search.
func TestEnginesNoticeTheirContext(t *testing.T) {
	model, err := safety.ReadModel("m", strings.NewReader("aag 2 0 2 0 0 1 1\n2 4 0\n4 0 4\n5\n0\n"))
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, name := range []engine.Name{engine.BMC, engine.Induction, engine.Interpolation, engine.Reachability, engine.All} {
		s, err := newSearcher(t.Context(), model, Options{Engine: name, Solver: solve.Builtin, Depth: 1000})
		if err != nil {
			t.Fatal(err)
		}
		var cores engine.Cores
		cores.Add(1)
		s.turn = cores.Queue(1, 0)
		s.turn.Wait()
		if _, err := s.race(ctx); !errors.Is(err, context.Canceled) || s.progress.Depth() >= 0 || s.simulate(ctx) != nil {
			t.Errorf("%s: %v, at depth %d", name, err, s.progress.Depth())
		}
	}
}
