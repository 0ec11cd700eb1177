package search

import (
	"context"
	"slices"
	"time"

	"github.com/lratify/lratify/apps/internal/smt"
	"github.com/lratify/lratify/apps/interpolate/internal/tptp"
)

// An effort limits a search for a proof, and one for a model.
type effort struct {
	work     int // for each strategy of saturation
	elements int
	patience time.Duration // for the model
}

var (
	slight   = effort{200_000, 3, 2 * time.Second}
	thorough = effort{50_000_000, 6, 10 * time.Second}
)

// modelSize returns the size of a model of closed formulas, or 0 if it finds none. It makes no node, so it may run beside a searcher.
func modelSize(ctx context.Context, formulas []node, e effort) int {
	ctx, cancel := context.WithTimeout(ctx, e.patience)
	defer cancel()
	for size := 1; size <= e.elements; size++ {
		if found, err := tptp.HasModel(ctx, formulas, size); found {
			return size
		} else if err != nil {
			break
		}
	}
	return 0
}

// contradicts reports whether closed formulas and instances have no model in QF_UF.
func (s *searcher) contradicts(formulas []node, list instances) bool {
	g := tptp.NewGrounding()
	facts := g.All(formulas)
	for _, instance := range list {
		facts = append(facts, g.Of(s.Fact(instance, s.meanings[instance.Of.Symbol])))
	}
	solver := smt.Solver{Terms: g.Terms}
	answer, err := solver.Solve(s.ctx, smt.Query{Facts: facts})
	return err == nil && !answer.Satisfiable
}

// refuteClauses tries both strategies, with more and more work. It returns nil if they fail.
func (s *searcher) refuteClauses(premises, goal []*clause, e effort) []use {
	exhausted := map[bool]bool{}
	for work := 20_000; s.ctx.Err() == nil; work *= 8 {
		for _, setOfSupport := range []bool{false, true} {
			if !exhausted[setOfSupport] {
				var uses []use
				if uses, exhausted[setOfSupport] = s.saturate(premises, goal, setOfSupport, min(work, e.work)); uses != nil {
					return uses
				}
			}
		}
		if work >= e.work {
			break
		}
	}
	return nil
}

// prove derives a closed formula from clauses. Each conjunct is a goal of its own.
func (s *searcher) prove(premises []*clause, goal node, e effort) (list instances, ok bool) {
	switch goal.Op {
	case tptp.ForAll:
		w := s.witness(goal)
		list, ok = s.prove(premises, s.Instance(goal, w), e)
		return append(list, tptp.Instance{Of: w}), ok
	case tptp.And:
		for _, conjunct := range goal.Args {
			more, ok := s.prove(premises, conjunct, e)
			if list = append(list, more...); !ok {
				return nil, false
			}
		}
		return list, true
	}
	negation := s.clausify(s.Not(goal), fewClauses)
	uses := s.refuteBySubsumption(premises, negation)
	if uses == nil {
		uses = s.refuteClauses(premises, negation, e)
	}
	for _, u := range uses {
		list = append(list, s.instancesOf(u)...)
	}
	return list, uses != nil
}

// refuteBySubsumption is a short cut for a goal that is just one of many premises.
func (s *searcher) refuteBySubsumption(premises, goal []*clause) []use {
	if len(premises) <= fewClauses/4 {
		return nil
	}
	var atoms []node
	for _, c := range goal {
		atoms = append(atoms, mapNodes(c.literals, atomOf)...)
	}
	for _, c := range premises {
		if !slices.ContainsFunc(c.literals, func(l node) bool {
			return !slices.ContainsFunc(atoms, func(atom node) bool { return atom.Symbol == atomOf(l).Symbol })
		}) {
			if uses, _ := s.saturate([]*clause{c}, goal, false, 5000); uses != nil {
				return uses
			}
		}
	}
	return nil
}

// entail derives a closed formula from others.
func (s *searcher) entail(premises []node, conclusion node, e effort) (instances, bool) {
	if slices.Contains(premises, conclusion) {
		return nil, true
	}
	formulas := append(slices.Clone(premises), s.Not(conclusion))
	if !s.Make(tptp.And, formulas...).HasQuantifier {
		return nil, s.contradicts(formulas, nil)
	}
	// A step that only rearranges a formula can be hard for resolution.
	if slices.ContainsFunc(formulas[:len(premises)], isNotClause) || isNotClause(conclusion) {
		_, list := s.simplify(conclusion, canonical, false)
		for _, premise := range premises {
			_, more := s.simplify(premise, canonical, true)
			list = append(list, more...)
		}
		if s.contradicts(formulas, list) {
			return list, true
		}
	}
	var clauses []*clause
	for _, premise := range premises {
		clauses = append(clauses, s.clausesOf(premise)...)
	}
	return s.prove(clauses, conclusion, e)
}

func isNotClause(f node) bool {
	for f.Op == tptp.ForAll {
		f = f.Args[0]
	}
	return f.Op == tptp.Or && slices.ContainsFunc(f.Args, func(arg node) bool { return arg.HasQuantifier || isNotClause(arg) }) ||
		f.Op != tptp.Or && atomOf(f).Op > tptp.Equal
}
