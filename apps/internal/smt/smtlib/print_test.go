package smtlib_test

import (
	"math/big"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/lratify/lratify/apps/internal/smt/sexpr"
	"github.com/lratify/lratify/apps/internal/smt/smtlib"
	"github.com/lratify/lratify/apps/internal/smt/term"
)

// printedForms has every operator, under the letter of its sort. A capital stands for an operand:
// a Boolean, an integer, a real or a vector of four bits.
var printedForms = map[rune][]string{
	'B': strings.Split("p,q,true,false,(not B),(and B B B),(or B B),(=> B B),(xor B B),(= B B),(ite B B B),(= I I),(distinct R R R),(<= I I),(< R R),(>= R R),(> I I),"+
		"(is_int R),(= V V),(bvult V V),(bvsle V V),(bvumulo V V),(= (concat V V) #x12),(|(to_real| I)", ","),
	'I': strings.Split("i,j,0,7,(- 3),(+ I I I),(- I),(- I I),(- I I I),(* 3 I),(* I (- 1)),(div I 3),(div I (- 2)),(div I 1),(mod I 5),(abs I),(to_int R),(ite B I I)", ","),
	'R': strings.Split("r,s,0.25,(/ (- 1) 3),(+ R R),(- R),(- R R),(* 1.5 R),(/ R 3),(abs R),(to_real I),(- (to_real I)),(/ (to_real I) 2),(+ r (ite B 1 (- 2))),(ite B R R)", ","),
	'V': strings.Split("v,w,#x0,#b1010,(bvnot V),(bvneg V),(bvand V V),(bvor V V),(bvxor V V),(bvadd V V),(bvsub V V),(bvmul V V),(bvudiv V V),(bvurem V V),(bvsmod V V),"+
		"(bvshl V V),(bvlshr V V),(bvashr V V),((_ extract 5 2) (concat V V)),((_ extract 4 1) ((_ sign_extend 2) V)),((_ rotate_left 1) V),(ite B V V)", ","),
}

func randomForm(random *rand.Rand, sort rune, depth int) string {
	forms := printedForms[sort]
	if depth == 0 {
		forms = forms[:4]
	}
	var text strings.Builder
	for _, r := range forms[random.IntN(len(forms))] {
		if printedForms[r] != nil {
			text.WriteString(randomForm(random, r, depth-1))
		} else {
			text.WriteRune(r)
		}
	}
	return text.String()
}

// reprint reads a term, writes it, and reads that.
func reprint(t *testing.T, text string) (script *smtlib.Script, first, second term.Term, written string) {
	script = smtlib.NewScript("s", strings.NewReader(`(declare-const p Bool) (declare-const q Bool) (declare-const i Int) (declare-const j Int)
		(declare-const r Real) (declare-const s Real) (declare-const v (_ BitVec 4)) (declare-const w (_ BitVec 4)) (declare-fun |(to_real| (Int) Bool)`))
	for _, err := script.Next(); err == nil; _, err = script.Next() {
	}
	read := func(source string) (read term.Term) {
		e, err := sexpr.NewReader("t", strings.NewReader(source)).Next()
		if err == nil {
			read, err = script.Term(&e)
		}
		if err != nil || strings.Count(source, "(")-strings.Count(source, "|(") != strings.Count(source, ")") {
			t.Fatalf("%s\nis written as %s: %v", text, source, err)
		}
		return read
	}
	first = read(text)
	written = smtlib.TermText(script.Terms, first, func(f *term.Function) string { return sexpr.Name(f.Name) })
	return script, first, read(written), written
}

func TestTermTextKeepsTheMeaning(t *testing.T) {
	random, operations := rand.New(rand.NewPCG(21, 9)), map[term.Op]bool{}
	for n := range 1200 {
		text := randomForm(random, rune("BIRV"[n%4]), 1+random.IntN(4))
		script, first, second, written := reprint(t, text)
		for part := range term.Term(script.Terms.Size()) {
			operations[script.Terms.At(part).Op] = true
		}
		for range 4 {
			model := term.Model{}
			for _, f := range script.Functions() {
				value := map[term.Sort]*big.Rat{term.Bool: big.NewRat(random.Int64N(2), 1), term.Int: big.NewRat(random.Int64N(15)-7, 1),
					term.Real: big.NewRat(random.Int64N(15)-7, 2), term.BitVector(4): big.NewRat(random.Int64N(16), 1)}[f.Range]
				model[f] = func([]*big.Rat) *big.Rat { return value }
			}
			if values := term.NewEvaluator(script.Terms, model); script.Terms.Sort(first) != script.Terms.Sort(second) || values.Value(first).Cmp(values.Value(second)) != 0 {
				t.Fatalf("%s\nis written as %s", text, written)
			}
		}
	}
	for op := range term.Extract + 1 {
		if !operations[op] {
			t.Errorf("no term has the operation %d", op)
		}
	}
}

func TestTermTextKeepsSharing(t *testing.T) {
	const doublings = 300
	text := strings.Repeat("(let ((i (ite (< i j) i (+ i 1)))) ", doublings) + "i" + strings.Repeat(")", doublings)
	if _, first, second, written := reprint(t, text); first != second || len(written) > 3*len(text) {
		t.Errorf("%d bytes are written as %d, or as another term", len(text), len(written))
	}
}
