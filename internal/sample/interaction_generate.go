package sample

import (
	"math/rand/v2"
	"slices"

	"github.com/lratify/lratify/spec"
)

// GenerateInteraction returns interaction number n of the series that the seed names.
// About two in five are honest. One in five has lemmas that are not RUP, and one in ten is of cubes.
func GenerateInteraction(seed, n uint64) Interaction {
	s := &solver{generator: &generator{Rand: rand.New(rand.NewPCG(seed, n))}}
	s.variables, s.untidy = 3+s.IntN(7), s.chance(2)
	s.fresh = s.variables
	switch s.IntN(10) {
	case 0:
		s.in.Cubes = true
	case 1, 2:
		s.in.Redundant, s.out.Rule = true, pick(s.generator, Rules)
	}
	s.addInputs(s.IntN(4 * s.variables))
	for range 1 + s.IntN(6) {
		if status := s.query(); s.in.Cubes && status == Satisfiable {
			s.write(User, 'q', s.assumptions()) // a cube that needs no answer
			break
		}
		if !s.in.Cubes {
			s.housekeeping()
			s.addInputs(s.IntN(s.variables))
		}
	}
	if s.IntN(5) >= 2 {
		s.lie()
	}
	s.pickQuirks()
	s.in.Quirks, s.in.Spelling = s.out.Quirks&interactionQuirks, Spelling(s.Uint32()&s.Uint32())&allSpellings
	if !s.chance(4) {
		s.in.Spelling &^= LargeVariables // they take a check several times as long
	}
	return s.in
}

// A solver answers queries honestly. Its generator has the active clauses.
type solver struct {
	*generator
	in     Interaction
	inputs Inputs
	aside  []entry
	barred set // the variables that a lemma which is not RUP has moved
}

func (s *solver) write(side Side, letter byte, literals spec.Clause, hints ...Key) {
	s.in.Lines = append(s.in.Lines, Line{side, letter, Step{Clause: Clause{Literals: literals}, Hints: hints}})
}

func (s *solver) writeClause(side Side, letter byte, clause Clause) {
	s.in.Lines = append(s.in.Lines, Line{side, letter, Step{Clause: clause}})
}

// prove writes the steps that one of the generator's methods takes.
func (s *solver) prove(take func()) {
	before := database{slices.Clone(s.live)}
	s.out.Steps = nil
	take()
	for _, step := range s.out.Steps {
		if step.Delete {
			before = before.without(step.Key)
			s.writeClause(Solver, 'd', step.Clause)
			continue
		}
		clause := setOf(step.Literals)
		if !before.propagate(clause).conflict {
			s.barred |= only(step.Literals[0]).variables() | step.Witness.domain()
		}
		before.live = append(before.live, entry{step.Clause, clause})
		s.in.Lines = append(s.in.Lines, Line{Solver, 'l', step})
	}
}

// userLiterals returns up to so many, of variables that are not barred.
func (s *solver) userLiterals(size int) spec.Clause {
	literals := s.randomClause(size, s.variables)
	if s.untidy && size > 0 && s.chance(15) {
		literals = append(literals, -literals[0])
	}
	return slices.DeleteFunc(literals, func(l spec.Literal) bool { return only(l)&s.barred != 0 })
}

func (s *solver) assumptions() spec.Clause { return s.repeatLiteral(s.userLiterals(s.IntN(5))) }

func (s *solver) addInputs(count int) {
	for range count {
		clause := s.userLiterals(pick(s.generator, []int{1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4, 4}))
		if s.chance(300) {
			clause = nil
		} else if len(clause) == 0 {
			continue
		}
		s.inputs.Add(clause)
		s.writeClause(Both, 'i', s.create(clause))
	}
}

// housekeeping takes some of the steps that a solver takes beside its search.
func (s *solver) housekeeping() {
	for len(s.live) > 0 && s.chance(2) {
		e := pick(s.generator, s.live)
		if reasons := s.propagate(0).used; len(reasons) > 0 && s.chance(2) {
			e = pick(s.generator, reasons)
		}
		switch choice := s.IntN(8); {
		case s.in.Redundant && choice < 5 && s.witnesses() && s.chance(2):
			s.prove(pick(s.generator, []func(){s.searchWitness, s.autarky, s.fixGateInput}))
		case s.in.Redundant && choice < 5:
			s.prove(pick(s.generator, []func(){s.addRAT, s.abbreviate, s.guard}))
		case choice < 3:
			s.database, s.aside = s.without(e.Key), append(s.aside, e)
			s.writeClause(Solver, 'w', Clause{Key: e.Key, Literals: s.shuffled(e.Literals)})
		case choice < 5 && len(s.aside) > 0:
			s.restore()
		case choice == 5:
			s.prove(s.replaceByCopy)
		case choice == 6:
			s.prove(func() { s.delete(e) })
		case e.set != 0:
			s.prove(func() { s.add(append(s.shuffled(e.set.literals()), s.literal(s.variables))...) })
		}
	}
}

