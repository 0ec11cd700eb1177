package cubes

// This file says what it takes for cubes to refute a formula.

import (
	"bytes"
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/words"
)

// trustedCode is what a verdict on cubes rests on, beyond the kernel.
var trustedCode = []string{"the reader of cubes, their negation and the reading of receipts (apps/cubes)"}

// The claims about the formula of an iCNF file, and the one about a DIMACS file that has its cubes in another.
var (
	Unsatisfiable = ofICNF("cubes-unsatisfiable", (*Problem).unsatisfiable)
	Satisfiable   = ofICNF("cubes-satisfiable", (*Problem).satisfiable)
	Refuted       = certify.Kind{Name: Unsatisfiable.Name, Roles: []string{"formula", "cubes"}, Parameters: certify.Unsatisfiable.Parameters, Refutes: true, Meaning: refuted}
)

// Kinds lists them.
var Kinds = []certify.Kind{Unsatisfiable, Satisfiable, Refuted}

func ofICNF(name bundle.Kind, meaning func(p *Problem, says string) certify.Meaning) certify.Kind {
	return certify.Kind{Name: name, Roles: []string{"cubes"}, Meaning: func(subjects []bundle.Input, _ map[string]string) (certify.Meaning, error) {
		p, err := bundle.Parse(subjects[0], Read)
		if err != nil {
			return certify.Meaning{}, err
		}
		return meaning(p, "the formula of "+subjects[0].Name()), p.needFormula(subjects[0].Name())
	}}
}

func refuted(subjects []bundle.Input, parameters map[string]string) (certify.Meaning, error) {
	formula, cubes := subjects[0], subjects[1]
	lenient, unknown := certify.IsLenient(parameters)
	clauses, _, malformed := check.ReadFormula(formula.Name(), bytes.NewReader(formula.Data), lenient)
	p, err := bundle.Parse(cubes, Read)
	if err := cmp.Or(unknown, malformed, err); err != nil {
		return certify.Meaning{}, err
	}
	return p.refute(clauses, formula.Name(), cubes.Name(), lenient)
}

// refute takes the clauses that the proved parser has found in a formula, and returns the meaning of the claim that they are unsatisfiable.
func (p *Problem) refute(clauses dimacs.Formula, formula, cubes string, lenient bool) (certify.Meaning, error) {
	if err := p.takeFormula(clauses, formula, cubes); err != nil {
		return certify.Meaning{}, err
	}
	meaning := p.unsatisfiable(formula)
	meaning.Says += certify.HeaderCaveat(lenient)
	return meaning, nil
}

// unsatisfiable has the part 0, that the cubes cover every assignment, and for each
// i the part that cube i has no solution.
func (p *Problem) unsatisfiable(formula string) certify.Meaning {
	parts := make([]certify.Obligation, 1, len(p.Cubes)+1)
	parts[0] = certify.Obligation{Name: "cover", Says: "every assignment is in some cube", Formula: func() dimacs.Formula { return uncovered(nil, p.Cubes) }}
	for i, cube := range p.Cubes {
		parts = append(parts, p.part("cube "+strconv.Itoa(i+1), cube))
	}
	return certify.Meaning{Says: formula + " is unsatisfiable", Trusted: trustedCode, Obligations: parts, Subpart: p.subpart, Cover: p.cover, Concurrent: true}
}

func (p *Problem) satisfiable(formula string) certify.Meaning {
	meaning := certify.OfFormula(p.Formula.Bytes, check.Satisfiable, nil)
	meaning.Says, meaning.Trusted = formula+" is satisfiable", trustedCode
	return meaning
}

func (p *Problem) part(name string, literals []int32) certify.Obligation {
	return certify.Obligation{Name: name, Says: "the formula has no solution in that cube", Formula: func() dimacs.Formula { return under(p.Formula, literals) }}
}

// partName gives a part of cube 7 a name such as "cube 7.2 (3 -4)", with the literals that it has beyond that cube's.
// So a record says all that there is to know of a split, and needs no file for it.
func (p *Problem) partName(c Cube) string {
	if len(c.path) == 1 {
		return "cube " + c.String()
	}
	return fmt.Sprintf("cube %v (%s)", c, words.Join(c.Literals[len(p.Cubes[c.path[0]-1]):], " "))
}

var partPattern = regexp.MustCompile(`^cube ([1-9]\d*)(?:(?:\.[1-9]\d*)+ \((-?[1-9]\d*(?: -?[1-9]\d*)*)\))?$`)

// literalsOf is the inverse of partName.
func (p *Problem) literalsOf(part string) (literals []int32, found bool) {
	match := partPattern.FindStringSubmatch(part)
	if match == nil {
		return nil, false
	}
	cube, err := strconv.Atoi(match[1])
	if err != nil || cube > len(p.Cubes) {
		return nil, false
	}
	literals = slices.Clone(p.Cubes[cube-1])
	for word := range strings.FieldsSeq(match[2]) {
		l, err := strconv.ParseInt(word, 10, 32)
		if literals = append(literals, int32(l)); err != nil || max(l, -l) > flat.MaxVariable {
			return nil, false
		}
	}
	return literals, true
}

func (p *Problem) subpart(name string) (certify.Obligation, bool) {
	literals, found := p.literalsOf(name)
	return p.part(name, literals), found
}

// cover says that each assignment in one cube is in one of some others.
func (p *Problem) cover(part string, others []string) (certify.Obligation, error) {
	var cubes [][]int32
	for _, name := range append([]string{part}, others...) {
		literals, found := p.literalsOf(name)
		if cubes = append(cubes, literals); !found {
			return certify.Obligation{}, fmt.Errorf("the part %q is no cube", name)
		}
	}
	return certify.Obligation{Name: part, Says: "its parts cover it", Formula: func() dimacs.Formula { return uncovered(cubes[0], cubes[1:]) }}, nil
}

// under returns a formula and, after it, a unit clause for each of some literals.
func under(formula dimacs.Formula, literals []int32) dimacs.Formula {
	formula = append(make(dimacs.Formula, 0, len(formula)+len(literals)), formula...)
	for i := range literals {
		formula = append(formula, literals[i:i+1:i+1])
	}
	return formula
}

// uncovered is satisfied by just the assignments that are in one cube, and in none of some others.
func uncovered(within []int32, cubes [][]int32) dimacs.Formula {
	formula := make(dimacs.Formula, len(cubes))
	for i, cube := range cubes {
		formula[i] = negated(cube)
	}
	return under(formula, within)
}

func negated(literals []int32) []int32 {
	negations := make([]int32, len(literals))
	for i, l := range literals {
		negations[i] = -l
	}
	return negations
}
