package simplify

import (
	"bytes"
	"context"
	"errors"
	"math/rand/v2"
	"testing"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/format/dimacs"
)

// randomCircuit mostly joins recent gates to anything, so that nearly all are used and paths often meet again.
func randomCircuit(random *rand.Rand, inputs, gates int) (*aig.Graph, aig.Lit) {
	g, root := aig.New(inputs), litOf(1)
	pick := func(among int) aig.Lit {
		return litOf(g.Nodes()-1-random.IntN(min(among, g.Nodes()-1))) ^ aig.Lit(random.IntN(2))
	}
	for range gates {
		switch input := litOf(1 + random.IntN(inputs)); random.IntN(8) {
		case 0:
			root = g.Xor(pick(3), input)
		case 1, 2:
			root = g.If(input, pick(3), pick(12))
		default:
			root = g.And(pick(3), pick(40)) ^ aig.Lit(random.IntN(2))
		}
	}
	return g, root
}

func size(g *aig.Graph, root aig.Lit) int {
	_, gates := g.Cone(root)
	return len(gates)
}

// tableOf has 64 rows to a word.
func tableOf(g *aig.Graph, root aig.Lit, inputs int) (table []uint64) {
	values := make(aig.Values, g.Nodes())
	for row := 0; row < 1<<inputs; row += 64 {
		for input := range inputs {
			values[input+1] = 0
			for bit := range 64 {
				values[input+1] |= uint64((row+bit)>>input&1) << bit
			}
		}
		g.Evaluate(values)
		table = append(table, values.Of(root))
	}
	return table
}

// prove has the kernel check every lemma of the proof that the circuits are equal, by way of one row: with
// the inputs all false, the simplified circuit cannot differ from the original.
func prove(t *testing.T, g *aig.Graph, root aig.Lit, inputs int, result *Result) {
	t.Helper()
	var formula dimacs.Formula
	for input := range int32(inputs) {
		formula = append(formula, []int32{-input - 1})
	}
	goal := Goal{Clauses: inputs, Graph: result.Graph, Root: result.Root, Negated: tableOf(g, root, inputs)[0]&1 == 1}
	var sign aig.Lit
	if goal.Negated {
		sign = 1
	}
	var proof bytes.Buffer
	err := result.Refute(t.Context(), &proof, goal, func(p *Prover, unit ID) {
		for input := 1; input <= inputs; input++ {
			p.Cite(ID(input), litOf(input).Not())
		}
		for node := inputs + 1; node < g.Nodes(); node++ {
			a, b, _ := g.Gate(node)
			p.And(a, b)
		}
		p.Cite(unit, root^sign)
		p.Derive()
	})
	if err != nil {
		t.Fatal(err)
	}
	formula = append(formula, result.Graph.Formula(result.Root^sign)...)
	checked, err := check.Run(t.Context(), bytes.NewReader(formula.Bytes()), &proof, check.Options{Format: check.LRAT, Threads: 1})
	if err != nil || checked.Verdict != check.Verified {
		t.Fatalf("%v: %v", checked.Verdict, err)
	}
}

func TestRandomCircuitsKeepTheirFunctions(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	before, after, collapsed := 0, 0, 0
	for i := range 250 {
		inputs := 1 + i%12
		g, root := randomCircuit(random, inputs, 1+random.IntN(150))
		result, err := Simplify(t.Context(), g, root)
		if err != nil {
			t.Fatal(err)
		}
		got := tableOf(result.Graph, result.Root, inputs)
		for word, want := range tableOf(g, root, inputs) {
			if got[word] != want {
				t.Fatalf("circuit %d: word %d of the table is %x, not %x", i, word, got[word], want)
			}
		}
		if size(result.Graph, result.Root) > size(g, root) {
			t.Errorf("circuit %d has grown", i)
		}
		prove(t, g, root, inputs, result)
		before, after = before+size(g, root), after+size(result.Graph, result.Root)
		collapsed += min(1, result.collapsed)
	}
	if 2*after > before || collapsed == 0 {
		t.Errorf("%d gates became %d, and %d circuits collapsed", before, after, collapsed)
	}
}

func TestKnownSizes(t *testing.T) {
	const inputs = 20
	x := litOf
	for name, c := range map[string]struct {
		build func(g *aig.Graph) aig.Lit
		gates int
	}{
		"a constant":     {func(*aig.Graph) aig.Lit { return aig.True }, 0},
		"absorption":     {func(g *aig.Graph) aig.Lit { return g.And(x(1), g.Or(x(1), x(2))) }, 0},
		"distributivity": {func(g *aig.Graph) aig.Lit { return g.And(g.Or(x(1), x(2)), g.Or(x(1), x(3))) }, 2},
		"a literal in every one of many clauses": {func(g *aig.Graph) aig.Lit {
			all := aig.True
			for i := 2; i <= inputs; i++ {
				all = g.And(all, g.Or(x(1), x(i)))
			}
			return all
		}, inputs - 1},
		"one parity in two orders": {func(g *aig.Graph) aig.Lit {
			a, b := aig.False, aig.False
			for i := range 10 {
				a, b = g.Xor(a, x(1+i)), g.Xor(b, x(1+3*i%10))
			}
			return g.Same(a, b)
		}, 0},
	} {
		g := aig.New(inputs)
		result, err := Simplify(t.Context(), g, c.build(g))
		if err != nil {
			t.Fatal(err)
		}
		if got := size(result.Graph, result.Root); got != c.gates {
			t.Errorf("%s: %d gates, want %d", name, got, c.gates)
		}
	}
}

// Two multipliers of eight bits agree, but showing that takes a case for nearly every row.
func TestCollapseIsGivenUpIfItsProofIsLong(t *testing.T) {
	g := aig.New(16)
	var a, b aig.Word
	for i := range 8 {
		a, b = append(a, litOf(1+i)), append(b, litOf(9+i))
	}
	ab, ba := make(aig.Word, 8), make(aig.Word, 8)
	g.AccumulateProduct(ab, a, b)
	g.AccumulateProduct(ba, b, a)
	result, err := Simplify(t.Context(), g, g.Equal(ab, ba))
	if err != nil || result.collapsed != 0 || result.Root == aig.True {
		t.Errorf("the circuit has collapsed, or: %v", err)
	}
}

func TestAWrongLemmaIsAnError(t *testing.T) {
	g := aig.New(2)
	result, _ := Simplify(t.Context(), g, g.And(litOf(1), litOf(2)))
	err := result.Refute(t.Context(), new(bytes.Buffer), Goal{Graph: result.Graph, Root: result.Root}, func(p *Prover, _ ID) { p.Derive() })
	if err == nil {
		t.Error("a satisfiable goal has been refuted")
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	g, root := randomCircuit(rand.New(rand.NewPCG(1, 2)), 20, 100)
	if _, err := Simplify(ctx, g, root); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}
