package search

import (
	"cmp"
	"slices"

	"github.com/lratify/lratify/apps/interpolate/internal/tptp"
)

// Bindings give terms to variables whose numbers are not negative, and can be undone.
type bindings struct {
	values []node // by number
	trail  []int
	work   int // counts the comparisons, which stand for time
}

func (b *bindings) value(v node) node {
	if v.Index < len(b.values) {
		return b.values[v.Index]
	}
	return nil
}

func (b *bindings) bind(v, t node) {
	for len(b.values) <= v.Index {
		b.values = append(b.values, nil)
	}
	b.values[v.Index], b.trail = t, append(b.trail, v.Index)
}

func (b *bindings) undo(size int) {
	for _, index := range b.trail[size:] {
		b.values[index] = nil
	}
	b.trail = b.trail[:size]
}

func (b *bindings) follow(t node) node {
	for t.Op == tptp.Variable && b.value(t) != nil {
		t = b.value(t)
	}
	return t
}

// unify may leave bindings even if it fails, as match may.
func (b *bindings) unify(s, t node) bool {
	b.work++
	if s, t = b.follow(s), b.follow(t); t.Op == tptp.Variable {
		s, t = t, s
	}
	switch {
	case s == t:
		return true
	case s.Op != tptp.Variable:
		return s.Op == t.Op && s.Symbol == t.Symbol && slices.EqualFunc(s.Args, t.Args, b.unify)
	case t.Op > tptp.Function || b.occurs(s, t):
		return false
	}
	b.bind(s, t)
	return true
}

func (b *bindings) occurs(v, t node) bool {
	t = b.follow(t)
	return t == v || t.HasVariables && slices.ContainsFunc(t.Args, func(arg node) bool { return b.occurs(v, arg) })
}

// match binds only the pattern's variables. The target's count as constants, even if they are the same.
func (b *bindings) match(pattern, target node) bool {
	switch b.work++; {
	case !pattern.HasVariables:
		return pattern == target
	case pattern.Op != tptp.Variable:
		return pattern.Op == target.Op && pattern.Symbol == target.Symbol && slices.EqualFunc(pattern.Args, target.Args, b.match)
	case b.value(pattern) == nil:
		b.bind(pattern, target)
	}
	return b.value(pattern) == target
}

// greater is the Knuth-Bendix order in which every symbol weighs 1.
func greater(s, t node) bool {
	if s == t || s.Op == tptp.Variable || s.Weight < t.Weight {
		return false
	}
	if t.HasVariables {
		balance := map[node]int{}
		countVariables(s, 1, balance)
		countVariables(t, -1, balance)
		for _, n := range balance {
			if n < 0 {
				return false
			}
		}
	}
	switch {
	case s.Weight > t.Weight:
		return true
	case s.Symbol != t.Symbol:
		return cmp.Or(cmp.Compare(s.Symbol.Arity, t.Symbol.Arity), cmp.Compare(s.Symbol.Name, t.Symbol.Name)) > 0
	}
	i := 0
	for s.Args[i] == t.Args[i] {
		i++
	}
	return greater(s.Args[i], t.Args[i])
}

func countVariables(t node, sign int, balance map[node]int) {
	if t.Op == tptp.Variable {
		balance[t] += sign
	} else if t.HasVariables {
		for _, arg := range t.Args {
			countVariables(arg, sign, balance)
		}
	}
}
