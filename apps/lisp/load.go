package lisp

import (
	_ "embed"
	"slices"
	"strings"
)

//go:embed prelude.lisp
var prelude []byte

// A world is what has been defined so far.
type world struct {
	File
	functions map[Symbol]*Function
	constants map[Symbol]Value
	noted     map[Value]bool // the symbols and conses of the constants
	builtin   bool           // while the prelude is read
}

// Load reads a file of definitions and conjectures. The error is a
// [*format.InputError], with the line.
func Load(name string, data []byte) (_ *File, err error) {
	defer catch(name, &err)
	w := &world{functions: map[Symbol]*Function{}, constants: map[Symbol]Value{}, noted: map[Value]bool{}, builtin: true}
	w.note(List(Nil, T))
	for _, source := range [][]byte{prelude, data} {
		for _, f := range read(source, fileLimits) {
			w.event(f)
		}
		w.builtin = false
	}
	return &w.File, nil
}

// note takes in the symbols of a constant.
func (w *world) note(value Value) {
	for !w.noted[value] {
		switch v := value.(type) {
		case Integer:
			return
		case Symbol:
			w.noted[v], w.Symbols = true, append(w.Symbols, v)
		case *Cons:
			w.noted[v], value = true, v.Cdr
			w.note(v.Car)
		default:
			w.noted[v] = true
		}
	}
}

// parts returns the elements of a proper list, each with its line.
func parts(f form) (items []form) {
	list := f.Value
	for cons, more := list.(*Cons); more; cons, more = list.(*Cons) {
		items, list = append(items, form{cons.Car, max(f.line, cons.line)}), cons.Cdr
	}
	if list != Nil {
		fail(f.line, "%.40s should be a list", f)
	}
	return items
}

func opensWith(f form, name Symbol) bool {
	cons, ok := f.Value.(*Cons)
	return ok && cons.Car == name
}

func (w *world) event(f form) {
	switch items := parts(f); {
	case opensWith(f, "DEFUN"):
		w.define([]form{f})
	case opensWith(f, "MUTUAL-RECURSION"):
		w.define(items[1:])
	case opensWith(f, "DEFCONST") && (len(items) == 3 || len(items) == 4 && isString(items[3])):
		w.defineConstant(items[1], items[2])
	case opensWith(f, "CHECK-THM") && len(items) == 2:
		w.Conjectures = append(w.Conjectures, w.conjecture(items[1], f.line))
	case opensWith(f, "IN-PACKAGE") && len(items) == 2 && items[1].Value == String("ACL2"):
	default:
		fail(f.line, "%.40s is outside the language: a file has (defun ...), (mutual-recursion ...), (defconst NAME TERM) and (check-thm TERM)", f)
	}
}

func isString(f form) bool {
	_, is := f.Value.(String)
	return is
}

func isConstantName(s Symbol) bool {
	return len(s) > 2 && strings.HasPrefix(string(s), "*") && strings.HasSuffix(string(s), "*")
}

func (w *world) defineConstant(name, body form) {
	symbol, _ := name.Value.(Symbol)
	if !isConstantName(symbol) || w.constants[symbol] != nil {
		fail(name.line, "%s is no new name of the form *name*", name)
	}
	s := w.newScope()
	term := s.expand(body)
	value, err := Evaluate(term, make([]Value, s.slots))
	if err != nil {
		fail(body.line, "%s: %w", name, err)
	}
	w.constants[symbol] = value
}

// define takes functions that may call each other.
func (w *world) define(forms []form) {
	var group []*Function
	for _, f := range forms {
		items := parts(f)
		if !opensWith(f, "DEFUN") || len(items) < 4 {
			fail(f.line, "a definition is (defun NAME (VARIABLES) BODY)")
		}
		name, isSymbol := items[1].Value.(Symbol)
		old := w.functions[name]
		replaceable := old == nil || old.Builtin && (name == "NATURALP" || name == "N-")
		if !isSymbol || isReserved(name) || !replaceable {
			fail(f.line, "%s cannot be defined: the name is taken", items[1])
		}
		w.functions[name] = &Function{Name: name, Arity: len(parts(items[2])), Builtin: w.builtin}
		group = append(group, w.functions[name])
	}
	for i, f := range forms {
		items, s := parts(f), w.newScope()
		s.bind(parts(items[2]))
		group[i].Body = s.body(items[3:], f.line)
		group[i].Slots, group[i].Recursive = s.slots, slices.ContainsFunc(group, func(other *Function) bool { return s.called[other] })
	}
}

func (w *world) conjecture(f form, line int64) *Conjecture {
	c, s := &Conjecture{Line: line}, w.newScope()
	s.free = &c.Variables
	for opensWith(f, "IMPLIES") && len(parts(f)) == 3 {
		c.Hypotheses, f = append(c.Hypotheses, s.expand(parts(f)[1])), parts(f)[2]
	}
	c.Conclusion = s.expand(f)
	c.Slots = s.slots
	return c
}
