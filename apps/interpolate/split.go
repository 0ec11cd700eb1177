package interpolate

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/interpolate/internal/slicing"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format/dimacs"
)

// A Side is A or B or, of a variable, both.
type Side = slicing.Side

// The sides.
const A, B, shared = slicing.A, slicing.B, slicing.Shared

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
	Files []bundle.Input
	Cut   int64 // the last group of A

	LenientHeader bool // the counts in the headers are ignored
}

// A Layout says how files in DIMACS or GCNF give a split.
type Layout struct {
	Grouped       bool  // there is one GCNF file, in place of A and B
	Cut           int64 // its last group of A
	LenientHeader bool  // the counts in the headers are ignored
}

// firstFault reads the first file no further than its first fault, and returns that.
func (l Layout) firstFault(name string, file io.Reader) error {
	if l.Grouped {
		_, err := ReadGCNF(name, file, l.Cut, l.LenientHeader)
		return err
	}
	_, _, err := check.ReadFormula(name, file, l.LenientHeader)
	if fault, ok := errors.AsType[*dimacs.FaultError](err); ok && fault.Fault == flat.BadHeader {
		err = fmt.Errorf("%w\na GCNF file needs --cut", err)
	}
	return err
}

// Source takes the first file, which has been loaded, and unless that is grouped loads B.
func (l Layout) Source(first bundle.Input, pathOfB string) (Source, error) {
	source := Source{Files: []bundle.Input{first}, Cut: l.Cut, LenientHeader: l.LenientHeader}
	if l.Grouped {
		return source, nil
	}
	b, err := bundle.LoadFormula(pathOfB, l.LenientHeader)
	source.Files = append(source.Files, b.Input)
	return source, err
}

// Read reads the split.
func (s Source) Read() (Split, error) {
	if len(s.Files) == 1 {
		return ReadGCNF(s.Files[0].Name(), bytes.NewReader(s.Files[0].Data), s.Cut, s.LenientHeader)
	}
	a, _, err := check.ReadFormula(s.Files[0].Name(), bytes.NewReader(s.Files[0].Data), s.LenientHeader)
	if err != nil {
		return Split{}, err
	}
	b, _, err := check.ReadFormula(s.Files[1].Name(), bytes.NewReader(s.Files[1].Data), s.LenientHeader)
	return NewSplit(a, b), err
}

func (s Source) caveat() string {
	if s.LenientHeader {
		return ", whatever the headers say"
	}
	return ""
}

func (s Source) String() string {
	if len(s.Files) == 1 {
		return fmt.Sprintf("the groups of %s up to %d and the rest", s.Files[0].Name(), s.Cut)
	}
	return s.Files[0].Name() + " and " + s.Files[1].Name()
}
