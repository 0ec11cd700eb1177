package fast

import (
	"cmp"
	"context"
	"runtime"
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/index"
)

// Incremental finds the hints of an IDRUP proof as it streams, for a kernel that starts with no
// clause. Every lemma and every core must be RUP. It passes on the inputs, the queries and the answers, each input with its slot.
// As in a backward check, no deletion unassigns a fact. Its errors are a [*format.Failure], a [*format.Misstep] and those of the steps.
//
// It checks easy lemmas one by one. Once they have been hard for a while, it records a window of
// steps as a history, and has a backward check's threads and finders take all of its lemmas.
func Incremental(ctx context.Context, steps format.Steps, options Options) format.Steps {
	return format.Stream(func(sink format.Sink, more func() bool) error {
		return newIncremental(sink, options).run(ctx, steps, more)
	})
}

// An incremental engine follows a proof forward. Like the recorder, it gives each fact a unit clause at once.
type incremental struct {
	database
	index *index.Index // of the active clauses

	aside    *index.Index // of the weakened ones, which keep their slots
	weakened map[slot][]lit

	sink    format.Sink
	out     format.Step
	hints   []slot
	refuted bool // the kernel has the empty clause, and so no lemma matters

	windowing
}

func newIncremental(sink format.Sink, options Options) *incremental {
	e := &incremental{sink: sink, windowing: windowing{threads: cmp.Or(options.Threads, runtime.GOMAXPROCS(0)), finder: options.Finder}}
	e.start(format.Formula{})
	e.index = index.New(0, e.clause)
	e.aside = index.New(0, func(s slot) []lit { return e.weakened[s] })
	e.weakened = map[slot][]lit{}
	return e
}

func (e *incremental) run(ctx context.Context, steps format.Steps, more func() bool) error {
	for step, err := range steps {
		if err == nil {
			err = e.take(ctx, step)
		}
		if err != nil || !more() {
			// The window comes first, and may have a lemma that fails.
			if first := e.closeWindow(ctx); first != nil {
				return first
			}
			return err
		}
	}
	return e.closeWindow(ctx)
}

func (e *incremental) take(ctx context.Context, step *format.Step) (err error) {
	e.out = format.Step{Kind: step.Kind, Position: step.Position, Number: step.Number, Clause: step.Clause}
	switch kind := step.Kind; {
	case kind == format.Pause:
		err = e.closeWindow(ctx)
		e.sink(step)
	case kind == format.Input && (e.refuted || len(step.Clause) == 0):
		// The kernel is refuted by now, so it does not matter which clause this one replaces.
		if err = e.closeWindow(ctx); err == nil {
			e.refuted = true
			e.sink(step)
		}
	case kind == format.Query || kind == format.Satisfiable || kind == format.Unknown || kind == format.Unsatisfiable && e.refuted:
		e.emit(&e.out)
	case e.refuted:
	case kind == format.Delete || kind == format.Weaken:
		err = e.withdraw(step)
	case kind == format.Restore:
		err = e.restore(ctx, step)
	default:
		err = e.addClause(ctx, step)
	}
	if err != nil {
		return err
	}
	return e.advanceWindow(ctx)
}

// addClause takes an input, a lemma, or the clause that negates a core. That last is checked and not kept.
func (e *incremental) addClause(ctx context.Context, step *format.Step) error {
	clause, hash := e.index.Normalize(step.Clause)
	e.reserve(e.index.Variables())
	out, kind := &e.out, step.Kind
	if out.Slot = e.NextSlot(); kind == format.Add {
		out.Kind, out.Clause = format.AddRUP, clause
	}
	if len(clause) == 0 {
		if err := e.closeWindow(ctx); err != nil { // it fails, as there is no conflict
			return err
		}
	}
	switch {
	case kind == format.Input:
		e.emit(out)
	case e.window != nil:
		e.postpone(out)
	default:
		if err := e.justify(out, clause); err != nil {
			return err
		}
		e.sink(out)
	}
	s := e.allocate()
	e.logAddition(s, clause, step, kind != format.Input)
	if kind == format.Unsatisfiable {
		e.logRemoval(s, step.Position)
		e.free = append(e.free, s)
		return nil
	}
	e.index.Add(s, hash)
	e.add(s, clause)
	return e.stateFacts(ctx)
}

