package egraph

import "math/bits"

// A hashTable lists items by a hash that they had when they were added, and gives up the newest first.
//
// A merge changes hashes, but removes no entry. Whoever looks an item up compares it as it is now, so an entry
// that is out of date does no harm, and it is right again once the merge is undone.
type hashTable struct {
	buckets []int32 // a power of two; 1 + the index of the newest entry, or 0
	entries []entry
}

type entry struct {
	hash  uint32
	item  int32
	older int32 // as in buckets
}

func mix(hash, n uint32) uint32 { return bits.RotateLeft32((hash^n)*0x9e3779b1, 15) + 0x7f4a7c15 }

// reset empties the table, and makes it fit for about so many items.
func (t *hashTable) reset(items int) {
	t.truncate(0)
	if size := 4 << bits.Len(uint(items)); size > len(t.buckets) {
		t.buckets = make([]int32, size)
	}
}

func (t *hashTable) bucket(hash uint32) *int32 { return &t.buckets[int(hash)&(len(t.buckets)-1)] }

func (t *hashTable) at(index int32) *entry {
	if index == 0 {
		return nil
	}
	return &t.entries[index-1]
}

// first and next go through the entries that may have a hash.
func (t *hashTable) first(hash uint32) *entry { return t.at(*t.bucket(hash)) }
func (t *hashTable) next(e *entry) *entry     { return t.at(e.older) }

func (t *hashTable) add(hash uint32, item int32) {
	t.entries = append(t.entries, entry{hash, item, *t.bucket(hash)})
	*t.bucket(hash) = int32(len(t.entries))
}

func (t *hashTable) truncate(size int32) {
	for ; len(t.entries) > int(size); t.entries = t.entries[:len(t.entries)-1] {
		newest := t.entries[len(t.entries)-1]
		*t.bucket(newest.hash) = newest.older
	}
}
