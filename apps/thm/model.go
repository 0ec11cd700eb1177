package thm

import (
	"context"
	"fmt"
	"math/big"
	"slices"

	"github.com/lratify/lratify/apps/internal/cdcl"
	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/apps/thm/internal/lisp"
)

// exactness returns literals which together say that the hypotheses hold and that no limit
// was reached. A solution of them describes a real evaluation.
func (t *translation) exactness() []aig.Lit {
	lits := []aig.Lit{t.allowed, t.consistent, t.escapes.Not()}
	for _, cut := range t.cuts {
		if cut.obstacle != otherAtoms || !t.Identities {
			lits = append(lits, cut.reached.Not())
		}
	}
	return lits
}

// solveExactly looks for a solution of l and the literals of exactness. It returns nil if
// it finds none within the budget of propagations.
func (t *translation) solveExactly(ctx context.Context, budget int64, l aig.Lit) func(aig.Lit) bool {
	c := cdcl.NewCircuit(t.Graph)
	c.Solver.Budget = budget
	c.Require(append(t.exactness(), l)...)
	if found, _ := c.Satisfiable(ctx); !found {
		return nil
	}
	return c.Solution()
}

func (n number) in(isTrue func(aig.Lit) bool) *big.Int {
	value := new(big.Int)
	if isTrue(n.bits.Bit(len(n.bits))) {
		value.SetInt64(-1)
	}
	for i, bit := range n.bits {
		value.SetBit(value, i, 0)
		if isTrue(bit) {
			value.SetBit(value, i, 1)
		}
	}
	return value
}

// concrete returns the variables' values in a solution.
func (t *translation) concrete(isTrue func(aig.Lit) bool) (values []lisp.Value) {
	fresh, named := map[int64]lisp.Symbol{}, 0
	var object func(*value) lisp.Value
	object = func(v *value) lisp.Value {
		switch {
		case v == nil:
			return lisp.Nil
		case isTrue(v.isCons):
			return &lisp.Cons{Car: object(v.parts[0]), Cdr: object(v.parts[1])}
		case isTrue(v.isInteger):
			return lisp.Integer{Int: v.integer.in(isTrue)}
		case !isTrue(v.isSymbol):
			if t.Identities && v.identity.bits != nil {
				return lisp.String(fmt.Sprint("string", v.identity.in(isTrue)))
			}
			return lisp.String("string")
		}
		index := v.symbol.in(isTrue).Int64()
		if index < int64(len(t.file.Symbols)) {
			return t.file.Symbols[index]
		}
		for fresh[index] == "" || t.file.Index[fresh[index]] > 0 { // only nil has the index 0
			named++
			fresh[index] = lisp.Symbol(fmt.Sprint("SYMBOL", named))
		}
		return fresh[index]
	}
	for _, v := range t.variables {
		values = append(values, object(v))
	}
	return values
}

// explainUnbounded finds the limit that a solution ran into, and the variables that led
// there. It prefers a recursion to other limits, and the conclusion to the hypotheses.
func (t *translation) explainUnbounded(c *lisp.Conjecture, isTrue func(aig.Lit) bool) Result {
	result := Result{Verdict: Unbounded, Limits: t.Limits, Expanded: t.expanded}
	reached := slices.DeleteFunc(slices.Concat(t.cuts[t.assumedAt:], t.cuts[:t.assumedAt]), func(c cut) bool { return !isTrue(c.reached) })
	if len(reached) == 0 {
		return result
	}
	worst := reached[max(0, slices.IndexFunc(reached, func(c cut) bool { return c.obstacle == deepRecursion }))]
	result.Function = worst.function
	result.UnevenDivision = worst.obstacle != deepRecursion && slices.ContainsFunc(reached, func(c cut) bool { return c.obstacle == unevenDivision })
	inputs, _ := t.Cone(worst.cause)
	involved := map[int]bool{}
	for _, input := range inputs {
		i, _ := slices.BinarySearchFunc(t.owners, input, func(o owner, node int) int { return o.last - 1 - node })
		if i < len(t.owners) && t.owners[i].first <= input {
			involved[t.owners[i].variable] = true
		}
	}
	isOther := func(atom *value) bool { return !isTrue(atom.isSymbol) && !isTrue(atom.isInteger) }
	isString := func(atom *value) bool { return isTrue(t.stringFlags[atom]) }
	result.OtherAtom = !slices.ContainsFunc(reached, func(c cut) bool { return c.obstacle != otherAtoms })
	// Of those, the ones that are at the limits are the likelier.
	for _, strict := range []bool{true, false} {
		for i, variable := range c.Variables {
			if involved[i] && (!strict || t.nearLimits(t.variables[i], isTrue, 0)) {
				result.NeedBound = append(result.NeedBound, variable.Name)
				result.Fraction = result.Fraction || worst.obstacle == largeNumber && hasAtom(t.variables[i], isTrue, isOther)
				result.OtherAtom = result.OtherAtom || worst.obstacle == largeNumber && hasAtom(t.variables[i], isTrue, isString)
			}
		}
		if result.NeedBound != nil {
			break
		}
	}
	return result
}

