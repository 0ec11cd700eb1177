package search

// This file is property-directed reachability, or IC3 (Bradley; Eén, Mishchenko and Brayton).

import (
	"cmp"
	"context"
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/aiger"
	"github.com/lratify/lratify/apps/mc/internal/safety"
	"github.com/lratify/lratify/apps/mc/internal/search/unroll"
	"github.com/lratify/lratify/internal/words"
)

// A pdr has a level for each number of steps. A level's lemmas, with those of the
// later levels, hold in every state that is reached within so many. Level 0 is reset.
// The numbers in each lemma are in rising order.
type pdr struct {
	*searcher
	levels   []*level
	activity map[int32]int // how many lemmas have had each number
	lifter   *lifter
}

type level struct {
	lemmas []safety.Lemma
	step   *path // from a state of this level, or nil until it is needed
	spent  int   // the variables that have switched a clause on for one question
}

// maxSpent is how many questions a level's solver takes before it is made anew. That also sheds the cones that they loaded.
const maxSpent = 300

// A goal is a lemma that must hold at some level, as the inputs lead each state that violates it towards a bug.
type goal struct {
	lemma  safety.Lemma
	inputs string
}

// hasPlainResets reports whether each latch starts at a constant, or is uninitialised.
func (s *searcher) hasPlainResets() bool {
	return !slices.ContainsFunc(s.model.Latches, func(l aiger.Latch) bool { return l.Reset.Node() != 0 && l.Reset != l.Now })
}

// reachability rules out a bug at one depth after another, and so a counterexample is a shortest one. The resets must be plain.
func (s *searcher) reachability(ctx context.Context) (Finding, error) {
	p := &pdr{searcher: s, levels: []*level{{}}, activity: map[int32]int{}, lifter: newLifter(s)}
	for depth := 0; depth <= s.Depth; depth++ {
		if found, err := p.exclude(ctx, depth); err != nil || found.Answers() {
			return found, err
		}
		s.progress.Reach(depth)
		p.levels = append(p.levels, new(level))
		if found, err := p.propagate(ctx); err != nil || found.Answers() {
			return found, err
		}
	}
	return Finding{}, nil
}

// from returns the solver of a level.
func (p *pdr) from(at int) *path {
	l := p.levels[at]
	if l.step == nil || l.spent > maxSpent {
		l.step, l.spent = p.path(unroll.Anywhere, 1), 0
		for _, later := range p.levels[at:] {
			l.step.require(0, later.lemmas...)
		}
		for _, latch := range p.model.Latches {
			if at == 0 && latch.Reset != latch.Now {
				l.step.Assert(l.step.At(0, latch.Now.Not()^latch.Reset))
			}
		}
	}
	return l.step
}

// exclude adds lemmas until the last level has no bad state, unless it finds a bug.
func (p *pdr) exclude(ctx context.Context, depth int) (Finding, error) {
	var goals []goal // one for each level from the last downwards
	for {
		at := depth - len(goals)
		step, targets := p.from(at), []aig.Lit{p.bad}
		var reached bool
		var err error
		if len(goals) == 0 {
			if reached, err = step.CanEndBadly(ctx); !reached {
				return Finding{}, err
			}
		} else {
			lemma := goals[len(goals)-1].lemma
			var core safety.Lemma
			if core, err = p.induct(ctx, at, lemma); core != nil {
				goals, err = goals[:len(goals)-1], p.learn(ctx, at+1, core)
			}
			if err != nil {
				return Finding{}, err
			} else if core != nil {
				continue
			}
			targets = targets[:0]
			for _, number := range lemma {
				l := aig.FromNumber(number)
				targets = append(targets, p.model.Latches[l.Node()-1].Next.Not()^l&1)
			}
		}
		next := goal{inputs: step.values(0, p.model.Inputs)}
		if at == 0 {
			inputs := []string{next.inputs}
			for _, g := range slices.Backward(goals) {
				inputs = append(inputs, g.inputs)
			}
			return p.bug(step.values(0, p.model.State()), inputs), nil
		}
		next.lemma = p.lifter.exclusion(step, append(targets, p.model.Constraints...))
		goals = append(goals, next)
	}
}

