package search

import (
	"cmp"
	"os"

	"github.com/lratify/lratify/apps/internal/smt/search/simplex"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

// branching is the state of the search for integer values.
type branching struct {
	rounds int // how often the values have been fractional
}

// branch reports whether some integer has a fractional value, and then adds an atom that rules the values out either way.
// That needs no lemma: the rule of Farkas rounds the atom's bounds.
func (e *Engine) branch() bool {
	fractional := e.simplex.Fractional()
	if len(fractional) == 0 {
		return false
	}
	if e.rounds++; e.rounds&(e.rounds-1) == 0 && e.simplex.Round(e.ctx) {
		return false
	}
	split := e.chooseSplit(fractional)
	var parts []term.Term
	for _, m := range split.Form {
		parts = append(parts, e.terms.Scale(term.Int, m.Coefficient.Big(), e.leaves[m.Var]))
	}
	e.literal(e.terms.LessEqual(e.terms.Add(parts...), e.terms.Constant(term.Int, split.Floor.Big())))
	return true
}

func (e *Engine) chooseSplit(fractional []simplex.Var) simplex.Split {
	split, determined := e.simplex.Lattice(false)
	if determined {
		return split
	}
	switch mode := Mode[e.rounds%len(Mode)]; mode {
	case 'l':
		return split
	case 't':
		split, _ = e.simplex.Lattice(true)
		return split
	case 'g':
		return e.simplex.Gomory(fractional[e.rounds%len(fractional)])
	}
	return e.simplex.Branch(fractional, e.rounds)
}

var Mode = cmp.Or(os.Getenv("MODE"), "bbbt")
