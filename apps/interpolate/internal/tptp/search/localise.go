package search

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lratify/lratify/apps/interpolate/internal/slicing"
	"github.com/lratify/lratify/apps/interpolate/internal/tptp"
)

// A colouring says which conclusions of a refutation may cross from side to side: those whose symbols are all shared or bound.
type colouring struct {
	*searcher
	proof    refutation
	unfolded []node     // by step: its conclusion, with no defined predicate
	own      [][]symbol // by step: those of its symbols that are not shared
	sides    map[symbol]tptp.Side
	bound    map[symbol]bool // constants that count as shared, as the interpolant will bind them
}

// unfold replaces defined predicates. It is for measuring, so it gives no instances.
func (s *searcher) unfold(f node, done map[symbol]node) node {
	return s.rebuild(f, func(n node) node {
		if !s.isDefined(n) {
			return n
		}
		if done[n.Symbol] == nil {
			done[n.Symbol] = s.unfold(s.meanings[n.Symbol].Body, done)
		}
		// Bound variables may be captured here, which changes no measure.
		return s.Unfold(n, tptp.Introduction{Head: s.meanings[n.Symbol].Head, Body: done[n.Symbol]})
	})
}

// colour gives each Skolem function the side of the formulas that it comes from.
func (s *searcher) colour(proof refutation) *colouring {
	c := &colouring{searcher: s, proof: proof, sides: map[symbol]tptp.Side{}, bound: map[symbol]bool{}}
	origins, definitions := make([]tptp.Side, len(proof)), map[symbol]node{}
	for i, step := range proof {
		origins[i] = step.side
		for _, premise := range step.premises {
			origins[i] |= origins[premise]
		}
		f := s.unfold(step.formula, definitions)
		own := slices.DeleteFunc(tptp.Symbols(f), func(symbol symbol) bool { return s.Sides[symbol] == tptp.Shared })
		for _, symbol := range own {
			c.sides[symbol] = cmp.Or(c.sides[symbol], s.Sides[symbol], origins[i]&tptp.B, origins[i])
		}
		c.unfolded, c.own = append(c.unfolded, f), append(c.own, own)
	}
	return c
}

func (c *colouring) sideOf(symbol symbol) tptp.Side { return cmp.Or(c.sides[symbol], tptp.B) }

// obstacle returns a symbol that keeps a step's conclusion from crossing, or nil.
func (c *colouring) obstacle(step int) symbol {
	if i := slices.IndexFunc(c.own[step], func(symbol symbol) bool { return !c.bound[symbol] }); i >= 0 {
		return c.own[step][i]
	}
	return nil
}

// A NonLocalError says that a step needs symbols of both sides, which no quantifier can bind.
type NonLocalError struct{ step, a, b string }

func (e *NonLocalError) Error() string {
	return fmt.Sprintf("%s cannot be made local: it joins %s on A's side with %s on B's, and only constants can be bound", e.step, e.a, e.b)
}

// forced returns the side that each step must be on. A conclusion that cannot cross ties its step to all that use it.
func (c *colouring) forced() ([]slicing.Side, error) {
	parents := make([]int, len(c.proof)) // a union-find forest
	find := func(i int) int {
		for ; parents[i] != i; i = parents[i] {
			parents[i] = parents[parents[i]]
		}
		return i
	}
	sides := make([]tptp.Side, len(c.proof)) // by root
	for i, step := range c.proof {
		parents[i], sides[i] = i, step.side
		because := map[tptp.Side]string{tptp.A: "a Skolem constant", tptp.B: "a Skolem constant"}
		for _, instance := range step.instances {
			if c.bound[instance.Of.Symbol] { // the other side will know nothing of what it stands for
				sides[i] |= c.sideOf(instance.Of.Symbol)
			}
		}
		for _, premise := range step.premises {
			if symbol, root := c.obstacle(premise), find(premise); symbol != nil && root != i {
				parents[root], sides[i], because[sides[root]] = i, sides[i]|sides[root], c.describe(symbol)
			}
		}
		if sides[i] == tptp.Shared {
			return nil, &NonLocalError{step.label, because[tptp.A], because[tptp.B]}
		}
	}
	for i := range c.proof {
		if symbol := c.obstacle(i); symbol != nil && sides[find(i)] == 0 {
			sides[find(i)] = c.sideOf(symbol)
		}
	}
	forced := make([]slicing.Side, len(c.proof))
	for i := range forced {
		forced[i] = [...]slicing.Side{tptp.A: slicing.A, tptp.B: slicing.B}[sides[find(i)]]
	}
	return forced, nil
}

func (c *colouring) describe(symbol symbol) string {
	switch {
	case c.meanings[symbol].Head != nil:
		return "a Skolem function"
	case symbol.Predicate:
		return "the predicate " + symbol.String()
	}
	return "the function " + symbol.String()
}

// localise binds constants until the proof is local, and then frees each that need not be bound.
func (c *colouring) localise() ([]slicing.Side, error) {
	if forced, err := c.forced(); err == nil {
		return forced, nil
	}
	constants := slices.DeleteFunc(distinct(slices.Concat(c.own...)), func(s symbol) bool { return s.Predicate || s.Arity > 0 })
	// Binding a Skolem constant fixes the side of the step that brings it in, so it may be better left alone.
	var forced []slicing.Side
	var err error
	for _, skolemsOf := range []tptp.Side{tptp.Shared, tptp.A, tptp.B, 0} {
		for _, constant := range constants {
			c.bound[constant] = c.meanings[constant].Head == nil || c.sideOf(constant)&skolemsOf != 0
		}
		var failure error
		if forced, failure = c.forced(); failure == nil {
			break
		}
		err = cmp.Or(err, failure)
	}
	if forced == nil {
		return nil, err
	}
	for _, constant := range constants {
		if c.bound[constant] && c.ctx.Err() == nil {
			c.bound[constant] = false
			if fewer, err := c.forced(); err == nil {
				forced = fewer
			} else {
				c.bound[constant] = true
			}
		}
	}
	return forced, nil
}
