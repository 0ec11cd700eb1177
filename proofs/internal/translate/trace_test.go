//go:build provers

package translate

import (
	"fmt"
	"reflect"
	"strings"
)

// A trace makes calls on a struct of a flat package, and writes down the same
// calls for Coq. It ends at the first panic.
type trace struct {
	pkg      *Package
	receiver reflect.Value // a pointer
	steps    strings.Builder
	names    []string // of each result in steps
	results  []string // what Go gave for each
	state    string   // after the last call that returned
	length   int      // of that state
	panicked string   // the call that did not, if any
}

func newTrace(pkg *Package, zero any) *trace {
	receiver := reflect.ValueOf(zero)
	return &trace{pkg: pkg, receiver: receiver, state: coqValue(receiver.Elem())}
}

func (tr *trace) typeName() string { return tr.receiver.Elem().Type().Name() }

// call returns the method's results, or false if it or an earlier one panicked.
func (tr *trace) call(method string, args ...any) (results []reflect.Value, returned bool) {
	if tr.panicked != "" {
		return nil, false
	}
	f, values := tr.function(method), each(args, reflect.ValueOf)
	operands := strings.Join(each(values, coqValue), " ")
	if results, returned = try(tr.receiver.MethodByName(method), values); !returned {
		tr.panicked = fmt.Sprintf("%s %s %s", f.name, tr.state, operands)
		return nil, false
	}
	tr.state, tr.length = coqValue(tr.receiver.Elem()), totalLength(tr.receiver.Elem())

	var pattern []string
	if f.writes {
		pattern = append(pattern, "state_")
	}
	for _, result := range results {
		name := fmt.Sprintf("result_%d", len(tr.names))
		pattern = append(pattern, name)
		if result.Kind() == reflect.Bool { // so that all fit in one list
			tr.names, tr.results = append(tr.names, "Z.b2z "+name), append(tr.results, "Z.b2z "+coqValue(result))
		} else {
			tr.names, tr.results = append(tr.names, name), append(tr.results, coqValue(result))
		}
	}
	term := fmt.Sprintf("%s state_ %s", f.name, operands)
	if !f.fallible {
		term = "Ok (" + term + ")"
	}
	fmt.Fprintf(&tr.steps, "let! '(%s) := %s in ", strings.Join(pattern, ", "), term)
	return results, true
}

func (tr *trace) function(method string) *function {
	for _, d := range tr.pkg.definitions {
		if f, ok := d.(*function); ok && f.name == tr.typeName()+"_"+method {
			return f
		}
	}
	panic("no definition of " + method)
}

func try(method reflect.Value, args []reflect.Value) (results []reflect.Value, returned bool) {
	defer func() { returned = recover() == nil }()
	return method.Call(args), true
}

// totalLength returns the sum of the lengths of all the slices in a value.
func totalLength(v reflect.Value) (total int) {
	switch v.Kind() {
	case reflect.Slice:
		for _, item := range items(v) {
			total += 1 + totalLength(item)
		}
	case reflect.Struct:
		for _, field := range v.Fields() {
			total += totalLength(field)
		}
	}
	return total
}

// claims says that Coq gets each result, the whole final state and its total length, and
// then panics if Go did.
func (tr *trace) claims() []claim {
	claims := []claim{{
		fmt.Sprintf("let state_ := %s_zero in %sOk (state_, %[1]s_total_length state_, [%[3]s] : list Z)", tr.typeName(), &tr.steps, strings.Join(tr.names, "; ")),
		fmt.Sprintf("Ok (%s, %d, [%s])", tr.state, tr.length, strings.Join(tr.results, "; ")),
	}}
	if tr.panicked != "" {
		claims = append(claims, claim{tr.panicked, "Panic"})
	}
	return claims
}
