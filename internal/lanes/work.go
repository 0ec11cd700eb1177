package lanes

// Work is counted in about nanoseconds, as in package fast, which compares it with its own.
const (
	siftWork    = 5 * maskCost  // a head that is tested for true literals
	fourWork    = 4 * maskCost  // a head whose first four literals are tested
	eightWork   = 10 * maskCost // one whose eight are
	examineWork = 30 * maskCost // one whose whole clause is read
	chunkWork   = 20 * maskCost // a chunk of implications
	fireWork    = 30 * maskCost // a firing, with its conflict analysis
)

// Estimate guesses the work of a batch, from the number of live clauses.
func Estimate(clauses int) int64 { return 150 * maskCost * int64(clauses+1<<10) }
