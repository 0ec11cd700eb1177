// Package flat has types that share their fields, so each one's methods reach the others.
package flat

type T struct{ xs []int }

type Debug T

type hidden T

func (d *Debug) Poke()      { d.clear() }
func (d *Debug) clear()     { d.xs = nil }
func (d *Debug) Peek() int  { return len(d.xs) }
func (d *Debug) First() int { return d.xs[0] }
func Head(xs []int) int     { return xs[0] }
func (h *hidden) Poke()     { h.xs[0] = 1 }
