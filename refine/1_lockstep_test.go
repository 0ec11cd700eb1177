package refine_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/commands"

	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/refine"
	"github.com/lratify/lratify/spec"
)

// A model is the state from which gopter draws the next command.
type model struct {
	live      spec.Formula
	variables int
}

// A system is the layers under test, and what they have been seen to do.
type system struct {
	*refine.Lockstep
	state   fast.Snapshot
	reached tally
	err     error // the first; gopter goes on with the commands regardless
}

func newSystem(formula spec.Formula, reached tally) *system {
	layers, err := refine.NewLockstep(formula)
	return &system{Lockstep: layers, state: layers.Fast(), reached: reached, err: err}
}

type verb string

const (
	add       verb = "add"
	remove    verb = "delete"
	propagate verb = "propagate"
)

// A command is valid in any state, so that gopter can drop any while shrinking.
type command struct {
	verb     verb
	literals spec.Clause
}

func (c command) String() string                   { return fmt.Sprint(c.verb, " ", c.literals) }
func (c command) PreCondition(commands.State) bool { return true }

func (c command) Run(sut commands.SystemUnderTest) commands.Result {
	sys := sut.(*system)
	sys.do(c)
	return sys
}

func (c command) NextState(state commands.State) commands.State {
	m := state.(model)
	if c.verb == remove || c.verb == add && spec.Redundant(m.live, c.literals) {
		m.live = spec.Apply(m.live, spec.Step{Delete: c.verb == remove, Clause: c.literals})
	}
	return m
}

func (c command) PostCondition(_ commands.State, result commands.Result) *gopter.PropResult {
	if err := result.(*system).err; err != nil {
		return gopter.NewPropResult(false, err.Error())
	}
	return &gopter.PropResult{Status: gopter.PropTrue}
}

func (sys *system) do(c command) {
	if sys.err != nil {
		return
	}
	before, size := sys.state, len(sys.Formula())
	var err error
	switch c.verb {
	case add:
		var decision refine.Decision
		decision, err = sys.Add(c.literals)
		sys.reached.note(decision.String(), before.Conflict == flat.NoSlot)
		sys.reached.note("RAT with cases", decision == refine.ByRAT && len(containing(sys.Formula(), -c.literals[0])) > 0)
	case remove:
		err = sys.Delete(c.literals)
		sys.reached.note("absent clause", len(sys.Formula()) == size)
	case propagate:
		var implied spec.Assignment
		var conflict bool
		implied, conflict, err = sys.Propagate(spec.Assignment(c.literals))
		sys.reached.note("assumptions conflict", conflict && before.Conflict == flat.NoSlot)
		sys.reached.note("assumptions imply", len(implied) > len(c.literals)+len(before.Facts))
	}
	if err != nil {
		sys.err = fmt.Errorf("%v: %w", c, err)
		return
	}
	sys.state = sys.Fast()
	sys.reached.noteChange(before, sys.state)
}

func (t tally) noteChange(before, after fast.Snapshot) {
	reasonGone := slices.ContainsFunc(before.Facts, func(f fast.Fact) bool { return after.Clauses[f.Reason] == nil })
	t.note("reason deleted", reasonGone)
	t.note("facts outlive a reason", reasonGone && len(after.Facts) == len(before.Facts))
	t.note("several facts lost", len(after.Facts) < len(before.Facts)-1)
	t.note("unit lemma lost", len(refine.FactsWithUnitLemmas(after)) < len(refine.FactsWithUnitLemmas(before)))
	t.note("conflict", before.Conflict == flat.NoSlot && after.Conflict != flat.NoSlot)
	t.note("conflict undone", before.Conflict != flat.NoSlot && after.Conflict == flat.NoSlot)
	t.note("arena collected", after.Arena.Size < before.Arena.Size)
	t.note("index grown", after.Index.Buckets > before.Index.Buckets)
}

// command draws the next step. It never adds the empty clause, which would end
// the run, and it soon deletes its way out of a conflict, where anything is RUP.
func (s source) command(live spec.Formula) command {
	switch n := s.IntN(10); {
	case n < 4 && spec.RUP(live, nil):
		return command{remove, s.redundantClause(live, func() spec.Clause { return s.member(reasons(live)) })}
	case n < 5:
		return command{add, s.lemma(live)}
	case n < 8:
		return command{remove, s.redundantClause(live, func() spec.Clause { return s.toDelete(live) })}
	case n < 9:
		return command{add, s.clause(1)}
	}
	return command{propagate, append(s.clause(s.IntN(3)), pick(s, spec.Clause{s.literal(), s.newLiteral()}))}
}

// redundantClause draws a few clauses in search of one without which a small formula is
// still unsatisfiable. Once it has a solution, no valid lemma brings a conflict.
func (s source) redundantClause(live spec.Formula, draw func() spec.Clause) spec.Clause {
	clause := draw()
	if s.variables < 10 && !satisfiable(live) {
		for tries := 0; tries < 8 && satisfiable(spec.Without(live, clause)); tries++ {
			clause = draw()
		}
	}
	return clause
}

func TestLayersMoveInLockstep(t *testing.T) {
	reached := tally{}
	layers := &commands.ProtoCommands{
		InitialStateGen: func(p *gopter.GenParameters) *gopter.GenResult {
			s := newSource(p.NextUint64(), 3+p.Rng.Intn(7))
			live := s.formula(s.variables+s.IntN(2*s.variables), 1, 2, 2, 2, 2, 2, 3, 3, 3, 3, 4, 5)
			if !s.oneIn(3) {
				live = s.unsatisfiable()
			}
			return gopter.NewGenResult(model{live, s.variables}, gopter.NoShrinker)
		},
		NewSystemUnderTestFunc: func(state commands.State) commands.SystemUnderTest {
			return newSystem(state.(model).live, reached)
		},
		GenCommandFunc: func(state commands.State) gopter.Gen {
			return func(p *gopter.GenParameters) *gopter.GenResult {
				m := state.(model)
				return gopter.NewGenResult(newSource(p.NextUint64(), m.variables).command(m.live), gopter.NoShrinker)
			}
		},
	}
	parameters := gopter.DefaultTestParametersWithSeed(1)
	parameters.MinSuccessfulTests, parameters.MinSize, parameters.MaxSize = 400, 20, 60
	properties := gopter.NewProperties(parameters)
	properties.Property("the layers agree", commands.Prop(layers))
	var report strings.Builder
	if !properties.Run(gopter.NewFormatedReporter(false, 120, &report)) {
		t.Fatal(report.String())
	}
	reached.require(t, 500, "RUP", "RAT", "refused", "reason deleted", "absent clause")
	reached.require(t, 100, "RAT with cases", "conflict", "conflict undone", "facts outlive a reason",
		"several facts lost", "unit lemma lost", "assumptions conflict", "assumptions imply")
}
