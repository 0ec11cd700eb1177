// Package lisp reads a small part of ACL2, and evaluates it.
//
// Trust: check-thm trusts it to mean by a file what ACL2 does.
package lisp

import (
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/lratify/lratify/internal/words"
)

// A Value is an [Integer], a [Symbol], a [*Cons] or a [String].
type Value interface{ String() string }

type (
	// An Integer is never changed.
	Integer struct{ *big.Int }

	// A Symbol is its name, in upper case.
	Symbol string

	// A Cons is a pair.
	Cons struct {
		Car, Cdr Value
		line     int64 // if it was read
	}

	// A String stands for ACL2's other atoms. No term has one, but a variable may.
	String string
)

// The truth values.
const (
	Nil Symbol = "NIL"
	T   Symbol = "T"
)

// Int returns an Integer.
func Int(n int64) Integer { return Integer{big.NewInt(n)} }

// Bool returns T or Nil.
func Bool(b bool) Symbol {
	if b {
		return T
	}
	return Nil
}

// List returns a proper list.
func List(items ...Value) Value {
	var list Value = Nil
	for _, item := range slices.Backward(items) {
		list = &Cons{Car: item, Cdr: list}
	}
	return list
}

// Items returns the elements of a list, and the atom that ends it.
func Items(list Value) (items []Value, end Value) {
	for cons, more := list.(*Cons); more; cons, more = list.(*Cons) {
		items, list = append(items, cons.Car), cons.Cdr
	}
	return items, list
}

func (s Symbol) String() string { return strings.ToLower(string(s)) }
func (s String) String() string { return strconv.Quote(string(s)) }

func (c *Cons) String() string {
	items, end := Items(c)
	if end != Nil {
		items = append(items, dot, end)
	}
	return "(" + words.Join(items, " ") + ")"
}