func (p *pdr) holdsAtReset(number int32) bool {
	l := aig.FromNumber(number)
	return p.model.Latches[l.Node()-1].Reset^l&1 == aig.True
}

// induct asks whether a step from a level keeps a lemma true, which must hold at reset. If so, it returns a part
// of the lemma that has both properties too. If not, it returns nil, and the level's solver has such a step.
func (p *pdr) induct(ctx context.Context, at int, lemma safety.Lemma) (safety.Lemma, error) {
	step := p.from(at)
	on, violation := step.Fresh(), step.violation(1, lemma)
	step.Assert(append(step.clause(0, lemma), on.Not())...)
	defer func() {
		step.Assert(on.Not())
		p.levels[at].spent++
	}()
	if fails, err := step.Satisfiable(ctx, append([]unroll.Lit{on}, violation...)...); fails || err != nil {
		return nil, err
	}
	blamed := []unroll.Lit{aig.False}
	if !slices.Contains(violation, aig.False) {
		blamed = step.Blamed()
	}
	var core safety.Lemma
	for i, number := range lemma {
		if slices.Contains(blamed, violation[i]) {
			core = append(core, number)
		}
	}
	if !slices.ContainsFunc(core, p.holdsAtReset) {
		core = append(core, lemma[slices.IndexFunc(lemma, p.holdsAtReset)])
		slices.Sort(core)
	}
	return core, nil
}

// learn adds a lemma that holds at a level, with as few latches and at as late a level as it can.
func (p *pdr) learn(ctx context.Context, at int, lemma safety.Lemma) error {
	rarestFirst := slices.SortedStableFunc(slices.Values(lemma), func(a, b int32) int { return cmp.Compare(p.activity[a], p.activity[b]) })
	for _, dropped := range rarestFirst {
		shorter := slices.DeleteFunc(slices.Clone(lemma), func(number int32) bool { return number == dropped })
		if len(shorter) == len(lemma) || !slices.ContainsFunc(shorter, p.holdsAtReset) {
			continue
		}
		if core, err := p.induct(ctx, at-1, shorter); err != nil {
			return err
		} else if core != nil {
			lemma = core
		}
	}
	for ; at < len(p.levels)-1; at++ {
		core, err := p.induct(ctx, at, lemma)
		if err != nil {
			return err
		} else if core == nil {
			break
		}
		lemma = core
	}
	for _, number := range lemma {
		p.activity[number]++
	}
	p.add(1, at, lemma)
	return nil
}

// add puts a lemma into a level. The levels before the first have it already.
func (p *pdr) add(first, at int, lemma safety.Lemma) {
	for _, l := range p.levels[first : at+1] {
		l.lemmas = slices.DeleteFunc(l.lemmas, func(other safety.Lemma) bool { return subsumes(lemma, other) })
		if l.step != nil {
			l.step.require(0, lemma)
		}
	}
	p.levels[at].lemmas = append(p.levels[at].lemmas, lemma)
}

func subsumes(short, long safety.Lemma) bool {
	for ; len(short) > 0; long = long[1:] {
		if len(long) < len(short) || long[0] > short[0] {
			return false
		} else if long[0] == short[0] {
			short = short[1:]
		}
	}
	return true
}

// propagate moves each lemma on that a step keeps true. If that empties a level, the later ones are an inductive invariant.
func (p *pdr) propagate(ctx context.Context) (Finding, error) {
	for at := 1; at < len(p.levels)-1; at++ {
		step, l := p.from(at), p.levels[at]
		var left []safety.Lemma
		for _, lemma := range l.lemmas {
			if fails, err := step.Satisfiable(ctx, step.violation(1, lemma)...); err != nil {
				return Finding{}, err
			} else if fails {
				left = append(left, lemma)
			} else {
				p.add(at+1, at+1, lemma)
			}
		}
		if l.lemmas = left; left == nil {
			var in safety.Induction
			for _, later := range p.levels[at:] {
				in.Lemmas = append(in.Lemmas, later.lemmas...)
			}
			return Finding{Induction: &in, How: "an invariant of " + words.Count(len(in.Lemmas), "clause")}, nil
		}
	}
	return Finding{}, nil
}
