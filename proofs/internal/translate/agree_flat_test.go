//go:build provers

package translate

import (
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/lratify/lratify/flat"
)

// Variables and slots stay small throughout, as Coq counts list items in unary.
const formulaVariables = 3

func TestKernelAgrees(t *testing.T) {
	t.Parallel()
	const runs = 100
	pkg, counts := load(t, root+"/flat"), tally{}
	var claims []claim
	for seed := range uint64(runs) {
		r, kernel := rand.New(rand.NewPCG(seed, 4)), new(flat.Kernel)
		tr := newTrace(pkg, kernel)
		for _, clause := range flatFormula(r) {
			tr.call("Load", clause)
		}
		if r.IntN(10) == 0 {
			tr.call("Load", []flat.Lit{pick[flat.Lit](r, -1, 1, 2*flat.MaxVariable+2)})
		}
		if seed%8 == 0 {
			counts.note("compacted", compact(r, tr, kernel))
		}
		prove(t, r, tr, kernel, counts)
		tr.call("Load", flatClause(r, 2, formulaVariables))
		claims = append(claims, tr.claims()...)
	}
	least := tally{"refuted": runs / 5, "not refuted": runs / 5, "RAT": runs / 4,
		"compacted": runs / 12, "whole batch": runs / 10, "part of a batch": runs / 20}
	for outcome := range flat.Staging + 1 {
		if outcome != flat.NotLoaded {
			least[fmt.Sprint("outcome ", uint8(outcome))] = 2
		}
	}
	counts.want(t, least)
	coq.check(t, pkg, claims)
}

// compact leaves garbage before a long clause, and adds a lemma that needs the room.
// It reports whether that clause's blocks have moved.
func compact(r *rand.Rand, tr *trace, kernel *flat.Kernel) bool {
	garbage := kernel.Slots()
	tr.call("Load", flatClause(r, 4+r.IntN(16), formulaVariables))
	tr.call("Load", flatClause(r, 4+r.IntN(16), formulaVariables))
	place := func() uint64 {
		rows := reflect.ValueOf(kernel).Elem().FieldByName("store").FieldByName("rows")
		return rows.Index(garbage + 1).FieldByName("rest").Uint()
	}
	before := place()
	tr.call("Delete", flat.Slot(garbage))
	tr.call("Lemma", flat.Slot(garbage), flatClause(r, 100, formulaVariables), []flat.Slot{}, [][]flat.Slot{})
	return place() < before
}

func TestCheckerAgrees(t *testing.T) {
	t.Parallel()
	const runs = 150
	pkg, counts := load(t, root+"/flat"), tally{}
	var claims []claim
	for seed := range uint64(runs) {
		r, checker := rand.New(rand.NewPCG(seed, 5)), new(flat.Checker)
		tr, text := newTrace(pkg, checker), dimacs(r, flatFormula(r))
		if seed%3 > 0 {
			text = spoil(r, text, int(seed))
		}
		if r.IntN(4) == 0 {
			tr.call("IgnoreCounts")
		}
		for rest := []byte(text); len(rest) > 0; {
			n := min(len(rest), pick(r, 0, 1, r.IntN(10), r.IntN(100)))
			tr.call("Feed", rest[:n])
			rest = rest[n:]
		}
		if r.IntN(5) == 0 { // too early
			tr.call("Delete", flat.Slot(0))
			tr.call("Lemma", flat.Slot(0), []flat.Lit{}, []flat.Slot{0}, [][]flat.Slot{})
			tr.call("Stage", flat.Slot(0), []flat.Lit{2})
			tr.call("Confirm", 0, 0, []flat.Slot{0})
			tr.call("Commit")
		}
		for _, method := range []string{"End", "Header", "Line", "Last", "Variables"} {
			tr.call(method)
		}
		tr.call("Feed", []byte("1 0\n")) // too late
		results, _ := tr.call("End")
		counts[fmt.Sprint("fault ", results[0].Uint())]++
		if flat.Fault(results[0].Uint()) == flat.NoFault {
			prove(t, r, tr, checker, counts)
		}
		tr.call("Refuted")
		claims = append(claims, tr.claims()...)
	}
	least := tally{"refuted": runs / 12, "not refuted": runs / 12, "RAT": runs / 8, "whole batch": runs / 30}
	for fault := range flat.KernelFull { // which takes four billion clauses
		least[fmt.Sprint("fault ", uint8(fault))] = 1
	}
	counts.want(t, least)
	coq.check(t, pkg, claims)
}