// hasAtom looks among the atoms of a value that the translation has asked about.
func hasAtom(v *value, isTrue func(aig.Lit) bool, wanted func(*value) bool) bool {
	if v != nil && isTrue(v.isCons) {
		return hasAtom(v.parts[0], isTrue, wanted) || hasAtom(v.parts[1], isTrue, wanted)
	}
	return v != nil && wanted(v)
}

func (n number) outOfRange(isTrue func(aig.Lit) bool) bool { return isTrue(n.above) || isTrue(n.below) }

// nearLimits reports whether a value goes deep, or has a part that the translation cannot see.
func (t *translation) nearLimits(v *value, isTrue func(aig.Lit) bool, depth int) bool {
	switch {
	case v == nil || isTrue(v.isSymbol):
		return false
	case isTrue(v.isCons):
		return depth >= t.Depth/2 || t.nearLimits(v.parts[0], isTrue, depth+carCost) || t.nearLimits(v.parts[1], isTrue, depth+1)
	}
	return !isTrue(v.isInteger) || v.integer.outOfRange(isTrue) || v.integer.in(isTrue).CmpAbs(big.NewInt(int64(t.Depth/2))) > 0
}

// shrink makes a counterexample simpler for as long as it stays one.
func shrink(ctx context.Context, c *lisp.Conjecture, values []lisp.Value) []lisp.Value {
	for tries, improved := 0, true; improved; {
		improved = false
		for i := range values {
			simpler(values[i], func(candidate lisp.Value) bool {
				trial := slices.Clone(values)
				trial[i] = candidate
				if tries++; tries > 10_000 || ctx.Err() != nil {
					return false
				}
				refutes, err := c.Refutes(trial)
				if refutes {
					values, improved = trial, true
				} else if err != nil {
					tries += 1000
				}
				return !refutes
			})
		}
	}
	return values
}

// simpler yields values that are simpler, and reports whether more were wanted.
func simpler(v lisp.Value, yield func(lisp.Value) bool) bool {
	if v == lisp.Nil {
		return true
	}
	if !yield(lisp.Nil) {
		return false
	}
	switch v := v.(type) {
	case lisp.Integer:
		half, closer := new(big.Int).Quo(v.Int, big.NewInt(2)), new(big.Int).Sub(v.Int, big.NewInt(int64(v.Sign())))
		return v.Sign() == 0 || yield(lisp.Int(0)) && yield(lisp.Integer{Int: half}) && yield(lisp.Integer{Int: closer})
	case *lisp.Cons:
		return yield(v.Cdr) &&
			simpler(v.Cdr, func(cdr lisp.Value) bool { return yield(&lisp.Cons{Car: v.Car, Cdr: cdr}) }) &&
			simpler(v.Car, func(car lisp.Value) bool { return yield(&lisp.Cons{Car: car, Cdr: v.Cdr}) })
	}
	return yield(lisp.Int(0)) && (v == lisp.T || yield(lisp.T))
}
