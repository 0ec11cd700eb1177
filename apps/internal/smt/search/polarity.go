package search

import (
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/flat"
)

// A use says when the formulas depend on a part of them.
type use struct {
	polarity polarity
	guard    guard
}

// A polarity says which of a part's values the formulas can depend on. If an equality stands only
// where its being true helps, then a model need not make it false just because the trail does.
type polarity uint8

const (
	positive polarity = 1 << iota
	negative
	both = positive | negative
)

func (p polarity) flipped() polarity { return p&positive<<1 | p>>1 }

// require takes formulas that are to be true. It sees that their atoms will get values where those matter, and
// splits each equality of numbers that may have to be false.
func (e *Engine) require(formulas []term.Term) {
	type visit struct {
		term term.Term
		use
	}
	var pending []visit
	for _, t := range formulas {
		pending = append(pending, visit{t, use{positive, unguarded}})
	}
	for len(pending) > 0 {
		v := pending[len(pending)-1]
		old := e.uses[v.term]
		u := use{old.polarity | v.polarity, meet(old.guard, v.guard)}
		if pending = pending[:len(pending)-1]; u == old {
			continue
		}
		e.uses[v.term] = u
		n := *e.terms.At(v.term)
		if n.Sort == term.Bool && n.Op != term.Not && e.skeleton.Has(v.term) {
			e.requireVariable(&n, flat.LitOf(e.skeleton.Literal(v.term)), u)
		}
		inner := e.guardInside(&n, u.guard)
		for i, arg := range n.Args {
			switch {
			case n.Op == term.Not:
				pending = append(pending, visit{arg, use{u.polarity.flipped(), inner}})
			case n.Op == term.And || n.Op == term.Or || n.Op == term.Ite && n.Sort == term.Bool && i > 0:
				pending = append(pending, visit{arg, use{u.polarity, inner}})
			default:
				pending = append(pending, visit{arg, use{both, unguarded}})
			}
		}
	}
}

func (e *Engine) requireVariable(n *term.Node, l lit, u use) {
	if n.Op == term.Apply { // the model has its value
		e.atoms[l>>1].block.isWanted = u.polarity&positive != 0
		return
	}
	if e.need(l, u.guard); n.Op == term.Equal && u.polarity&negative != 0 {
		e.split(e.atoms[l>>1].comparison, u.guard)
	}
}
