package certificate

// This file compares each operator, as it is read, evaluated and blasted, with its definition in plain integers.

import (
	"fmt"
	"io"
	"math/big"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/internal/smt/smtlib"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

// read returns a script that has been read to its end, and the terms of its get-value commands.
func read(t testing.TB, text string) (s *smtlib.Script, terms []term.Term) {
	t.Helper()
	for s = smtlib.NewScript("script", strings.NewReader(text)); ; {
		command, err := s.Next()
		if err == io.EOF {
			return s, terms
		} else if err != nil {
			t.Fatalf("%v\n%s", err, text)
		}
		terms = append(terms, command.Terms...)
	}
}

// evaluator gives the variables these values.
func evaluator(terms *term.Store, variables []term.Term, values ...*big.Rat) *term.Evaluator {
	e := term.NewEvaluator(terms, nil)
	for i, variable := range variables {
		e.Bind(variable, values[i])
	}
	return e
}

func integer(n int) *big.Rat { return big.NewRat(int64(n), 1) }

func bit(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// A definition is of a term over x and y. Its value counts modulo 2 to the power of its width, which is 0 for a Boolean.
type definition struct {
	text  string
	width int
	value func(x, y int) int
}

func definitions(w int) (all []definition) {
	size := 1 << w
	signed := func(x int) int { return x - size*(x>>(w-1)) }
	isUnsigned := func(n int) bool { return 0 <= n && n < size }
	isSigned := func(n int) bool { return isUnsigned(n + size/2) }
	unlessZero := func(y, otherwise int, value func() int) int {
		if y == 0 {
			return otherwise
		}
		return value()
	}
	for text, value := range map[string]func(x, y int) int{
		"bvnot x":     func(x, _ int) int { return ^x },
		"bvneg x":     func(x, _ int) int { return -x },
		"bvand x y":   func(x, y int) int { return x & y },
		"bvor x y":    func(x, y int) int { return x | y },
		"bvxor x y":   func(x, y int) int { return x ^ y },
		"bvnand x y":  func(x, y int) int { return ^(x & y) },
		"bvnor x y":   func(x, y int) int { return ^(x | y) },
		"bvxnor x y":  func(x, y int) int { return ^(x ^ y) },
		"bvadd x y":   func(x, y int) int { return x + y },
		"bvsub x y":   func(x, y int) int { return x - y },
		"bvmul x y":   func(x, y int) int { return x * y },
		"bvmul x x":   func(x, _ int) int { return x * x },
		"bvadd y x y": func(x, y int) int { return y + x + y },
		"bvsub x y y": func(x, y int) int { return x - y - y },
		"bvmul y x y": func(x, y int) int { return y * x * y },
		"bvxor y x y": func(x, _ int) int { return x },
		"bvshl x y":   func(x, y int) int { return x << y },
		"bvlshr x y":  func(x, y int) int { return x >> y },
		"bvashr x y":  func(x, y int) int { return signed(x) >> y },
		"bvudiv x y":  func(x, y int) int { return unlessZero(y, -1, func() int { return x / y }) },
		"bvurem x y":  func(x, y int) int { return unlessZero(y, x, func() int { return x % y }) },
		"bvsrem x y":  func(x, y int) int { return unlessZero(y, x, func() int { return signed(x) % signed(y) }) },
		"bvsmod x y": func(x, y int) int {
			return unlessZero(y, x, func() int { return (signed(x)%signed(y) + signed(y)) % signed(y) })
		},
		"bvsdiv x y": func(x, y int) int {
			return unlessZero(y, 2*bit(signed(x) < 0)-1, func() int { return signed(x) / signed(y) })
		},
		"ite (bvult x y) y x": func(x, y int) int { return max(x, y) },
	} {
		all = append(all, definition{text, w, value})
	}
	for name, holds := range map[string]func(x, y int) bool{
		"=":        func(x, y int) bool { return x == y },
		"distinct": func(x, y int) bool { return x != y },
		"bvult":    func(x, y int) bool { return x < y },
		"bvule":    func(x, y int) bool { return x <= y },
		"bvugt":    func(x, y int) bool { return x > y },
		"bvuge":    func(x, y int) bool { return x >= y },
		"bvslt":    func(x, y int) bool { return signed(x) < signed(y) },
		"bvsle":    func(x, y int) bool { return signed(x) <= signed(y) },
		"bvsgt":    func(x, y int) bool { return signed(x) > signed(y) },
		"bvsge":    func(x, y int) bool { return signed(x) >= signed(y) },
		"bvuaddo":  func(x, y int) bool { return !isUnsigned(x + y) },
		"bvusubo":  func(x, y int) bool { return !isUnsigned(x - y) },
		"bvumulo":  func(x, y int) bool { return !isUnsigned(x * y) },
		"bvsaddo":  func(x, y int) bool { return !isSigned(signed(x) + signed(y)) },
		"bvssubo":  func(x, y int) bool { return !isSigned(signed(x) - signed(y)) },
		"bvsmulo":  func(x, y int) bool { return !isSigned(signed(x) * signed(y)) },
		"bvsdivo":  func(x, y int) bool { return y != 0 && !isSigned(signed(x)/signed(y)) },
	} {
		all = append(all, definition{name + " x y", 0, func(x, y int) int { return bit(holds(x, y)) }})
	}
	all = append(all,
		definition{"bvnego x", 0, func(x, _ int) int { return bit(!isSigned(-signed(x))) }},
		definition{"bvcomp x y", 1, func(x, y int) int { return bit(x == y) }},
		definition{"concat x y", 2 * w, func(x, y int) int { return x*size + y }},
		definition{"concat x #b10 y", 2*w + 2, func(x, y int) int { return (x*4+2)*size + y }})
	unary := func(width int, value func(x int) int, operator string, indices ...any) {
		all = append(all, definition{fmt.Sprintf("(_ %s %s) x", operator, fmt.Sprint(indices...)), width, func(x, _ int) int { return value(x) }})
	}
	for n := range 2*w + 2 {
		unary(w+n, func(x int) int { return x }, "zero_extend", n)
		unary(w+n, signed, "sign_extend", n)
		unary(w, func(x int) int { return x<<(n%w) | x>>(w-n%w) }, "rotate_left", n)
		unary(w, func(x int) int { return x>>(n%w) | x<<(w-n%w) }, "rotate_right", n)
	}
	for n := 1; n <= 5; n++ {
		unary(w*n, func(x int) int { return x * (1<<(w*n) - 1) / (size - 1) }, "repeat", n)
	}
	for high := range w {
		for low := range high + 1 {
			unary(high-low+1, func(x int) int { return x >> low }, "extract", high, low)
		}
	}
	for c := range size { // a constant operand takes other paths through the circuits
		all = append(all, definition{fmt.Sprintf("bvmul (_ bv%d %d) x", c+size, w), w, func(x, _ int) int { return c * x }})
	}
	return all
}

// propagate extends some true literals by unit propagation. It fails if that makes a clause false.
func propagate(t *testing.T, k *Skeleton, holds map[int32]bool) {
	for changed := true; changed; {
		changed = false
	clauses:
		for _, clause := range k.Clauses() {
			var open int32
			for _, literal := range clause {
				if holds[literal] || !holds[-literal] && open != 0 && open != literal {
					continue clauses
				} else if !holds[-literal] {
					open = literal
				}
			}
			if open == 0 {
				t.Fatalf("the clause %v rules out some values of the variables", clause)
			}
			holds[open], changed = true, true
		}
	}
}

// The circuit is tested through its clauses, since those are what the kernel refutes. Each bit of the result is an atom.
func TestBitVectorOperators(t *testing.T) {
	for w := 1; w <= 4; w++ {
		for _, d := range definitions(w) {
			probes := "(" + d.text + ")"
			for i := range d.width {
				probes += fmt.Sprintf(" (= #b1 ((_ extract %d %[1]d) (%s)))", i, d.text)
			}
			s, terms := read(t, fmt.Sprintf("(declare-const x (_ BitVec %d)) (declare-const y (_ BitVec %[1]d)) (get-value (x y %s))", w, probes))
			variables, result, outputs := terms[:2], terms[2], terms[2+min(1, d.width):]
			if width := s.Terms.Sort(result).Width(); width != d.width {
				t.Fatalf("(%s) has width %d at %d, not %d", d.text, width, w, d.width)
			}
			k := NewSkeleton(s.Terms)
			k.Literal(s.Terms.Equal(variables[0], variables[1]))
			for _, output := range outputs {
				k.Literal(output)
			}
			for both := range 1 << (2 * w) {
				x, y := both%(1<<w), both>>w
				want := d.value(x, y) & (1<<len(outputs) - 1)
				if got := evaluator(s.Terms, variables, integer(x), integer(y)).Value(result); got.Cmp(integer(want)) != 0 {
					t.Fatalf("width %d, x = %d, y = %d: (%s) evaluates to %v, not %d", w, x, y, d.text, got, want)
				}
				holds := map[int32]bool{}
				for i, literal := range append(k.Bits(variables[0]), k.Bits(variables[1])...) {
					holds[literal*int32(both>>i&1*2-1)] = true
				}
				propagate(t, k, holds)
				for i, output := range outputs {
					if !holds[k.Literal(output)*int32(want>>i&1*2-1)] {
						t.Fatalf("width %d, x = %d, y = %d: the clauses of (%s) do not give bit %d of %d", w, x, y, d.text, i, want)
					}
				}
			}
		}
	}
}

func TestConnectives(t *testing.T) {
	for text, want := range map[string]func(p, q, r bool) bool{
		"(and p q r)":                     func(p, q, r bool) bool { return p && q && r },
		"(or p q r)":                      func(p, q, r bool) bool { return p || q || r },
		"(=> p q r)":                      func(p, q, r bool) bool { return !p || !q || r },
		"(xor p q r)":                     func(p, q, r bool) bool { return p != q != r },
		"(= p q r)":                       func(p, q, r bool) bool { return p == q && q == r },
		"(and (= p q) (= q p))":           func(p, q, _ bool) bool { return p == q },
		"(distinct p q)":                  func(p, q, _ bool) bool { return p != q },
		"(distinct p q r)":                func(_, _, _ bool) bool { return false },
		"(ite p q (not r))":               func(p, q, r bool) bool { return p && q || !p && !r },
		"(and p (not (or q (not r))))":    func(p, q, r bool) bool { return p && !q && r },
		"(or p (not (and q (or r p))))":   func(p, q, r bool) bool { return p || !q || !r },
		"(or false (and true p (and q)))": func(p, q, _ bool) bool { return p && q },
		"(let ((p q) (q p)) (=> p q))":    func(p, q, _ bool) bool { return !q || p },
		"(and (let ((p r)) p) (not p))":   func(p, _, r bool) bool { return r && !p },
	} {
		s, terms := read(t, "(declare-const p Bool) (declare-const q Bool) (declare-const r Bool) (get-value (p q r "+text+"))")
		k := NewSkeleton(s.Terms)
		out := k.Literal(terms[3])
		for row := range 8 {
			holds, want := map[int32]bool{}, want(row&1 > 0, row&2 > 0, row&4 > 0)
			for i, variable := range terms[:3] {
				holds[k.Literal(variable)*int32(row>>i&1*2-1)] = true
			}
			propagate(t, k, holds)
			evaluated := evaluator(s.Terms, terms[:3], integer(row&1), integer(row>>1&1), integer(row>>2)).Holds(terms[3])
			if evaluated != want || holds[out] != want || holds[-out] == want {
				t.Errorf("%s should be %v in row %03b, but evaluates to %v, and the clauses give %v", text, want, row, evaluated, holds[out])
			}
		}
	}
}
