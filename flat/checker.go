package flat

// MaxVariable is the largest variable that a formula may use.
const MaxVariable = 1<<28 - 1

// A stage says which token a Checker expects.
type stage uint8

const (
	wantHeader stage = iota
	wantVariableCount
	wantClauseCount
	wantLiterals
	loaded // none: the whole formula is in the kernel
)

// A Checker is a Kernel that takes its formula only as DIMACS text. Call Feed
// with the file's bytes, then End, then Lemma and Delete with the steps of a
// proof, and ask Refuted. The zero Checker has read nothing.
type Checker struct {
	kernel        Kernel
	tokenizer     tokenizer
	stage         stage
	fault         Fault // the first one; nothing is read after it
	lenient       bool  // the header's counts are not enforced
	changed       bool  // a step has been offered, so the slots may no longer hold the file's clauses
	extended      bool  // Input has been called, so the kernel may have more than the file
	headerLine    int
	variableCount int   // as the header says
	clauseCount   int   // as the header says
	clause        []Lit // the literals since the last 0
}

// IgnoreCounts makes the Checker take the clauses as they are, whatever numbers
// the header gives.
func (c *Checker) IgnoreCounts() { c.lenient = true }

// Feed reads more of the file. It does nothing after a fault, or after End.
func (c *Checker) Feed(chunk []byte) Fault {
	if c.stage == loaded {
		return NoFault
	}
	for _, b := range chunk {
		if c.fault != NoFault {
			return c.fault
		}
		if c.tokenizer.takesDigit(b) {
			c.tokenizer.addDigit(b)
		} else {
			c.fault = c.read(b)
		}
	}
	return c.fault
}

// End says that the whole file has been fed.
func (c *Checker) End() Fault {
	if c.stage == loaded || c.fault != NoFault {
		return c.fault
	}
	c.fault = c.finish()
	return c.fault
}

// Lemma is [Kernel.Lemma], once End has succeeded.
func (c *Checker) Lemma(slot Slot, clause []Lit, witness []Mapping, hints, own []Slot, cases [][]Slot) (Outcome, Slot) {
	if c.stage != loaded {
		return NotLoaded, NoSlot
	}
	c.changed = true
	return c.kernel.Lemma(slot, clause, witness, hints, own, cases)
}

// Input is [Kernel.Input], once End has succeeded. From then on Refuted is false.
func (c *Checker) Input(slot Slot, clause []Lit) Outcome {
	if c.stage != loaded {
		return NotLoaded
	}
	c.changed = true
	c.extended = true
	return c.kernel.Input(slot, clause)
}

// Implies is [Kernel.Implies], once End has succeeded. The inputs are the file's clauses, and those given to Input.
func (c *Checker) Implies(clause []Lit, hints []Slot) (Outcome, Slot) {
	if c.stage != loaded {
		return NotLoaded, NoSlot
	}
	c.changed = true
	return c.kernel.Implies(clause, hints)
}

// IsBarred is [Kernel.IsBarred].
func (c *Checker) IsBarred(l Lit) bool { return c.kernel.IsBarred(l) }

// Delete is [Kernel.Delete], once End has succeeded.
func (c *Checker) Delete(slot Slot) {
	if c.stage == loaded {
		c.changed = true
		c.kernel.Delete(slot)
	}
}

// Stage is [Kernel.Stage], once End has succeeded.
func (c *Checker) Stage(slot Slot, clause []Lit) bool {
	if c.stage != loaded {
		return false
	}
	c.changed = true
	return c.kernel.Stage(slot, clause)
}

// Confirm is [Kernel.Confirm], once End has succeeded.
func (c *Checker) Confirm(worker, lemma int, hints []Slot) {
	if c.stage == loaded {
		c.kernel.Confirm(worker, lemma, hints)
	}
}

// Commit is [Kernel.Commit], once End has succeeded.
func (c *Checker) Commit() int {
	if c.stage != loaded {
		return 0
	}
	c.changed = true
	return c.kernel.Commit()
}

