package smtlib

// Nothing that is written here is trusted.

import (
	"fmt"
	"math/big"
	"strings"

	"github.com/lratify/lratify/apps/internal/smt/term"
)

// TermText returns a term as a script writes it, with a let for each large part that is shared.
// The function gives the names of the term's own symbols, which no let hides.
func TermText(terms *term.Store, root term.Term, name func(*term.Function) string) string {
	p := printer{terms: terms, name: name, lets: map[term.Term]string{}}
	var order []term.Term
	uses := map[term.Term]int{}
	terms.Walk(root, func(t term.Term) bool { uses[t]++; return uses[t] > 1 }, func(t term.Term) { order = append(order, t) })
	taken, next := map[string]bool{}, 0
	for _, f := range terms.Functions(root) {
		taken[name(f)] = true
	}
	const small, deep = 8, 100 // a part is named if it is shared and not small, or would recurse deeply
	sizes, depths := map[term.Term]int{}, map[term.Term]int{}
	for _, t := range order {
		sizes[t] = 1
		for _, arg := range terms.At(t).Args {
			sizes[t], depths[t] = sizes[t]+sizes[arg], max(depths[t], depths[arg]+1)
		}
		if t != root && (uses[t] > 1 && sizes[t] > small || depths[t] > deep) {
			bound := ""
			for ; bound == "" || taken[bound]; next++ {
				bound = fmt.Sprint("?!", next)
			}
			fmt.Fprintf(&p, "(let ((%s ", bound)
			p.write(t)
			p.WriteString(")) ")
			p.lets[t], sizes[t], depths[t] = bound, 1, 0
		}
	}
	p.write(root)
	return p.String() + strings.Repeat(")", len(p.lets))
}

// HiddenOperator returns an operator that [TermText] writes for a term, and whose name the script has taken for a symbol of its own.
func (s *Scope) HiddenOperator(root term.Term) (name string, found bool) {
	text := TermText(s.Terms, root, func(*term.Function) string { return "_" })
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("( )", r) }) {
		if s.symbols[word] != nil && isOperator(word) {
			return word, true
		}
	}
	return "", false
}

type printer struct {
	strings.Builder
	terms *term.Store
	name  func(*term.Function) string
	lets  map[term.Term]string
}

func (p *printer) write(t term.Term) {
	n := p.terms.At(t)
	switch bound := p.lets[t]; {
	case bound != "":
		p.WriteString(bound)
	case n.Op == term.Constant:
		p.WriteString(ValueText(p.terms, n.Sort, n.Value))
	case n.Op == term.Apply && len(n.Args) == 0:
		p.WriteString(p.name(n.Function))
	default:
		head, args := p.operator(n)
		p.WriteString("(" + head)
		for _, arg := range args {
			p.WriteByte(' ')
			p.write(arg)
		}
		if p.convertsToReal(n) {
			p.WriteByte(')')
		}
		p.WriteByte(')')
	}
}

func (p *printer) convertsToReal(n *term.Node) bool {
	return n.Op == term.Scale && n.Sort != p.terms.Sort(n.Args[0])
}

func (p *printer) isNegation(n *term.Node) bool {
	return n.Op == term.Scale && n.Sort == p.terms.Sort(n.Args[0]) && n.Value.Cmp(big.NewRat(-1, 1)) == 0
}

// operator returns how a term opens, and its arguments. Only a to_real in it is left open.
func (p *printer) operator(n *term.Node) (string, []term.Term) {
	inner := p.terms.At(n.Args[0])
	isPlain := p.lets[n.Args[0]] == ""
	switch {
	case n.Op == term.Apply:
		return p.name(n.Function), n.Args
	case n.Op == term.Not && inner.Op == term.LessEqual && isPlain:
		return ">", inner.Args
	case p.convertsToReal(n):
		return "* " + ValueText(p.terms, n.Sort, n.Value) + " (to_real", n.Args
	case p.isNegation(n):
		return "-", n.Args
	case n.Op == term.Add && len(n.Args) == 2 && p.lets[n.Args[1]] == "" && p.isNegation(p.terms.At(n.Args[1])):
		return "-", []term.Term{n.Args[0], p.terms.At(n.Args[1]).Args[0]}
	case n.Op == term.Scale:
		return "* " + ValueText(p.terms, n.Sort, n.Value), n.Args
	case n.Op == term.Floor && inner.Op == term.Scale && isPlain && p.terms.Sort(inner.Args[0]) == term.Int && inner.Value.Num().Cmp(big.NewInt(1)) == 0:
		return "div", []term.Term{inner.Args[0], p.terms.Constant(term.Int, new(big.Rat).Inv(inner.Value))}
	case n.Op == term.Extract:
		low := int(n.Value.Num().Int64())
		return fmt.Sprintf("(_ extract %d %d)", low+n.Sort.Width()-1, low), n.Args
	}
	return [...]string{term.Not: "not", term.And: "and", term.Or: "or", term.Equal: "=", term.Ite: "ite", term.LessEqual: "<=", term.Add: "+", term.Floor: "to_int",
		term.BitNot: "bvnot", term.BitAnd: "bvand", term.BitOr: "bvor", term.BitXor: "bvxor", term.BitAdd: "bvadd", term.BitMultiply: "bvmul", term.BitDivide: "bvudiv",
		term.BitRemainder: "bvurem", term.ShiftLeft: "bvshl", term.ShiftRight: "bvlshr", term.BitLess: "bvult", term.Concat: "concat"}[n.Op], n.Args
}
