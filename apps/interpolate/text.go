package interpolate

import (
	"fmt"
	"io"
	"strings"

	"github.com/lratify/lratify/apps/internal/circuit/aig"
)

// longestTerm is the length past which a part of the formula gets a name.
const longestTerm = 400

// A term is a gate as a conjunction, and its negation as a disjunction.
type term struct{ and, or string }

// WriteText writes the interpolant as a formula over x1, x2 and so on, with ! for
// not, & and |. A part that is used twice, or is long, is named on a line of its own.
func (result *Result) WriteText(w io.Writer) error {
	g, root := result.Circuit.Graph, result.Circuit.Outputs[0]
	inputs, gates := g.Cone(root)
	uses, names, terms := map[int]int{}, map[int]string{}, map[int]term{}
	for _, variable := range inputs {
		names[variable] = fmt.Sprint("x", variable)
	}
	for _, gate := range gates {
		a, b, _ := g.Gate(gate)
		uses[a.Node()]++
		uses[b.Node()]++
	}
	// operand writes a literal for a conjunction or for a disjunction.
	operand := func(l aig.Lit, inAnd bool) string {
		text, isAnd := terms[l.Node()].and, l&1 == 0
		if name, named := names[l.Node()]; named {
			return strings.Repeat("!", int(l&1)) + name
		} else if !isAnd {
			text = terms[l.Node()].or
		}
		if isAnd != inAnd {
			return "(" + text + ")"
		}
		return text
	}
	var text strings.Builder
	for _, gate := range gates {
		a, b, _ := g.Gate(gate)
		t := term{operand(a, true) + " & " + operand(b, true), operand(a.Not(), false) + " | " + operand(b.Not(), false)}
		delete(terms, a.Node())
		delete(terms, b.Node())
		if terms[gate] = t; gate != root.Node() && (uses[gate] > 1 || len(t.and) > longestTerm) {
			names[gate] = fmt.Sprint("t", len(names)-len(inputs)+1)
			fmt.Fprintf(&text, "%s = %s\n", names[gate], t.and)
		}
	}
	whole := operand(root, root&1 == 0)
	if root.Node() == 0 {
		whole = fmt.Sprint(root == aig.True)
	}
	_, err := fmt.Fprintf(w, "%sI = %s\n", &text, whole)
	return err
}
