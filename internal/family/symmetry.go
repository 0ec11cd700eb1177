package family

// This file has short proofs of the pigeonhole formulas. Their lemmas have witnesses, spelt as in a file.
// Each round shows that only the last pigeon need sit in the last hole, and so leaves a smaller problem.

// PigeonholePR is [Pigeonhole] with a DPR proof, of about holes^3/3 lemmas. If a pigeon is
// in the last hole and the last pigeon is in another, then the two can change places.
func PigeonholePR(holes int32) (Formula, Proof) {
	return evict(holes, func(add Sink, l level, pigeon, last int32) {
		intruder := l.sits(pigeon, last-1)
		for hole := range last - 1 {
			elsewhere := l.sits(last, hole)
			add(-intruder, -elsewhere, -intruder, -elsewhere, l.sits(pigeon, hole), l.sits(last, last-1))
		}
		add(-intruder)
	})
}

// PigeonholeSR is [Pigeonhole] with a DSR proof, of about holes^2/2 lemmas. One
// witness swaps the two pigeons, wherever the last one is.
func PigeonholeSR(holes int32) (Formula, Proof) {
	return evict(holes, func(add Sink, l level, pigeon, last int32) {
		intruder := l.sits(pigeon, last-1)
		line := []int32{-intruder, -intruder, l.sits(last, last-1), -intruder}
		for hole := range last - 1 {
			a, b := l.sits(pigeon, hole), l.sits(last, hole)
			line = append(line, a, b, b, a)
		}
		add(line...)
	})
}

// evict makes a proof from the steps that keep one pigeon out of the last hole.
func evict(holes int32, steps func(add Sink, l level, pigeon, last int32)) (Formula, Proof) {
	l := level{holes: holes}
	return l.clauses(), func(add, _ Sink) {
		for last := holes; last > 1; last-- {
			for pigeon := range last {
				steps(add, l, pigeon, last)
			}
		}
		add()
	}
}
