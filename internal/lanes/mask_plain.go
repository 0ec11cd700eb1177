//go:build !(goexperiment.simd && amd64)

package lanes

// A mask has one bit for each lane. A struct, unlike an array, can live in registers.
type mask struct{ a, b, c, d uint64 }

// maskCost is how many times as long the lanes take as with vector instructions.
const maskCost = 3

// Available reports whether this processor can run the lanes.
func Available() bool { return true }

func load(w *words) mask { return mask{w[0], w[1], w[2], w[3]} }

func leaveMasks() {}

func copyStart(to, from *start) { *to = *from }

// These have the names and the meanings of archsimd's.

func (x mask) Store(w *words)     { w[0], w[1], w[2], w[3] = x.a, x.b, x.c, x.d }
func (x mask) And(y mask) mask    { return mask{x.a & y.a, x.b & y.b, x.c & y.c, x.d & y.d} }
func (x mask) Or(y mask) mask     { return mask{x.a | y.a, x.b | y.b, x.c | y.c, x.d | y.d} }
func (x mask) AndNot(y mask) mask { return mask{x.a &^ y.a, x.b &^ y.b, x.c &^ y.c, x.d &^ y.d} }
func (x mask) IsZero() bool       { return x.a|x.b|x.c|x.d == 0 }
