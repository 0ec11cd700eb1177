package tptp

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"
)

var escapes = strings.NewReplacer(`\`, `\\`, `'`, `\'`)

// String returns the name, in quotes if it needs them.
func (s *Symbol) String() string {
	if s.Name != "" && isLower(s.Name[0]) && !strings.ContainsFunc(s.Name, func(r rune) bool { return r >= utf8.RuneSelf || !inWord(byte(r)) }) {
		return s.Name
	}
	return "'" + escapes.Replace(s.Name) + "'"
}

// String returns text that reads back as the same node, up to the names of free variables.
func (n *Node) String() string {
	var p printer
	p.formula(n)
	return p.String()
}

type printer struct {
	bytes.Buffer
	depth int // of quantifiers
}

var infixes = [Exists + 1]string{Equal: " = ", And: " & ", Or: " | ", Iff: " <=> "}

func (p *printer) formula(n *Node) {
	if infix := infixes[n.Op]; infix != "" && len(n.Args) > 0 {
		p.list(n.Args, infix)
	} else {
		p.unit(n)
	}
}

func (p *printer) list(nodes []*Node, separator string) {
	for i, n := range nodes {
		if i > 0 {
			p.WriteString(separator)
		}
		p.unit(n)
	}
}

func (p *printer) unit(n *Node) {
	switch {
	case n.Op == Bound:
		fmt.Fprintf(p, "X%d", p.depth-n.Index)
	case n.Op == Variable && n.Index < 0:
		fmt.Fprintf(p, "Y%d", -n.Index)
	case n.Op == Variable:
		fmt.Fprintf(p, "Z%d", n.Index)
	case n.Symbol != nil:
		if p.WriteString(n.Symbol.String()); len(n.Args) > 0 {
			p.WriteByte('(')
			p.list(n.Args, ",")
			p.WriteByte(')')
		}
	case n.Op == Equal:
		p.formula(n)
	case n.Op == Not && n.Args[0].Op == Equal:
		p.list(n.Args[0].Args, " != ")
	case n.Op == Not:
		p.WriteByte('~')
		p.unit(n.Args[0])
	case n.IsQuantifier():
		p.quantified(n)
	case len(n.Args) == 0 && n.Op == And:
		p.WriteString("$true")
	case len(n.Args) == 0:
		p.WriteString("$false")
	default:
		p.WriteByte('(')
		p.formula(n)
		p.WriteByte(')')
	}
}

func (p *printer) quantified(n *Node) {
	outer, before := p.depth, [...]string{ForAll: "![", Exists: "?["}[n.Op]
	for op := n.Op; n.Op == op; n, before = n.Args[0], "," {
		p.depth++
		fmt.Fprintf(p, "%sX%d", before, p.depth)
	}
	p.WriteString("]: ")
	p.unit(n)
	p.depth = outer
}