func flatClause(r *rand.Rand, size, variables int) (clause []flat.Lit) {
	for range size {
		clause = append(clause, flat.Lit(2+r.IntN(2*variables)))
	}
	return clause
}

func flatFormula(r *rand.Rand) (formula [][]flat.Lit) {
	for range 4 + r.IntN(8) {
		clause := flatClause(r, pick(r, 1, 2, 2, 2, 2, 3), formulaVariables)
		if r.IntN(6) == 0 { // Repeats make it long enough for blocks, and no weaker.
			clause = slices.Concat(slices.Repeat(clause[:1], pick(r, 2, 3, 8, 9, 16)), clause)
		}
		formula = append(formula, clause)
	}
	if r.IntN(30) == 0 {
		formula = append(formula, nil)
	}
	return formula
}

// dimacs writes the formula in one of its many spellings.
func dimacs(r *rand.Rand, formula [][]flat.Lit) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%sp cnf %d %d\n", pick(r, "", "", "c é 0\n", " \r\n"), formulaVariables, len(formula))
	for _, clause := range formula {
		for _, l := range clause {
			fmt.Fprintf(&text, "%s%s%d%s", []string{"", "-"}[l&1], pick(r, "", "", "", "0"), l>>1, pick(r, " ", " ", " ", "\t"))
		}
		text.WriteString("0" + pick(r, "\n", "\n", "\n", " ", "\r\n", "\r", " c 1\n"))
	}
	return strings.TrimSuffix(text.String(), pick(r, "", "\n")) + pick(r, "", "", "\n%\n0\n")
}

// spoil makes one change, which is likely to be a fault. Successive turns go
// through all the kinds.
func spoil(r *rand.Rand, text string, turn int) string {
	at, body := r.IntN(len(text)), strings.Index(text, "cnf")+len("cnf 3 9\n")
	insert := func(s string) string { return text[:max(at, body)] + s + text[max(at, body):] }
	options := []string{
		text[:at],
		text[:at] + text[at+1:],
		text[:at] + string([]byte{byte(r.Uint32())}) + text[at+1:],
		text[body:],
		strings.Replace(text, "cnf 3", pick(r, "cnf", "cnf -3", "cnf 3 3", "cnf\n3", "dnf 3"), 1),
		insert(" -0 "),
		insert(" 0 "),
		insert(" 4 "),
		insert(pick(r, " - ", "x", "\xff")),
		insert(" c \r1\n"),
		insert("\np cnf 1 1\n"),
		insert(" 1000000000000000000 "),
		strings.Replace(insert(pick(r, " 268435456 ", " -268435456 ")), "cnf 3", "cnf 999999999999999999", 1),
	}
	return options[turn%len(options)]
}

// A database is a Kernel or a Checker.
type database interface {
	Slots() int
	Size(flat.Slot) int
	Literal(flat.Slot, int) flat.Lit
}

// prove offers steps, most of them with the right hints, and then the empty clause.
func prove(t *testing.T, r *rand.Rand, tr *trace, db database, counts tally) {
	anySlot := func() flat.Slot { return flat.Slot(r.IntN(db.Slots() + 2)) }
	for left := 7; left >= 0; left-- {
		switch r.IntN(16) {
		case 0, 1:
			tr.call("Delete", pick(r, anySlot(), anySlot(), flat.NoSlot))
		case 2:
			slot := anySlot()
			tr.call("Size", slot)
			tr.call("Literal", slot, pick(r, 0, 0, 1, 3, 10, -1))
		case 3, 4:
			batch(r, tr, db, counts)
		}
		clause, hints, cases := someLemma(r, db, min(left, 1+r.IntN(2)))
		switch r.IntN(60) {
		case 0, 1, 2, 3, 4:
			hints = slices.Insert(hints, 0, pick(r, anySlot(), anySlot(), flat.NoSlot))
		case 5, 6, 7, 8:
			cases = cases[:len(cases)/2]
		case 9, 10, 11, 12, 13, 14, 15, 16:
			cases = slices.Concat(cases, cases)
		case 17:
			cases = append(cases, nil)
		case 18:
			clause = append(clause, pick[flat.Lit](r, -1, 0, math.MaxInt32))
		}
		slot := pick(r, flat.Slot(db.Slots()), flat.Slot(db.Slots()), anySlot())
		if r.IntN(100) == 0 {
			slot = pick(r, flat.NoSlot-1, flat.NoSlot)
		}
		if results, returned := tr.call("Lemma", slot, clause, hints, cases); returned {
			counts[fmt.Sprint("outcome ", results[0].Uint())]++
			counts.note("RAT", flat.Outcome(results[0].Uint()) == flat.Accepted && len(cases) > 0)
		}
	}
	tr.call("Slots")
	if results, returned := tr.call("Refuted"); returned {
		counts.note("refuted", results[0].Bool())
		counts.note("not refuted", !results[0].Bool())
	}
	if tr.panicked != "" {
		t.Errorf("a panic in %s", tr.panicked)
	}
}

