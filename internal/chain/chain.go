// Package chain follows a lemma's hints as the kernel does, to find out what the
// kernel does not say: which hints mattered, and what they reached.
package chain

import (
	"slices"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// A Link is a literal that was made false, by the hint Reason unless it was Assumed.
type Link[Hint any] struct {
	Falsified format.Lit
	Reason    Hint
	Assumed   bool
}

// An End is how following hints ends.
type End uint8

// The ends.
const (
	Stalled  End = iota // the hints ran out
	Conflict            // a hint is false, or the assumptions contradict each other
	NotUnit             // a hint has several literals that are not false
	Absent              // a hint has no clause
)

// A Chain is an assignment, with the reason for each of its literals.
type Chain[Hint any] struct {
	// Clause returns a hint's literals, which need only last until the next call.
	// It returns none for a hint that names no clause.
	Clause func(Hint) []format.Lit

	Links []Link[Hint]

	// After Follow: the hint that ended it, if one did, and its literals that are not false.
	Last    Hint
	HasLast bool
	Open    []format.Lit

	flags []flags // by literal
}

type flags struct{ falsified, needed bool }

func (c *Chain[Hint]) at(l format.Lit) *flags {
	table.Extend(&c.flags, int(l|1)+1)
	return &c.flags[l]
}

func (c *Chain[Hint]) falsify(link Link[Hint]) {
	if f := c.at(link.Falsified); !f.falsified {
		f.falsified = true
		c.Links = append(c.Links, link)
	}
}

// Backtrack keeps only the first links.
func (c *Chain[Hint]) Backtrack(keep int) {
	for _, link := range c.Links[keep:] {
		c.flags[link.Falsified] = flags{}
	}
	c.Links = c.Links[:keep]
}

// Follow assumes the clause false, but for one literal, and goes through the hints.
func (c *Chain[Hint]) Follow(clause []format.Lit, except format.Lit, hints []Hint) End {
	c.HasLast, c.Open = false, c.Open[:0]
	for _, l := range clause {
		if l != except && c.at(l.Not()).falsified {
			return Conflict
		}
		if l != except {
			c.falsify(Link[Hint]{Falsified: l, Assumed: true})
		}
	}
	for _, hint := range hints {
		clause := c.Clause(hint)
		for _, l := range clause {
			if !c.at(l).falsified && (len(c.Open) == 0 || l != c.Open[0]) {
				c.Open = append(c.Open, l)
			}
		}
		if len(c.Open) == 1 {
			c.falsify(Link[Hint]{Falsified: c.Open[0].Not(), Reason: hint})
			c.Open = c.Open[:0]
			continue
		}
		c.Last, c.HasLast = hint, true
		switch {
		case len(clause) == 0:
			return Absent
		case len(c.Open) == 0:
			return Conflict
		}
		return NotUnit
	}
	return Stalled
}

// Needed appends to hints those that the conflict rests on, from the given link
// on, in their order. It also returns the assumptions there that it rests on.
func (c *Chain[Hint]) Needed(hints []Hint, from int) (_ []Hint, assumed []format.Lit) {
	if !c.HasLast {
		return hints, nil
	}
	start := len(hints)
	use := func(hint Hint) {
		hints = append(hints, hint)
		for _, l := range c.Clause(hint) {
			c.flags[l].needed = c.flags[l].falsified
		}
	}
	use(c.Last)
	for _, link := range slices.Backward(c.Links[from:]) {
		switch {
		case !c.flags[link.Falsified].needed:
		case link.Assumed:
			assumed = append(assumed, link.Falsified)
		default:
			use(link.Reason)
		}
	}
	slices.Reverse(hints[start:])
	slices.Reverse(assumed)
	return hints, assumed
}
