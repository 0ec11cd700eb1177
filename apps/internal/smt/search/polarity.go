package search

import (
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/internal/table"
)

// polarities says which values of the atoms the formulas can depend on. If an atom stands only where its being true
// helps, then a model need not make it false just because the trail does.
type polarities struct {
	needed  []bool              // by literal
	visited map[term.Term]uint8 // a bit for each value that a term has been visited with
}

func (p *polarities) need(l lit) {
	table.Extend(&p.needed, int(l|1)+1)
	p.needed[l] = true
}

// allow says that both values of a literal count.
func (p *polarities) allow(l lit) {
	p.need(l)
	p.need(l.Not())
}

// counts reports whether a model must make a literal true if the trail does.
func (p *polarities) counts(l lit) bool { return int(l) < len(p.needed) && p.needed[l] }

const (
	whenTrue uint8 = 1 << iota
	whenFalse
	either = whenTrue | whenFalse
)

// notePolarities takes formulas that are to be true, and the definitions that the skeleton has made for their parts.
func (e *Engine) notePolarities(formulas []term.Term) {
	type visit struct {
		term   term.Term
		values uint8
	}
	p := &e.polarities
	if p.visited == nil {
		p.visited = map[term.Term]uint8{}
	}
	var pending []visit
	for _, t := range formulas {
		pending = append(pending, visit{t, whenTrue})
	}
	for len(pending) > 0 {
		v := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; p.visited[v.term]&v.values == v.values {
			continue
		}
		p.visited[v.term] |= v.values
		n := *e.terms.At(v.term)
		if n.Op == term.Equal || n.Op == term.LessEqual {
			l := flat.LitOf(e.skeleton.Literal(v.term))
			if v.values&whenTrue != 0 {
				p.need(l)
			}
			if v.values&whenFalse != 0 {
				p.need(l.Not())
			}
		}
		for i, arg := range n.Args {
			switch {
			case n.Op == term.Not:
				pending = append(pending, visit{arg, v.values&whenTrue<<1 | v.values>>1})
			case n.Op == term.And || n.Op == term.Or || n.Op == term.Ite && n.Sort == term.Bool && i > 0:
				pending = append(pending, visit{arg, v.values})
			default:
				pending = append(pending, visit{arg, either})
			}
		}
	}
}
