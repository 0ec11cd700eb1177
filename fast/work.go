package fast

// Work is counted, never timed, so that every run makes the same choices. Its unit is about
// a nanosecond. Package lanes has its own weights, in the same unit. Those of the searches are
// rounded from a least-squares fit to the times of stretches, over eight of Kissat's proofs.
const (
	visitWork     = 45 // a watch list
	watchWork     = 1  // each watch in it
	unblockedWork = 30 // each clause that is read
	scanWork      = 15 // a list of short clauses
	tripleWork    = 5  // each entry in it
	explainWork   = 10 // a hint that conflict analysis finds

	traceWork     = 2  // an entry of the trail that an SR check goes over
	candidateWork = 15 // an entry of an occurrence list that such a check reads
	imageWork     = 20 // an image that is made
	lookUpWork    = 60 // a clause that is looked up by its literals

	occurrenceWork  = 40  // an entry of an occurrence list that is made, or a literal of a blocked lemma's candidate
	citeWork        = 4   // a hint that is recorded
	eventWork       = 20  // an event that is undone
	acceptWork      = 100 // a needed lemma that the coordinator records
	collectWork     = 8   // a word of an arena that is compacted
	watchChangeWork = 200 // a clause that the watch finder adds, moves or removes
	laneChangeWork  = 100 // the same for the lanes
)

// negligibleWork is too little to be worth avoiding.
const negligibleWork = 1 << 17
