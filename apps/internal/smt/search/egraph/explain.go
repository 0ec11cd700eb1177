package egraph

import "github.com/lratify/lratify/flat"

// An Explanation says what a cause rests on.
type Explanation struct {
	Literals    []flat.Lit // all true, and perhaps repeated
	Congruences [][2]Node  // each after those that make its arguments equal
}

type explainer struct {
	explanation      Explanation
	searches, number int64
}

// addEdge joins two trees of the proof forest. It first turns the edges above a node round, so that it is the top of its tree.
func (g *Graph) addEdge(from, to Node, reason flat.Lit) {
	for from != none {
		n := &g.nodes[from]
		from, to, n.edge = n.edge, from, to
		reason, n.reason = n.reason, reason
	}
}

// Explain returns what is valid until the next call. Later merges change no explanation, as the path between two nodes of a tree stays.
func (g *Graph) Explain(cause Cause) Explanation {
	g.number++
	g.explanation = Explanation{g.explanation.Literals[:0], g.explanation.Congruences[:0]}
	if cause.unequal == 0 {
		g.explainEqual(cause.a, cause.b)
	} else {
		g.explanation.Literals = append(g.explanation.Literals, cause.unequal.Not())
		g.explainEqual(cause.a, cause.c)
		g.explainEqual(cause.b, cause.d)
	}
	return g.explanation
}

func (g *Graph) explainEqual(a, b Node) {
	top := g.commonAncestor(a, b)
	for _, start := range [2]Node{a, b} {
		for at := start; at != top; at = g.nodes[at].edge {
			n := &g.nodes[at]
			if n.cited == g.number {
				continue
			}
			if n.cited = g.number; n.reason != 0 {
				g.explanation.Literals = append(g.explanation.Literals, n.reason)
				continue
			}
			for i, arg := range n.args {
				g.explainEqual(arg, g.nodes[n.edge].args[i])
			}
			g.explanation.Congruences = append(g.explanation.Congruences, [2]Node{at, n.edge})
		}
	}
}

// commonAncestor climbs from both nodes by turns, so that its time follows the path between them.
func (g *Graph) commonAncestor(a, b Node) Node {
	for g.searches++; ; a, b = b, a {
		if a == none {
			continue
		}
		if g.nodes[a].onPath == g.searches {
			return a
		}
		g.nodes[a].onPath, a = g.searches, g.nodes[a].edge
	}
}
