package fast

// findings are what a worker has found in a stretch, from its latest lemma to its earliest.
type findings struct {
	items   []finding
	records []byte
	slots   []slot // the items' unmarked hints, and their cases
	work    int64  // what the job took
	held    int64  // how much of the mailbox's room they take
}

// add appends a copy of a finding.
func (f *findings) add(item finding) {
	item.record, item.unmarked = keep(&f.records, item.record), keep(&f.slots, item.unmarked)
	if len(item.cases) > 0 {
		item.cases = keep(&f.slots, item.cases)
	}
	f.items = append(f.items, item)
}

// largestArray is the length at which the arrays stop doubling, as they are kept for the next job.
// An item that is longer gets an array of its own.
const largestArray = 1 << 17

// keep appends some items to an array, and returns the copy. If the array is full it starts
// another, as the earlier copies stay where they are.
func keep[T byte | slot](array *[]T, items []T) []T {
	if len(*array)+len(items) > cap(*array) {
		*array = make([]T, 0, max(len(items), min(2*cap(*array), largestArray)))
	}
	*array = append(*array, items...)
	return (*array)[len(*array)-len(items):]
}

// size returns how many bytes the findings hold.
func (f *findings) size() (bytes int64) {
	for i := range f.items {
		bytes += int64(len(f.items[i].record) + 4*(len(f.items[i].unmarked)+len(f.items[i].cases)))
	}
	return bytes
}

func (f *findings) reset() {
	clear(f.items) // or they would keep the arrays that have been left behind
	f.items, f.records, f.slots = f.items[:0], f.records[:0], f.slots[:0]
}
