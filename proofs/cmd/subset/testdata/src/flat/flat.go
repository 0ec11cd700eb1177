package flat

func double(sample int) int { return sample + sample }

func parity(n int) int {
	return n % 2 // want "outside the proved subset: the operation %"
}
