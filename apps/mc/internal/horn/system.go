// Package horn reads a transition system as linear Horn clauses, and says what it takes to show
// that it is safe or unsafe. It is unsafe if the clauses derive false.
//
// Trust: all of it is trusted, but for write.go. It never imports a search.
package horn

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/sexpr"
	"github.com/lratify/lratify/apps/internal/smt/smtlib"
	"github.com/lratify/lratify/apps/internal/smt/term"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/trusted"
)

// A System is a list of clauses. It is for one goroutine at a time, as its terms are.
type System struct {
	Terms      *term.Store
	Predicates []*Predicate
	Clauses    []*Clause

	script *smtlib.Script
	source []smtlib.Command // its definitions and assertions
}

// A Predicate is a place in the system. Its arguments are the state there.
type Predicate struct {
	*term.Function
	Parameters []term.Term // variables, named as the clauses name the arguments
}

// An Atom is an application of a predicate.
type Atom struct {
	*Predicate
	Args []term.Term
}

// A Clause says that for all values of its variables, its body and its constraint imply its head. One with no
// body gives initial states. One with no head is a query, and gives bad states. The rest are transitions.
type Clause struct {
	Number     int // from 1
	Line       int32
	Variables  []term.Term
	Body, Head *Atom
	Constraint term.Term
}

func (c *Clause) String() string { return fmt.Sprintf("clause %d (line %d)", c.Number, c.Line) }

// Read reads a system. The error is a [*format.InputError].
func Read(name string, file io.Reader) (*System, error) {
	contents := trusted.Unpack(file)
	script := smtlib.NewHornScript(name, contents)
	r := reader{System: &System{Terms: script.Terms, script: script}, predicates: map[*term.Function]*Predicate{}, structured: map[term.Term]bool{}}
	for asked := false; ; {
		c, err := script.Next()
		if err == io.EOF || err == nil && c.Name == "exit" {
			break
		}
		switch {
		case err != nil:
			return nil, err
		case c.Name == "declare-fun" || c.Name == "declare-const":
			err = r.declare(script.Latest())
		case c.Name == "assert" && asked:
			err = errors.New("a system has no clause after its check-sat")
		case c.Name == "assert":
			err, r.source = r.assert(script.Assertions[len(script.Assertions)-1].Term, c.Line), append(r.source, c)
		case c.Name == "define-fun":
			r.source = append(r.source, c)
		case c.Name == "check-sat":
			asked = true
		case !slices.Contains([]string{"set-logic", "set-info", "set-option", "get-model", "echo"}, c.Name):
			err = fmt.Errorf("the command %s is not supported in a system", c.Name)
		}
		if err != nil {
			return nil, c.Errorf(name, "%w", err)
		}
	}
	if err := contents.Finish(); err != nil { // a checksum may come after the exit
		return nil, &format.InputError{File: name, Cause: err}
	}
	if !slices.ContainsFunc(r.Clauses, func(c *Clause) bool { return c.Head == nil }) {
		return nil, &format.InputError{File: name, Cause: errors.New("no clause is a query, with a head that is false or a constraint, so there is nothing to check")}
	}
	r.nameParameters()
	return r.System, nil
}

type reader struct {
	*System
	predicates map[*term.Function]*Predicate
	structured map[term.Term]bool // whether a term has a predicate or a quantifier
	work       int
}

func (r *reader) declare(f *term.Function) error {
	if f.Range != term.Bool {
		return fmt.Errorf("%s is not a predicate, and a system declares nothing else", sexpr.Name(f.Name))
	}
	if !smtlib.IsFree(f.Name) {
		return fmt.Errorf("%s cannot name a predicate, as its definition in a witness would hide what lemmas mean by that name", sexpr.Name(f.Name))
	}
	r.predicates[f] = &Predicate{Function: f}
	r.Predicates = append(r.Predicates, r.predicates[f])
	return nil
}

func (r *reader) isStructured(root term.Term) bool {
	r.Terms.Walk(root, func(t term.Term) bool { _, known := r.structured[t]; return known }, func(t term.Term) {
		n := r.Terms.At(t)
		_, isQuantifier := r.script.Quantifiers[n.Function]
		r.structured[t] = isQuantifier || r.predicates[n.Function] != nil || slices.ContainsFunc(n.Args, func(arg term.Term) bool { return r.structured[arg] })
	})
	return r.structured[root]
}

// A draft is a clause as a disjunction, with some parts that are yet to be taken apart.
type draft struct {
	pending    []term.Term
	body, head *Atom
	negated    []term.Term // the constraint's conjuncts
}

// maxWork bounds the taking apart of a system's assertions, which can take exponential time.
const maxWork = 1 << 24

