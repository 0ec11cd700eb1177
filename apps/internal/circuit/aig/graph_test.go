package aig_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
)

const inputs = 3

// A table has a bit for each assignment to the inputs.
type table uint8

var inputTables = [inputs]table{0b10101010, 0b11001100, 0b11110000}

// randomGate builds one in the graph, and works out its table apart from that.
func randomGate(random *rand.Rand, g *aig.Graph, depth int) (aig.Lit, table) {
	if depth == 0 {
		i := random.IntN(inputs + 1)
		if i == inputs {
			return aig.False, 0
		}
		return aig.Lit(2 * (i + 1)), inputTables[i]
	}
	a, x := randomGate(random, g, depth-1)
	b, y := randomGate(random, g, random.IntN(depth))
	switch random.IntN(4) {
	case 0:
		return g.And(a, b.Not()), x &^ y
	case 1:
		return g.Or(a.Not(), b), ^x | y
	case 2:
		return g.Same(a, b), ^(x ^ y)
	}
	c, z := randomGate(random, g, 0)
	return g.If(c, a, b), z&x | ^z&y
}

// solutions returns the inputs' assignments that extend to a solution of the clauses.
func solutions(formula [][]int32, nodes int) (found table) {
	for bits := range 1 << (nodes - 1) {
		isTrue := func(l int32) bool { return (bits>>(max(l, -l)-1)&1 == 1) == (l > 0) }
		if !slices.ContainsFunc(formula, func(clause []int32) bool { return !slices.ContainsFunc(clause, isTrue) }) {
			found |= 1 << (bits % (1 << inputs))
		}
	}
	return found
}

func TestGatesCopiesAndClausesHaveTheRightTable(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		g, other := aig.New(inputs), aig.New(inputs)
		root, want := randomGate(random, g, 2)
		values, into := make(aig.Values, g.Nodes()), g.CopyTo(other)
		for i, column := range inputTables {
			values[i+1] = uint64(column)
			into.Bind(aig.Lit(2*i+3), aig.Lit(2*i+3))
		}
		g.Evaluate(values)
		formula := other.Formula(into.Of(root))
		if simulated, solved := table(values.Of(root)), solutions(formula, other.Nodes()); simulated != want || solved != want {
			t.Fatalf("%v: simulation gives %08b and the clauses %08b, not %08b", formula, simulated, solved, want)
		}
	}
}
