package lisp

// This file has what is defined before a file is read.

import (
	_ "embed"
	"regexp"
	"slices"
	"strings"
	"sync"
)

var (
	//go:embed prelude.lisp
	prelude string

	//go:embed library.lisp
	library string
)

// hidden opens the name of a built-in function that only the library may call.
const hidden = "%"

// libraryPrimitives are wrapped in functions, so that a file may define their names anew.
var libraryPrimitives = map[Symbol]primitive{
	"FLOOR": {Floor, 2}, "MOD": {Mod, 2}, "LOGNOT": {Lognot, 1}, "BINARY-LOGAND": {Logand, 2}, "ASH": {Ash, 2},
	"%FRACTION": {Fraction, 0}, "%STRING-LENGTH": {StringLength, 1}, "%STRING-REVERSE": {StringReverse, 1},
	"%STRING-REMOVE-DUPLICATES": {StringRemoveDuplicates, 1},
}

// groundZero is ACL2's name for the world that every file starts from. It is never changed.
var groundZero = sync.OnceValue(func() *world {
	w := newWorld()
	w.builtins, w.builtin = w.functions, true
	w.load(strings.NewReader(prelude))
	for _, function := range w.functions {
		function.reserved = true
	}
	for name, p := range libraryPrimitives {
		body := &Term{Op: p.op}
		for slot := range p.arity {
			body.Operands = append(body.Operands, &Term{Op: Variable, Slot: slot})
		}
		function := w.declare(name, p.arity)
		function.Slots, function.Body = p.arity, body
	}
	w.load(strings.NewReader(library))
	if len(w.Symbols) > 2 {
		panic("lisp: the library quotes a symbol, which a file's table would lack")
	}
	return w
})

// libraryMacros matches the macros whose names a file may give to functions of its own.
var libraryMacros = regexp.MustCompile(`^(C[AD]{2,4}R|LIST\*|/|LOG(AND|IOR|XOR|EQV))$`)

func (s *scope) libraryMacro(name Symbol, args []*Term, takes func(...int)) *Term {
	bitwise := func(identity int64) *Term {
		return fold(args, s.constant(Int(identity)), func(a, b *Term) *Term { return s.apply(s.builtins["BINARY-"+name], a, b) })
	}
	switch name {
	case "LOGAND", "LOGEQV":
		return bitwise(-1)
	case "LOGIOR", "LOGXOR":
		return bitwise(0)
	case "LIST*":
		takes(max(1, len(args)))
		return fold(args, nil, func(a, b *Term) *Term { return s.op(MakeCons, a, b) })
	case "/":
		if takes(2, 1); len(args) == 1 {
			args = []*Term{s.constant(Int(1)), args[0]}
		}
		return s.apply(s.builtins["%/"], args...)
	}
	takes(1)
	term := args[0]
	for _, letter := range slices.Backward([]byte(name[1 : len(name)-1])) {
		term = s.op(primitives[Symbol([]byte{'C', letter, 'R'})].op, term)
	}
	return term
}
