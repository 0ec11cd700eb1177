package refine_test

import (
	"cmp"
	"fmt"
	"slices"
	"sync"
	"testing"

	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/refine"
	"github.com/lratify/lratify/spec"
)

// workerInvariant returns an error for the first invariant of a backward worker
// that the state breaks. Most are those of the forward engine.
func workerInvariant(s fast.WorkerSnapshot) error {
	if err := refine.TierInvariant(s.Core); err != nil {
		return fmt.Errorf("core: %w", err)
	}
	if err := refine.TierInvariant(s.NonCore); err != nil {
		return fmt.Errorf("non-core: %w", err)
	}
	// A worker has no conflict, because it has gone back past the lemma that gave the first.
	both := fast.Snapshot{Assignment: s.Assignment, Conflict: flat.NoSlot}
	both.Clauses = slices.Clone(s.Core.Clauses)
	for slot, clause := range s.NonCore.Clauses {
		if clause != nil {
			both.Clauses[slot] = clause
		}
	}
	return cmp.Or(shortListsAgree(s.Core), coreIsMarked(s), refine.AssignmentInvariant(both))
}

// shortListsAgree says that a clause in the lists of short clauses is binary or
// ternary, and has an entry with its other literals in the list of each of its
// literals, at the index where removal will look. The lists have no other entries.
func shortListsAgree(t fast.Tier) error {
	unclaimed := len(slices.Concat(t.Short...))
	for slot, indices := range t.ShortIndices {
		clause := t.Clauses[slot]
		if len(clause) != 2 && len(clause) != 3 {
			return fmt.Errorf("slot %d %v is listed as short", slot, refine.Literals(clause))
		}
		for i, l := range clause {
			want := fast.ShortEntry{Clause: slot, Next: [2]flat.Lit{clause[(i+1)%len(clause)], clause[(i+2)%len(clause)]}}
			if list := t.Short[l]; int(indices[i]) >= len(list) || list[indices[i]] != want {
				return fmt.Errorf("slot %d %v is not entry %d in the short list of %d", slot, refine.Literals(clause), indices[i], l.Number())
			}
		}
		unclaimed -= len(clause)
	}
	if unclaimed != 0 {
		return fmt.Errorf("the short lists have %d stray entries", unclaimed)
	}
	return nil
}

// coreIsMarked says that each core clause is marked by the current lemma or a later
// one. The trimmed proof has deleted any other by then, so a case for it would fail.
// For a worker other than the coordinator, a lemma that it guesses to be needed marks too.
func coreIsMarked(s fast.WorkerSnapshot) error {
	for slot, clause := range s.Core.Clauses {
		if clause != nil && s.MarkedBy[slot] < s.Lemma {
			return fmt.Errorf("slot %d %v is in the core, but no lemma from %d on has marked it", slot, refine.Literals(clause), s.Lemma)
		}
	}
	return nil
}

// settingNames returns the names under which inspectWorkers counts the states that it has checked.
func settingNames() (names []string) {
	for _, finder := range finders {
		for _, threads := range threadCounts {
			names = append(names, setting{finder, threads}.String())
		}
	}
	return names
}

// inspectWorkers checks a proof backward in each setting, and checks the
// workers' invariants between lemmas, in one of every so many states.
func inspectWorkers(formula spec.Formula, proof spec.Proof, settings []setting, every int, reached tally) error {
	for _, setting := range settings {
		var mu sync.Mutex
		var broken error
		calls, nonCoreSize := 0, 0
		options := setting.forFast()
		options.Inspect = func(snapshot func() fast.WorkerSnapshot) {
			mu.Lock()
			defer mu.Unlock()
			if calls++; calls%every != 0 || broken != nil {
				return
			}
			s := snapshot()
			broken = workerInvariant(s)
			reached[setting.String()]++
			reached.note("short core clause", len(s.Core.ShortIndices) > 0)
			reached.note("watched core clause", len(s.Core.Watches) > 0)
			reached.note("watched non-core clause", len(s.NonCore.Watches) > 0)
			reached.note("worker has facts", len(s.Facts) > 0)
			reached.note("worker's arena collected", setting.threads == 1 && s.NonCore.Arena.Size < nonCoreSize)
			nonCoreSize = s.NonCore.Arena.Size
		}
		_, err := backwardToKernel(formula, proof, options)
		if err := cmp.Or(broken, err); err != nil {
			return fmt.Errorf("%v: %w", setting, err)
		}
	}
	return nil
}

