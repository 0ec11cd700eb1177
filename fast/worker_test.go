package fast

import (
	"slices"
	"testing"

	"github.com/lratify/lratify/format"
)

// A job's marks may name a lemma that the worker has skipped, and whose slot holds an older clause by then.
func TestLateMarkPromotesOnlyItsOwnClause(t *testing.T) {
	const a, b, c lit = 2, 4, 6
	clauses := [][]lit{{a, b}, {a, b.Not()}, {a.Not(), b}, {a.Not(), b.Not()}, {a, c}}
	steps := func(yield func(*format.Step, error) bool) {
		_ = yield(&format.Step{Clause: []lit{b, c}}, nil) && yield(&format.Step{Kind: format.Delete, Clause: []lit{a, c}}, nil) &&
			yield(&format.Step{Clause: []lit{a}}, nil)
	}
	h, err := record(format.Formula{Variables: 3, Size: len(clauses), Clauses: slices.Values(clauses)}, steps, Options{})
	if err != nil {
		t.Fatal(err)
	}
	const older, first, lemma id = 4, 5, 6
	reused := h.slot(lemma)
	if h.slot(older) != reused {
		t.Fatal("the lemma does not take the deleted clause's slot")
	}
	w := newWorker(h, Options{}, new(chooser))
	w.skipTo(first)
	if w.receive([]clauseAt{{lemma, reused}}); w.live.ids[reused] != noID || w.live.tier(reused) == core {
		t.Fatal("a mark brought back a lemma that was undone")
	}
	w.skipTo(first - 1)
	if w.receive([]clauseAt{{lemma, reused}}); w.live.tier(reused) != nonCore {
		t.Error("a mark for the lemma promoted the clause that has its slot")
	}
	if w.receive([]clauseAt{{older, reused}}); w.live.tier(reused) != core {
		t.Error("a clause's own mark did not promote it")
	}
}
