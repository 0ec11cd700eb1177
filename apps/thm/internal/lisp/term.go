package lisp

// An Op is what a term does with its operands.
type Op uint8

// The ops. Those from Car on are ACL2's primitives, and LEN.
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
	Builtin   bool // it is of the prelude, and so is known to terminate
}

// A Conjecture is a check-thm form: that for all values of its variables, the
// conclusion holds if the hypotheses do.
type Conjecture struct {
	Line       int64
	Variables  []Free
	Slots      int
	Hypotheses []*Term
	Conclusion *Term
}

// Widest returns the bits in the magnitude of the largest constant that the
// conjecture has, or a function that it calls.
func (c *Conjecture) Widest() (widest int) {
	terms, values := append([]*Term{c.Conclusion}, c.Hypotheses...), []Value(nil)
	for seen := map[*Term]bool{}; len(terms) > 0; terms = terms[1:] {
		if t := terms[0]; !seen[t] {
			seen[t], terms, values = true, append(terms, t.Operands...), append(values, t.Value)
			if t.Op == Call {
				terms = append(terms, t.Function.Body)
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
