package smtlib

import (
	"io"
	"slices"

	"github.com/lratify/lratify/apps/internal/smt/sexpr"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

// A Script reads commands, and keeps the declarations and assertions that are in force.
type Script struct {
	*Scope
	Assertions []Assertion // oldest first

	// Interpolates allows get-interpolants, whose arguments are left to the caller.
	Interpolates bool

	reader       *sexpr.Reader
	level        int           // how many pushes have not been popped
	declarations []declaration // oldest first
	global       bool          // pop leaves declarations alone
	begun        bool          // there has been a logic, or a command that it would bear on
}

// An Assertion is a formula that is in force.
type Assertion struct {
	Term  term.Term
	Name  string // as a core lists it, or ""
	Level int
	At    sexpr.Expr // has only the place
}

// A declaration is of a sort, or else of a symbol.
type declaration struct {
	name   string
	symbol *symbol
	level  int
}

// A Command is one that has been read and, if it changes what is in force, carried out.
type Command struct {
	Name string
	*sexpr.Expr

	// Terms has the assumptions of check-sat-assuming, and the terms of get-value.
	Terms []term.Term
}

// IsQuery reports whether the command asks for satisfiability.
func (c Command) IsQuery() bool { return c.Name == "check-sat" || c.Name == "check-sat-assuming" }

// NewScript returns a Script that has read nothing.
func NewScript(name string, file io.Reader) *Script {
	s := &Script{Scope: NewScope(term.NewStore(), name), reader: sexpr.NewReader(name, file)}
	s.define = s.declare
	return s
}

// Functions returns those that are declared, oldest first.
func (s *Script) Functions() (functions []*term.Function) {
	for _, d := range s.declarations {
		if d.symbol != nil && !d.symbol.defined {
			functions = append(functions, d.symbol.Function)
		}
	}
	return functions
}

// Latest returns the function that has just been declared.
func (s *Script) Latest() *term.Function {
	return s.declarations[len(s.declarations)-1].symbol.Function
}

// Formulas returns the assertions that are in force, and then a query's assumptions.
func (s *Script) Formulas(query Command) (formulas []term.Term) {
	for _, a := range s.Assertions {
		formulas = append(formulas, a.Term)
	}
	return append(formulas, query.Terms...)
}

// ReadFormula reads a formula of another file, with the names that are in force. It cannot add to those.
func (s *Script) ReadFormula(file string, e *sexpr.Expr) (term.Term, error) {
	defer func(own string) { s.File, s.define = own, s.declare }(s.File)
	s.File, s.define = file, nil
	return s.TermOf(term.Bool, e)
}

// Next reads a command. It returns io.EOF at the end of the file, and otherwise a [*format.InputError].
func (s *Script) Next() (Command, error) {
	e, err := s.reader.Next()
	if err != nil {
		return Command{}, err
	}
	if len(e.Items) == 0 || e.Items[0].Kind != sexpr.Symbol {
		return Command{}, s.errorf(&e, "%s is not a command", e.Brief())
	}
	c := Command{Name: e.Items[0].Text, Expr: &e}
	if c.Name == "get-interpolants" && s.Interpolates {
		return c, nil
	} else if c.Name == "get-interpolants" {
		return c, s.errorf(&e, "the command get-interpolants is not supported here; lratify interpolate reads it")
	}
	shape, takes := shapeOf(c.Name)
	if takes == "" {
		return c, s.errorf(&e, "the command %s is not supported", e.Items[0].Brief())
	}
	if !slices.ContainsFunc(shape, func(kinds string) bool { return fits(e.Items[1:], kinds) }) {
		return c, s.errorf(&e, "%s takes %s", c.Name, takes)
	}
	return c, s.carryOut(&c, e.Items[1:])
}

// shapeOf returns the forms that a command's arguments may have, and that in words. A letter
// stands for a symbol, a numeral, a keyword, a text or a list, and a dot for anything.
func shapeOf(command string) (shapes []string, takes string) {
	switch command {
	case "set-logic":
		return []string{"s"}, "the name of a logic"
	case "set-info":
		return []string{"k", "k."}, "a keyword, and perhaps a value"
	case "set-option":
		return []string{"k."}, "a keyword and a value"
	case "declare-sort":
		return []string{"s", "sn"}, "a name and a numeral"
	case "declare-const":
		return []string{"s."}, "a name and a sort"
	case "declare-fun":
		return []string{"sl."}, "a name, a list of sorts and a sort"
	case "define-fun":
		return []string{"sl.."}, "a name, a list of parameters, a sort and a term"
	case "assert":
		return []string{"."}, "one term"
	case "push", "pop":
		return []string{"", "n"}, "a numeral"
	case "check-sat-assuming", "get-value":
		return []string{"l"}, "a list of terms"
	case "echo":
		return []string{"t"}, "a string"
	case "check-sat", "get-model", "get-unsat-core", "exit":
		return []string{""}, "no argument"
	}
	return nil, ""
}

func fits(args []sexpr.Expr, kinds string) bool {
	return slices.EqualFunc(args, []byte(kinds), func(arg sexpr.Expr, kind byte) bool {
		return kind == '.' || kind == 's' && arg.IsSymbol() || kind == 'n' && arg.Kind == sexpr.Numeral ||
			kind == 'k' && arg.Kind == sexpr.Keyword || kind == 't' && arg.Kind == sexpr.String || kind == 'l' && arg.Kind == sexpr.List
	})
}

func (s *Script) carryOut(c *Command, args []sexpr.Expr) error {
	switch c.Name {
	case "set-logic":
		return s.setLogic(&args[0])
	case "set-option":
		if args[0].Is(":global-declarations") {
			if s.global = args[1].Is("true"); s.level > 0 {
				return s.errorf(&args[0], ":global-declarations cannot change after a push")
			}
		}
	case "declare-sort":
		return s.declareSort(args)
	case "declare-const":
		return s.declareFunction(&args[0], nil, &args[1])
	case "declare-fun":
		return s.declareFunction(&args[0], args[1].Items, &args[2])
	case "define-fun":
		f, err := s.definition(c.Expr)
		if err != nil {
			return err
		}
		return s.declare(&args[0], f)
	case "assert":
		return s.assert(c.Expr, &args[0])
	case "push", "pop":
		return s.changeLevel(c, args)
	case "check-sat-assuming", "get-value":
		c.Terms = make([]term.Term, len(args[0].Items))
		for i := range c.Terms {
			var err error
			if e := &args[0].Items[i]; c.IsQuery() {
				c.Terms[i], err = s.TermOf(term.Bool, e)
			} else {
				c.Terms[i], err = s.Term(e)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// setLogic refuses a logic that has what is not supported. It does not hold a script to the logic that it names.
func (s *Script) setLogic(name *sexpr.Expr) error {
	if s.begun {
		return s.errorf(name, "set-logic comes once, before any declaration or assertion")
	}
	s.begun = true
	switch name.Text {
	case "HORN":
		if s.Quantifiers == nil {
			return s.errorf(name, "the logic HORN is not supported here; lratify mc reads it")
		}
	case "QF_LRA", "QF_RDL", "QF_UFLRA":
		s.numerals = term.Real
	case "QF_LIRA", "QF_UFLIRA", "ALL":
		s.mixed = true
	case "QF_UF", "QF_LIA", "QF_IDL", "QF_UFLIA", "QF_UFIDL", "QF_BV":
	default:
		return s.errorf(name, "the logic %s is not supported", name.Brief())
	}
	return nil
}

func (s *Script) declareSort(args []sexpr.Expr) error {
	name := &args[0]
	if _, known := s.sorts[name.Text]; known {
		return s.errorf(name, "the sort %s is declared already", name.Brief())
	}
	if len(args) > 1 && args[1].Text != "0" {
		return s.errorf(&args[1], "a sort with parameters is not supported")
	}
	s.sorts[name.Text] = s.Terms.NewSort(name.Text)
	s.note(declaration{name: name.Text})
	return nil
}

func (s *Script) declareFunction(name *sexpr.Expr, domain []sexpr.Expr, result *sexpr.Expr) error {
	f, err := s.declaration(name, domain, result)
	if err != nil {
		return err
	}
	if hasBits := func(sort term.Sort) bool { return sort.Width() > 0 }; s.Quantifiers == nil && len(domain) > 0 && (hasBits(f.Range) || slices.ContainsFunc(f.Domain, hasBits)) {
		return s.errorf(name, "%s is an uninterpreted function of bit-vectors, which is not supported", name.Brief())
	}
	return s.declare(name, f)
}

func (s *Script) declare(name *sexpr.Expr, f *symbol) error {
	if err := s.checkFresh(name); err != nil {
		return err
	}
	s.symbols[name.Text] = f
	s.note(declaration{name: name.Text, symbol: f})
	return nil
}

func (s *Script) note(d declaration) {
	if s.begun = true; !s.global {
		d.level = s.level
	}
	s.declarations = append(s.declarations, d)
}

func (s *Script) assert(command, e *sexpr.Expr) error {
	t, err := s.TermOf(term.Bool, e)
	if err != nil {
		return err
	}
	assertion := Assertion{Term: t, Level: s.level, At: sexpr.Expr{Line: command.Line, Column: command.Column}}
	if i := slices.IndexFunc(e.Items, func(item sexpr.Expr) bool { return item.Is(":named") }); e.Opens("!") && i > 0 {
		assertion.Name = sexpr.Name(e.Items[i+1].Text)
	}
	s.begun, s.Assertions = true, append(s.Assertions, assertion)
	return nil
}

func (s *Script) changeLevel(c *Command, args []sexpr.Expr) (err error) {
	count := 1
	if len(args) > 0 {
		if count, err = s.index(&args[0]); err != nil {
			return err
		}
	}
	if c.Name == "push" {
		s.level += count
		return nil
	}
	if count > s.level {
		return s.errorf(c.Expr, "this pops %d, but only %d have been pushed", count, s.level)
	}
	s.level -= count
	for len(s.Assertions) > 0 && s.Assertions[len(s.Assertions)-1].Level > s.level {
		s.Assertions = s.Assertions[:len(s.Assertions)-1]
	}
	for len(s.declarations) > 0 && s.declarations[len(s.declarations)-1].level > s.level {
		d := s.declarations[len(s.declarations)-1]
		if s.declarations = s.declarations[:len(s.declarations)-1]; d.symbol == nil {
			delete(s.sorts, d.name)
		} else {
			delete(s.symbols, d.name)
		}
	}
	return nil
}
