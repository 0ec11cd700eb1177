package tptp

import (
	"io"
	"slices"

	"github.com/lratify/lratify/format"
)

// MaxDepth is how deeply a formula may nest. Each quantified variable counts as a level.
const MaxDepth = 5000

// A reader parses formulas. After a fault its results are arbitrary, but never nil.
type reader struct {
	*scanner
	store *Store
	depth int

	bound     []string         // outermost first
	free      map[string]*Node // of the present statement
	firstFree token
}

func (s *Store) newReader(name string, file io.Reader) *reader {
	return &reader{scanner: newScanner(name, file), store: s, free: map[string]*Node{}}
}

// descend goes one level down. The caller comes back up.
func (r *reader) descend() {
	if r.depth++; r.depth > MaxDepth {
		r.failAt(r.token, "%w", &format.LimitError{What: "a formula nests too deeply", Limit: MaxDepth})
	}
}

// formula reads one as TPTP has it, where different binary connectives need parentheses.
func (r *reader) formula() *Node {
	s, f := r.store, r.unit()
	switch {
	case r.at("&"):
		f = r.chain(And, "&", f)
	case r.at("|"):
		f = r.chain(Or, "|", f)
	case r.accept("=>"):
		f = s.Implies(f, r.unit())
	case r.accept("<="):
		f = s.Make(Or, f, s.Not(r.unit()))
	case r.accept("<=>"):
		f = s.Make(Iff, f, r.unit())
	case r.accept("<~>"):
		f = s.Not(s.Make(Iff, f, r.unit()))
	case r.accept("~|"):
		f = s.Not(s.Make(Or, f, r.unit()))
	case r.accept("~&"):
		f = s.Not(s.Make(And, f, r.unit()))
	}
	if slices.ContainsFunc([]string{"&", "|", "=>", "<=", "<=>", "<~>", "~|", "~&"}, r.at) {
		r.failAt(r.token, "parentheses must say what this %v joins", r.token)
	}
	return f
}

func (r *reader) chain(op Op, connective string, first *Node) *Node {
	args := []*Node{first}
	for r.accept(connective) {
		args = append(args, r.unit())
	}
	return r.store.Make(op, args...)
}

func (r *reader) unit() *Node {
	r.descend()
	defer func() { r.depth-- }()
	s := r.store
	switch {
	case r.accept("("):
		f := r.formula()
		r.expect(")")
		return f
	case r.accept("~"):
		return s.Not(r.unit())
	case r.accept("!"):
		r.expect("[")
		return r.quantified(ForAll)
	case r.accept("?"):
		r.expect("[")
		return r.quantified(Exists)
	case r.kind == defined && r.text == "$true":
		r.next()
		return s.True
	case r.kind == defined && r.text == "$false":
		r.next()
		return s.False
	}
	head, args := r.application()
	switch {
	case r.accept("="):
		return s.Make(Equal, r.termOf(head, args), r.term())
	case r.accept("!="):
		return s.Not(s.Make(Equal, r.termOf(head, args), r.term()))
	case head.kind == variable:
		r.failAt(head, "the variable %s stands where a formula must", head.text)
	}
	return s.Apply(s.Symbol(Symbol{head.text, len(args), true}), args...)
}

// quantified reads on from one of a quantifier's variables.
func (r *reader) quantified(op Op) *Node {
	if r.descend(); r.kind != variable {
		r.failAt(r.token, "expected a variable, not %v", r.token)
	}
	r.bound = append(r.bound, r.next().text)
	defer func() { r.bound, r.depth = r.bound[:len(r.bound)-1], r.depth-1 }()
	if r.accept(",") {
		return r.store.Make(op, r.quantified(op))
	}
	if r.at(":") {
		r.failAt(r.token, "typed variables are not supported")
	}
	r.expect("]", ":")
	return r.store.Make(op, r.unit())
}

