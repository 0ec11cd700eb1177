// Package flat does what the subset allows and the real package barely does.
// The agreement suite calls every exported method of Machine at random.
package flat

import "math"

// A Word is a "named" integer. (* This comment would end one of Coq's: *) *)
type Word int32

// Flip has a receiver that is a value.
func (w Word) Flip() Word { return w ^ -1 }

const (
	half  = 4
	least = math.MinInt64
)

type counter struct {
	total uint8
	log   []int8
}

type pair struct{ left, right counter }

// A cell is plain, so it may be copied.
type cell struct {
	low  int8
	high Word
	set  bool
}

// A Machine has structs two deep, slices two deep, and slices of structs.
type Machine struct {
	inner pair
	rows  [][]Word
	flags []bool
	wide  int
	on    bool
	held  cell
	cells []cell
	pairs []pair
}

// Wrap8 wraps each operation of a type, as do the next five.
func (m *Machine) Wrap8(a, b int8) (int8, int8, int8) { return a + b, a - b, a * b }

func (m *Machine) WrapByte(a, b byte) (byte, byte, byte) { return a + b, a - b, a * b }

func (m *Machine) Wrap16(a, b uint16) (uint16, uint16, uint16) { return a + b, a - b, a * b }

func (m *Machine) Wrap32(a, b Word) (Word, Word, Word, Word) { return a + b, a - b, a * b, -a }

func (m *Machine) WrapUnsigned(a, b uint32) (uint32, uint32, uint32) { return a + b, a - b, a * b }

func (m *Machine) Wrap64(a, b int) (int, int, int, int) { return a + b, a - b, a * b, -a }

// Halve shows whether the sum wrapped before it was shifted or compared.
func (m *Machine) Halve(a, b int8) (int8, bool) { return (a + b) >> 1, a+b < a }

// Bits works on negative numbers too.
func (m *Machine) Bits(a, b Word) (Word, Word, Word, Word, Word, Word) {
	return a & b, a | b, a ^ b, a &^ b, a >> half, a.Flip() >> 40
}

// Group depends on Go's precedence, which is not Coq's.
func (m *Machine) Group(a, b, c int) (int, int, int, bool) {
	return a - (b - c), a + b&c, a | b*c - -1, a < b || b <= c && !(a >= c) || a != least && a > c
}

// InPlace uses each assignment operator.
func (m *Machine) InPlace(a int, b uint32) uint32 {
	m.wide *= 3
	m.wide -= a
	m.wide++
	b--
	b += 7
	b ^= 0xF0
	b |= 1
	b &^= 2
	b &= math.MaxUint32 - 8
	b >>= 1
	return b
}

// FromInt converts to each other type, as do the next four.
func (m *Machine) FromInt(a int) (int8, byte, Word, uint32) {
	return int8(a), byte(a), Word(a), uint32(a)
}

func (m *Machine) From8(a int8) (byte, Word, uint32, int) { return byte(a), Word(a), uint32(a), int(a) }

func (m *Machine) FromByte(a byte) (int8, Word, uint32, int) {
	return int8(a), Word(a), uint32(a), int(a)
}

func (m *Machine) From32(a Word) (int8, byte, uint32, int) {
	return int8(a), byte(a), uint32(a), int(a)
}

func (m *Machine) FromUnsigned(a uint32) (int8, byte, Word, int) {
	return int8(a), byte(a), Word(a), int(a)
}

// To16 and From16 convert between uint16 and each other type.
func (m *Machine) To16(a int8, b byte, c Word, d uint32, e int) (uint16, uint16, uint16, uint16, uint16) {
	return uint16(a), uint16(b), uint16(c), uint16(d), uint16(e)
}

func (m *Machine) From16(a uint16) (int8, byte, Word, uint32, int) {
	return int8(a), byte(a), Word(a), uint32(a), int(a)
}

// Guarded never panics, unless an index is read that Go skips.
func (m *Machine) Guarded(xs []int, i int) (bool, bool) {
	return i >= 0 && i < len(xs) && xs[i] > 0, i < 0 || i >= len(xs) || xs[i] > 0 && (len(xs) < 2 || xs[1] > 0)
}

// Unguarded panics only if it gets as far as the index.
func (m *Machine) Unguarded(xs []bool, a, b bool) bool { return a || b && xs[1] }

// Classify has a switch of each kind. Its characters mean something to Coq.
func (m *Machine) Classify(b byte, xs []byte) int {
	var kind int
	switch b & 47 {
	case '"', '*', '(':
		kind = 1
	case 0:
	case 1, 2:
		kind = 2
		m.on = !m.on
	default:
		kind--
	}
	switch {
	case len(xs) == 0:
		return kind
	case xs[0] > b:
		kind += 10
	}
	switch xs[0] {
	case 0, 255:
		return kind + 100
	}
	return kind
}

// Join goes on after ifs that assign none, one or several variables, or panic.
func (m *Machine) Join(a, b int8) (int8, int8) {
	if a < b {
		spare := a
		a = b
		b = spare
	} else if a == b {
		m.wide = 0
	} else {
		if m.on {
			b++
		}
		a--
	}
	if a == 3 {
		panic("three")
	}
	if b > 0 {
		spare := b
		spare++
	}
	spare, _ := a-b, b
	return spare, b
}

func (c *counter) add(n int8) (uint8, bool) {
	old := c.total
	c.total += uint8(n)
	c.log = append(c.log, n)
	return c.total, c.total < old
}

func (p *pair) carry(n int8) bool {
	_, over := p.left.add(n)
	if over {
		p.right.add(1)
	}
	return over
}

