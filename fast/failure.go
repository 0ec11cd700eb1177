package fast

import (
	"encoding/binary"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/spool"
)

// logDeletion logs the event, and where it is in the file.
func (h *history) logDeletion(a action, clause id, s slot, at format.Position) {
	h.log(a, clause, s)
	if at.Line > 0 {
		h.textDeletions++
	}
	h.deletions = binary.AppendUvarint(h.deletions, uint64(at.Line+at.Byte-h.lastDeletion.Line-h.lastDeletion.Byte))
	h.lastDeletion = at
}

// failure wraps an error with the live and the deleted clauses as they were just
// before the given lemma. With allDeletions, ignored deletions count too, and
// inferred units are left out.
func (h *history) failure(err error, before id, allDeletions bool) *format.Failure {
	before = min(before, id(h.entries.size))
	gone := func(e event) bool { return e.action() == deleted || allDeletions && e.action() != added }
	events := func(yield func(event) bool) {
		for i := 0; i < h.events.size && h.events.at(i).id() < before && yield(h.events.at(i)); i++ {
		}
	}
	live := func(yield func([]lit) bool) {
		absent := make([]bool, before)
		for e := range events {
			absent[e.id()] = gone(e)
		}
		var clause []lit
		for i := range before {
			if absent[i] {
				continue
			}
			if clause, _ = h.literals(i, clause); len(clause) > 0 && !yield(clause) {
				return
			}
		}
	}
	deletions := func(yield func([]lit, format.Position) bool) {
		var clause []lit
		distances, coordinate, passed := h.deletions, int64(0), 0
		for e := range events {
			if e.action() != deleted && e.action() != deletionIgnored {
				continue
			}
			var distance uint64
			distance, distances = spool.Number(distances)
			coordinate, passed = coordinate+int64(distance), passed+1
			at := format.Position{Line: coordinate}
			if passed > h.textDeletions {
				at = format.Position{Byte: coordinate}
			}
			if clause, _ = h.literals(e.id(), clause); gone(e) && !yield(clause, at) {
				return
			}
		}
	}
	return &format.Failure{Cause: err, Live: live, Deleted: deletions, Formula: h.asFormula().Clauses}
}
