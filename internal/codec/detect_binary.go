package codec

import (
	"bytes"
	"errors"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/drat"
	"github.com/lratify/lratify/internal/codec/lrat"
	"github.com/lratify/lratify/internal/codec/wire"
)

// binaryFormat tells binary DRAT from binary LRAT.
//
// Two DRAT steps read as one LRAT lemma: the first literal is its id, and the
// second step is its hints. Those hints always open with a step's letter, which
// is the id -48 or 50, and the ids rarely make sense. Real hints seldom open so.
func binaryFormat(head []byte, clauses int) (f Format, sure bool) {
	const enough = 64 // lemmas for which one format is not expected to pass for the other
	asDRAT, asLRAT := readAsDRAT(head, clauses), readAsLRAT(head, clauses)
	unlettered, sensible := asLRAT.lemmas-asLRAT.lettered, asLRAT.lemmas > 0 && !asLRAT.senseless
	switch {
	case sensible && unlettered > 0:
		return LRAT, true
	case asDRAT.ended:
		// LRAT could go on from DRAT's empty clause, as from the lone hint -48.
		return DRAT, !sensible || asLRAT.ended
	case unlettered > 1, sensible && asLRAT.lemmas >= enough:
		return LRAT, true
	case sensible && asLRAT.ended:
		return LRAT, false
	case asLRAT.lemmas == 1 && unlettered == 1 && (asDRAT.opensWithID || asLRAT.ended):
		return LRAT, asDRAT.opensWithID // its one lemma has a bad hint, or is for another formula
	case asLRAT.lemmas == 0 && asDRAT.opensWithID && !asDRAT.answered:
		return LRAT, false // cut short in its first lemma
	}
	return DRAT, asDRAT.answered || asLRAT.fault != nil || asLRAT.lettered > 1 && asLRAT.senseless
}

// A reading is what a reader made of the bytes.
type reading struct {
	lemmas   int
	ended    bool  // at an empty clause
	answered bool  // at a solver's model
	fault    error // running out of bytes is none

	opensWithID bool // as DRAT: the first lemma opens with the id that follows the formula's
	lettered    int  // as LRAT: the lemmas whose hints open with a step's letter
	senseless   bool // as LRAT: some lemma's id does not rise, or it cites no earlier clause
}

func (r *reading) stop(err error) {
	if r.answered = errors.Is(err, wire.ErrModel); !r.answered && !errors.Is(err, wire.ErrCut) {
		r.fault = err
	}
}

// scanBinary returns a scanner with a numbering under which large literals cost nothing.
func scanBinary(head []byte) *wire.Scanner {
	s := wire.NewScanner("", bytes.NewReader(head))
	s.Variables = format.NewVariables(format.MaxVariables)
	s.SetBinary(true)
	return s
}

func readAsDRAT(head []byte, clauses int) (r reading) {
	for step, err := range drat.Read(scanBinary(head), format.Formula{}) {
		if err != nil {
			r.stop(err)
		} else if step.Adds() {
			if r.lemmas == 0 && !step.Ends() {
				r.opensWithID = int(step.Clause[0]) == 2*(clauses+1)
			}
			r.lemmas, r.ended = r.lemmas+1, step.Ends()
		}
	}
	return r
}

func readAsLRAT(head []byte, clauses int) (r reading) {
	lemmas, latest := map[uint64]bool{}, int64(clauses)
	for step, err := range lrat.Lines(scanBinary(head), clauses) {
		if err != nil {
			r.stop(err)
			break
		}
		if step.Delete {
			continue
		}
		if len(step.Codes) > 0 && (step.Codes[0] == 'a' || step.Codes[0] == 'd') {
			r.lettered++
		}
		for _, code := range step.Codes {
			// An odd code is a candidate, which may be the lemma itself, and the empty clause has no pivot.
			known := code>>1 <= uint64(clauses) || lemmas[code>>1] || code == uint64(step.ID)<<1|1
			r.senseless = r.senseless || !known || code&1 == 1 && len(step.Clause) == 0
		}
		r.senseless = r.senseless || step.ID <= latest
		lemmas[uint64(step.ID)], latest = true, step.ID
		r.lemmas, r.ended = r.lemmas+1, len(step.Clause) == 0
	}
	return r
}