// Nested changes parts of parts, in a condition and on the right of a field.
func (m *Machine) Nested(n int8) (uint8, bool) {
	if !m.inner.carry(n) {
		m.inner.right.total--
	}
	m.on = m.inner.carry(int8(m.inner.left.total))
	return m.inner.right.add(n)
}

// Mirror ranges over one part while it changes its twin.
func (m *Machine) Mirror(stop int8) int {
	sum := 0
	m.inner.right.log = nil
	for i, n := range m.inner.left.log {
		switch {
		case n < 0:
			continue
		case n == stop:
			return -i
		}
		m.inner.right.add(n)
		sum += i
	}
	m.wide += sum
	return sum
}

// Grow panics if n is negative, and must not bring back what Cut dropped.
func (m *Machine) Grow(n int8) {
	m.rows = append(m.rows, make([][]Word, n>>7|n&3)...)
	m.flags = append(m.flags[:0], make([]bool, len(m.rows))...)
}

// Fill gives a row new items, then its own again.
func (m *Machine) Fill(i byte, words []Word) {
	if int(i&1) < len(m.rows) {
		m.rows[i&1] = append(m.rows[i&1], words...)
		m.rows[0] = append(m.rows[0], m.rows[i&1]...)
		m.flags[i&1] = true
	}
}

// Shift copies a row over itself.
func (m *Machine) Shift(n uint32) {
	if len(m.rows) > 0 {
		m.rows[0] = append(m.rows[0][:0], m.rows[0][n&3:]...)
	}
}

// Poke shows whether two rows share memory.
func (m *Machine) Poke(i byte, j int8) {
	if len(m.rows) > 1 && len(m.rows[i&1]) > 0 {
		m.rows[i&1][j>>6]++
	}
}

// Cut drops rows.
func (m *Machine) Cut(n int8) {
	if int(n) <= len(m.rows) {
		m.cut(int(n))
	}
}

func (m *Machine) cut(n int) { m.rows = m.rows[:n] }

// Divide rounds towards zero.
func (m *Machine) Divide(a int8, b Word, c uint32, d int) (int8, int8, Word, uint32, int, int) {
	return a / 3, (a + a) / 1, b / half, c / 7, d / math.MaxInt64, -d / 2 * 3
}

// Count reads its bound once, though the loop changes it. That may be negative.
func (m *Machine) Count(n int8) (int8, int) {
	bound, rounds := n>>4, 0
	for i := range bound {
		bound += i * 50
		if i == 1 {
			continue
		}
		if i == 5 {
			return i, -1
		}
		rounds++
	}
	return bound, rounds
}

// Double counts up to a length, and makes that greater as it goes.
func (m *Machine) Double() {
	for i := range len(m.cells) & 3 {
		m.cells = append(m.cells, m.cells[i])
	}
}

// Repeat counts up to a constant, with no counter.
func (m *Machine) Repeat() {
	for range half {
		m.wide = 3*m.wide + 1
	}
}

func (c *cell) raise() int8 {
	c.low++
	c.set = !c.set
	return c.low
}

func swap(c, d cell) (cell, cell) { return d, cell{int8(c.high), Word(c.low), !c.set} }

// replace is given a copy, which its own writes must not reach.
func (m *Machine) replace(old cell) int8 {
	m.cells[0] = m.held
	m.held.raise()
	return old.low
}

// Copy shows whether a copy of a plain struct shares anything with it.
func (m *Machine) Copy(a int8, b Word) (int8, Word, bool, int8) {
	m.cells = append(m.cells, cell{a, b, a < 0})
	first := m.cells[0]
	m.cells[0].high++
	c, d := swap(first, m.cells[0])
	if c.set {
		c = d
	}
	m.held = c
	old := m.replace(m.cells[0])
	return c.low, first.high, d.set, old
}

// Raise calls a method of an item, which changes the field that picks the item. It
// panics if there is none.
func (m *Machine) Raise() int8 {
	m.held.low = m.cells[m.cells[0].low&1].raise()
	return m.cells[0].low
}

// Total ranges over plain structs, and rewrites them from a suffix of themselves.
func (m *Machine) Total() Word {
	sum := Word(0)
	for i, c := range m.cells {
		sum += Word(i)*c.high + Word(c.low)
	}
	m.cells = append(m.cells[:0], m.cells[len(m.cells)/3:]...)
	return sum
}

// Renew must not bring back the slices of the items that it drops.
func (m *Machine) Renew(n byte) {
	m.pairs = m.pairs[:len(m.pairs)/2]
	m.pairs = append(m.pairs, make([]pair, 1+n&1)...)
}

// Carry changes a part of an item, and shows whether two items share memory.
func (m *Machine) Carry(i byte, n int8) (bool, int) {
	over := m.pairs[i&1].carry(n)
	m.pairs[0].right.log = append(m.pairs[0].right.log, m.pairs[i&1].left.log...)
	m.pairs[i&1].left.log[0]--
	return over, len(m.pairs[0].left.log)
}

func (c *counter) shared(other *counter) int {
	for i, n := range c.log {
		if i >= len(other.log) || other.log[i] != n {
			return i
		}
	}
	return len(c.log)
}

func (m *Machine) against(other *Machine) int {
	return m.inner.left.shared(&other.inner.right) + other.inner.left.shared(&m.inner.left)
}

// Compare passes pointers to itself and to its parts, before and after a change.
func (m *Machine) Compare(n int8) (int, int) {
	before := m.against(m)
	m.inner.right.add(n)
	return before, m.against(m)
}