// justify fills in the hints of a clause, if it is RUP.
func (e *incremental) justify(step *format.Step, clause []lit) error {
	e.watchNew()
	before := e.work
	isRUP := e.refute(clause)
	e.backtrack(0)
	if e.noteSearch(e.work - before); !isRUP {
		return &format.Failure{Cause: format.NotRUP(step), Live: e.Live, Deleted: func(func([]lit, format.Position) bool) {}}
	}
	step.Hints = e.cite(e.fixed, e.used...)
	return nil
}

// cite returns the unit clauses that falsify some literals, and then some other clauses.
func (e *incremental) cite(falsified []lit, others ...slot) []slot {
	e.hints = e.hints[:0]
	for _, l := range falsified {
		if e.values[l]&isFixed != 0 {
			e.hints = append(e.hints, e.facts[l>>1].reason)
		}
	}
	e.hints = append(e.hints, others...)
	return e.hints
}

// stateFacts gives the kernel a unit clause for each new fact and, if there is a conflict, the empty clause.
func (e *incremental) stateFacts(ctx context.Context) error {
	for _, l := range e.newFacts {
		fact := &e.facts[l>>1]
		if reason := e.clause(fact.reason); len(reason) > 1 {
			unit := format.Step{Kind: format.AddRUP, Slot: e.allocate(), Clause: []lit{l}, Hints: e.cite(reason, fact.reason)}
			e.emit(&unit)
			e.store(core, unit.Slot, unit.Clause)
			e.logAddition(unit.Slot, unit.Clause, &unit, false)
			fact.reason = unit.Slot
		}
	}
	e.allFacts, e.newFacts = append(e.allFacts, e.newFacts...), e.newFacts[:0]
	if e.conflict == noSlot {
		return nil
	}
	e.emit(&format.Step{Kind: format.AddRUP, Slot: e.NextSlot(), Hints: e.cite(e.clause(e.conflict), e.conflict)})
	e.refuted = true
	return e.closeWindow(ctx)
}

// withdraw deletes or weakens a clause. The unit clause of a fact stays, though it can no longer be named.
func (e *incremental) withdraw(step *format.Step) error {
	s := e.index.Find(step.Clause)
	if s == noSlot {
		return misstep(format.NotActive, step)
	}
	if e.index.Remove(s); step.Kind == format.Weaken {
		e.weakened[s] = slices.Clone(e.clause(s))
		e.aside.Add(s, index.Hash(e.weakened[s]))
	}
	if e.implied(s) != noLit {
		return nil
	}
	e.logRemoval(s, step.Position)
	e.remove(s)
	if e.collectGarbage(); step.Kind == format.Delete {
		e.free, e.hints = append(e.free, s), append(e.hints[:0], s)
		e.emit(&format.Step{Kind: format.Free, Slots: e.hints})
	}
	return nil
}

// restore brings back a weakened clause, which the kernel has had all along.
func (e *incremental) restore(ctx context.Context, step *format.Step) error {
	s := e.aside.Find(step.Clause)
	if s == noSlot {
		return misstep(format.NotWeakened, step)
	}
	clause := e.weakened[s]
	e.aside.Remove(s)
	delete(e.weakened, s)
	if e.index.Add(s, index.Hash(clause)); e.refs[s] != noRef {
		return nil
	}
	e.logAddition(s, clause, step, false)
	e.add(s, clause)
	return e.stateFacts(ctx)
}

func misstep(fault format.Fault, step *format.Step) error {
	return &format.Misstep{Fault: fault, Step: format.Step{Position: step.Position, Clause: slices.Clone(step.Clause)}}
}
