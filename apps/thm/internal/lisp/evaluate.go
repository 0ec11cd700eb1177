package lisp

import (
	"errors"
	"math/big"
	"slices"
	"strings"
)

// The limits of one evaluation.
const (
	maxSteps   = 20_000_000
	maxNesting = 100_000 // of calls
	maxBits    = 1 << 16
)

var (
	errTooLong  = errors.New("its evaluation takes too long, or its numbers grow too large")
	errFraction = errors.New("its evaluation comes to a fraction, which is outside the language")
)

// Evaluate returns the value of a term, given those of its variables by slot.
// Functions are total, as in ACL2: the car of an atom is nil, and a non-number counts as 0.
func Evaluate(term *Term, slots []Value) (Value, error) {
	var e evaluator
	if value := e.evaluate(term, slots); e.steps <= maxSteps {
		return value, nil
	} else if e.fraction {
		return nil, errFraction
	}
	return nil, errTooLong
}

// Refutes reports whether the values of the variables, in their order, make the conjecture false.
func (c *Conjecture) Refutes(values []Value) (bool, error) {
	slots := make([]Value, c.Slots)
	for i, variable := range c.Variables {
		slots[variable.Slot] = values[i]
	}
	for _, hypothesis := range c.Hypotheses {
		if value, err := Evaluate(hypothesis, slots); err != nil || value == Nil {
			return false, err
		}
	}
	value, err := Evaluate(c.Conclusion, slots)
	return value == Nil, err
}

// An evaluator that is past its steps returns anything, quickly.
type evaluator struct {
	steps, nesting int
	fraction       bool // that is why it has stopped
}

func (e *evaluator) evaluate(t *Term, slots []Value) Value {
	if e.steps++; e.steps > maxSteps {
		return Nil
	}
	switch t.Op {
	case Constant:
		return t.Value
	case Variable:
		return slots[t.Slot]
	case Let:
		slots[t.Slot] = e.evaluate(t.Operands[0], slots)
		return e.evaluate(t.Operands[1], slots)
	case If:
		if e.evaluate(t.Operands[0], slots) != Nil {
			return e.evaluate(t.Operands[1], slots)
		}
		return e.evaluate(t.Operands[2], slots)
	case Call:
		frame := make([]Value, t.Function.Slots)
		for i, operand := range t.Operands {
			frame[i] = e.evaluate(operand, slots)
		}
		if e.nesting++; e.nesting > maxNesting {
			e.steps += maxSteps
		}
		value := e.evaluate(t.Function.Body, frame)
		e.nesting--
		return value
	}
	var args [2]Value
	for i, operand := range t.Operands {
		args[i] = e.evaluate(operand, slots)
	}
	return e.primitive(t.Op, args[0], args[1])
}

func number(v Value) *big.Int {
	if n, ok := v.(Integer); ok {
		return n.Int
	}
	return new(big.Int)
}

func (e *evaluator) primitive(op Op, a, b Value) Value {
	cons, isCons := a.(*Cons)
	if !isCons {
		cons = &Cons{Car: Nil, Cdr: Nil}
	}
	switch op {
	case Car:
		return cons.Car
	case Cdr:
		return cons.Cdr
	case MakeCons:
		return &Cons{Car: a, Cdr: b}
	case Consp:
		return Bool(isCons)
	case Symbolp:
		_, is := a.(Symbol)
		return Bool(is)
	case Integerp:
		_, is := a.(Integer)
		return Bool(is)
	case Equal:
		return Bool(e.equal(a, b))
	case Less:
		return Bool(number(a).Cmp(number(b)) < 0)
	case Len:
		items, _ := Items(a)
		e.steps += len(items)
		return Int(int64(len(items)))
	case Negate:
		return Integer{new(big.Int).Neg(number(a))}
	case Plus:
		return Integer{new(big.Int).Add(number(a), number(b))}
	case Floor:
		return Integer{floor(number(a), number(b))}
	case Mod:
		multiple := new(big.Int).Mul(floor(number(a), number(b)), number(b))
		return Integer{multiple.Sub(number(a), multiple)}
	case Lognot:
		return Integer{new(big.Int).Not(number(a))}
	case Logand:
		return Integer{new(big.Int).And(number(a), number(b))}
	case Ash:
		return e.shift(number(a), number(b))
	case Fraction:
		e.steps, e.fraction = e.steps+maxSteps, true
		return Nil
	case StringLength:
		text, _ := a.(String)
		return Int(int64(len(text)))
	case StringReverse:
		text, isString := a.(String)
		if !isString {
			return Nil
		}
		characters := []byte(text) // ACL2's are bytes
		slices.Reverse(characters)
		return String(characters)
	case StringRemoveDuplicates:
		text, isString := a.(String)
		if !isString {
			return Nil
		}
		var kept []byte
		for i, character := range []byte(text) {
			if strings.IndexByte(string(text[i+1:]), character) < 0 { // ACL2 keeps the last of each
				kept = append(kept, character)
			}
		}
		return String(kept)
	}
	if number(a).BitLen()+number(b).BitLen() > maxBits {
		e.steps += maxSteps
		return Nil
	}
	return Integer{new(big.Int).Mul(number(a), number(b))}
}

// floor is 0 for a divisor of 0, as in ACL2.
func floor(a, b *big.Int) *big.Int {
	switch b.Sign() {
	case 0:
		return new(big.Int)
	case -1: // Div rounds down only for a positive divisor
		a, b = new(big.Int).Neg(a), new(big.Int).Neg(b)
	}
	return new(big.Int).Div(a, b)
}

func (e *evaluator) shift(n, distance *big.Int) Value {
	switch {
	case n.Sign() == 0 || distance.Cmp(big.NewInt(int64(-n.BitLen()))) < 0: // only the sign is left
		return Int(int64(min(0, n.Sign())))
	case distance.Sign() <= 0:
		return Integer{new(big.Int).Rsh(n, uint(-distance.Int64()))}
	case distance.Cmp(big.NewInt(int64(maxBits-n.BitLen()))) > 0:
		e.steps += maxSteps
		return Nil
	}
	return Integer{new(big.Int).Lsh(n, uint(distance.Int64()))}
}

func (e *evaluator) equal(a, b Value) bool {
	for ; a != b && e.steps <= maxSteps; e.steps++ {
		x, xIsCons := a.(*Cons)
		y, yIsCons := b.(*Cons)
		if !xIsCons || !yIsCons {
			m, mIsInteger := a.(Integer)
			n, nIsInteger := b.(Integer)
			return mIsInteger && nIsInteger && m.Cmp(n.Int) == 0
		}
		if !e.equal(x.Car, y.Car) {
			return false
		}
		a, b = x.Cdr, y.Cdr
	}
	return true
}