func (r *reader) application() (head token, args []*Node) {
	r.descend()
	defer func() { r.depth-- }()
	switch head = r.next(); head.kind {
	case variable:
	case word:
		if r.accept("(") {
			for more := true; more; more = r.accept(",") {
				args = append(args, r.term())
			}
			r.expect(")")
		}
	case number, object:
		r.failAt(head, "numbers and distinct objects, such as %v, are not supported", head)
	case defined:
		r.failAt(head, "%s is not supported here", head.text)
	default:
		r.failAt(head, "expected a term or a formula, not %v", head)
	}
	return head, args
}

func (r *reader) term() *Node { return r.termOf(r.application()) }

func (r *reader) termOf(head token, args []*Node) *Node {
	if head.kind != variable {
		return r.store.Apply(r.store.Symbol(Symbol{head.text, len(args), false}), args...)
	}
	for i, name := range slices.Backward(r.bound) {
		if name == head.text {
			return r.store.intern(Bound, nil, len(r.bound)-1-i, nil)
		}
	}
	if len(r.free) == 0 {
		r.firstFree = head
	}
	if r.free[head.text] == nil {
		r.free[head.text] = r.store.NewVariable()
	}
	return r.free[head.text]
}

// requireClosed ends a statement that may have no free variable.
func (r *reader) requireClosed() {
	if len(r.free) > 0 {
		r.failAt(r.firstFree, "no quantifier binds %s", r.firstFree.text)
	}
}

// An annotation is a general term of TPTP. A list has no head.
type annotation struct {
	head string
	args []annotation
}

var closings = map[string]string{"(": ")", "[": "]"}

// annotation reads one loosely, as nothing rests on it: any tokens, with their brackets matched.
func (r *reader) annotation() (a annotation) {
	r.descend()
	defer func() { r.depth-- }()
	if r.kind == word || r.kind == number {
		a.head = r.next().text
	}
	for first := true; r.kind != end && !r.at(",") && !r.at(")") && !r.at("]"); first = false {
		closing := closings[r.text]
		if r.next().kind != operator || closing == "" {
			continue
		}
		for more := !r.at(closing); more; more = r.accept(",") {
			if arg := r.annotation(); first {
				a.args = append(a.args, arg)
			}
		}
		r.expect(closing)
	}
	return a
}

// A statement is an annotated formula, which is closed.
type statement struct {
	name, role token
	formula    *Node
	source     annotation
}

// statement reads what follows its first word.
func (r *reader) statement(language token) (s statement) {
	switch language.text {
	case "fof", "cnf":
	case "include":
		r.failAt(language, "include is not supported; put the formulas in this file")
	case "tff", "tcf", "thf", "tpi":
		r.failAt(language, "%s is not supported; only fof and cnf are", language.text)
	default:
		r.failAt(language, "expected fof or cnf, not %v", language)
	}
	r.expect("(")
	s.name = r.name("a name")
	r.expect(",")
	s.role = r.name("a role")
	r.expect(",")
	if s.formula = r.formula(); language.text == "fof" {
		r.requireClosed()
	}
	if len(r.free) > MaxDepth {
		r.failAt(language, "%w", &format.LimitError{What: "a clause has too many variables", Limit: MaxDepth})
	} else {
		s.formula = r.store.Close(s.formula)
	}
	clear(r.free)
	if r.accept(",") {
		s.source = r.annotation()
	}
	if r.accept(",") {
		r.annotation()
	}
	r.expect(")", ".")
	return s
}

// ReadFormula reads a file that has one closed formula, either bare or annotated.
func (s *Store) ReadFormula(name string, file io.Reader) (f *Node, _ error) {
	r := s.newReader(name, file)
	ahead := *r.scanner
	if ahead.next(); r.kind == word && slices.Contains([]string{"fof", "cnf", "tff", "thf"}, r.text) && ahead.at("(") {
		f = r.statement(r.next()).formula
	} else {
		f = r.formula()
		r.requireClosed()
		r.accept(".")
	}
	if r.kind != end {
		r.failAt(r.token, "expected just one formula, but %v follows it", r.token)
	}
	return f, r.err
}
