// Package interpolate makes Craig interpolants from checked refutations: A implies
// I, I contradicts B, and I uses only the variables that A and B share.
//
// Trust: claim.go, split.go and gcnf.go are trusted. They say what an interpolant is.
package interpolate

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/internal/circuit/aiger"
	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/format/dimacs"
)

// A claim is of one kind about A and B, and of another about a GCNF file.
type claim struct{ ofPair, ofGroups certify.Kind }

func newClaim(name bundle.Kind, roles []string, meaning func(Source, Split, []bundle.Input) (certify.Meaning, error)) claim {
	kind := func(first ...string) certify.Kind {
		return certify.Kind{Name: name, Roles: slices.Concat(first, roles), Meaning: func(subjects []bundle.Input, parameters map[string]string) (certify.Meaning, error) {
			cut, err := strconv.ParseInt(parameters["cut"], 10, 64)
			if err != nil && len(first) == 1 {
				return certify.Meaning{}, errors.New("the cut is missing or malformed")
			}
			lenient, err := certify.IsLenient(parameters)
			if err != nil {
				return certify.Meaning{}, err
			}
			source := Source{Files: subjects[:len(first)], Cut: cut, LenientHeader: lenient}
			split, err := source.Read()
			if err != nil {
				return certify.Meaning{}, err
			}
			return meaning(source, split, subjects[len(first):])
		}}.Taking(certify.Unsatisfiable.Parameters...)
	}
	return claim{ofPair: kind("a", "b"), ofGroups: kind("groups").Taking("cut")}
}

func (s Source) open(c claim, more ...bundle.Input) (*certify.Case, error) {
	kind, parameters := c.ofPair, certify.HeaderParameters(s.LenientHeader)
	if len(s.Files) == 1 {
		kind, parameters["cut"] = c.ofGroups, fmt.Sprint(s.Cut)
	}
	return kind.Open(parameters, slices.Concat(s.Files, more)...)
}

// Kinds lists the claims about splits.
var Kinds = slices.Concat([]certify.Kind{commonModel.ofPair, commonModel.ofGroups, interpolant.ofPair, interpolant.ofGroups}, kindsOfGround, kindsOfFirstOrder)

// commonModel claims that A and B have one.
var commonModel = newClaim("common-model", nil, func(source Source, split Split, _ []bundle.Input) (certify.Meaning, error) {
	meaning := certify.OfFormula(split.Formula.Bytes, check.Satisfiable, nil)
	meaning.Says = fmt.Sprint(source, " have a common model", source.caveat())
	return meaning, nil
})

// interpolant claims that a circuit is one.
var interpolant = newClaim("interpolant", []string{"interpolant"}, func(source Source, split Split, circuit []bundle.Input) (certify.Meaning, error) {
	g, root, err := readInterpolant(split, circuit[0])
	return certify.Meaning{
		Says:    fmt.Sprintf("%s is an interpolant of %v%s", circuit[0].Name(), source, source.caveat()),
		Trusted: []string{"the readers, and the encoder of gates (apps/internal/circuit/aiger, apps/internal/circuit/aig, apps/interpolate)"},
		Obligations: []certify.Obligation{
			{Name: "A", Says: "A implies the interpolant", Formula: func() dimacs.Formula { return append(split.half(A), g.Formula(root.Not())...) }},
			{Name: "B", Says: "the interpolant contradicts B", Formula: func() dimacs.Formula { return append(split.half(B), g.Formula(root)...) }},
		},
	}, err
})

// readInterpolant returns the circuit in a graph whose first nodes are the split's variables. An input's
// symbol is its variable. In a file that gives no input a symbol, the inputs are the variables from 1 on.
func readInterpolant(split Split, file bundle.Input) (*aig.Graph, aig.Lit, error) {
	c, err := bundle.Parse(file, aiger.Read)
	if err != nil {
		return nil, 0, err
	}
	if len(c.Outputs) != 1 || len(c.Latches)+len(c.Bad)+len(c.Constraints) > 0 {
		return nil, 0, &check.InputError{File: file.Name(), Cause: errors.New("an interpolant has inputs, gates and one output, and nothing else")}
	}
	scopes := split.scopes()
	g := aig.New(len(scopes) - 1)
	into := c.CopyTo(g)
	symbolOf := func(i int) string { return c.Symbols[fmt.Sprint("i", i)] }
	named := false
	for i := range c.Inputs {
		named = named || symbolOf(i) != ""
	}
	used, _ := c.Cone(c.Outputs[0])
	slices.Sort(used)
	for i, input := range c.Inputs {
		if _, isUsed := slices.BinarySearch(used, input.Node()); !isUsed {
			continue
		}
		symbol := strconv.Itoa(i + 1)
		if named {
			symbol = symbolOf(i)
		}
		variable, err := strconv.Atoi(symbol)
		if err != nil || variable < 1 || variable >= len(scopes) || scopes[variable] != shared {
			return nil, 0, certify.Falsef("%s: input %d of the interpolant, %q, is no variable that A and B share", file.Name(), i, symbol)
		}
		into.Bind(input, aig.FromNumber(int32(variable)))
	}
	return g, into.Of(c.Outputs[0]), nil
}
