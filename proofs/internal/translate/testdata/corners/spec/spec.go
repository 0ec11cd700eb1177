// Package spec does what the subset allows and the real package barely does.
package spec

import "slices"

const Limit = -2

// An Entry has a field of each kind. #| This would open a comment in Lisp.
type Entry struct {
	Items []int32
	Key   int
	Live  bool
}

// Wrap overflows in both directions.
func Wrap(a, b int) []int { return []int{a + b, a - b, a - (b - 1), Limit} }

// Compare uses each comparison.
func Compare(a, b int32) []bool {
	return []bool{a < b, a <= b, a > b, a >= b, a == b, a != -b, int(a) < Limit || a > 0 && b > 0}
}

// Join goes on after an if and a switch.
func Join(a, b int) int {
	var sum int
	if a < b {
		sum = a
	} else if a > b {
		sum -= b
	}
	switch b {
	case 0, Limit:
		sum++
	case 1:
	default:
		sum += a
	}
	return sum
}

// Rotate moves the first negative item to the front.
func Rotate(xs []int32) []int32 {
	for i, x := range xs {
		if x >= 0 {
			continue
		}
		return slices.Concat(xs[i:], nil, xs[:i], []int32{xs[i]})
	}
	return nil
}

// Drain changes the slice that it ranges over, which Go has already read.
func Drain(xs []int) []int {
	rounds := 0
	for range xs {
		xs = xs[1:]
		rounds++
	}
	return slices.Concat(xs, []int{rounds})
}

// Select reads fields.
func Select(entries []Entry, item int32) []int {
	var keys []int
	for _, entry := range entries {
		if entry.Live || slices.Contains(entry.Items, item) {
			keys = slices.Concat(keys, []int{entry.Key})
		}
	}
	return keys
}

// Build makes structs, one of them with its type left out.
func Build(entry Entry, key int) []Entry {
	first := Entry{nil, entry.Key, key < 0}
	return []Entry{first, {entry.Items, key, !entry.Live}}
}
