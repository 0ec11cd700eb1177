//go:build goexperiment.simd && amd64

package lanes

import "simd/archsimd"

// A mask has one bit for each lane.
type mask = archsimd.Uint64x4

// maskCost scales the weights in work.go, which are for this build.
const maskCost = 1

// Available reports whether this processor can run the lanes.
func Available() bool { return archsimd.X86.AVX2() }

func load(w *words) mask { return archsimd.LoadUint64x4(w) }

// leaveMasks is called when the work on masks is over. On some processors, ordinary
// code is slow while the upper halves of the vector registers are in use.
func leaveMasks() { archsimd.ClearAVXUpperBits() }

// copyStart is *to = *from. For that the compiler would use an SSE instruction, which takes
// hundreds of cycles on some processors while the upper halves are in use. For the same reason,
// the loops over masks never clear or copy an array.
func copyStart(to, from *start) { archsimd.LoadUint16x8(from).Store(to) }
