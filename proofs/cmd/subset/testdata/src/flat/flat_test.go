package flat

// Tests are free of the subset, and the package may reuse their names.
var sample = map[int]int{1: double(1)}
