package flat

import (
	"reflect"
	"slices"
	"testing"
)

func parse(text string, chunkSize int, lenient bool) (*Checker, Fault) {
	c := new(Checker)
	if lenient {
		c.IgnoreCounts()
	}
	for chunk := range slices.Chunk([]byte(text), chunkSize) {
		c.Feed(chunk)
	}
	return c, c.End()
}

func TestSpellingsOfOneFormula(t *testing.T) {
	want := [][]Lit{lits(1, -10), lits(2)}
	for _, text := range []string{
		"p cnf 10 2\n1 -10 0\n2 0\n",
		"p cnf 10 2\r\n1 -10 0\r\n2 0\r\n",
		"p cnf 10 2\r1 -10 0\r2 0\r",
		"\n p \tcnf  99 2 \n\n1\n-010 0 2 0",
		"c p cnf 1 1\r\r\np cnf 10 2 c 0\n1 c café 0\n-10 0\n2 0\nc end",
		"p cnf 10 2\n1 -10 0\n2 0\n%\n0\n",
	} {
		for _, size := range []int{1, 3, 100} {
			c, fault := parse(text, size, false)
			got := [][]Lit{clauseAt(&c.kernel, 0), clauseAt(&c.kernel, 1)}
			if fault != NoFault || c.Slots() != 2 || !reflect.DeepEqual(got, want) || c.Variables() != 10 {
				t.Errorf("%q in chunks of %d: fault %d, clauses %v", text, size, fault, got)
			}
		}
	}
}

func TestFaults(t *testing.T) {
	for _, c := range []struct {
		text   string
		fault  Fault
		line   int
		counts bool // the fault is only in the header's counts
	}{
		{"", NoHeader, 1, false},
		{"c\n1 0\n", NoHeader, 2, false},
		{"p dnf 1 1\n", BadHeader, 1, false},
		{"p cxf 1 1\n", BadHeader, 1, false},
		{"p cnx 1 1\n", BadHeader, 1, false},
		{"pcnf 1 1\n", BadHeader, 1, false},
		{"p cnf 1\n1 0\n", BadHeader, 2, false},
		{"p cnf 1 1 0\n", BadHeader, 1, false},
		{"p cnf -1 1\n", BadHeader, 1, false},
		{"p cnf 1 1\n0\np", BadHeader, 3, false},
		{"p cnf 1 1\np cnf 1 1\n", SecondHeader, 2, false},
		{"p cnf 2 1\r\n1 x 0\r\n", StrayByte, 2, false},
		{"p cnf 2 1\n1-2 0\n", StrayByte, 2, false},
		{"p cnf 2 1\n1 - 0\n", StrayByte, 2, false},
		{"p cnf 2 1\n-0\n", NegativeZero, 2, false},
		{"p cnf 2 1\nc a\r0\n", ReturnInComment, 3, false},
		{"p cnf 1 1\n18446744073709551617 0\n", NumberTooLong, 2, false},
		{"p cnf 1000000000000000000 0\n", NumberTooLong, 1, false},
		{"p cnf 300000000 1\n-268435456 0\n", VariableTooLarge, 2, false},
		{"p cnf 1 1\n1\n", OpenClause, 2, false},
		{"p cnf 1 1\n1 %\n0\n", OpenClause, 3, false},
		{"p cnf 1 1\n-2 0\n", BeyondHeader, 2, true},
		{"p cnf 1 1\n1 0\n0\n", TooManyClauses, 3, true},
		{"p cnf 1 2\n0\n", TooFewClauses, 2, true},
	} {
		checker, fault := parse(c.text, 2, false)
		if fault != c.fault || checker.Line() != c.line {
			t.Errorf("%q: fault %d at line %d, want %d at %d", c.text, fault, checker.Line(), c.fault, c.line)
		}
		if outcome, _ := checker.Lemma(9, lits(1, -1), nil, nil, nil, nil); outcome != NotLoaded || checker.Stage(9, lits(1)) || checker.Commit() != 0 || checker.Refuted() {
			t.Errorf("%q: the checker went on after its fault", c.text)
		}
		if outcome, _ := checker.Implies(lits(1, -1), nil); outcome != NotLoaded || checker.Input(9, nil) != NotLoaded {
			t.Errorf("%q: the checker took a query or an input after its fault", c.text)
		}
		if _, fault := parse(c.text, 2, true); (fault == NoFault) != c.counts {
			t.Errorf("%q with counts ignored: fault %d", c.text, fault)
		}
	}
}

// Feed takes a short cut for most digits, which must leave the tokenizer as next would.
func TestShortCutForDigits(t *testing.T) {
	taken := 0
	for _, start := range []string{"", "1 ", "1\r", "-", "0", "-12", "c 1", "p", "p cnf", "%1", "99999999999999999", "100000000000000000"} {
		for b := range 256 {
			var long tokenizer
			for _, earlier := range []byte(start) {
				long.next(earlier)
			}
			short := long
			if !short.takesDigit(byte(b)) {
				continue
			}
			taken++
			short.addDigit(byte(b))
			if found, fault := long.next(byte(b)); found != noToken || fault != NoFault || short != long {
				t.Errorf("%q after %q: got %+v, but next gives %+v, token %d and fault %d", byte(b), start, short, long, found, fault)
			}
		}
	}
	if want := 3 * 10; taken != want { // after "0", "-12" and the 17 nines
		t.Errorf("the short cut was taken %d times, want %d", taken, want)
	}
}

func TestFormulaWithNoVariable(t *testing.T) {
	if c, fault := parse("p cnf 5 1\n0\n", 5, false); fault != NoFault || c.Variables() != 0 || !c.Refuted() {
		t.Errorf("fault %d, %d variables, refuted %t", fault, c.Variables(), c.Refuted())
	}
}

func TestNothingIsReadAfterEnd(t *testing.T) {
	c, _ := parse("p cnf 1 1\n1 0\n", 5, true)
	c.Feed([]byte("0\n"))
	if c.End(); c.Refuted() || c.Slots() != 1 {
		t.Error("a clause was loaded")
	}
}

func TestDeleteWaitsForEnd(t *testing.T) {
	c := new(Checker)
	c.Feed([]byte("p cnf 1 1\n1 0\n"))
	if c.Delete(0); c.Size(0) != 1 {
		t.Error("a clause was deleted before End")
	}
	c.End()
	if c.Delete(0); c.Size(0) != 0 {
		t.Error("the clause is still live")
	}
}
