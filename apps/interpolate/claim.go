// Package interpolate makes Craig interpolants from checked refutations: A implies
// I, I contradicts B, and I uses only the variables that A and B share.
//
// Trust: claim.go and gcnf.go are trusted. They say what an interpolant is.
package interpolate

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/lratify/lratify/apps/aig"
	"github.com/lratify/lratify/apps/aiger"
	"github.com/lratify/lratify/apps/certify"
	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/format/dimacs"
)

// A Side is A or B or, of a variable, both.
type Side uint8

// The sides.
const (
	A Side = 1 << iota
	B
	shared = A | B
)

// A Split is a formula whose every clause is on a side.
type Split struct {
	Formula dimacs.Formula
	Sides   []Side
}

// NewSplit returns A's clauses followed by B's.
func NewSplit(a, b dimacs.Formula) Split {
	return Split{slices.Concat(a, b), slices.Concat(slices.Repeat([]Side{A}, len(a)), slices.Repeat([]Side{B}, len(b)))}
}

func (s Split) half(side Side) (half dimacs.Formula) {
	for i, clause := range s.Formula {
		if s.Sides[i] == side {
			half = append(half, clause)
		}
	}
	return half
}

// scopes returns, by variable, the sides that have it.
func (s Split) scopes() []Side {
	scopes := make([]Side, s.Formula.Variables()+1)
	for i, clause := range s.Formula {
		for _, l := range clause {
			scopes[max(l, -l)] |= s.Sides[i]
		}
	}
	return scopes
}

// A Source is the files of a split: A and B, or one GCNF file with a cut.
type Source struct {
	Files []evidence.Input
	Cut   int64 // the last group of A
}

// Read reads the split.
func (s Source) Read() (Split, error) {
	if len(s.Files) == 1 {
		return readGCNF(s.Files[0], s.Cut)
	}
	a, _, err := check.ReadFormula(s.Files[0].Name(), bytes.NewReader(s.Files[0].Data), false)
	if err != nil {
		return Split{}, err
	}
	b, _, err := check.ReadFormula(s.Files[1].Name(), bytes.NewReader(s.Files[1].Data), false)
	return NewSplit(a, b), err
}

func (s Source) String() string {
	if len(s.Files) == 1 {
		return fmt.Sprintf("the groups of %s up to %d and the rest", s.Files[0].Name(), s.Cut)
	}
	return s.Files[0].Name() + " and " + s.Files[1].Name()
}

// open begins a case with whichever of the two kinds suits the source.
func (s Source) open(kinds []certify.Kind, more ...evidence.Input) (*certify.Case, error) {
	if len(s.Files) == 1 {
		return kinds[1].Open(map[string]string{"cut": fmt.Sprint(s.Cut)}, append(s.Files[:1:1], more...)...)
	}
	return kinds[0].Open(nil, append(s.Files[:2:2], more...)...)
}

// kinds returns a kind of claim about A and B, and the same about a GCNF file.
func kinds(name evidence.Kind, roles []string, meaning func(Source, Split, []evidence.Input) (certify.Meaning, error)) (both []certify.Kind) {
	for _, first := range [][]string{{"a", "b"}, {"groups"}} {
		both = append(both, certify.Kind{Name: name, Roles: slices.Concat(first, roles), Meaning: func(subjects []evidence.Input, parameters map[string]string) (certify.Meaning, error) {
			source := Source{Files: subjects[:len(first)]}
			source.Cut, _ = strconv.ParseInt(parameters["cut"], 10, 64)
			split, err := source.Read()
			if err != nil {
				return certify.Meaning{}, err
			}
			return meaning(source, split, subjects[len(first):])
		}})
	}
	return both
}

// CommonModel claims that A and B have one.
var CommonModel = kinds("common-model", nil, func(source Source, split Split, _ []evidence.Input) (certify.Meaning, error) {
	meaning := certify.OfFormula(split.Formula.Bytes, check.Satisfiable, nil)
	meaning.Says = fmt.Sprint(source, " have a common model")
	return meaning, nil
})

// Interpolant claims that a circuit is one.
var Interpolant = kinds("interpolant", []string{"interpolant"}, func(source Source, split Split, circuit []evidence.Input) (certify.Meaning, error) {
	g, root, err := readInterpolant(split, circuit[0])
	return certify.Meaning{
		Says:    fmt.Sprintf("%s is an interpolant of %v", circuit[0].Name(), source),
		Trusted: []string{"the AIGER and GCNF readers, and the encoder of gates (apps/aiger, apps/aig, apps/interpolate/claim.go)"},
		Obligations: []certify.Obligation{
			{Name: "A", Says: "A implies the interpolant", Formula: func() dimacs.Formula { return append(split.half(A), g.Formula(root.Not())...) }},
			{Name: "B", Says: "the interpolant contradicts B", Formula: func() dimacs.Formula { return append(split.half(B), g.Formula(root)...) }},
		},
	}, err
})

// readInterpolant returns the circuit in a graph whose first nodes are the split's variables.
func readInterpolant(split Split, file evidence.Input) (*aig.Graph, aig.Lit, error) {
	c, err := aiger.Read(file.Name(), file.Data)
	if err != nil {
		return nil, 0, err
	}
	if len(c.Outputs) != 1 || len(c.Latches)+len(c.Bad)+len(c.Constraints) > 0 {
		return nil, 0, errors.New("an interpolant has inputs, gates and one output, and nothing else")
	}
	scopes := split.scopes()
	g := aig.New(len(scopes) - 1)
	into := c.CopyTo(g)
	for i, input := range c.Inputs {
		symbol := c.Symbols[fmt.Sprint("i", i)]
		variable, err := strconv.Atoi(symbol)
		if err != nil || variable < 1 || variable >= len(scopes) || scopes[variable] != shared {
			return nil, 0, fmt.Errorf("input %d of the interpolant, %q, is no variable that A and B share", i, symbol)
		}
		into.Bind(input, aig.FromNumber(int32(variable)))
	}
	return g, into.Of(c.Outputs[0]), nil
}
