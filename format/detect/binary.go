package detect

import (
	"bytes"
	"errors"
	"math"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/drat"
	"github.com/lratify/lratify/format/lrat"
	"github.com/lratify/lratify/format/wire"
)

// enough is how many lemmas one format is not expected to pass for the other.
const enough = 64

// binaryKind reads head as DRAT and as LRAT. Either format can pass for the other for a
// few steps, so if neither reading fails, the ids have to make sense.
func binaryKind(head []byte, clauses int) (kind Kind, sure bool) {
	scanner := func() *wire.Scanner {
		s := wire.NewScanner("", bytes.NewReader(head))
		s.SetBinary(true)
		return s
	}
	// Nothing is renumbered, so large literals cost nothing here.
	variables := format.NewVariables(format.MaxVariables)

	var asDRAT, asLRAT reading
	for step, err := range drat.Read(scanner(), variables) {
		asDRAT.note(err, err == nil && step.Ends())
	}
	largest, sensible, lemmas := uint64(clauses), true, 0
	for step, err := range lrat.Read(scanner(), variables, clauses) {
		asLRAT.note(err, err == nil && !step.Delete && len(step.Clause) == 0)
		if err != nil || step.Delete {
			continue
		}
		for _, code := range step.Codes {
			// An odd code is a RAT candidate, and the empty clause has no pivot.
			sensible = sensible && code>>1 <= largest && (code&1 == 0 || len(step.Clause) > 0)
		}
		sensible = sensible && (lemmas > 0 || step.ID > int64(clauses))
		largest = max(largest, uint64(step.ID))
		lemmas++
	}
	var isLRAT bool
	switch {
	case asDRAT.failedAt != 0:
		// A broken DRAT proof may also run on as LRAT, but with senseless ids.
		isLRAT, sure = asLRAT.reach() > asDRAT.reach() && (sensible || asDRAT.steps <= 1+asLRAT.steps), lemmas > 0 || asLRAT.failedAt != 0
	case asLRAT.failedAt != 0:
		return DRAT, true
	case asDRAT.ended && !asLRAT.ended && lemmas < enough:
		// DRAT's empty clause reads as the lone hint -48, which LRAT may go on from.
		return DRAT, !sensible
	case asLRAT.ended && asDRAT.steps > asLRAT.steps+lemmas && (lemmas == 1 || asDRAT.ended):
		// DRAT goes on past LRAT's end: a unit lemma reads as an id and the empty
		// clause, and the next step as its hints.
		return DRAT, true
	default:
		isLRAT, sure = sensible && lemmas > 0, !sensible || asDRAT.ended || lemmas >= enough
	}
	if isLRAT {
		return LRAT, sure
	}
	return DRAT, sure
}

// A reading is how far a reader got.
type reading struct {
	steps    int
	ended    bool  // at an empty clause
	failedAt int64 // the byte, or 0; running out of bytes is no failure
}

func (r *reading) note(err error, ends bool) {
	r.ended = ends
	if err == nil {
		r.steps++
	} else if failure, ok := errors.AsType[*format.InputError](err); ok && !errors.Is(err, wire.ErrCut) {
		r.failedAt = failure.Position.Byte
	}
}

func (r *reading) reach() int64 {
	if r.failedAt == 0 {
		return math.MaxInt64
	}
	return r.failedAt
}
