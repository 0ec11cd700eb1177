package simplex

import "github.com/lratify/lratify/apps/internal/smt/search/rational"

// A Rat is an exact fraction.
type Rat = rational.Rat

// A Value is Real + Delta·δ, for a positive δ that is small enough. So x < 3 is the bound x ≤ 3 - δ.
type Value struct{ Real, Delta Rat }

// Add returns v + w.
func (v Value) Add(w Value) Value { return Value{v.Real.Add(w.Real), v.Delta.Add(w.Delta)} }

// Sub returns v - w.
func (v Value) Sub(w Value) Value { return Value{v.Real.Sub(w.Real), v.Delta.Sub(w.Delta)} }

// Cmp returns the sign of v - w.
func (v *Value) Cmp(w *Value) int {
	if order := v.Real.Cmp(w.Real); order != 0 {
		return order
	}
	return v.Delta.Cmp(w.Delta)
}

// AddMultiple adds a multiple of w.
func (v *Value) AddMultiple(factor Rat, w *Value) {
	if v.Real = v.Real.Add(factor.Mul(w.Real)); !w.Delta.IsZero() {
		v.Delta = v.Delta.Add(factor.Mul(w.Delta))
	}
}

// IsInt reports whether v is an integer.
func (v Value) IsInt() bool { return v.Real.IsInt() && v.Delta.IsZero() }

// Floor returns the greatest integer that is at most v.
func (v Value) Floor() Rat {
	if v.Real.IsInt() && v.Delta.Sign() < 0 {
		return v.Real.Sub(rational.Int(1))
	}
	return v.Real.Floor()
}
