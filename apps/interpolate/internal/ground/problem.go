// Package ground reads problems of interpolation in SMT-LIB, and says what it takes for formulas to be their interpolants.
//
// Trust: all of it is trusted. It never imports the search.
package ground

import (
	"bytes"
	"errors"
	"io"
	"slices"

	"github.com/lratify/lratify/apps/internal/evidence/bundle"
	"github.com/lratify/lratify/apps/internal/smt/sexpr"
	"github.com/lratify/lratify/apps/internal/smt/smtlib"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/trusted"
)

// A Query is a command get-interpolants. Its script has been read no further, and so has the names that it may use.
type Query struct {
	*smtlib.Script
	Number int // from 1
	Parts  []Part
}

// A Part is some of the assertions. Each assertion is in one part.
type Part struct {
	Name     string
	Formulas []term.Term
}

// Read calls a function for each query of a script. If the script is at fault, the error is a [*format.InputError].
func Read(problem bundle.Input, take func(Query) error) error {
	q := Query{Script: smtlib.NewScript(problem.Name(), trusted.Unpack(bytes.NewReader(problem.Data)))}
	q.Interpolates = true
	for {
		c, err := q.Next()
		switch ended := err == io.EOF || err == nil && c.Name == "exit"; {
		case ended && q.Number == 0:
			return &format.InputError{File: problem.Name(), Cause: errors.New("the script has no (get-interpolants A B), which names the sides")}
		case ended:
			return nil
		case err == nil && c.Name == "check-sat-assuming":
			err = c.Errorf(q.File, "check-sat-assuming is not supported with interpolants, as its assumptions are on no side")
		case err == nil && c.Name == "get-interpolants":
			q.Number++
			if q.Parts, err = q.partition(c); err == nil {
				err = take(q)
			}
		}
		if err != nil {
			return err
		}
	}
}

// partition reads the arguments of get-interpolants. As for OpenSMT, the assertions that none lists are in the last.
func (q Query) partition(c smtlib.Command) ([]Part, error) {
	groups := c.Items[1:]
	if len(groups) < 2 {
		return nil, c.Errorf(q.File, "get-interpolants takes at least two parts")
	}
	places := map[string]int{} // of the parts, by the names of assertions
	for _, a := range q.Assertions {
		places[a.Name] = -1
	}
	parts := make([]Part, len(groups))
	for i := range groups {
		names := groups[i : i+1]
		if parts[i].Name = groups[i].Brief(); groups[i].Opens("and") {
			names = groups[i].Items[1:]
		}
		for _, name := range names {
			switch place, known := places[sexpr.Name(name.Text)]; {
			case !name.IsSymbol() || !known:
				return nil, name.Errorf(q.File, "%s is not the name of an assertion, or an and of such names", name.Brief())
			case place >= 0:
				return nil, name.Errorf(q.File, "%s is listed twice", name.Brief())
			}
			places[sexpr.Name(name.Text)] = i
		}
	}
	for _, a := range q.Assertions {
		place := places[a.Name]
		if place < 0 {
			place = len(parts) - 1
		}
		parts[place].Formulas = append(parts[place].Formulas, a.Term)
	}
	if slices.ContainsFunc(q.Terms.Functions(q.Formulas(c)...), func(f *term.Function) bool { return f.Range.Width() > 0 }) {
		return nil, c.Errorf(q.File, "interpolants of bit-vectors are not supported")
	}
	return parts, nil
}
