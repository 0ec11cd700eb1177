package lisp

import (
	_ "embed"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/lratify/lratify/internal/trusted"
)

//go:embed prelude.lisp
var prelude string

// A world holds what has been defined so far, as ACL2's logical world does.
type world struct {
	File
	functions map[Symbol]*Function
	constants map[Symbol]Value
	noted     map[*Cons]bool // the conses of the constants
	builtin   bool           // while the prelude is read
}

// Load reads a file of definitions and conjectures, which may be compressed, to its end
// or its first fault. The error is a [*format.InputError], with the line.
func Load(name string, file io.Reader) (_ *File, err error) {
	defer catch(name, &err)
	w := &world{functions: map[Symbol]*Function{}, constants: map[Symbol]Value{}, noted: map[*Cons]bool{}, builtin: true}
	w.Index = map[Symbol]int{}
	w.note(List(Nil, T))
	for _, source := range []io.Reader{strings.NewReader(prelude), trusted.Unpack(file)} {
		for f := range read(source, fileLimits) {
			w.event(f)
		}
		w.builtin = false
	}
	return &w.File, nil
}

// note takes in the symbols of a constant.
func (w *world) note(value Value) {
	for cons, more := value.(*Cons); more && !w.noted[cons]; cons, more = value.(*Cons) {
		w.noted[cons], value = true, cons.Cdr
		w.note(cons.Car)
	}
	if symbol, ok := value.(Symbol); ok {
		if _, known := w.Index[symbol]; !known {
			w.Index[symbol], w.Symbols = len(w.Symbols), append(w.Symbols, symbol)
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
	case opensWith(f, "DEFCONST") && len(items) == 3:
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
	inGroup := map[*Function]bool{}
	for _, f := range forms {
		items := parts(f)
		if !opensWith(f, "DEFUN") || len(items) < 4 {
			fail(f.line, "a definition is (defun NAME (VARIABLES) BODY)")
		}
		name, isSymbol := items[1].Value.(Symbol)
		old := w.functions[name]
		replaceable := old == nil || old.Builtin && (name == "NATURALP" || name == "N-")
		if !isSymbol || !isPlain(name) || isOperator(name) || !replaceable {
			fail(f.line, "%s cannot be defined: the name is taken", items[1])
		}
		w.functions[name] = &Function{Name: name, Arity: len(parts(items[2])), Builtin: w.builtin}
		group, inGroup[w.functions[name]] = append(group, w.functions[name]), true
	}
	for i, f := range forms {
		items, s := parts(f), w.newScope()
		s.bind(parts(items[2]))
		last := len(items) - 1
		group[i].Body = s.body(append(slices.DeleteFunc(items[3:last], isString), items[last]), f.line) // a string there is documentation
		group[i].Slots = s.slots
		for callee := range s.called {
			group[i].Recursive = group[i].Recursive || inGroup[callee]
		}
	}
}

func (w *world) conjecture(f form, line int64) *Conjecture {
	c, s := &Conjecture{Line: line}, w.newScope()
	s.free = map[Symbol]int{}
	for opensWith(f, "IMPLIES") && len(parts(f)) == 3 {
		c.Hypotheses, f = append(c.Hypotheses, s.expand(parts(f)[1])), parts(f)[2]
	}
	c.Conclusion = s.expand(f)
	c.Slots = s.slots
	for _, name := range slices.SortedFunc(maps.Keys(s.free), func(a, b Symbol) int { return s.free[a] - s.free[b] }) {
		c.Variables = append(c.Variables, Free{name, s.free[name]})
	}
	return c
}