// assert adds the clauses of an assertion. It drops each quantifier that is universal once the negations are moved
// inward, since its variables are new. A conjunction that has predicates gives a clause for each of its parts.
func (r *reader) assert(formula term.Term, line int32) error {
	for drafts := []draft{{pending: []term.Term{formula}}}; len(drafts) > 0; {
		d := &drafts[len(drafts)-1]
		if r.work++; r.work > maxWork {
			return &format.LimitError{What: "the assertions give too many clauses", Limit: maxWork}
		}
		if len(d.pending) == 0 {
			r.addClause(d, line)
			drafts = drafts[:len(drafts)-1]
			continue
		}
		part := d.pending[len(d.pending)-1]
		d.pending = d.pending[:len(d.pending)-1]
		alternatives, err := r.takeApart(d, part)
		if err != nil {
			return err
		}
		if alternatives != nil {
			whole := *d
			drafts = drafts[:len(drafts)-1]
			for _, alternative := range slices.Backward(alternatives) {
				drafts = append(drafts, draft{append(slices.Clone(whole.pending), alternative), whole.body, whole.head, slices.Clone(whole.negated)})
				r.work += len(whole.pending) + len(whole.negated)
			}
		}
	}
	return nil
}

// takeApart adds a disjunct to a draft. If it is a conjunction, it returns the conjuncts instead.
func (r *reader) takeApart(d *draft, part term.Term) (conjuncts []term.Term, _ error) {
	if !r.isStructured(part) {
		if part != term.False {
			d.negated = append(d.negated, r.Terms.Not(part))
		}
		return nil, nil
	}
	n, positive := *r.Terms.At(part), true
	if n.Op == term.Not {
		n, positive = *r.Terms.At(n.Args[0]), false
	}
	signed := slices.Clone(n.Args)
	quantifier, isQuantifier := r.script.Quantifiers[n.Function]
	for i := 0; i < len(signed) && !positive && r.predicates[n.Function] == nil; i++ {
		signed[i] = r.Terms.Not(signed[i])
	}
	switch {
	case isQuantifier && positive != (quantifier == smtlib.Forall):
		return nil, errors.New("this is not a Horn clause: it has exists in its head, or forall in its body")
	case isQuantifier || n.Op == term.Or && positive || n.Op == term.And && !positive:
		slices.Reverse(signed)
		d.pending = append(d.pending, signed...)
		return nil, nil
	case n.Op == term.Or || n.Op == term.And:
		return signed, nil
	case n.Op != term.Apply || slices.ContainsFunc(n.Args, r.isStructured):
		return nil, errors.New("this is not a Horn clause: a predicate or a quantifier stands inside an equality, an ite or an argument")
	}
	atom, place := &Atom{r.predicates[n.Function], n.Args}, &d.body
	if positive {
		place = &d.head
	}
	switch other := *place; {
	case other == nil || other.Predicate == atom.Predicate && slices.Equal(other.Args, atom.Args):
		*place = atom
		return nil, nil
	case positive:
		return nil, fmt.Errorf("this is not a Horn clause: it has two heads, %s and %s", sexpr.Name(other.Name), sexpr.Name(atom.Name))
	default:
		return nil, fmt.Errorf("this clause is not linear, which is not supported: its body has two predicates, %s and %s", sexpr.Name(other.Name), sexpr.Name(atom.Name))
	}
}

func (r *reader) addClause(d *draft, line int32) {
	c := &Clause{Number: len(r.Clauses) + 1, Line: line, Body: d.body, Head: d.head, Constraint: r.Terms.And(d.negated...)}
	roots := []term.Term{c.Constraint}
	for _, atom := range []*Atom{c.Body, c.Head} {
		if atom != nil {
			roots = append(roots, atom.Args...)
		}
	}
	c.Variables = r.Terms.Variables(roots...)
	r.Clauses = append(r.Clauses, c)
}

// nameParameters takes each argument's name from the first clause that has a variable there, and a body's before a head's.
func (r *reader) nameParameters() {
	names := map[*Predicate][]string{}
	for _, p := range r.Predicates {
		names[p] = make([]string, len(p.Domain))
	}
	for _, inBody := range []bool{true, false} {
		for _, c := range r.Clauses {
			atom := c.Head
			if inBody {
				atom = c.Body
			}
			for i := 0; atom != nil && i < len(atom.Args); i++ {
				if f := r.Terms.At(atom.Args[i]).Function; f != nil {
					names[atom.Predicate][i] = cmp.Or(names[atom.Predicate][i], f.Name)
				}
			}
		}
	}
	for _, p := range r.Predicates {
		taken := map[string]bool{"": true}
		for i, name := range names[p] {
			for taken[name] || !smtlib.IsFree(name) {
				name = fmt.Sprint("x", name, "!", i)
			}
			taken[name], p.Parameters = true, append(p.Parameters, r.Terms.Variable(name, p.Domain[i]))
		}
	}
}
