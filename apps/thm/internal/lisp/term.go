package lisp

// An Op is what a term does with its operands.
type Op uint8

// The ops. Those from Car to Len are ACL2's primitives, and LEN. The rest serve the library.
const (
	Constant Op = iota // Value
	Variable           // Slot
	If
	Let  // binds Slot to its first operand, in its second
	Call // Function

	Car
	Cdr
	MakeCons
	Consp
	Symbolp
	Integerp
	Equal
	Plus
	Times
	Negate
	Less
	Len

	Floor
	Mod
	Lognot
	Logand
	Ash
	Fraction      // some number that is no integer; it has no operands, and cannot be evaluated
	StringLength  // 0 for what is no string
	StringReverse // nil for what is no string

	StringRemoveDuplicates // likewise
)

// A Term is an expression with its macros expanded. In one function, equal terms
// are the same Term, and no two variables share a slot.
type Term struct {
	Op       Op
	Operands []*Term
	Value    Value
	Slot     int
	Function *Function
}

// A Function takes its arguments in its first slots.
type Function struct {
	Name      Symbol
	Arity     int
	Slots     int
	Body      *Term
	Recursive bool
	Builtin   bool // it is of the prelude or the library, and so is known to terminate

	reserved bool // a file may not define its name
}

// A Conjecture is a check-thm or defthm form: that for all values of its variables, the
// conclusion holds if the hypotheses do.
type Conjecture struct {
	Line       int64
	Variables  []Free
	Slots      int
	Hypotheses []*Term
	Conclusion *Term
}

// Terms returns those of the conjecture and of the functions that it calls, with all their parts.
func (c *Conjecture) Terms() (terms []*Term) {
	pending := append([]*Term{c.Conclusion}, c.Hypotheses...)
	for seen := map[*Term]bool{}; len(pending) > 0; pending = pending[1:] {
		if t := pending[0]; !seen[t] {
			seen[t], terms, pending = true, append(terms, t), append(pending, t.Operands...)
			if t.Op == Call {
				pending = append(pending, t.Function.Body)
			}
		}
	}
	return terms
}

// Widest returns the bits in the magnitude of the largest constant among the conjecture's
// terms, or of the largest size of byte that they name.
func (c *Conjecture) Widest() (widest int) {
	var values []Value
	for _, t := range c.Terms() {
		values = append(values, t.Value)
		if t.Op == Call && t.Function.Builtin && (t.Function.Name == "UNSIGNED-BYTE-P" || t.Function.Name == "SIGNED-BYTE-P") {
			if size := number(t.Operands[0].Value); size.CmpAbs(Int(maxBits).Int) <= 0 {
				widest = max(widest, int(size.Int64()))
			}
		}
	}
	for seen := map[*Cons]bool{}; len(values) > 0; values = values[1:] {
		switch v := values[0].(type) {
		case Integer:
			widest = max(widest, v.BitLen())
		case *Cons:
			if !seen[v] {
				seen[v], values = true, append(values, v.Car, v.Cdr)
			}
		}
	}
	return widest
}

// A Free variable is one of a conjecture.
type Free struct {
	Name Symbol
	Slot int
}

// A File is what a file defines and asks.
type File struct {
	Conjectures []*Conjecture
	Symbols     []Symbol       // all that its constants have, with Nil first
	Index       map[Symbol]int // of each in Symbols
}
