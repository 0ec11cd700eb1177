package family

// Miter says that a*b differs from b*a, for two array multipliers of the given width.
func Miter(bits int) Formula {
	var c circuit
	a, b := make([]int32, bits), make([]int32, bits)
	for i := range bits {
		a[i], b[i] = c.fresh(), c.fresh()
	}
	return c.productsDiffer(a, b)
}

// Commute is [Miter] with all of a's bits numbered before b's, and not in turns.
// A solver's search, and so its proof, depends on the numbering.
func Commute(bits int) Formula {
	var c circuit
	inputs := make([]int32, 2*bits)
	for i := range inputs {
		inputs[i] = c.fresh()
	}
	return c.productsDiffer(inputs[:bits], inputs[bits:])
}

func (c *circuit) productsDiffer(a, b []int32) Formula {
	ab, ba := c.multiply(a, b), c.multiply(b, a)
	var differ []int32
	for i := range ab {
		differ = append(differ, c.xor(ab[i], ba[i]))
	}
	return append(c.clauses, differ)
}

type circuit struct {
	clauses   Formula
	variables int32
}

func (c *circuit) fresh() int32 {
	c.variables++
	return c.variables
}

func (c *circuit) and(a, b int32) int32 {
	out := c.fresh()
	c.clauses = append(c.clauses, []int32{-out, a}, []int32{-out, b}, []int32{out, -a, -b})
	return out
}

func (c *circuit) xor(a, b int32) int32 {
	out := c.fresh()
	c.clauses = append(c.clauses, []int32{-out, a, b}, []int32{-out, -a, -b}, []int32{out, -a, b}, []int32{out, a, -b})
	return out
}

// multiply adds up shifted rows, and keeps as many bits as a has.
func (c *circuit) multiply(a, b []int32) []int32 {
	sum := make([]int32, len(a))
	for i := range sum {
		sum[i] = c.and(a[i], b[0])
	}
	for shift := 1; shift < len(b); shift++ {
		carry := int32(0) // none as yet
		for i := shift; i < len(sum); i++ {
			bit := c.and(a[i-shift], b[shift])
			half, both := c.xor(sum[i], bit), c.and(sum[i], bit)
			if carry == 0 {
				sum[i], carry = half, both
			} else {
				sum[i], carry = c.xor(half, carry), -c.and(-both, -c.and(half, carry))
			}
		}
	}
	return sum
}
