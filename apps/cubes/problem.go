// Package cubes checks a formula that has been split into cubes, over any number
// of machines that share a folder.
//
// Trust: this file, which reads iCNF and builds the formulas that the kernel
// refutes, is trusted. So is job.go, which reads the receipts.
package cubes

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/trusted"
)

// A Problem is a formula, and cubes: lists of literals to assume.
type Problem struct {
	Formula dimacs.Formula
	Cubes   [][]int32
}

// Read reads iCNF: "p inccnf", the clauses, and then a line "a LITERALS 0" for each cube.
func Read(name string, file io.Reader) (*Problem, error) {
	s := wire.NewScanner(name, trusted.Unpack(file))
	if s.Word() != "p" || s.Word() != "inccnf" {
		return nil, cmp.Or(readError(s), s.Fail(s.Position(), errors.New(`an iCNF file opens with "p inccnf"; "lratify cubes split" makes one`)))
	}
	header := s.Position()
	if _, more := s.Peek(); more && s.Position() == header {
		return nil, s.Fail(header, errors.New(`"p inccnf" must stand alone on its line, as counts there would be taken for literals`))
	}
	p := new(Problem)
	for first, more := s.Peek(); more; first, more = s.Peek() {
		at := s.Position()
		if first == 'a' {
			s.Skip()
		}
		switch literals, err := s.Literals(flat.MaxVariable); {
		case err != nil:
			return nil, err
		case first == 'a':
			p.Cubes = append(p.Cubes, literals)
		case len(p.Cubes) > 0:
			return nil, s.Fail(at, errors.New("a clause follows a cube, so the cubes are not of one formula"))
		default:
			p.Formula = append(p.Formula, literals)
		}
	}
	return p, readError(s)
}

// readError returns the error, if it is one and not the file's end that has stopped the scanner.
func readError(s *wire.Scanner) error {
	if _, more := s.Peek(); !more {
		if _, err := s.Start(); err != io.EOF {
			return err
		}
	}
	return nil
}

// Under returns the formula and, after it, a unit clause for each literal of a
// cube. Cubes count from 1.
func (p *Problem) Under(cube int) dimacs.Formula {
	formula := slices.Clone(p.Formula)
	for _, l := range p.Cubes[cube-1] {
		formula = append(formula, []int32{l})
	}
	return formula
}

// uncovered is satisfied by just the assignments that are in no cube.
func (p *Problem) uncovered() dimacs.Formula {
	formula := make(dimacs.Formula, len(p.Cubes))
	for i, cube := range p.Cubes {
		for _, l := range cube {
			formula[i] = append(formula[i], -l)
		}
	}
	return formula
}

// trustedCode is what a verdict on cubes rests on, beyond the kernel.
var trustedCode = []string{"the iCNF reader, the negation of cubes and the reading of receipts (apps/cubes)"}

// The claims about the formula of an iCNF file.
var (
	Unsatisfiable = kind("cubes-unsatisfiable", (*Problem).unsatisfiable)
	Satisfiable   = kind("cubes-satisfiable", (*Problem).satisfiable)
)

func kind(name bundle.Kind, meaning func(p *Problem, file string) certify.Meaning) certify.Kind {
	return certify.Kind{Name: name, Roles: []string{"cubes"}, Meaning: func(subjects []bundle.Input, _ map[string]string) (certify.Meaning, error) {
		p, err := bundle.Parse(subjects[0], Read)
		if err != nil {
			return certify.Meaning{}, err
		}
		return meaning(p, subjects[0].Name()), nil
	}}
}

// unsatisfiable has the part 0, that the cubes cover every assignment, and for each
// i the part that cube i has no solution.
func (p *Problem) unsatisfiable(file string) certify.Meaning {
	parts := []certify.Obligation{{Name: "cover", Says: "every assignment is in some cube", Formula: p.uncovered}}
	for i := range p.Cubes {
		parts = append(parts, certify.Obligation{Name: fmt.Sprint("cube ", i+1), Says: "the formula has no solution in that cube",
			Formula: func() dimacs.Formula { return p.Under(i + 1) }})
	}
	return certify.Meaning{Says: "the formula of " + file + " is unsatisfiable", Trusted: trustedCode, Obligations: parts}
}

func (p *Problem) satisfiable(file string) certify.Meaning {
	meaning := certify.OfFormula(p.Formula.Bytes, check.Satisfiable, nil)
	meaning.Says, meaning.Trusted = "the formula of "+file+" is satisfiable", trustedCode
	return meaning
}
