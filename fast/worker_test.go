package fast

import (
	"slices"
	"testing"

	"github.com/lratify/lratify/format"
)

// Threads meet this case only by chance, so the test plays the slower worker.
func TestLateMarkPromotesOnlyItsOwnClause(t *testing.T) {
	const a, b, c lit = 2, 4, 6
	clauses := [][]lit{{a, b}, {a, b.Not()}, {a.Not(), b}, {a.Not(), b.Not()}, {a, c}}
	steps := func(yield func(*format.Step, error) bool) {
		_ = yield(&format.Step{Kind: format.Delete, Clause: []lit{a, c}}, nil) && yield(&format.Step{Clause: []lit{a}}, nil)
	}
	h, err := record(format.Formula{Variables: 3, Size: len(clauses), Clauses: slices.Values(clauses)}, steps, nil)
	if err != nil {
		t.Fatal(err)
	}
	const older, lemma id = 4, 5
	reused := h.slot(lemma)
	if h.slot(older) != reused {
		t.Fatal("the lemma does not take the deleted clause's slot")
	}
	workers := newShared(h, 2)
	w := &worker{shared: workers, status: &workers.statuses[0], at: lemma}
	w.start()
	f := w.finder
	receive := func(clause id) {
		workers.statuses[1].marks.add(clauseAt{by: h.goal, clause: clause})
		w.receiveMarks()
	}

	f.remove(reused)
	if receive(lemma); f.refs[reused] != noRef {
		t.Fatal("a mark brought back a lemma that was undone")
	}
	f.undoDeletion(older)
	if receive(lemma); f.refs[reused].tier() != nonCore {
		t.Error("a mark for the lemma promoted the clause that has its slot")
	}
	if receive(older); f.refs[reused].tier() != core {
		t.Error("a clause's own mark did not promote it")
	}
}
