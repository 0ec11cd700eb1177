package lisp

import (
	"cmp"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/lratify/lratify/internal/trusted"
	"github.com/lratify/lratify/internal/words"
)

// A world holds what has been defined so far, as ACL2's logical world does.
type world struct {
	File
	functions map[Symbol]*Function
	builtins  map[Symbol]*Function // those of the prelude and the library
	constants map[Symbol]Value
	noted     map[*Cons]bool // the conses of the constants
	builtin   bool           // while the prelude and the library are read
}

func newWorld() *world {
	w := &world{functions: map[Symbol]*Function{}, constants: map[Symbol]Value{}, noted: map[*Cons]bool{}}
	w.Index = map[Symbol]int{}
	w.note(List(Nil, T))
	return w
}

// Load reads a file of definitions and conjectures, which may be compressed, to its end
// or its first fault. The error is a [*format.InputError], with the line.
func Load(name string, file io.Reader) (_ *File, err error) {
	defer catch(name, &err)
	w := newWorld()
	w.builtins = groundZero().functions
	w.load(trusted.Unpack(file))
	return &w.File, nil
}

func (w *world) load(text io.Reader) {
	for f := range read(text, fileLimits) {
		w.event(f)
	}
}

// function returns what a name calls, or nil. A file's own function comes before the library's.
func (w *world) function(name Symbol) *Function {
	if strings.HasPrefix(string(name), hidden) {
		return w.functions[name]
	}
	return cmp.Or(w.functions[name], w.builtins[name])
}

// declare enters a function that has no body yet.
func (w *world) declare(name Symbol, arity int) *Function {
	function := &Function{Name: name, Arity: arity, Builtin: w.builtin}
	if w.builtin { // messages name a hidden function by the one that it serves
		function.Name = Symbol(strings.TrimPrefix(string(name), hidden))
	}
	w.functions[name] = function
	return function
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

func opensWith(f form, names ...Symbol) bool {
	cons, ok := f.Value.(*Cons)
	return ok && slices.ContainsFunc(names, func(name Symbol) bool { return cons.Car == name })
}

func (w *world) event(f form) {
	switch items := parts(f); {
	case opensWith(f, "DEFUN", "DEFUND"):
		w.define([]form{f})
	case opensWith(f, "MUTUAL-RECURSION"):
		w.define(items[1:])
	case opensWith(f, "DEFCONST") && len(items) == 3:
		w.defineConstant(items[1], items[2])
	case opensWith(f, "CHECK-THM") && len(items) == 2:
		w.Conjectures = append(w.Conjectures, w.conjecture(items[1], f.line))
	case opensWith(f, "THM") && len(items) >= 2:
		checkOptions(items[2:], ":HINTS", ":INSTRUCTIONS", ":OTF-FLG")
		w.Conjectures = append(w.Conjectures, w.conjecture(items[1], f.line))
	case opensWith(f, "DEFTHM", "DEFTHMD"):
		if len(items) < 3 || !isName(items[1]) {
			fail(f.line, "a theorem is (%s NAME TERM), with any options after the term", items[0])
		}
		checkOptions(items[3:], ":HINTS", ":INSTRUCTIONS", ":OTF-FLG", ":RULE-CLASSES")
		w.Conjectures = append(w.Conjectures, w.conjecture(items[2], f.line))
	case opensWith(f, "LOCAL") && len(items) == 2:
		w.event(items[1])
	case opensWith(f, "INCLUDE-BOOK"): // which is not read, and might define the two names that are not ACL2's
		w.builtins = maps.Clone(w.builtins)
		delete(w.builtins, "NATURALP")
		delete(w.builtins, "N-")
	case opensWith(f, "IN-THEORY", "VERIFY-GUARDS"): // neither changes what a term means
	case opensWith(f, "IN-PACKAGE") && len(items) == 2 && items[1].Value == String("ACL2"):
	default:
		fail(f.line, "%.40s is outside the language: a file has (defun ...), (mutual-recursion ...), (defconst NAME TERM), (defthm NAME TERM) and (check-thm TERM)", f)
	}
}

// checkOptions checks the keywords of a theorem. Their values only steer ACL2's prover, and are ignored.
func checkOptions(options []form, keywords ...Symbol) {
	for pair := range slices.Chunk(options, 2) {
		if keyword, _ := pair[0].Value.(Symbol); len(pair) < 2 || !slices.Contains(keywords, keyword) {
			fail(pair[0].line, "%.40s cannot follow the term: an option is %s, and then its value", pair[0], words.Series(keywords, "or"))
		}
	}
}

func isName(f form) bool {
	symbol, _ := f.Value.(Symbol)
	return isPlain(symbol)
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
		if !opensWith(f, "DEFUN", "DEFUND") || len(items) < 4 {
			fail(f.line, "a definition is (defun NAME (VARIABLES) BODY)")
		}
		name, _ := items[1].Value.(Symbol)
		reserved := isOperator(name) || w.builtins[name] != nil && w.builtins[name].reserved
		if !isPlain(name) || reserved || w.functions[name] != nil {
			fail(f.line, "%s cannot be defined: the name is taken", items[1])
		}
		function := w.declare(name, len(parts(items[2])))
		group, inGroup[function] = append(group, function), true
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
