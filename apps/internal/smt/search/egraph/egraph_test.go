package egraph_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/lratify/lratify/apps/internal/smt/search/egraph"
	"github.com/lratify/lratify/flat"
)

// A world is a graph of random terms, with a trail. Equality i has the variable i + 1.
type world struct {
	*testing.T
	graph      *egraph.Graph
	args       [][]egraph.Node // by node; the function is known by how many there are
	equalities [][2]egraph.Node
	trail      []flat.Lit
	told       int
}

func newWorld(t *testing.T, random *rand.Rand) *world {
	w := &world{T: t, args: make([][]egraph.Node, 2)}
	w.graph = egraph.New(w)
	pick := func() egraph.Node { return egraph.Node(2 + random.IntN(len(w.args)-2)) }
	for i := range 14 {
		var args []egraph.Node
		if i >= 4 {
			args = []egraph.Node{pick(), pick()}[random.IntN(2):]
		}
		if i < 4 || !slices.ContainsFunc(w.args, func(other []egraph.Node) bool { return slices.Equal(args, other) }) {
			w.args = append(w.args, args)
			w.graph.Add(int32(len(args)), args, 0)
		}
	}
	for len(w.equalities) < 25 {
		if a, b := pick(), pick(); a != b {
			w.equalities = append(w.equalities, [2]egraph.Node{a, b})
			w.graph.AddEquality(a, b, flat.LitOf(int32(len(w.equalities))))
		}
	}
	w.graph.Start()
	return w
}

func (w *world) Sign(l flat.Lit) int8 {
	switch {
	case slices.Contains(w.trail, l):
		return 1
	case slices.Contains(w.trail, l.Not()):
		return -1
	}
	return 0
}

// Imply confirms the explanation, with no congruences but those that it lists.
func (w *world) Imply(l flat.Lit, cause egraph.Cause) bool {
	explanation := w.graph.Explain(cause)
	if slices.ContainsFunc(explanation.Literals, func(l flat.Lit) bool { return w.Sign(l) <= 0 }) {
		w.Fatalf("%v is not all true", explanation)
	}
	if _, consistent := w.closure(append(explanation.Literals, l.Not()), explanation.Congruences); consistent {
		w.Fatalf("%v does not imply %v", explanation, l)
	}
	if w.Sign(l) < 0 {
		return false
	}
	w.trail = append(w.trail, l)
	return true
}

// closure returns each node's class under some literals, once it has tried some congruences in order.
func (w *world) closure(literals []flat.Lit, congruences [][2]egraph.Node) (classes []int, consistent bool) {
	for n := range w.args {
		classes = append(classes, n)
	}
	same := func(a, b egraph.Node) bool { return classes[a] == classes[b] }
	merge := func(pair [2]egraph.Node) {
		from, to := classes[pair[0]], classes[pair[1]]
		for n := range classes {
			if classes[n] == from {
				classes[n] = to
			}
		}
	}
	for _, l := range literals {
		if l.Number() > 0 {
			merge(w.equalities[l>>1-1])
		}
	}
	for _, pair := range congruences {
		if a, b := w.args[pair[0]], w.args[pair[1]]; len(a) > 0 && slices.EqualFunc(a, b, same) {
			merge(pair)
		}
	}
	return classes, !slices.ContainsFunc(literals, func(l flat.Lit) bool {
		return l.Number() < 0 && same(w.equalities[l>>1-1][0], w.equalities[l>>1-1][1])
	})
}

// everyCongruence lists all pairs of nodes, often enough to reach the fixed point.
func (w *world) everyCongruence() (pairs [][2]egraph.Node) {
	for a := range egraph.Node(len(w.args)) {
		for b := range a {
			pairs = append(pairs, [2]egraph.Node{a, b})
		}
	}
	return slices.Repeat(pairs, len(w.args))
}

func (w *world) propagate() bool {
	for ; w.told < len(w.trail); w.told++ {
		if l := w.trail[w.told]; !w.graph.AssertEquality(egraph.Equality(l>>1-1), l.Number() > 0) {
			return false
		}
	}
	return true
}

func TestClassesAgreeWithNaiveClosureAsLiteralsComeAndGo(t *testing.T) {
	type level struct {
		mark egraph.Mark
		size int
	}
	random, conflicts := rand.New(rand.NewPCG(1, 2)), 0
	for range 200 {
		w := newWorld(t, random)
		congruences := w.everyCongruence()
		var levels []level
		for range 60 {
			if l := flat.Lit(2 + random.IntN(2*len(w.equalities))); w.Sign(l) == 0 {
				levels, w.trail = append(levels, level{w.graph.Mark(), len(w.trail)}), append(w.trail, l)
			}
			consistent := w.propagate()
			classes, want := w.closure(w.trail, congruences)
			if consistent != want {
				t.Fatalf("%v is consistent: %v", w.trail, consistent)
			}
			for _, pair := range congruences[:len(congruences)/len(w.args)] {
				if a, b := pair[0], pair[1]; consistent && (classes[a] == classes[b]) != (w.graph.Root(a) == w.graph.Root(b)) {
					t.Fatalf("under %v, %d and %d are in the wrong classes", w.trail, a, b)
				}
			}
			if !consistent {
				conflicts++
			}
			if !consistent || random.IntN(8) == 0 {
				kept := random.IntN(len(levels) + 1)
				if kept = min(kept, len(levels)-1); kept >= 0 {
					w.graph.Undo(levels[kept].mark)
					w.trail, w.told, levels = w.trail[:levels[kept].size], levels[kept].size, levels[:kept]
				}
			}
		}
	}
	if conflicts < 50 {
		t.Errorf("only %d conflicts", conflicts)
	}
}