// batch stages lemmas, confirms most of them, and commits.
func batch(r *rand.Rand, tr *trace, db database, counts tally) {
	var hints [][]flat.Slot
	for range 1 + r.IntN(3) {
		slot, lemma := flat.Slot(db.Slots()-r.IntN(8)/7), flatClause(r, pick(r, 2, 3, 4, 11), formulaVariables)
		found, _, _ := justification(clausesOf(db), lemma)
		if results, returned := tr.call("Stage", slot, lemma); returned && results[0].Bool() {
			hints = append(hints, pick(r, found, found, found, found, []flat.Slot{slot}, []flat.Slot{flat.NoSlot}))
		}
	}
	if r.IntN(4) == 0 { // none of these may do anything
		tr.call("Delete", flat.Slot(0))
		tr.call("Confirm", pick(r, -1, flat.MaxWorkers), 0, []flat.Slot{0})
		tr.call("Confirm", 0, pick(r, -1, len(hints)), []flat.Slot{0})
		if results, returned := tr.call("Lemma", flat.Slot(0), []flat.Lit{}, []flat.Slot{0}, [][]flat.Slot{}); returned {
			counts[fmt.Sprint("outcome ", results[0].Uint())]++
		}
	}
	for _, lemma := range r.Perm(len(hints)) {
		tr.call("Confirm", r.IntN(3), lemma, hints[lemma])
	}
	if results, returned := tr.call("Commit"); returned {
		live := int(results[0].Int())
		counts.note("whole batch", 0 < live && live == len(hints))
		counts.note("part of a batch", 0 < live && live < len(hints))
	}
}

func clausesOf(db database) [][]flat.Lit {
	clauses := make([][]flat.Lit, db.Slots())
	for slot := range clauses {
		for i := range db.Size(flat.Slot(slot)) {
			clauses[slot] = append(clauses[slot], db.Literal(flat.Slot(slot), i))
		}
	}
	return clauses
}

// someLemma draws a lemma, at times again and again, as few are RAT but not RUP.
func someLemma(r *rand.Rand, db database, size int) (lemma []flat.Lit, hints []flat.Slot, cases [][]flat.Slot) {
	clauses := clausesOf(db)
	for range pick(r, 1, 30) {
		var enough bool
		lemma = flatClause(r, size, formulaVariables+1)
		if hints, cases, enough = justification(clauses, lemma); enough && len(cases) > 0 {
			break
		}
	}
	return lemma, hints, cases
}

// justification returns what propagation finds for the lemma, enough or not.
func justification(clauses [][]flat.Lit, lemma []flat.Lit) (hints []flat.Slot, cases [][]flat.Slot, enough bool) {
	falsified := map[flat.Lit]bool{}
	hints, conflict := propagate(clauses, falsified, lemma)
	if conflict || len(lemma) == 0 {
		return hints, nil, conflict
	}
	enough = true
	for slot, candidate := range clauses {
		rest := slices.DeleteFunc(slices.Clone(candidate), func(l flat.Lit) bool { return l == lemma[0].Not() })
		if len(rest) < len(candidate) {
			more, conflict := propagate(clauses, maps.Clone(falsified), rest)
			cases, enough = append(cases, slices.Insert(more, 0, flat.Slot(slot))), enough && conflict
		}
	}
	return hints, cases, enough
}

// propagate falsifies the assumed literals, and returns the units that follow.
func propagate(clauses [][]flat.Lit, falsified map[flat.Lit]bool, assumed []flat.Lit) (hints []flat.Slot, conflict bool) {
	for _, l := range assumed {
		if falsified[l.Not()] {
			return nil, true
		}
		falsified[l] = true
	}
	for range clauses {
		for slot, clause := range clauses {
			open := slices.Compact(slices.DeleteFunc(slices.Clone(clause), func(l flat.Lit) bool { return falsified[l] }))
			switch {
			case len(open) == 0 && len(clause) > 0:
				return append(hints, flat.Slot(slot)), true
			case len(open) == 1 && !falsified[open[0].Not()]:
				falsified[open[0].Not()] = true
				hints = append(hints, flat.Slot(slot))
			}
		}
	}
	return hints, false
}
