package spec

func clobber(xs []int) []int {
	xs[0] = 1 // want "outside the proved subset: assignment to what is not a plain value or slice of the receiver"
	return xs
}
