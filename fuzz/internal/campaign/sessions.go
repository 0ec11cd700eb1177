package campaign

// This file gives the proof of an interaction to sessions, as a Go program would.

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/sample"
	"github.com/lratify/lratify/spec"
)

// compareSessions runs each engine, with hints and without. A session goes on after a rejection, so it meets every line.
func compareSessions(in sample.Interaction, reached Tally) error {
	// A proof that holds by its hints needs no deleted clause, and so must hold in every session.
	mustHold := in.Lie == sample.NoLie || in.Judge(true, true).Valid && !slices.ContainsFunc(in.Of(sample.Solver), oddInSession(in))
	for _, hinted := range []bool{false, true} {
		var strict [][]string
		for _, options := range []check.Options{{}, {Strict: true}, {Engine: check.Flat}} {
			p := program{Interaction: in, hinted: hinted, mustHold: mustHold, reached: reached}
			if err := p.run(options); err != nil {
				return fmt.Errorf("a session of the %v engine, strict %v, hinted %v: %w", options.Engine, options.Strict, hinted, err)
			}
			if options.Strict || options.Engine == check.Flat {
				strict = append(strict, p.outcomes)
			}
		}
		for i, ofFast := range strict[0] {
			// The fast engine leaves out the idle part of a witness, and so bars less. From there on they have other inputs.
			if ofFlat := strict[1][i]; ofFast != ofFlat && isBarred(ofFlat) {
				break
			} else if ofFast != ofFlat {
				return fmt.Errorf("with hints %v, line %d is %s by the fast engine, and %s by the flat one", hinted, i+1, ofFast, ofFlat)
			}
		}
	}
	return nil
}

func isBarred(name string) bool { return name == outcome(&check.Rejection{Cause: check.Barred}) }

// oddInSession returns a test, to be run on a proof's lines in order, for those that LIDRUP allows and a session takes otherwise:
// a key that is used again, a deletion whose literals are not those of its key, and a status of no query.
func oddInSession(in sample.Interaction) func(sample.Line) bool {
	keys, open := map[sample.Key]bool{}, false
	return func(l sample.Line) (odd bool) {
		switch l.Letter {
		case 'i', 'l':
			odd, keys[l.Key] = keys[l.Key], true
		case 'q':
			open = true
		case 'd':
			odd = !slices.ContainsFunc(in.Lines, func(added sample.Line) bool {
				return added.Key == l.Key && (added.Letter == 'i' || added.Letter == 'l') && sameSet(added.Literals, l.Literals)
			})
		case sample.Satisfiable, sample.Unsatisfiable, sample.Unknown:
			odd, open = !open, false
		}
		return odd
	}
}

func sameSet(a, b spec.Clause) bool {
	return slices.Equal(slices.Compact(slices.Sorted(slices.Values(a))), slices.Compact(slices.Sorted(slices.Values(b))))
}

// A program gives a session the lines of a proof, and knows the truth about each answer.
type program struct {
	sample.Interaction
	hinted, mustHold bool
	reached          Tally

	session     *check.Session
	inputs      sample.Inputs // those that it has accepted
	assumptions spec.Clause
	outcomes    []string // by line
	confirmed   check.Queries
}

func (p *program) run(options check.Options) (err error) {
	if p.session, err = check.NewSession(options); err != nil {
		return err
	}
	defer p.session.Close()
	mayKeepReason := false
	for i, l := range p.Of(sample.Solver) {
		refusal, amiss := p.call(l)
		// A deleted reason that is kept can spoil a RAT lemma's first literal. Another is then the pivot, and is barred.
		mayKeepReason = mayKeepReason || l.Letter == 'd' && p.Redundant && options.Engine == check.Fast && !options.Strict
		p.mustHold = p.mustHold && !(mayKeepReason && isBarred(outcome(refusal)))
		if amiss != nil || is[*check.InternalError](refusal) || refusal != nil && p.mustHold {
			return fmt.Errorf("line %d: %w", i+1, errors.Join(amiss, refusal))
		}
		if p.outcomes = append(p.outcomes, outcome(refusal)); refusal != nil && options.Engine == check.Flat && !p.hinted {
			p.reached["a session's call "+outcome(refusal)]++
		}
	}
	result, err := p.session.Finish(context.Background())
	answered := p.confirmed != check.Queries{}
	switch {
	case result.Verdict == check.Verified && p.inputs.Allow(nil):
		return errors.New("it refutes satisfiable inputs")
	case is[*check.InternalError](err), result.Verdict == check.Valid && !answered,
		answered && (err != nil || result.Stats.Queries == nil || *result.Stats.Queries != p.confirmed):
		return fmt.Errorf("after confirming %+v it ends with %v and %+v: %v", p.confirmed, result.Verdict, result.Stats.Queries, err)
	}
	if stats := result.Stats; p.mustHold && p.confirmed.Unsatisfiable > 0 && options.Engine == check.Flat && !p.hinted {
		p.reached["a session with a core and a RAT lemma"] += min(1, stats.RATLemmas)
		p.reached["a session with a core and a witness"] += min(1, stats.WitnessLemmas)
	}
	return nil
}

// call returns the session's error for a line, and what is amiss with that. A session has no weakening, so such a clause stays.
func (p *program) call(l sample.Line) (refusal, amiss error) {
	s, literals, hints := p.session, p.Numbers(l.Literals), p.IDs(l.Hints...)
	var id int64
	if p.hinted {
		id = p.IDs(l.Key)[0]
	}
	switch l.Letter {
	case 'i':
		if refusal = s.AddClause(id, literals); refusal == nil {
			p.inputs.Add(l.Literals)
		}
	case 'l':
		if p.hinted {
			return s.AddHintedWitnessedLemma(id, literals, p.witness(l), hints), nil
		}
		return s.AddWitnessedLemma(id, literals, p.witness(l)), nil
	case 'd':
		if p.hinted {
			return s.DeleteID(id), nil
		}
		return s.Delete(literals), nil
	case 'q':
		p.assumptions = l.Literals
	case 'm':
		if refusal = s.ConfirmSatisfiable(p.Numbers(p.assumptions), literals); refusal == nil {
			p.confirmed.Satisfiable++
		}
		if p.inputs.HaveModel(l.Literals, p.assumptions) != (refusal == nil) {
			amiss = errors.New("the model is misjudged")
		}
	case 'u':
		if p.hinted {
			refusal = s.ConfirmHintedUnsatisfiable(literals, hints)
		} else {
			refusal = s.ConfirmUnsatisfiable(literals)
		}
		if refusal == nil {
			if p.confirmed.Unsatisfiable++; p.inputs.Allow(l.Literals) {
				amiss = errors.New("a false core is confirmed")
			}
		}
	}
	return refusal, amiss
}

// witness returns that of a lemma, with the first literal true unless a pair maps it.
func (p *program) witness(l sample.Line) (w check.Witness) {
	if len(l.Literals) == 0 || len(l.Witness.True)+len(l.Witness.Pairs) == 0 {
		return w
	}
	pivot := l.Literals[0]
	if !slices.ContainsFunc(l.Witness.Pairs, func(pair spec.Mapping) bool { return pair.From == pivot || pair.From == -pivot }) {
		w.True = p.Numbers(spec.Clause{pivot})
	}
	w.True = append(w.True, p.Numbers(l.Witness.True)...)
	for _, pair := range l.Witness.Pairs {
		w.Pairs = append(w.Pairs, [2]int32(p.Numbers(spec.Clause{pair.From, pair.To})))
	}
	return w
}
