package family

import (
	"slices"

	"github.com/lratify/lratify/format"
)

// Cases says that one of so many copies of a formula holds, each over variables of its own. Its proof refutes
// them in turn, and so is as many times the work. The given proof ends with the empty clause, and has no new variables.
//
// Each copy has one more variable, which is in all its clauses and lemmas, and is true once the copy is refuted.
// The last clause says that these are not all true.
func Cases(formula Formula, proof Proof, copies int32) (Formula, Proof) {
	stride := formula.Variables() + 1
	inCopy := func(copy int32, line []int32) []int32 {
		renamed := make([]int32, len(line), len(line)+1)
		for i, literal := range line {
			renamed[i] = literal + copy*stride*min(1, max(-1, literal))
		}
		end := len(line)
		if witness := format.SecondPivot(line); witness > 0 {
			end = witness
		}
		return slices.Insert(renamed, end, (copy+1)*stride)
	}
	var cases Formula
	var some []int32
	for copy := range copies {
		for _, clause := range formula {
			cases = append(cases, inCopy(copy, clause))
		}
		some = append(some, -(copy+1)*stride)
	}
	return append(cases, some), func(add, remove Sink) {
		for copy := range copies {
			proof(func(line ...int32) { add(inCopy(copy, line)...) }, func(line ...int32) { remove(inCopy(copy, line)...) })
		}
		add()
	}
}
