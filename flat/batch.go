package flat

// This file checks RUP lemmas on several threads. The lemmas of a batch are all
// stored first. Then each is checked against the clauses before it, in any order,
// which changes no clause. Only then do they become live.

// MaxWorkers bounds the worker that [Kernel.Confirm] is given.
const MaxWorkers = 256

// MaxStaged is how many lemmas a batch may have.
const MaxStaged = 1 << 20

// A staged lemma is in its slot, but is not live as yet.
type staged struct {
	slot      Slot
	confirmed bool
	start     int // of its literals
	size      int
}

// Stage puts a lemma in a free slot, unchecked, as the next of a batch. It refuses the
// empty clause, and what [Kernel.Lemma] would refuse before it looks at any hint.
func (k *Kernel) Stage(slot Slot, clause []Lit) bool {
	room := k.makeRoom(slot, clause, nil)
	if room != Accepted || len(clause) == 0 || k.store.size(slot) != 0 || len(k.staged) >= MaxStaged {
		return false
	}
	if len(k.workers) == 0 {
		k.workers = append(k.workers, make([]assignment, MaxWorkers)...)
	}
	if len(k.ranks) < k.store.slots {
		k.ranks = append(k.ranks, make([]uint32, len(k.store.rows)-len(k.ranks))...)
	}
	k.staged = append(k.staged, staged{slot, false, len(k.literals), len(k.incoming)})
	k.literals = append(k.literals, k.incoming...)
	k.ranks[slot] = uint32(len(k.staged))
	k.admit(slot)
	return true
}

// Staged returns how many lemmas are staged. Size and Literal show them too.
func (k *Kernel) Staged() int { return len(k.staged) }

// Confirm checks by RUP the lemma that was staged at an index. Its hints may be live
// clauses, and lemmas that were staged before it.
//
// It writes only to the worker's assignment, and to the lemma's own flag. So calls
// may run at once, if no two have the same worker or the same lemma.
func (k *Kernel) Confirm(worker, lemma int, hints []Slot) {
	if worker < 0 || worker >= len(k.workers) || lemma < 0 || lemma >= len(k.staged) {
		return
	}
	highest, _ := latest(k.store.rows, k.store.blocks, k.ranks, hints)
	if int(highest) > lemma {
		return
	}
	k.workers[worker].reset(k.width)
	if k.workers[worker].assumeFalse(k.literals[k.staged[lemma].start:], k.staged[lemma].size) {
		k.staged[lemma].confirmed = true
		return
	}
	outcome, _ := k.workers[worker].follow(k.store.rows, k.store.blocks, hints)
	if outcome == Accepted {
		k.staged[lemma].confirmed = true
	}
}

// latest returns the highest rank among the hints, or MaxStaged if one is past the slots.
// In the same pass it does the work of [prefetch], whose result comes second.
//
//go:noinline
func latest(rows []row, blocks []block, ranks []uint32, hints []Slot) (uint32, int32) {
	highest, bits := uint32(0), int32(0)
	for _, hint := range hints {
		if int(hint) >= len(ranks) || int(hint) >= len(rows) {
			return MaxStaged, 0
		}
		first := int(rows[hint].rest)
		if first < len(blocks) {
			bits |= blocks[first].left
		}
		rank := ranks[hint]
		if rank > highest {
			highest = rank
		}
	}
	return highest, bits
}

// Commit makes the staged lemmas live, up to the first that has not been confirmed,
// and returns how many those are. It frees the slots of the others.
func (k *Kernel) Commit() int {
	live := 0
	for i := range len(k.staged) {
		lemma := k.staged[i]
		k.ranks[lemma.slot] = 0
		if lemma.confirmed && live == i {
			live++
		} else {
			k.free(lemma.slot)
		}
	}
	k.staged = k.staged[:0]
	k.literals = k.literals[:0]
	return live
}
