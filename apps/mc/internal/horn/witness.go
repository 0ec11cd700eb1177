package horn

import (
	"io"
	"strconv"

	"github.com/lratify/lratify/apps/internal/smt/sexpr"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

// MaxDepth bounds how far a claim may unroll a system.
const MaxDepth = 1 << 20

// A Witness says that an invariant is k-inductive, and rules out the queries. For a k of 1 it is a solution of the clauses.
type Witness struct {
	K int
	Invariant
	Lemmas []Lemma // its conjuncts, as the file has them
}

// A Lemma is a formula over a predicate's parameters.
type Lemma struct {
	*Predicate
	Formula term.Term
	Source  *sexpr.Expr
}

// ReadWitness reads a define-fun for some of the predicates, as a solver's model has them. (set-info :k K) gives k, which is otherwise 1.
func (s *System) ReadWitness(name string, file io.Reader) (Witness, error) {
	in := sexpr.NewReader(name, file)
	first, err := in.Next()
	if err == io.EOF {
		first = sexpr.Expr{Line: 1}
		err = first.Errorf(name, "the file defines nothing")
	}
	if err != nil {
		return Witness{}, err
	}
	read, err := s.script.ReadDefinitions(first, in)
	if err != nil {
		return Witness{}, err
	}
	if len(read.Unused) > 0 { // a misspelt name would leave its predicate with no lemma
		return Witness{}, read.Unused[0].Errorf(name, "the system has no predicate %s", read.Unused[0].Items[1].Brief())
	}
	w := Witness{K: 1, Invariant: Invariant{}}
	if k := read.Info[":k"]; k != nil {
		if w.K, err = strconv.Atoi(k.Text); err != nil || w.K < 1 || w.K > MaxDepth {
			return w, k.Errorf(name, "k must be from 1 to %d", MaxDepth)
		}
	}
	for _, p := range s.Predicates {
		d, defined := read.Functions[p.Function]
		if !defined {
			continue
		}
		images := map[term.Term]term.Term{}
		for i, parameter := range d.Parameters {
			images[parameter] = p.Parameters[i]
		}
		w.Invariant[p] = s.Terms.Substitute(d.Body, images)
		for _, conjunct := range d.Conjuncts() {
			w.Lemmas = append(w.Lemmas, Lemma{p, s.Terms.Substitute(conjunct.Term, images), conjunct.Expr})
		}
	}
	return w, nil
}

// IsTrace reports whether a file that is offered as a witness is a counterexample.
func IsTrace(file io.Reader) bool {
	first, _ := sexpr.NewReader("", file).Next()
	return first.Opens(traceWord)
}
