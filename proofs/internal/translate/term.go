package translate

import (
	"go/types"
	"slices"
)

// A term is an expression of the small functional language that both provers
// are printed from.
type term interface{ parts() []term }

type (
	variable string
	global   string // a named constant
	boolean  bool
	integer  struct{ digits, note string }
	list     []term

	// A primitive is an operation that each printer has a name for.
	primitive struct {
		name string
		args []term
	}

	// A call applies a generated function.
	call struct {
		name string
		args []term
	}

	// A let names the values of a term. If that is fallible, a failure ends the function.
	let struct {
		names       []string
		value, body term
		fallible    bool
	}

	choice struct{ test, then, otherwise term }

	// A result gives the values of a function, or of an arm of an if.
	result struct{ values []term }

	abort struct{}
)

func (variable) parts() []term    { return nil }
func (global) parts() []term      { return nil }
func (boolean) parts() []term     { return nil }
func (integer) parts() []term     { return nil }
func (abort) parts() []term       { return nil }
func (t list) parts() []term      { return t }
func (t primitive) parts() []term { return t.args }
func (t *call) parts() []term     { return t.args }
func (t let) parts() []term       { return []term{t.value, t.body} }
func (t choice) parts() []term    { return []term{t.test, t.then, t.otherwise} }
func (t *result) parts() []term   { return t.values }

func op(name string, args ...term) term { return primitive{name, args} }

func variables(names []string) []term {
	return each(names, func(name string) term { return variable(name) })
}

func each[From, To any](xs []From, f func(From) To) (ys []To) {
	for _, x := range xs {
		ys = append(ys, f(x))
	}
	return ys
}

// contains reports whether some part of t, or t itself, matches.
func contains(t term, match func(term) bool) bool {
	return match(t) || slices.ContainsFunc(t.parts(), func(part term) bool { return contains(part, match) })
}

// canFail reports whether evaluating t may panic or get stuck.
func canFail(t term) bool {
	return contains(t, func(t term) bool {
		binding, _ := t.(let)
		_, aborts := t.(abort)
		return aborts || binding.fallible
	})
}

// assigns reports whether t gives the variable a new value.
func assigns(t term, v *types.Var) bool {
	return contains(t, func(t term) bool { binding, _ := t.(let); return slices.Contains(binding.names, v.Name()) })
}

// A definition is a *namedType, *constant or *function.
type definition any

type namedType struct {
	name       string
	underlying types.Type
}

type constant struct{ name, digits string }

type function struct {
	name     string
	params   []*types.Var
	results  []types.Type // the receiver's first, if the function changes it
	body     term
	fallible bool
	writes   bool // whether it may change its receiver

	// A loop, with the code after it, is a function that recurs on the list
	// named todo. It is body on a list that starts with item, and done on an
	// empty one.
	item string
	done term
}

const todo = "todo_"