// Refuted reports whether the file is a DIMACS formula that has been shown
// unsatisfiable.
func (c *Checker) Refuted() bool { return c.stage == loaded && !c.extended && c.kernel.Refuted() }

// HoldsFile reports whether End has succeeded and no step has been offered since.
// The slots then hold the file's clauses, in order.
func (c *Checker) HoldsFile() bool { return c.stage == loaded && !c.changed }

// Slots is [Kernel.Slots].
func (c *Checker) Slots() int { return c.kernel.Slots() }

// Size is [Kernel.Size].
func (c *Checker) Size(slot Slot) int { return c.kernel.Size(slot) }

// Literal is [Kernel.Literal].
func (c *Checker) Literal(slot Slot, i int) Lit { return c.kernel.Literal(slot, i) }

// Variables returns the largest variable that the kernel has room for. Before the
// first lemma, that is the formula's largest.
func (c *Checker) Variables() int {
	if c.kernel.width == 0 {
		return 0
	}
	return (c.kernel.width - 1) >> 1
}

// Header returns the counts of variables and clauses that the header gives.
func (c *Checker) Header() (int, int) { return c.variableCount, c.clauseCount }

// Line returns the line of the last byte read, counting from 1.
func (c *Checker) Line() int { return c.tokenizer.breaks + 1 }

// Last returns the last byte and the last number read, to describe a fault.
func (c *Checker) Last() (byte, int) { return c.tokenizer.last, c.tokenizer.number() }

// read takes one byte, and the token that it completes.
func (c *Checker) read(b byte) Fault {
	found, fault := c.tokenizer.next(b)
	switch {
	case found == noToken:
		return fault
	case found == headerToken && c.stage == wantHeader:
		c.stage = wantVariableCount
		c.headerLine = c.Line()
		return NoFault
	case found == headerToken:
		return SecondHeader
	case c.stage == wantLiterals:
		return c.readLiteral(c.tokenizer.number())
	}
	return c.readCount(c.tokenizer.number())
}

// readCount takes a number of the header. Were the header allowed to run over
// lines, one that lacks a count would swallow the first literal.
func (c *Checker) readCount(n int) Fault {
	switch {
	case c.stage == wantHeader:
		return NoHeader
	case n < 0 || c.Line() != c.headerLine:
		return BadHeader
	case c.stage == wantVariableCount:
		c.stage = wantClauseCount
		c.variableCount = n
	default:
		c.stage = wantLiterals
		c.clauseCount = n
	}
	return NoFault
}

// readLiteral takes a literal, or the 0 that ends a clause.
func (c *Checker) readLiteral(n int) Fault {
	switch {
	case c.Line() == c.headerLine:
		return BadHeader
	case !c.lenient && (n > c.variableCount || -n > c.variableCount):
		return BeyondHeader
	case !c.lenient && c.kernel.Slots() >= c.clauseCount:
		return TooManyClauses
	case n > MaxVariable || n < -MaxVariable:
		return VariableTooLarge
	case n > 0:
		c.clause = append(c.clause, Lit(2*n))
	case n < 0:
		c.clause = append(c.clause, Lit(1-2*n))
	default:
		if !c.kernel.Load(c.clause) {
			return KernelFull
		}
		c.clause = c.clause[:0]
	}
	return NoFault
}

// finish reads a line break, in case the file lacks its last, and checks that
// nothing is left open.
func (c *Checker) finish() Fault {
	c.tokenizer.last = ' ' // a line break that ends the file starts no line
	fault := c.read('\n')
	switch {
	case fault != NoFault:
		return fault
	case c.stage == wantHeader:
		return NoHeader
	case c.stage != wantLiterals || c.tokenizer.mode == beforeCNF:
		return BadHeader
	case len(c.clause) > 0:
		return OpenClause
	case !c.lenient && c.kernel.Slots() < c.clauseCount:
		return TooFewClauses
	}
	c.stage = loaded
	return NoFault
}
