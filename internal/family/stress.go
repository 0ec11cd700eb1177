package family

import "slices"

// The families here go for the places where a checker may take quadratic time.
// Each proof is valid to the letter, and grows in step with the size.

// ManyRAT has a RAT step for every ten clauses, and its refutation needs them all.
// It is a chain, each link of which takes a new variable to cross.
func ManyRAT(clauses int32) (Formula, Proof) {
	const width = 20 // clauses and variables to a link; most clauses are ballast
	end := clauses/width*width + 1
	f := Formula{{1}, {-end}}
	for from := int32(1); from < end; from += width {
		to, b, c := from+width, from+1, from+2
		f = append(f, []int32{-from, to, b, c}, []int32{-from, to, b, -c}, []int32{-from, to, -b, c}, []int32{-from, to, -b, -c})
		for x := c + 1; x < to-1; x++ {
			f = append(f, []int32{b, x, x + 1})
		}
	}
	return f, func(add, _ Sink) {
		for from, notB := int32(1), end+1; from < end; from, notB = from+width, notB+1 {
			to, b := from+width, from+1
			add.each(Formula{{notB, b}, {-notB, -b}, {to, notB}, {to}})
		}
		add()
	}
}

// Hub has one literal in every clause, and replaces each clause with a shorter one.
func Hub(clauses int32) (Formula, Proof) {
	const hub, first = 3, 4
	var f Formula
	var all []int32
	for x := int32(first); x < first+clauses; x += 2 {
		f, all = append(f, []int32{hub, x, x + 1}, []int32{hub, x, -(x + 1)}), append(all, -x)
	}
	f = append(f, all, []int32{-hub, 1}, []int32{-hub, -1})
	return f, func(add, remove Sink) {
		for x := int32(first); x < first+clauses; x += 2 {
			add(hub, x)
			remove.each(Formula{{hub, x, x + 1}, {hub, x, -(x + 1)}})
		}
		add.each(Formula{{hub}, {}})
	}
}

// Copies has one clause over and over, adds it as often again, and deletes every copy.
func Copies(copies int32) (Formula, Proof) {
	clause := []int32{3, 4, 5, 6}
	repeated := slices.Repeat(Formula{clause}, int(copies))
	return slices.Concat(repeated, square), func(add, remove Sink) {
		add.each(repeated)
		remove.each(slices.Repeat(repeated, 2))
		add.each(Formula{{1}, {}})
	}
}

// LongClause has a clause of the given length, whose literals become false one by one.
func LongClause(length int32) (Formula, Proof) {
	const start, first = 3, 4
	f := Formula{nil, {start, 1}, {start, -1}}
	for x := int32(first); x < first+length; x++ {
		f[0] = append(f[0], -x)
		f = append(f, []int32{-(x - 1), x, 2}, []int32{-(x - 1), x, -2})
	}
	return f, func(add, _ Sink) {
		for x := int32(start); x < first+length; x++ {
			add(x)
		}
		add()
	}
}

// HubRAT has both: many RAT steps, and one literal in nearly every clause and lemma.
func HubRAT(clauses int32) (Formula, Proof) {
	const hub, first, width = 3, 4, 4 // a link's variables: x, b, c and the new one
	var f Formula
	var all []int32
	for x := int32(first); x < first+clauses; x += width {
		b, c := x+1, x+2
		f, all = append(f, []int32{hub, x, b, c}, []int32{hub, x, b, -c}, []int32{hub, x, -b, c}, []int32{hub, x, -b, -c}), append(all, -x)
	}
	f = append(f, all, []int32{-hub, 1}, []int32{-hub, -1})
	return f, func(add, _ Sink) {
		for x := int32(first); x < first+clauses; x += width {
			b, notB := x+1, x+3
			add.each(Formula{{notB, b, hub}, {-notB, -b, hub}, {x, notB, hub}, {x, hub}})
		}
		add.each(Formula{{hub}, {}})
	}
}
