package sample

// This file has the cases for incremental solving, and says whether their answers are right.

import (
	"slices"

	"github.com/lratify/lratify/spec"
)

// A Side says which of the two files have a line.
type Side uint8

// The sides.
const (
	User Side = 1 << iota
	Solver
	Both = User | Solver
)

// These stand for the statuses, where a line has its letter.
const (
	Satisfiable   = 'S'
	Unsatisfiable = 'U'
	Unknown       = '?'
)

// A Line is a line of the user's interactions, of the solver's proof, or of both.
type Line struct {
	Side   Side
	Letter byte // as in the files, or a status
	Step        // a line 'd', 'w' or 'r' has the key and the literals of the clause that it names
}

func (l Line) isStatus() bool {
	return l.Letter == Satisfiable || l.Letter == Unsatisfiable || l.Letter == Unknown
}

// An Interaction is a user's calls to an incremental solver, merged with that solver's proof.
type Interaction struct {
	Lines []Line
	Cubes bool // the user's file has clauses and then cubes, and no answers

	// Redundant says that lemmas may be RAT or SR. No file allows that, but a Go program may have them.
	Redundant bool

	Lie      Lie // what was done to an honest interaction, if anything
	Quirks   Quirks
	Spelling Spelling
}

// Of returns the lines that one of the files has.
func (in Interaction) Of(side Side) []Line {
	return slices.DeleteFunc(slices.Clone(in.Lines), func(l Line) bool {
		return l.Side&side == 0 || in.Cubes && side == User && l.Letter != 'i' && l.Letter != 'q'
	})
}

// calls returns the user's lines or, for a proof that is taken alone, its own inputs and queries.
func (in Interaction) calls(alone bool) []Line {
	if alone {
		return slices.DeleteFunc(in.Of(Solver), func(l Line) bool { return l.Letter != 'i' && l.Letter != 'q' })
	}
	calls := in.Of(User)
	if in.Cubes && !slices.ContainsFunc(calls, func(l Line) bool { return l.Letter == 'q' }) {
		calls = append(calls, Line{Letter: 'q'})
	}
	return calls
}

// Inputs are the clauses that a user has given so far.
type Inputs struct{ database }

// Add adds a clause.
func (f *Inputs) Add(clause spec.Clause) { f.live = append(f.live, entry{set: setOf(clause)}) }

// Allow reports whether some solution makes the assumptions true. It goes by a plain search, and by no proof.
func (f *Inputs) Allow(assumptions spec.Clause) bool {
	_, ok := f.solve(setOf(assumptions).negated())
	return ok
}

// HaveModel reports whether some true literals are consistent, and have the assumptions and a literal of each clause that is no tautology.
func (f *Inputs) HaveModel(model, assumptions spec.Clause) bool {
	trues := setOf(model)
	return !trues.contradictory() && setOf(assumptions)&^trues == 0 &&
		!slices.ContainsFunc(f.live, func(e entry) bool { return e.set&trues == 0 && !e.set.contradictory() })
}

// Truthful reports whether every answer is right, whatever the proof's lemmas are. The
// answers are those that the user had or, for cubes and for a proof alone, the proof's statuses.
func (in Interaction) Truthful(alone bool) bool {
	switch {
	case alone:
		return truthful(in.Of(Solver))
	case !in.Cubes:
		return truthful(in.Of(User))
	}
	var answered []Line
	statuses := slices.DeleteFunc(in.Of(Solver), func(l Line) bool { return !l.isStatus() })
	for _, call := range in.calls(false) {
		if answered = append(answered, call); call.Letter == 'q' && len(statuses) > 0 {
			answered, statuses = append(answered, statuses[0]), statuses[1:]
		}
	}
	return truthful(answered)
}

func truthful(lines []Line) bool {
	var inputs Inputs
	var assumptions spec.Clause
	open := false // a status of no query claims nothing
	for _, l := range lines {
		right := true
		switch l.Letter {
		case 'i':
			inputs.Add(l.Literals)
		case 'q':
			assumptions, open = l.Literals, true
		case Satisfiable, Unsatisfiable, Unknown:
			right, open = !open || l.Letter == Unknown || inputs.Allow(assumptions) == (l.Letter == Satisfiable), false
		case 'm':
			right = inputs.HaveModel(l.Literals, assumptions)
		case 'v':
			right = inputs.Allow(slices.Concat(assumptions, l.Literals))
		case 'u':
			right = setOf(l.Literals)&^setOf(assumptions) == 0 && !inputs.Allow(l.Literals)
		case 'f':
			told := setOf(l.Literals)
			right = !inputs.Allow((setOf(assumptions) &^ (told.negated() &^ told)).literals())
		}
		if !right {
			return false
		}
	}
	return true
}

// Shrink returns an interaction that still fails, and that lacks every line and quirk which it can do without.
func (in Interaction) Shrink(fails func(Interaction) bool) Interaction {
	try := func(change func(*Interaction)) bool {
		smaller := in
		smaller.Lines = slices.Clone(in.Lines)
		change(&smaller)
		if !fails(smaller) {
			return false
		}
		in = smaller
		return true
	}
	try(func(in *Interaction) { in.Quirks &= Binary })
	try(func(in *Interaction) { in.Quirks = 0 })
	try(func(in *Interaction) { in.Spelling = 0 })
	for size := len(in.Lines); size > 0; size = min(size-1, max(size/2, 4)) { // a whole query has four lines
		for start := len(in.Lines) - size; start >= 0; start = min(start-1, len(in.Lines)-size) {
			try(func(in *Interaction) { in.Lines = slices.Delete(in.Lines, start, start+size) })
		}
	}
	return in
}
