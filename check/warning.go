package check

import (
	"fmt"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/table"
)

// An Oddity is something harmless in a DRAT or FRAT proof that may show a bug in the solver.
type Oddity uint8

// The oddities.
const (
	AbsentClause    Oddity = iota // a deleted clause is not there
	RepeatedLiteral               // a clause has a literal twice
)

// A Warning tells of an oddity in a step.
type Warning struct {
	Oddity   Oddity
	File     string
	Position Position
	Clause   []int32
}

func (w Warning) String() string {
	what := map[Oddity]string{AbsentClause: "the deleted clause %s does not occur", RepeatedLiteral: "the clause %s repeats a literal"}
	return w.Position.In(w.File) + ": " + fmt.Sprintf(what[w.Oddity], show(w.Clause))
}

// A repeatFinder marks literals, and has none marked between calls.
type repeatFinder []bool

func (marked *repeatFinder) in(clause []format.Lit) (repeats bool) {
	for _, l := range clause {
		table.Extend(marked, int(l)+1)
		repeats, (*marked)[l] = repeats || (*marked)[l], true
	}
	for _, l := range clause {
		(*marked)[l] = false
	}
	return repeats
}
