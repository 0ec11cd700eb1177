package fast

const (
	// A literal is idle once it has been false more than mostIdleness times running
	// without being needed. Propagating such literals last saves a fifth of the work.
	mostIdleness = 8

	// wakeTogether is how many idle literals are queued at a time.
	wakeTogether = 4
)

// An agenda is the order in which the trail's literals are propagated.
//
// Invariant: each of them is in queue or in idle[woken:], and only once.
type agenda struct {
	idleness []uint8 // by literal
	queue    []lit
	idle     []lit
	woken    int

	visited   [2]int // by tier: how much of the queue has had its watches visited
	scanned   int    // and how much its short clauses
	postponed []postponed
	metCrowd  bool // some visit has ever been postponed

	// shy leaves postponed visits undone. A RAT lemma has no conflict to spare it
	// those, so once a proof has had one, RAT is tried before they are made.
	shy, metRAT bool
}

// A postponed visit is one of a crowded list.
type postponed struct {
	tier      int
	falsified lit
}

func (a *agenda) schedule(falsified lit) {
	if a.idleness[falsified] > mostIdleness {
		a.idle = append(a.idle, falsified)
	} else {
		a.queue = append(a.queue, falsified)
	}
}

func (a *agenda) asleep() bool { return a.woken < len(a.idle) }

func (a *agenda) wake() {
	end := min(a.woken+wakeTogether, len(a.idle))
	a.queue, a.woken = append(a.queue, a.idle[a.woken:end]...), end
}

// rewind goes back to when so many literals had all been propagated.
func (a *agenda) rewind(keep int) {
	a.queue, a.idle, a.woken = a.queue[:keep], a.idle[:0], 0
	a.visited, a.scanned, a.postponed = [2]int{keep, keep}, keep, a.postponed[:0]
}
