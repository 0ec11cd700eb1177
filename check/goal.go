package check

// This file has the kernel confirm what is live at the end of a derivation.

import (
	"bytes"
	"cmp"
	"context"
	"iter"

	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/forward"
	"github.com/lratify/lratify/internal/index"
	"github.com/lratify/lratify/internal/table"
	"github.com/lratify/lratify/internal/trusted"
)

// loadGoal has the proved parser read Options.Goal. It returns nil if there is none.
func loadGoal(ctx context.Context, options Options) (*trusted.Kernel, error) {
	if options.Goal == nil {
		return nil, nil
	}
	source := trusted.Source{Name: options.GoalName, File: options.Goal, LenientHeader: options.LenientHeader}
	return source.Load(ctx)
}

// endDerivation leaves an engine with just the clauses that the steps leave. But a proof may
// omit its empty clause, so that is added if the goal has it, and it follows.
func (s *Session) endDerivation(driver *forward.Driver) {
	if s.goal != nil && s.goal.Verdict() == Verified && !s.options.Strict && driver.Conclude() {
		return
	}
	if engine, ok := driver.Engine.(*fast.Forward); ok {
		engine.DeleteReasons()
	}
}

// confirmGoals returns nil only if the kernel has confirmed the goal, and the derived formula, where those are asked for.
func (s *Session) confirmGoals(ctx context.Context) error {
	finder := &goalFinder{Session: s}
	if s.options.Goal != nil {
		if err := finder.confirm(ctx, s.goal); err != nil {
			return err
		}
		s.verifier.stats.GoalClauses = s.goal.Slots()
	}
	if !s.options.Derive {
		return nil
	}
	declared, _ := s.kernel.Header()
	text := s.derived().BytesOver(int32(min(declared, flat.MaxVariable)))
	derived, err := loadGoal(ctx, Options{Goal: bytes.NewReader(text), GoalName: "the derived formula"})
	if err == nil {
		err = finder.confirm(ctx, derived)
	}
	if err == nil {
		s.result.Derived, s.verifier.stats.DerivedClauses = text, derived.Slots()
	}
	return err
}

// derived returns the clauses that the steps leave. No step after the empty clause is read, so that stands alone.
func (s *Session) derived() (formula dimacs.Formula) {
	if s.kernel.Verdict() == Verified {
		return dimacs.Formula{nil}
	}
	clauses := s.kernel.slots()
	if s.engine != nil {
		clauses = s.engine.Live
	}
	for clause := range clauses {
		if len(clause) > 0 {
			formula = append(formula, s.variables.Export(clause))
		}
	}
	return formula
}

// slots yields the clause in each slot, and an empty one for a slot that is free.
func (k *kernel) slots() iter.Seq[[]format.Lit] {
	return func(yield func([]format.Lit) bool) {
		for slot := range format.Slot(k.Slots()) {
			if !yield(k.clause(slot)) {
				return
			}
		}
	}
}

// A goalFinder finds the hints that [flat.Checker.Derives] takes.
type goalFinder struct {
	*Session
	stored *index.Index // the kernel's clauses
	live   *index.Index // the proof's, which lack the unit clauses that an engine has added
	places []int32      // by literal; scratch
}

// confirm returns nil only if the kernel accepts the goal.
func (f *goalFinder) confirm(ctx context.Context, goal *trusted.Kernel) error {
	var hints goalHints
	if f.kernel.Verdict() != Verified {
		if err := f.findAll(ctx, goal, &hints); err != nil {
			return err
		}
	}
	if f.kernel.Derives(goal, hints.numbers, hints.slots, hints.places) != Derivation {
		return &InternalError{Message: "the kernel refused the hints that were found for the goal"}
	}
	return nil
}

type goalHints struct {
	numbers []int32
	slots   []format.Slot
	places  [][]int32
}

// findAll finds each clause of the goal, or rejects the first that is not live.
func (f *goalFinder) findAll(ctx context.Context, goal *trusted.Kernel, hints *goalHints) error {
	if f.stored == nil {
		f.stored = index.Of(format.Formula{Size: f.kernel.Slots(), Clauses: f.kernel.slots()})
		if f.live = f.stored; f.engine != nil {
			f.live = index.Of(format.Formula{Clauses: f.engine.Live})
		}
	}
	hints.numbers = make([]int32, goal.Variables()+1)
	var rejection *Rejection
	var written, clause []format.Lit
	var numbers []int32
	var codes []uint64
	absent := 0
	for i := range format.Slot(goal.Slots()) {
		written = goal.Clause(written[:0], i)
		numbers = format.Numbers(numbers[:0], written)
		codes = wire.Codes(codes[:0], numbers)
		var err error
		if clause, err = f.variables.Import(clause[:0], codes); err != nil || ctx.Err() != nil {
			return cmp.Or(err, ctx.Err())
		}
		if len(clause) == 0 || f.live.Find(clause) == format.NoSlot {
			if absent++; absent == 1 {
				rejection = &Rejection{File: f.options.GoalName, Cause: GoalAbsent, ClauseID: int64(i) + 1, Clause: canonical(format.Numbers([]int32{}, written))}
			}
			continue
		}
		for j, l := range clause {
			hints.numbers[written[j]>>1] = int32(f.kernel.used.Expand(l) >> 1)
		}
		slot := f.stored.Find(clause)
		stored := f.kernel.clause(slot)
		places := f.appendPlaces(make([]int32, 0, len(clause)+len(stored)), clause, stored)
		hints.slots, hints.places = append(hints.slots, slot), append(hints.places, f.appendPlaces(places, stored, clause))
	}
	if absent > 1 {
		rejection.note("%d of the goal's %d clauses are not live", absent, goal.Slots())
	}
	if absent > 0 {
		return rejection
	}
	return nil
}

// appendPlaces appends where in another clause each of some literals stands.
func (f *goalFinder) appendPlaces(places []int32, literals, other []format.Lit) []int32 {
	for i, l := range other {
		table.Extend(&f.places, int(l)+1)
		f.places[l] = int32(i)
	}
	for _, l := range literals {
		places = append(places, f.places[l])
	}
	return places
}
