// Package cubes checks a formula that has been split into cubes, over any number
// of machines that share a folder.
//
// Trust: this file, which reads cubes, and claim.go, which builds the formulas that the kernel
// refutes, are trusted. So are job.go and receipt.go, which open the files and read the receipts.
package cubes

import (
	"cmp"
	"errors"
	"io"
	"slices"

	"github.com/lratify/lratify/apps/internal/evidence/certify"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/trusted"
	"github.com/lratify/lratify/internal/words"
)

// A Problem is a formula, and cubes: lists of literals to assume.
type Problem struct {
	Formula dimacs.Formula
	Cubes   [][]int32

	OnlyCubes bool // the file has no header, and so no formula
}

// Read reads iCNF: "p inccnf", the clauses, and then a line "a LITERALS 0" for each cube.
// It also reads a file with only those lines, as march_cu writes it.
func Read(name string, file io.Reader) (*Problem, error) {
	s := wire.NewScanner(name, trusted.Unpack(file))
	first, _ := s.Peek()
	p := &Problem{OnlyCubes: first == 'a'}
	if !p.OnlyCubes {
		if err := readHeader(s); err != nil {
			return nil, err
		}
	}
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

func readHeader(s *wire.Scanner) error {
	if s.Word() != "p" || s.Word() != "inccnf" {
		return cmp.Or(readError(s), s.Fail(s.Position(), errors.New(`an iCNF file opens with "p inccnf", and one of cubes alone with "a"; "lratify cubes split" makes one`)))
	}
	header := s.Position()
	if _, more := s.Peek(); more && s.Position() == header {
		return s.Fail(header, errors.New(`"p inccnf" must stand alone on its line, as counts there would be taken for literals`))
	}
	return nil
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

// takeFormula gives the cubes the clauses of a DIMACS file. Any clauses of their own must be the same, in the same order.
func (p *Problem) takeFormula(clauses dimacs.Formula, formula, cubes string) error {
	if len(p.Formula) > 0 {
		for i := range min(len(clauses), len(p.Formula)) {
			if !slices.Equal(clauses[i], p.Formula[i]) {
				return certify.Falsef("%s is not for %s: its clause %d is another", cubes, formula, i+1)
			}
		}
		if len(clauses) != len(p.Formula) {
			return certify.Falsef("%s is not for %s: it has %s, and not %d", cubes, formula, words.Count(len(p.Formula), "clause"), len(clauses))
		}
	}
	p.Formula, p.OnlyCubes = clauses, false
	return nil
}

// needFormula refuses cubes that have none.
func (p *Problem) needFormula(cubes string) error {
	if p.OnlyCubes {
		return &check.InputError{File: cubes, Cause: errors.New("it has only cubes, so --formula must name their formula")}
	}
	return nil
}
