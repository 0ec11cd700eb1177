package horn

// This file unrolls a system.

import (
	"fmt"

	"github.com/lratify/lratify/apps/internal/smt/term"
)

// An Invariant gives some predicates a formula over their parameters. The rest have the formula true.
type Invariant map[*Predicate]term.Term

// Holds returns an invariant's formula for an atom.
func (s *System) Holds(invariant Invariant, atom Atom) term.Term {
	formula, given := invariant[atom.Predicate]
	if !given {
		return term.True
	}
	images := map[term.Term]term.Term{}
	for i, parameter := range atom.Parameters {
		images[parameter] = atom.Args[i]
	}
	return s.Terms.Substitute(formula, images)
}

// A Frame is the state at one moment: a flag for each predicate that it may be at, and the arguments there. The
// predicates share variables for their arguments. A path sets one flag in each frame, and none once it has ended.
type Frame struct {
	*System
	Depth  int
	Places []Place
	Steps  []Step // that lead to it

	// Link says that the frame is at a place only by one of those steps.
	Link term.Term

	isInitial bool
	places    map[*Predicate]Place
	slots     map[term.Sort][]term.Term
}

// A Place is a predicate with its arguments in a frame.
type Place struct {
	Atom
	At term.Term
}

// A Step is a clause with variables of its own.
type Step struct {
	*Clause
	Fires  term.Term
	Images map[term.Term]term.Term // of the clause's variables
}

func (s *System) newFrame(depth int) *Frame {
	return &Frame{System: s, Depth: depth, Link: term.True, places: map[*Predicate]Place{}, slots: map[term.Sort][]term.Term{}}
}

// place lets the frame be at a predicate.
func (f *Frame) place(p *Predicate) Place {
	if place, known := f.places[p]; known {
		return place
	}
	place := Place{Atom{Predicate: p}, f.Terms.Variable(fmt.Sprint(p.Name, "@", f.Depth), term.Bool)}
	used := map[term.Sort]int{}
	for i, sort := range p.Domain {
		if used[sort]++; used[sort] > len(f.slots[sort]) {
			f.slots[sort] = append(f.slots[sort], f.Terms.Variable(fmt.Sprint(f.Terms.At(p.Parameters[i]).Function.Name, "@", f.Depth), sort))
		}
		place.Args = append(place.Args, f.slots[sort][used[sort]-1])
	}
	f.places[p], f.Places = place, append(f.Places, place)
	return place
}

// AnyFrame returns a frame that may have any state.
func (s *System) AnyFrame() *Frame {
	f := s.newFrame(0)
	for _, p := range s.Predicates {
		f.place(p)
	}
	return f
}

// FirstFrame returns a frame of initial states.
func (s *System) FirstFrame() *Frame {
	f := s.newFrame(0)
	f.isInitial = true
	f.link(nil)
	return f
}

// Next returns the frame after one transition. The error says that the terms have grown too many.
func (f *Frame) Next() (*Frame, error) {
	next := f.newFrame(f.Depth + 1)
	next.link(f)
	return next, f.Terms.Within(next.Link)
}

// leaves reports whether a clause's body is one of the frame's places. For no frame, it reports whether there is no body.
func (f *Frame) leaves(c *Clause) bool {
	if f == nil || c.Body == nil {
		return f == nil && c.Body == nil
	}
	_, known := f.places[c.Body.Predicate]
	return known
}

func (f *Frame) link(previous *Frame) {
	ways := map[*Predicate][]term.Term{}
	for _, c := range f.Clauses {
		if c.Head != nil && previous.leaves(c) {
			step := f.step(c, previous, f)
			f.Steps, ways[c.Head.Predicate] = append(f.Steps, step), append(ways[c.Head.Predicate], step.Fires)
		}
	}
	var links []term.Term
	for _, place := range f.Places {
		links = append(links, f.Terms.Or(append(ways[place.Predicate], f.Terms.Not(place.At))...))
	}
	f.Link = f.Terms.And(links...)
}

// Queries returns a step for each query that can fire in the frame. One with no body fires in the first, if at all.
func (f *Frame) Queries() (steps []Step, anyFires term.Term) {
	var fires []term.Term
	for _, c := range f.Clauses {
		if c.Head == nil && (f.leaves(c) || c.Body == nil && f.isInitial) {
			steps = append(steps, f.step(c, f, nil))
			fires = append(fires, steps[len(steps)-1].Fires)
		}
	}
	return steps, f.Terms.Or(fires...)
}

// Breaks returns whether the frame is at a place whose arguments falsify an invariant.
func (f *Frame) Breaks(invariant Invariant) term.Term {
	var ways []term.Term
	for _, place := range f.Places {
		if holds := f.Holds(invariant, place.Atom); holds != term.True {
			ways = append(ways, f.Terms.And(place.At, f.Terms.Not(holds)))
		}
	}
	return f.Terms.Or(ways...)
}

// step instantiates a clause between two frames. A variable that is an argument becomes the frame's, and any other a new one.
func (s *System) step(c *Clause, from, to *Frame) Step {
	var conjuncts, args, wanted []term.Term
	if c.Body != nil {
		place := from.place(c.Body.Predicate)
		conjuncts, args, wanted = append(conjuncts, place.At), append(args, c.Body.Args...), append(wanted, place.Args...)
	}
	if c.Head != nil {
		args, wanted = append(args, c.Head.Args...), append(wanted, to.place(c.Head.Predicate).Args...)
	}
	images := map[term.Term]term.Term{}
	for i, arg := range args {
		if _, bound := images[arg]; !bound && s.Terms.At(arg).Op == term.Apply {
			images[arg] = wanted[i]
		}
	}
	step := Step{Clause: c, Images: map[term.Term]term.Term{}}
	for _, v := range c.Variables {
		if _, bound := images[v]; !bound {
			images[v] = s.Terms.Variable(s.Terms.At(v).Function.Name, s.Terms.Sort(v))
		}
		step.Images[v] = images[v]
	}
	conjuncts = append(conjuncts, s.Terms.Substitute(c.Constraint, images))
	for i, arg := range args {
		if image := s.Terms.Substitute(arg, images); image != wanted[i] {
			conjuncts = append(conjuncts, s.Terms.Equal(wanted[i], image))
		}
	}
	step.Fires = s.Terms.And(conjuncts...)
	return step
}