// An invariant that held of every state would let the other tests pass for nothing.
func TestWorkerInvariantNoticesDamage(t *testing.T) {
	// At the end of the sweep the core has the first six clauses: a unit, one that is
	// watched, and short ones. The last two are non-core, and -8 has an inferred unit.
	formula := spec.Formula{{5}, {1, 2, 3, -5}, {1, -2}, {1, -3}, {-1, 4}, {-1, -4}, {6, 7}, {-5, -8}}
	const unit, long, short, unused = 0, 1, 2, 6
	lit := func(l spec.Literal) flat.Lit { return format.Lits(spec.Clause{l})[0] }
	type state = fast.WorkerSnapshot
	for _, c := range []struct {
		want   string
		damage func(*state)
	}{
		{"core: slot 1 [", func(s *state) { s.Core.Watches = s.Core.Watches[1:] }},
		{"non-core: slot", func(s *state) { s.NonCore.Watches = s.NonCore.Watches[1:] }},
		{"stray watch", func(s *state) { s.NonCore.Watches = append(s.NonCore.Watches, s.Core.Watches[0]) }},
		{"stray watch", func(s *state) { s.Core.Watches = append(s.Core.Watches, fast.Watch{Clause: short, Literal: lit(1)}) }},
		{"the blocker 8", func(s *state) { s.Core.Watches[0].Blocker = lit(8) }},
		{"repeats 6", func(s *state) { s.NonCore.Clauses[unused] = []flat.Lit{lit(6), lit(6)} }},
		{"watched [0 0] times", func(s *state) { delete(s.Core.ShortIndices, short) }},
		{"is listed as short", func(s *state) { s.Core.ShortIndices[unit] = [3]uint32{} }},
		{"in the short list of -2", func(s *state) { s.Core.Short[lit(-2)] = nil }},
		{"in the short list of -2", func(s *state) { s.Core.Short[lit(-2)][0].Next[0] = lit(7) }},
		{"in the short list of 1", func(s *state) { slices.Reverse(s.Core.Short[lit(1)]) }},
		{"stray entries", func(s *state) { s.Core.Short[lit(7)] = []fast.ShortEntry{{Clause: flat.NoSlot}} }},
		{"has marked it", func(s *state) { s.MarkedBy[long] = s.Lemma - 1 }},
		{"listed under", func(s *state) { s.Core.Unlisted = nil }},
		{"the arena holds", func(s *state) { s.Core.Arena.Live[0] = flat.NoSlot }},
		{"dead words, counted", func(s *state) { s.NonCore.Arena.Garbage++ }},
		{"still assigned", func(s *state) { s.Leftover = []flat.Lit{lit(1)} }},
		{"not at the front", func(s *state) { s.Facts[1].Reason = unit }},
		{"is cited as", func(s *state) { s.Facts[1].Reason, s.Facts[1].Unit = 7, 7 }},
		{"was not propagated", func(s *state) { s.Facts = s.Facts[:1] }},
		{"has a false watch", func(s *state) {
			s.Core.Clauses[long] = format.Lits(spec.Clause{-5, 1, 2, 3})
			s.Core.Watches = []fast.Watch{{Clause: long, Literal: lit(-5), Blocker: lit(1)}, {Clause: long, Literal: lit(1), Blocker: lit(2)}}
		}},
	} {
		// The second lemma marks the core, and the first is not needed.
		var last state
		inspect := func(snapshot func() state) { last = snapshot() }
		proof := spec.Proof{{Clause: spec.Clause{6, 7, 4}}, {Clause: spec.Clause{1}}}
		refuted, err := backwardToKernel(formula, proof, fast.Options{Threads: 1, Inspect: inspect})
		if err := cmp.Or(err, workerInvariant(last)); err != nil || !refuted {
			t.Fatalf("before the damage: refuted %t, error %v", refuted, err)
		}
		c.damage(&last)
		wantError(t, workerInvariant(last), c.want)
	}
}
