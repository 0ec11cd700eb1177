// Package detect tells a proof's format from its first bytes.
package detect

import (
	"bytes"
	"errors"
	"math"
	"strconv"
	"unicode"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/format/drat"
	"github.com/lratify/lratify/format/lrat"
	"github.com/lratify/lratify/format/wire"
)

// Binary reports whether a proof that starts with head is binary.
func Binary(head []byte) bool {
	if len(head) == 0 || head[0] != 'a' && head[0] != 'd' {
		return false
	}
	// Every binary step ends in a 0 byte, which text never has. A first step that
	// is cut short, or longer than head, shows by its other bytes.
	step, _, _ := bytes.Cut(head, []byte(" 0"))
	return bytes.IndexByte(head, 0) >= 0 ||
		bytes.ContainsFunc(step, func(r rune) bool { return r > '~' || r < ' ' && !unicode.IsSpace(r) })
}

// IsLRAT reports whether a proof that starts with head is LRAT and not DRAT.
// The formula has the given number of clauses.
func IsLRAT(head []byte, clauses int) bool {
	if Binary(head) {
		return isBinaryLRAT(head, clauses)
	}
	return isTextLRAT(head, clauses)
}

// isTextLRAT goes by the shape of the first lines: "ID d ...", or an id and two
// lists. Two DRAT steps may share a line, so the id must be past the formula's
// or, as in a proof for some other formula, rise for several lines.
func isTextLRAT(head []byte, clauses int) bool {
	const several = 4
	shaped, previous := 0, uint64(0)
	for line := range bytes.FieldsFuncSeq(head, func(r rune) bool { return r == '\n' || r == '\r' }) {
		line, _, _ = bytes.Cut(line, []byte{'c'})
		words := bytes.Fields(line)
		if len(words) == 0 || bytes.ContainsAny(words[0], "so%") {
			continue
		}
		id, err := strconv.ParseUint(string(words[0]), 10, 64)
		if err != nil || len(words) < 2 {
			return false
		}
		if string(words[1]) == "d" {
			return true
		}
		zeros := 0
		for _, word := range words[1:] {
			if string(word) == "0" {
				zeros++
			}
		}
		// The line may be cut short in its hints, by the file's end or by head's.
		closed := string(words[len(words)-1]) == "0"
		if id <= previous || bytes.ContainsRune(line, 'd') || !(zeros == 2 && closed || zeros == 1 && !closed) {
			return false
		}
		if shaped++; id > uint64(clauses) || shaped == several {
			return true
		}
		previous = id
	}
	return false
}

// isBinaryLRAT reads head both ways. Either format can pass for the other for a
// few steps, so if neither reading fails, the ids have to make sense.
func isBinaryLRAT(head []byte, clauses int) bool {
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
			sensible = sensible && code>>1 <= largest
		}
		sensible = sensible && (lemmas > 0 || step.ID > int64(clauses))
		largest = max(largest, uint64(step.ID))
		lemmas++
	}
	switch {
	case asDRAT.failedAt != 0:
		// A broken DRAT proof may also run on as LRAT, but with senseless ids.
		return asLRAT.reach() > asDRAT.reach() && (sensible || asDRAT.steps <= 1+asLRAT.steps)
	case asLRAT.failedAt != 0 || asDRAT.ended && !asLRAT.ended:
		return false
	}
	return sensible && lemmas > 0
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
