package format

import (
	"errors"
	"math"
	"slices"
	"sync"

	"github.com/lratify/lratify/internal/table"
)

const (
	// MaxProofVariable is the largest variable that a proof may name.
	MaxProofVariable = math.MaxInt32

	// MaxVariables bounds the formula's largest variable plus the number of
	// variables that the proof adds.
	MaxVariables = 1<<30 - 1

	// nearby is how far past the formula's variables a table may serve, not a map. The
	// table has at most sparsest entries for each variable that has been numbered.
	nearby   = 1 << 22
	sparsest = 64
)

// Variables numbers a proof's variables for the kernel and the engines. The
// formula's keep their numbers, unless it is sparse. New ones take the next that
// are free, so that memory follows how many there are and not what they are called.
//
// One goroutine may call Import while others call Export.
type Variables struct {
	Compaction Compaction

	own  uint64           // the formula's largest variable
	near []int32          // numbers given to own+1, own+2, ...; 0 for none yet
	far  map[uint64]int32 // numbers given to the rest

	mu    sync.Mutex
	names []int32 // what the proof calls number own+1, own+2, ...
}

// NewVariables returns a numbering that keeps variables 1 to largest.
func NewVariables(largest int) *Variables {
	return &Variables{own: uint64(largest), far: map[uint64]int32{}}
}

// Number returns the numbering for proofs of a formula, and the formula under it.
func Number(formula Formula) (Formula, *Variables) {
	used := compact(formula)
	if len(used) == 0 {
		return formula, NewVariables(formula.Variables)
	}
	v := NewVariables(0)
	for _, name := range used {
		_, _ = v.number(uint64(name)) // a formula's variables are within the limits
	}
	v.Compaction = used
	return Formula{Variables: len(used), Size: formula.Size, Clauses: func(yield func([]Lit) bool) {
		var dense []Lit
		for clause := range formula.Clauses {
			if dense = used.ShrinkAll(dense[:0], clause); !yield(dense) {
				return
			}
		}
	}}, v
}

// Import appends literals to clause. Each is given as twice the proof's
// variable, plus one if negated.
func (v *Variables) Import(clause []Lit, codes []uint64) ([]Lit, error) {
	start := len(clause)
	clause = slices.Grow(clause, len(codes))[:start+len(codes)]
	added, largest := clause[start:], uint64(0)
	for i, code := range codes {
		added[i], largest = Lit(code), max(largest, code-2) // -0 wraps round
	}
	if largest < 2*v.own {
		return clause, nil
	}
	for i, code := range codes {
		if code>>1-1 >= v.own {
			number, err := v.number(code >> 1)
			if err != nil {
				return clause[:start+i], err
			}
			added[i] = Lit(uint64(number)<<1 | code&1)
		}
	}
	return clause, nil
}

// number returns the number of a variable that is not the formula's.
func (v *Variables) number(name uint64) (int32, error) {
	if name == 0 {
		return 0, errors.New("-0 is not a literal")
	}
	if name > MaxProofVariable {
		return 0, errors.New("a literal does not fit in 32 bits")
	}
	var err error
	if i := int(name - v.own - 1); i < min(nearby, sparsest*(1+len(v.names))) {
		table.Extend(&v.near, i+1)
		if v.near[i] == 0 {
			if v.near[i] = v.far[name]; v.near[i] == 0 { // it may have been too far at first
				v.near[i], err = v.allocate(name)
			}
		}
		return v.near[i], err
	}
	if v.far[name] == 0 {
		v.far[name], err = v.allocate(name)
	}
	return v.far[name], err
}

func (v *Variables) allocate(name uint64) (int32, error) {
	v.mu.Lock()
	defer v.mu.Unlock()
	number := int(v.own) + len(v.names) + 1
	if number > MaxVariables {
		return 0, &LimitError{What: "too many variables", Limit: MaxVariables}
	}
	v.names = append(v.names, int32(name))
	return int32(number), nil
}

// Export returns the clause as the files write it.
func (v *Variables) Export(clause []Lit) []int32 {
	return v.ExportTo(make([]int32, 0, len(clause)), clause)
}

// ExportTo is Export into an empty buffer.
func (v *Variables) ExportTo(buffer []int32, clause []Lit) []int32 {
	literals := Numbers(buffer, clause)
	if len(clause) == 0 || uint64(slices.Max(clause)>>1) <= v.own {
		return literals
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	for i, l := range literals {
		if number := uint64(max(l, -l)); number > v.own && int(number-v.own) <= len(v.names) {
			literals[i] = v.names[number-v.own-1] * (l / int32(number))
		}
	}
	return literals
}

// Numbers appends the clause's literals as the kernel numbers them: the formula's
// variables have their own numbers, and new ones the least that are free.
func (v *Variables) Numbers(literals []int32, clause []Lit) []int32 {
	for _, l := range clause {
		literals = append(literals, v.Compaction.Expand(l).Number())
	}
	return literals
}
