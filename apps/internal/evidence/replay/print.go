package replay

import (
	"fmt"
	"io"
	"slices"

	"github.com/lratify/lratify/internal/words"
)

// maxPerGrade is how many premises of one grade are printed under a claim.
const maxPerGrade = 20

// longestPrefix stops the indentation, or a chain of premises would take quadratic space.
const longestPrefix = 64

// Print writes an argument as a tree, each line after the prefix.
func Print(w io.Writer, prefix string, nodes []*Node) { printTree(w, prefix, nodes, map[*Node]bool{}) }

// printTree shows the premises of a claim only the first time that it is seen.
func printTree(w io.Writer, prefix string, nodes []*Node, seen map[*Node]bool) {
	deeper := prefix
	if len(prefix) < longestPrefix {
		deeper += "  "
	}
	var counts [Rechecked + 1]int
	for _, node := range nodes {
		if counts[node.Grade]++; counts[node.Grade] > maxPerGrade {
			continue
		}
		fmt.Fprintf(w, "%s%-9v  %s\n", prefix, node.Grade, node)
		if !seen[node] {
			seen[node] = true
			printTree(w, deeper, node.Premises, seen)
		}
	}
	for grade, count := range counts {
		if count > maxPerGrade {
			fmt.Fprintf(w, "%s%-9v  %d more\n", prefix, Grade(grade), count-maxPerGrade)
		}
	}
}

// String says what is claimed and how that fared, on one line whatever a record holds.
func (n *Node) String() string {
	return words.OneLine(fmt.Sprintf("%s (%s)", n.Says, n.How))
}

// WeakestLink returns a claim that has the argument's grade by itself, and not for its premises. The argument must have some claim.
func WeakestLink(argument []*Node) (link *Node) {
	for grade := Weakest(argument); ; argument = link.Premises {
		i := slices.IndexFunc(argument, func(node *Node) bool { return node.Grade == grade })
		if i < 0 {
			return link
		}
		link = argument[i]
	}
}
