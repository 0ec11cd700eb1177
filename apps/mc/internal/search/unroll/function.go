package unroll

// This file has Boolean functions of a few arguments.

import (
	"math/bits"
	"slices"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
)

// maxArity is the most arguments that a cell may have.
const maxArity = 6

// A table is a truth table. Argument i is true in the rows whose number has bit i.
type table uint64

const always = ^table(0)

// argument has the table of each argument by itself.
var argument = [maxArity]table{0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc, 0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000}

func (t table) cofactors(i int) (ifFalse, ifTrue table) {
	ifFalse, ifTrue = t&^argument[i], t&argument[i]
	return ifFalse | ifFalse<<(1<<i), ifTrue | ifTrue>>(1<<i)
}

func (t table) dependsOn(i int) bool {
	ifFalse, ifTrue := t.cofactors(i)
	return ifFalse != ifTrue
}

// signed negates the table if the literal is negated.
func (t table) signed(l aig.Lit) table { return t ^ -table(l&1) }

// A product is a conjunction. Bit 2i stands for argument i, and bit 2i+1 for its negation.
type product uint16

// cover appends an irredundant sum of products of the first n arguments, which lies between two
// functions, and returns its table too (Minato and Morreale). Each product also gets the given factors.
func cover(sum []product, lower, upper table, n int, factors product) ([]product, table) {
	if lower == 0 {
		return sum, 0
	} else if upper == always {
		return append(sum, factors), always
	}
	n--
	lower0, lower1 := lower.cofactors(n)
	upper0, upper1 := upper.cofactors(n)
	sum, ifFalse := cover(sum, lower0&^upper1, upper0, n, factors|2<<(2*n))
	sum, ifTrue := cover(sum, lower1&^upper0, upper1, n, factors|1<<(2*n))
	sum, either := cover(sum, lower0&^ifFalse|lower1&^ifTrue, upper0&upper1, n, factors)
	return sum, ifFalse&^argument[n] | ifTrue&argument[n] | either
}

// A function has the products that make it true, and then those that make it false. Each gives a clause.
type function [2][]product

func (f *function) of(arguments *[maxArity]table) (sum table) {
	for _, factors := range f[0] {
		all := always
		for ; factors != 0; factors &= factors - 1 {
			factor := bits.TrailingZeros16(uint16(factors))
			all &= arguments[factor/2].signed(aig.Lit(factor))
		}
		sum |= all
	}
	return sum
}

// functions remembers those that have been worked out, as a circuit has few.
type functions map[table]*function

func (known functions) get(t table) *function {
	f := known[t]
	if f == nil {
		f = new(function)
		f[0], _ = cover(nil, t, t, maxArity, 0)
		f[1], _ = cover(nil, ^t, ^t, maxArity, 0)
		known[t] = f
	}
	return f
}

// A support is a set of variables, as positive literals in rising order.
type support struct {
	lits [maxArity]aig.Lit
	size int32
}

func (s *support) all() []aig.Lit { return s.lits[:s.size] }

// add puts in the variables of some literals, and reports whether there was room.
func (s *support) add(lits []aig.Lit) bool {
	for _, l := range lits {
		if l &^= 1; l == aig.False || slices.Contains(s.all(), l) {
			continue
		} else if s.size == maxArity {
			return false
		}
		i := s.size
		for s.size++; i > 0 && s.lits[i-1] > l; i-- {
			s.lits[i] = s.lits[i-1]
		}
		s.lits[i] = l
	}
	return true
}

// apply returns the table, over the support, of a function of some literals. Any other variable counts as false.
func (s *support) apply(f *function, lits []aig.Lit) table {
	var arguments [maxArity]table
	for i, l := range lits {
		if place := slices.Index(s.all(), l&^1); place >= 0 {
			arguments[i] = argument[place]
		}
		arguments[i] = arguments[i].signed(l)
	}
	return f.of(&arguments)
}

// neededBy returns the part of the support that a table over it depends on.
func (s *support) neededBy(t table) (needed support) {
	for i, l := range s.all() {
		if t.dependsOn(i) {
			needed.lits[needed.size] = l
			needed.size++
		}
	}
	return needed
}
