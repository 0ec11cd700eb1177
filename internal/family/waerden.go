package family

// Waerden says that the numbers from 1 to n can be coloured with no red arithmetic
// progression of one length, and no blue one of another. That is false once n reaches
// the van der Waerden number of the two lengths, each of which is at least 2.
//
// The formula is dense: it has few variables, and each is in many clauses.
func Waerden(red, blue, n int32) Formula {
	return append(progressions(red, n, 1), progressions(blue, n, -1)...)
}

// progressions has a clause for each progression of a length, with literals of the given sign.
func progressions(length, n, sign int32) Formula {
	var f Formula
	for step := int32(1); step < n; step++ {
		for first := int32(1); first+(length-1)*step <= n; first++ {
			var clause []int32
			for i := range length {
				clause = append(clause, sign*(first+i*step))
			}
			f = append(f, clause)
		}
	}
	return f
}
