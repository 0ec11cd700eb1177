package tptp

import (
	"io"
	"strconv"
	"strings"
)

// A Side is A or B or, of a symbol that both have, Shared.
type Side uint8

// The sides.
const (
	A Side = 1 + iota
	B
	Shared = A | B
)

// String returns Vampire's word for A or B.
func (s Side) String() string { return map[Side]string{A: "left", B: "right"}[s] }

var sidesByName = map[string]Side{"left": A, "right": B}

// An Input is one of a problem's formulas. A conjecture has been negated.
type Input struct {
	Name    string
	Side    Side
	Formula *Node
	IsGoal  bool // it is a negated conjecture, which matters only to a prover's heuristics
}

// A Problem asks for an interpolant of A and B.
type Problem struct {
	*Store
	Inputs []Input
	Sides  map[*Symbol]Side // whose formulas have each symbol
}

// Formulas returns those of one side or, for Shared, of both.
func (p *Problem) Formulas(side Side) (formulas []*Node) {
	for _, input := range p.Inputs {
		if input.Side&side != 0 {
			formulas = append(formulas, input.Formula)
		}
	}
	return formulas
}

// A problemReader follows Vampire's directives.
type problemReader struct {
	*reader
	side         Side // of the present section, or 0
	declarations []declaration
}

// A declaration says that a symbol belongs to one side.
type declaration struct {
	at     token
	symbol *Symbol
	side   Side
}

// ReadProblem reads a problem in fof and cnf, with Vampire's directives.
func ReadProblem(name string, file io.Reader) (*Problem, error) {
	p := &Problem{Store: NewStore(), Sides: map[*Symbol]Side{}}
	r := problemReader{reader: p.newReader(name, file)}
	for hasConjecture := false; r.kind != end; {
		first := r.name("fof, cnf or vampire")
		if first.text == "vampire" {
			r.directive()
			continue
		}
		s := r.statement(first)
		switch s.role.text {
		case "axiom", "hypothesis", "definition", "assumption", "lemma", "theorem", "corollary", "plain", "negated_conjecture":
		case "conjecture":
			if hasConjecture {
				r.failAt(s.role, "a second conjecture is not supported, as provers differ on what it means")
			}
			hasConjecture, s.formula = true, p.Not(s.formula)
		default:
			r.failAt(s.role, "the role %v is not supported", s.role)
		}
		if r.side == 0 {
			r.failAt(first, "%v is on neither side; put it after vampire(left_formula). or vampire(right_formula).", s.name)
		}
		p.Inputs = append(p.Inputs, Input{s.name.text, r.side, s.formula, strings.HasSuffix(s.role.text, "conjecture")})
	}
	if len(p.Inputs) == 0 {
		r.failAt(r.token, "the problem has no formulas")
	}
	for _, side := range []Side{A, B} {
		for _, symbol := range Symbols(p.Formulas(side)...) {
			p.Sides[symbol] |= side
		}
	}
	for _, d := range r.declarations {
		if other := Shared &^ d.side; p.Sides[d.symbol]&other != 0 {
			r.failAt(d.at, "%v is declared %v, but a formula on the %v has it", d.at, d.side, other)
		}
	}
	return p, r.err
}

func (r *problemReader) directive() {
	r.expect("(")
	switch name := r.name("a directive"); name.text {
	case "left_formula":
		r.side = A
	case "right_formula":
		r.side = B
	case "end_formula":
		r.side = 0
	case "symbol":
		r.declaration()
	case "option": // these steer Vampire's own search
		for r.accept(",") {
			r.annotation()
		}
	default:
		r.failAt(name, "the directive %v is not supported", name)
	}
	r.expect(")", ".")
}

func (r *problemReader) declaration() {
	field := func(what string) token {
		r.expect(",")
		return r.name(what)
	}
	kind, name, count, colour := field("function or predicate"), field("a symbol"), field("an arity"), field("left or right")
	switch arity, err := strconv.Atoi(count.text); {
	case kind.text != "function" && kind.text != "predicate":
		r.failAt(kind, "expected function or predicate, not %v", kind)
	case err != nil:
		r.failAt(count, "expected an arity, not %v", count)
	case sidesByName[colour.text] != 0:
		symbol := r.store.Symbol(Symbol{name.text, arity, kind.text == "predicate"})
		r.declarations = append(r.declarations, declaration{name, symbol, sidesByName[colour.text]})
	case colour.text != "skip":
		r.failAt(colour, "expected left or right, not %v", colour)
	}
}
