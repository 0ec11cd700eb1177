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
	shared := h.slot(lemma)
	if h.slot(older) != shared {
		t.Fatal("the lemma does not take the deleted clause's slot")
	}
	crew := newCrew(h, 2)
	w := &worker{crew: crew, post: &crew.posts[0], at: lemma}
	w.start()
	receive := func(clause id) {
		crew.posts[1].marks.add(mark{by: h.goal, clause: clause})
		w.promoteMarked()
	}

	w.remove(shared)
	if receive(lemma); w.places[shared] != noRef {
		t.Fatal("a mark brought back a lemma that was undone")
	}
	w.watch(w.restore(older))
	if receive(lemma); w.places[shared].tier() != rest {
		t.Error("a mark for the lemma promoted the clause that has its slot")
	}
	if receive(older); w.places[shared].tier() != core {
		t.Error("a clause's own mark did not promote it")
	}
}
