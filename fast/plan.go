package fast

import "github.com/lratify/lratify/internal/lanes"

// A stretch is a run of neighbouring lemmas, whose hints one worker searches for.
type stretch struct{ earliest, latest id }

func (s stretch) size() int { return int(s.latest-s.earliest) + 1 }

const (
	// So many lemmas are given out ahead of the coordinator, and so many more for each thread; half
	// as many in short stretches. More would keep the workers busier, but with older marks.
	leastLead     = 10 * lanes.Width
	leadPerThread = 3 * lanes.Width

	// stretchesPerThread is the least number into which a short proof is cut, for each thread.
	stretchesPerThread = 32

	// shortStretch is the length of a stretch where the lanes cannot be used. On a large
	// formula, a few hundred lemmas may be nearly all of the work.
	shortStretch = 32

	// mostWitnesses is how many lemmas with a witness end a stretch. Each may have thousands of cases.
	mostWitnesses = 16

	// averagedOver is about how many of the latest stretches the planner goes by. Their costs come in
	// bursts, so an average over few would steer by one that is over.
	averagedOver = 256

	// With this many workers beside the coordinator, each is to search for as many lemmas as have lately been needed.
	workersToGuessAll = 5
)

// An assignment gives a stretch to a worker.
type assignment struct {
	stretch
	worker int   // 0 is the coordinator
	quota  int   // see job
	issued int64 // the coordinator's clock at the time
}

// A planner cuts a proof into stretches, and deals them out. It goes only by counted work,
// in whole numbers, and so it plans alike on every run.
type planner struct {
	first  id  // the proof's first lemma
	uncut  int // how many lemmas, from that one on, are in no stretch yet
	length int // of a stretch
	lead   int

	witnessed idSet
	queue     []assignment // those that the coordinator has yet to take

	// For the stretches that other workers have searched lately: their work, and the coordinator's.
	searching, finishing int64

	needed int // the fraction of the lemmas that were needed, in the last few stretches
	credit int // the fraction of a stretch that the coordinator is owed
	turn   int // the other worker that had the last one

	// A clock says when a worker would have finished its last stretch, if counted work were time.
	clocks []int64
	work   int64 // of all workers
}

// whole stands for 1 in the planner's fractions.
const whole = 1 << 12

func newPlanner(h *history, threads int, finder Finder) *planner {
	longest, parts := lanes.Width, stretchesPerThread*threads
	switch h.usable(finder) {
	case Watches:
		longest = shortStretch
	case Lanes:
		parts = 2 * threads // so that even a short proof has several lanes in a batch
	}
	all := stretch{id(h.formula), h.goal}
	return &planner{first: all.earliest, uncut: all.size(), length: min(longest, 1+all.size()/parts), lead: (leastLead + threads*leadPerThread) / max(longest, 2*shortStretch),
		witnessed: h.witnessed, searching: 1, needed: whole / 2, clocks: make([]int64, threads)}
}

// assignments yields new ones, until the queue is full or the proof is used up.
func (p *planner) assignments(yield func(assignment) bool) {
	for len(p.queue) < p.lead && p.uncut > 0 {
		latest := p.first + id(p.uncut-1)
		p.uncut = max(0, p.uncut-p.length)
		for lemma, witnesses := latest, 0; lemma > p.first+id(p.uncut); lemma-- {
			if p.witnessed.has(lemma) {
				if witnesses++; witnesses == mostWitnesses {
					p.uncut = int(lemma - p.first)
				}
			}
		}
		a := assignment{stretch: stretch{p.first + id(p.uncut), latest}, worker: p.choose(), issued: p.clocks[0]}
		// The more workers there are, the older their marks, and the less a wrong guess costs.
		share := min(whole, p.needed*(len(p.clocks)-1)/workersToGuessAll)
		a.quota = (a.size()*share + whole/2) / whole
		p.queue = append(p.queue, a)
		if !yield(a) {
			return
		}
	}
}

// choose returns the worker for the next stretch. The others take turns. The coordinator
// gets a smaller share, as it also has to finish their stretches.
func (p *planner) choose() (worker int) {
	threads := len(p.clocks)
	if threads == 1 {
		return 0
	}
	// This share would give it as much work as each of the others. It gets two thirds of an even
	// share at least, or a burst of work that comes after an easy part would all go to the others.
	each := p.searching / int64(threads-1)
	share := int(whole * (each - p.finishing) / (each + p.searching))
	if p.credit += min(whole/threads, max(share, whole*2/3/threads)); p.credit >= whole {
		p.credit -= whole
		return 0
	}
	p.turn = p.turn%(threads-1) + 1
	return p.turn
}

// next returns the assignment that the coordinator is to take now, unless it has taken all.
func (p *planner) next() (a assignment, ok bool) {
	if len(p.queue) == 0 {
		return a, false
	}
	a, p.queue = p.queue[0], p.queue[1:]
	return a, true
}

// finish is told how many lemmas of a stretch were needed, what another worker spent on it if
// one did, and what the coordinator spent.
func (p *planner) finish(a assignment, needed int, searching, own int64) {
	p.needed = (p.needed + whole*needed/a.size()) / 2
	if a.worker != 0 {
		p.searching += searching - p.searching/averagedOver
		p.finishing += own - p.finishing/averagedOver
		p.clocks[a.worker] = max(p.clocks[a.worker], a.issued) + searching
	}
	p.clocks[0] = max(p.clocks[0], p.clocks[a.worker]) + own
	p.work += searching + own
}
