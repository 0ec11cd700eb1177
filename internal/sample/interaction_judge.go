package sample

// This file is a small reference checker for IDRUP and LIDRUP.

import (
	"slices"

	"github.com/lratify/lratify/spec"
)

// A Judgement says whether a proof shows its answers to be right and, if not, how far it gets.
type Judgement struct {
	Valid    bool
	Answers  int64 // the queries that the proof has ended rightly
	BadLemma int64 // which lemma fails, counting from 1; 0 if the fault is elsewhere
}

// Judge checks the proof as IDRUP or, by its hints, as LIDRUP. Alone, it has no user's file to agree with.
func (in Interaction) Judge(hinted, alone bool) Judgement {
	cubes := in.Cubes && !alone
	j := judge{hinted: hinted, cubes: cubes, unanswered: cubes || alone, calls: in.calls(alone)}
	for j.proof = in.Of(Solver); len(j.proof) > 0; {
		l, _ := shift(&j.proof)
		if l.isStatus() && j.asked && !j.open && len(j.proof) == 0 {
			break // it is the solver's own answer, which follows a proof on standard output
		}
		if !j.take(l) {
			return j.Judgement
		}
	}
	if alone {
		j.calls = nil
	}
	j.Valid = !j.open && !slices.ContainsFunc(j.calls, func(l Line) bool { return !cubes || !j.satisfied || l.Letter != 'q' })
	return j.Judgement
}

type judge struct {
	Judgement
	hinted, cubes, unanswered bool
	calls, proof              []Line // those that are left

	inputs        Inputs
	active, aside database
	facts         set // as false literals; without hints they outlast their reasons
	refuted       bool
	lemmas        int64

	assumptions            spec.Clause
	asked, open, satisfied bool
	coreHints              []Key
}

func shift(lines *[]Line) (first Line, ok bool) {
	if len(*lines) == 0 {
		return first, false
	}
	first, *lines = (*lines)[0], (*lines)[1:]
	return first, true
}

func (j *judge) take(l Line) bool {
	if l.Letter == 'i' && j.cubes && j.asked {
		l.Letter, l.Hints = 'l', j.coreHints
	}
	switch l.Letter {
	case 'i':
		j.inputs.Add(l.Literals)
		return j.matches(l) && j.add(l)
	case 'l':
		j.lemmas++
		if !j.isFree(l.Key) {
			return false
		}
		if !j.implies(setOf(l.Literals), l.rupHints()) {
			j.BadLemma = j.lemmas
			return false
		}
		return j.add(l)
	case 'd':
		return j.move(l, &j.active, new(database))
	case 'w':
		return j.move(l, &j.active, &j.aside)
	case 'r':
		return j.move(l, &j.aside, &j.active)
	case 'q':
		wasOpen := j.open
		j.assumptions, j.asked, j.open = l.Literals, true, true
		return !wasOpen && j.matches(l)
	}
	if !l.isStatus() || !j.open || !j.unanswered && !j.matches(l) || l.Letter != Unknown && !j.concludes(l.Letter) {
		return false
	}
	j.Answers++
	j.open, j.satisfied = false, l.Letter == Satisfiable
	return true
}

func (j *judge) matches(l Line) bool {
	call, _ := shift(&j.calls)
	return call.Letter == l.Letter && setOf(call.Literals) == setOf(l.Literals)
}

func (j *judge) isFree(key Key) bool {
	return !j.hinted || !slices.ContainsFunc(slices.Concat(j.active.live, j.aside.live), func(e entry) bool { return e.Key == key })
}

func (j *judge) add(l Line) bool {
	if !j.isFree(l.Key) {
		return false
	}
	j.active.live = append(j.active.live, entry{l.Clause, setOf(l.Literals)})
	j.refuted = j.refuted || len(l.Literals) == 0
	j.fix()
	return true
}

// fix finds the facts.
func (j *judge) fix() {
	if !j.hinted && !j.refuted {
		p := j.active.propagate(j.facts)
		j.facts, j.refuted = p.falsified, p.conflict
	}
}

func (j *judge) move(l Line, from, to *database) bool {
	i := slices.IndexFunc(from.live, func(e entry) bool { return j.hinted && e.Key == l.Key || !j.hinted && e.set == setOf(l.Literals) })
	if i < 0 {
		return j.refuted && !j.hinted
	}
	to.live = append(to.live, from.live[i])
	from.live = slices.Delete(from.live, i, i+1)
	j.fix()
	return true
}

func (j *judge) implies(clause set, hints []Key) bool {
	if j.refuted || !j.hinted {
		return j.refuted || j.active.propagate(clause|j.facts).conflict
	}
	s, ids := lratState{live: map[int64]set{}}, Interaction{}.IDs(hints...)
	for _, e := range j.active.live {
		s.live[int64(e.Key)] = e.set
	}
	_, conflict, _ := s.follow(clause, ids)
	return conflict
}

// concludes takes the conclusions that follow a status, the proof's and the user's.
func (j *judge) concludes(status byte) bool {
	proved, _ := shift(&j.proof)
	told := proved
	if !j.unanswered {
		told, _ = shift(&j.calls)
	}
	if status == Satisfiable {
		return proved.Letter == 'm' && j.inputs.HaveModel(proved.Literals, j.assumptions) &&
			!setOf(slices.Concat(proved.Literals, told.Literals)).contradictory() &&
			(told.Letter == 'v' || told.Letter == 'm' && j.inputs.HaveModel(told.Literals, j.assumptions))
	}
	core, listed := setOf(proved.Literals), setOf(told.Literals)
	j.coreHints = proved.Hints
	return proved.Letter == 'u' && core&^setOf(j.assumptions) == 0 && j.implies(core.negated(), proved.Hints) &&
		(told.Letter == 'u' && listed == core || told.Letter == 'f' && core&listed.negated()&^listed == 0)
}
