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
	symmetry  []spec.Mapping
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
	witness  spec.Witness
}

func (c command) String() string                   { return fmt.Sprint(c.verb, " ", c.literals, " ", c.witness) }
func (c command) PreCondition(commands.State) bool { return true }

func (c command) Run(sut commands.SystemUnderTest) commands.Result {
	sys := sut.(*system)
	sys.do(c)
	return sys
}

func (c command) NextState(state commands.State) commands.State {
	m := state.(model)
	if c.verb == remove || c.verb == add && spec.Redundant(m.live, c.literals, c.witness) {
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
		sys.reached.noteWitness(sys.Formula(), spec.Step{Clause: c.literals, Witness: c.witness})
		decision, err = sys.Add(c.literals, c.witness)
		sys.reached.note("witness refused", decision == refine.Refused && len(changed(c.witness)) > 0)
		sys.reached.note("unit lemma moved", decision == refine.BySR && len(refine.FactsWithUnitLemmas(sys.Fast())) < len(refine.FactsWithUnitLemmas(before)))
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
		return command{verb: remove, literals: s.redundantClause(live, func() spec.Clause { return s.member(reasons(live)) })}
	case n < 5:
		lemma := s.anyLemma(live)
		return command{add, lemma.Clause, lemma.Witness}
	case n < 8:
		return command{verb: remove, literals: s.redundantClause(live, func() spec.Clause { return s.toDelete(live) })}
	case n < 9:
		return command{verb: add, literals: s.clause(1)}
	}
	return command{verb: propagate, literals: append(s.clause(s.IntN(3)), pick(s, spec.Clause{s.literal(), s.newLiteral()}))}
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
			switch s.IntN(4) {
			case 0, 1:
				live = s.unsatisfiable()
			case 2:
				s.variables = min(s.variables, 4) // with more, it has too many clauses for so many commands
				live = s.symmetric()
			}
			return gopter.NewGenResult(model{live, s.variables, s.symmetry}, gopter.NoShrinker)
		},
		NewSystemUnderTestFunc: func(state commands.State) commands.SystemUnderTest {
			return newSystem(state.(model).live, reached)
		},
		GenCommandFunc: func(state commands.State) gopter.Gen {
			return func(p *gopter.GenParameters) *gopter.GenResult {
				m := state.(model)
				s := newSource(p.NextUint64(), m.variables)
				s.symmetry = m.symmetry
				return gopter.NewGenResult(s.command(m.live), gopter.NoShrinker)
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
	reached.require(t, 50, "PR", "SR", "witness refused")
}

// A few random steps spoil a formula's symmetry. So these runs are short, and take most lemmas back.
func TestWitnessesMoveInLockstep(t *testing.T) {
	reached := tally{}
	for seed := range uint64(150) {
		s := newSource(seed, 4+int(seed%4))
		formula := s.symmetric()
		if s.oneIn(2) { // fewer lemmas are RUP if there is a solution
			for _, clause := range s.orbit(formula[len(formula)-1]) {
				formula = spec.Without(formula, clause)
			}
		}
		sys := newSystem(formula, reached)
		for range 8 {
			lemma, size := s.witnessed(sys.Formula()), len(sys.Formula())
			if s.oneIn(4) {
				lemma = s.mutated(lemma)
			}
			if sys.do(command{add, lemma.Clause, lemma.Witness}); len(sys.Formula()) > size && !s.oneIn(6) {
				sys.do(command{verb: remove, literals: lemma.Clause})
			}
			if s.oneIn(3) {
				sys.do(s.command(sys.Formula()))
			}
		}
		if sys.err != nil {
			t.Fatalf("seed %d: %v\nformula %v", seed, sys.err, formula)
		}
	}
	reached.require(t, 10, append(witnessSituations, "unit lemma moved", "witness refused")...)
}