func (s *solver) restore() {
	i := s.IntN(len(s.aside))
	e := s.aside[i]
	s.live, s.aside = append(s.live, e), slices.Delete(s.aside, i, i+1)
	s.writeClause(Solver, 'r', Clause{Key: e.Key, Literals: s.shuffled(e.Literals)})
}

// query asks one and answers it, and returns the status.
func (s *solver) query() byte {
	assumptions := s.assumptions()
	s.write(Both, 'q', assumptions)
	// A lemma that is not RUP could bar an assumption.
	if !s.in.Redundant {
		s.housekeeping()
	}
	if !s.in.Cubes && s.chance(4) {
		s.addInputs(1 + s.IntN(2))
	}
	assumed := setOf(assumptions).negated()
	for s.learnUnder(assumed) {
	}
	solution, satisfiable := s.inputs.solve(assumed)
	switch p := s.propagate(assumed); {
	case s.chance(15) || !satisfiable && !p.conflict: // the latter if a clause that it takes has been deleted
		s.write(Both, Unknown, nil)
		return Unknown
	case satisfiable:
		s.giveModel(solution.negated(), assumptions)
		return Satisfiable
	default:
		s.giveCore(p, assumed)
		return Unsatisfiable
	}
}

// learnUnder decides literals until there is a conflict, and adds the clause that forbids the decisions and the
// assumptions to blame. It reports whether the search is to go on: there is no solution yet, and no core.
func (s *solver) learnUnder(assumed set) bool {
	decided := assumed
	p := s.propagate(decided)
	for !p.conflict {
		var open set
		for _, e := range s.live {
			if e.set&p.falsified.negated() == 0 {
				open |= e.set &^ p.falsified
			}
		}
		if open == 0 && len(s.aside) > 0 && !s.inputs.Allow(assumed.negated().literals()) {
			s.restore()
			return true
		}
		if open == 0 {
			return false
		}
		decided |= only(pick(s.generator, open.literals()) * s.sign())
		p = s.propagate(decided)
	}
	_, needed := p.hints()
	if decided != assumed || !assumed.contradictory() && s.chance(3) {
		s.prove(func() { s.add(s.shuffled((decided & needed).literals())...) })
	}
	return decided != assumed
}

// giveModel answers with a model, to which it adds some variables that are free.
func (s *solver) giveModel(trues set, assumptions spec.Clause) {
	for range s.IntN(2) * 3 * s.variables {
		if l := s.literal(s.variables); trues&only(-l) == 0 {
			trues |= only(l)
		}
	}
	model := s.shuffled(trues.literals())
	s.write(Both, Satisfiable, nil)
	s.write(Solver, 'm', s.repeatLiteral(model))
	if s.chance(3) {
		s.write(User, 'v', s.shuffled(model)[:s.IntN(len(model)+1)])
		return
	}
	for len(model) > 0 && s.inputs.HaveModel(model[1:], assumptions) && !s.chance(3) {
		model = model[1:]
	}
	s.write(User, 'm', model)
}

func (s *solver) giveCore(p propagation, assumed set) {
	hints, needed := p.hints()
	if assumed.contradictory() {
		needed = assumed & assumed.negated()
	}
	if s.chance(4) {
		needed = assumed
		hints, _ = s.propagate(assumed).hints()
	}
	core := (assumed & needed).negated()
	s.write(Both, Unsatisfiable, nil)
	s.write(Solver, 'u', s.repeatLiteral(s.shuffled(core.literals())), hints...)
	switch {
	case s.in.Cubes && core != 0 && s.chance(2):
		s.writeClause(Solver, 'i', s.create(core.negated().literals())) // as CaDiCaL does
	case s.chance(3):
		s.write(User, 'f', s.shuffled((core | assumed&^needed).literals()))
	default:
		s.write(User, 'u', s.shuffled(core.literals()))
	}
}
