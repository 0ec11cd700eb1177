package lanes

import "encoding/binary"

// block is how many items are tested before any is acted on.
const block = 256

// flags has a 1 for each item of a block that has passed a test, and a 0 for each other.
//
// Whether an item passes cannot be predicted, so a test must not branch on it. Nor should it append
// to a list: the place of each store would hang on the test before. Many machines, virtual ones above
// all, let no load overtake a store whose address is unknown, and the tests would run one at a time.
type flags [block + 8]uint8

// indices has room for a list of items, and for a word to be written at its end.
type indices [block + 8]uint8

// list returns the indices of those of the first n items that have passed, in order.
func (f *flags) list(n int, out *indices) []uint8 {
	const gather, ones = 0x0102040810204080, 0x0101010101010101
	binary.LittleEndian.PutUint64(f[n:], 0)
	size := 0
	for i := 0; i < n; i += 8 {
		set := binary.LittleEndian.Uint64(f[uint8(i):]) * gather >> 56
		binary.LittleEndian.PutUint64(out[uint8(size):], members[set]+uint64(i)*ones)
		size += int(sizes[set])
	}
	return out[:size]
}

// For each set of the numbers below 8: its members, as the bytes of a word, and how many they are.
var members, sizes = func() (members [256]uint64, sizes [256]uint8) {
	for set := range members {
		for i := range uint64(8) {
			if set>>i&1 != 0 {
				members[set] |= i << (8 * sizes[set])
				sizes[set]++
			}
		}
	}
	return members, sizes
}()

// bit returns 1 for true. The compiler takes no branch for it.
func bit(b bool) int {
	if b {
		return 1
	}
	return 0
}
