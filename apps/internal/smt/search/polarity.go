package search

import "github.com/lratify/lratify/apps/internal/smt/term"

// polarities says, of each part of the formulas, which of its values they can depend on. If an equality stands only
// where its being true helps, then a model need not make it false just because the trail does.
type polarities map[term.Term]polarity

type polarity uint8

const (
	positive polarity = 1 << iota
	negative
	both = positive | negative
)

func (p polarity) flipped() polarity { return p&positive<<1 | p>>1 }

// require takes formulas that are to be true. It sees that their atoms will get values, and
// splits each equality of numbers that may have to be false.
func (e *Engine) require(formulas []term.Term) {
	type visit struct {
		term     term.Term
		polarity polarity
	}
	var pending []visit
	for _, t := range formulas {
		pending = append(pending, visit{t, positive})
	}
	for len(pending) > 0 {
		v := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; e.polarities[v.term]&v.polarity == v.polarity {
			continue
		}
		e.polarities[v.term] |= v.polarity
		n := *e.terms.At(v.term)
		if n.Op == term.Equal || n.Op == term.LessEqual {
			if l := e.literal(v.term); n.Op == term.Equal && v.polarity&negative != 0 {
				e.split(e.atoms[l>>1].comparison)
			}
		}
		for i, arg := range n.Args {
			switch {
			case n.Op == term.Not:
				pending = append(pending, visit{arg, v.polarity.flipped()})
			case n.Op == term.And || n.Op == term.Or || n.Op == term.Ite && n.Sort == term.Bool && i > 0:
				pending = append(pending, visit{arg, v.polarity})
			default:
				pending = append(pending, visit{arg, both})
			}
		}
	}
}
