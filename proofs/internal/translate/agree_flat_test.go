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
	"github.com/lratify/lratify/format"
)

// Variables and slots stay small throughout, as Coq counts list items in unary.
const formulaVariables = 3

func TestKernelAgrees(t *testing.T) {
	t.Parallel()
	const runs = 100
	pkg, counts := load(t, root+"/flat"), tally{}
	claims := swap(t, pkg)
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
	least := tally{"refuted": runs / 5, "not refuted": runs / 5, "RAT": runs / 8, "PR": runs / 20, "SR": runs / 10,
		"compacted": runs / 12, "whole batch": runs / 10, "part of a batch": runs / 20,
		"input taken": runs / 5, "input barred": runs / 20, "core confirmed": runs / 10, "core barred": runs / 20, "core refused": runs / 20}
	for outcome := range flat.Staging + 1 {
		if outcome != flat.NotLoaded {
			least[fmt.Sprint("outcome ", uint8(outcome))] = 2
		}
	}
	counts.want(t, least)
	coq.check(t, pkg, claims)
}

// swap offers a lemma that needs hints of its own, as few random ones do: first without them, and then with them.
func swap(t *testing.T, pkg *Package) []claim {
	x, y, tr := flat.LitOf(1), flat.LitOf(2), newTrace(pkg, new(flat.Kernel))
	tr.call("Load", []flat.Lit{x.Not(), y.Not()})
	l := lemma{clause: []flat.Lit{x.Not()}, witness: []flat.Mapping{{From: x, To: y}, {From: y, To: x}}, cases: [][]flat.Slot{{0, 0}}}
	for _, want := range []flat.Outcome{flat.CaseStalled, flat.Accepted} {
		if results, returned := l.offer(tr, 1); !returned || flat.Outcome(results[0].Uint()) != want {
			t.Fatalf("with the hints %v, the swap gives %v, want %v", l.own, results, want)
		}
		l.own = []flat.Slot{0}
	}
	return tr.claims()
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
	lemma{clause: flatClause(r, 100, formulaVariables)}.offer(tr, flat.Slot(garbage))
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
			lemma{hints: []flat.Slot{0}}.offer(tr, 0)
			tr.call("Input", flat.Slot(0), []flat.Lit{2})
			tr.call("Implies", []flat.Lit{2, 3}, []flat.Slot{0})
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
			consult(r, tr, checker, counts)
			prove(t, r, tr, checker, counts)
		}
		tr.call("Refuted")
		claims = append(claims, tr.claims()...)
	}
	least := tally{"refuted": runs / 12, "not refuted": runs / 12, "RAT": runs / 15, "SR": runs / 30, "whole batch": runs / 30,
		"input taken": runs / 15, "core confirmed": runs / 30,
		"model false": runs / 15, "model true": 1, "goal false": runs / 30, "goal true": runs / 30}
	for fault := range flat.KernelFull { // which takes four billion clauses
		least[fmt.Sprint("fault ", uint8(fault))] = 1
	}
	counts.want(t, least)
	coq.check(t, pkg, claims)
}

// consult gives a checker that has just read its file a model, and then a goal, which is its first clause or nearly so.
func consult(r *rand.Rand, tr *trace, checker *flat.Checker, counts tally) {
	signs := make([]int8, formulaVariables+r.IntN(2))
	for i := range signs {
		signs[i] = pick[int8](r, -128, -1, -1, 0, 1, 1, 127)
	}
	results, _ := tr.call("Solves", signs)
	counts[fmt.Sprint("model ", results[0].Bool())]++

	goal, places := new(flat.Checker), make([]int32, checker.Size(0))
	goal.IgnoreCounts()
	goal.Feed([]byte("p cnf 0 0\n"))
	for i := range places {
		goal.Feed(fmt.Append(nil, checker.Literal(0, i).Number(), " "))
		places[i] = int32(i + pick(r, 0, 0, 0, 0, -1, 1))
	}
	goal.Feed([]byte("0"))
	goal.End()
	results, _ = tr.call("Derives", goal, pick(r, nil, []int32{0, 1, 0}, []int32{0, 2}), []flat.Slot{0}, [][]int32{slices.Repeat(places, 2)})
	counts[fmt.Sprint("goal ", results[0].Bool())]++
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
	incremental := r.IntN(6) == 0 // after an input, a checker is never refuted
	for left := 7; left >= 0; left-- {
		if incremental && r.IntN(3) > 0 {
			query(r, tr, db, counts)
		}
		switch r.IntN(16) {
		case 0, 1:
			tr.call("Delete", pick(r, anySlot(), anySlot(), flat.NoSlot))
		case 2:
			slot := anySlot()
			tr.call("Size", slot)
			tr.call("Literal", slot, pick(r, 0, 0, 1, 3, 10, -1))
		case 3, 4:
			batch(r, tr, db, counts, incremental)
		}
		l := someLemma(r, db, min(left, 1+r.IntN(2)))
		switch r.IntN(60) {
		case 0, 1, 2, 3, 4:
			l.hints = slices.Insert(l.hints, 0, pick(r, anySlot(), anySlot(), flat.NoSlot))
		case 5, 6, 7, 8:
			l.cases = l.cases[:len(l.cases)/2]
		case 9, 10, 11, 12, 13, 14, 15, 16:
			l.cases = slices.Concat(l.cases, l.cases)
		case 17:
			l.cases = append(l.cases, nil)
		case 18:
			l.clause = append(l.clause, pick[flat.Lit](r, -1, 0, math.MaxInt32))
		case 19, 20:
			l.witness = slices.Concat(l.witness, l.witness)
		case 21:
			l.witness = append(l.witness, flat.Mapping{From: pick[flat.Lit](r, flat.True, 2, 2), To: pick[flat.Lit](r, -1, math.MaxInt32)})
		}
		slot := pick(r, flat.Slot(db.Slots()), flat.Slot(db.Slots()), anySlot())
		if r.IntN(100) == 0 {
			slot = pick(r, flat.NoSlot-1, flat.NoSlot)
		}
		if results, returned := l.offer(tr, slot); returned {
			counts[fmt.Sprint("outcome ", results[0].Uint())]++
			counts.note(l.rule(), flat.Outcome(results[0].Uint()) == flat.Accepted && len(l.cases) > 0)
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

// query offers an input, and then a clause with the hints that propagation finds.
func query(r *rand.Rand, tr *trace, db database, counts tally) {
	clause := func() []flat.Lit {
		if r.IntN(20) == 0 {
			return []flat.Lit{pick[flat.Lit](r, -1, flat.True, math.MaxInt32)}
		}
		return flatClause(r, 1+r.IntN(2), formulaVariables+1)
	}
	if results, returned := tr.call("Input", flat.Slot(r.IntN(db.Slots()+2)), clause()); returned {
		counts.note("input taken", flat.Outcome(results[0].Uint()) == flat.Accepted)
		counts.note("input barred", flat.Outcome(results[0].Uint()) == flat.Barred)
	}
	conclusion := clause()
	hints, _ := propagate(clausesOf(db), map[flat.Lit]bool{}, conclusion)
	if results, returned := tr.call("Implies", conclusion, hints); returned {
		counts.note("core confirmed", flat.Outcome(results[0].Uint()) == flat.Accepted && len(hints) > 0)
		counts.note("core barred", flat.Outcome(results[0].Uint()) == flat.Barred)
		counts.note("core refused", flat.Outcome(results[0].Uint()) == flat.Stalled)
	}
	tr.call("IsBarred", conclusion[0])
}

// batch stages lemmas, confirms most of them, and commits.
func batch(r *rand.Rand, tr *trace, db database, counts tally, incremental bool) {
	var hints [][]flat.Slot
	for range 1 + r.IntN(3) {
		slot, clause := flat.Slot(db.Slots()-r.IntN(8)/7), flatClause(r, pick(r, 2, 3, 4, 11), formulaVariables)
		found, _ := propagate(clausesOf(db), map[flat.Lit]bool{}, clause)
		if results, returned := tr.call("Stage", slot, clause); returned && results[0].Bool() {
			hints = append(hints, pick(r, found, found, found, found, []flat.Slot{slot}, []flat.Slot{flat.NoSlot}))
		}
	}
	if incremental {
		query(r, tr, db, counts)
	}
	if r.IntN(4) == 0 { // none of these may do anything
		tr.call("Delete", flat.Slot(0))
		tr.call("Confirm", pick(r, -1, flat.MaxWorkers), 0, []flat.Slot{0})
		tr.call("Confirm", 0, pick(r, -1, len(hints)), []flat.Slot{0})
		if results, returned := (lemma{hints: []flat.Slot{0}}).offer(tr, 0); returned {
			counts[fmt.Sprint("outcome ", results[0].Uint())]++
		}
	}
	for _, i := range r.Perm(len(hints)) {
		tr.call("Confirm", r.IntN(3), i, hints[i])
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

// A lemma has the arguments of Lemma, but for its slot.
type lemma struct {
	clause     []flat.Lit
	witness    []flat.Mapping
	hints, own []flat.Slot
	cases      [][]flat.Slot
}

func (l lemma) offer(tr *trace, slot flat.Slot) ([]reflect.Value, bool) {
	return tr.call("Lemma", slot, l.clause, l.witness, l.hints, l.own, l.cases)
}

func (l lemma) rule() string {
	pairs := slices.DeleteFunc(slices.Clone(l.witness), func(m flat.Mapping) bool { return m.To <= flat.True })
	return rule(len(l.witness)-len(pairs), len(pairs))
}

// someLemma draws a lemma, at times again and again, as few are SR but not RUP.
func someLemma(r *rand.Rand, db database, size int) (l lemma) {
	clauses, mappings := clausesOf(db), pick(r, 0, 0, 1, 2, 2, 3)
	for range pick(r, 1, 60) {
		l = lemma{clause: flatClause(r, size, formulaVariables+1)}
		for _, variable := range r.Perm(formulaVariables + 1)[:mappings] {
			to := pick(r, flat.True, flat.False, flatClause(r, 1, formulaVariables+1)[0])
			l.witness = append(l.witness, flat.Mapping{From: flat.Lit(2*variable + 2 + r.IntN(2)), To: to})
		}
		if l.justify(clauses) && len(l.cases) > 0 {
			break
		}
	}
	return l
}

// justify gives the lemma the hints that propagation finds, and reports whether they are enough.
func (l *lemma) justify(clauses [][]flat.Lit) (enough bool) {
	falsified := map[flat.Lit]bool{flat.False: true}
	if l.hints, enough = propagate(clauses, falsified, l.clause); enough || len(l.clause) == 0 {
		return enough
	}
	var witness format.Substitution
	witness.Set(l.witness, l.clause[0])
	l.own, enough = propagate(clauses, maps.Clone(falsified), each(l.clause, witness.Of))
	for slot, clause := range clauses {
		if slices.ContainsFunc(clause, witness.Endangers) {
			hints, conflict := propagate(clauses, maps.Clone(falsified), each(clause, witness.Of))
			l.cases, enough = append(l.cases, slices.Insert(hints, 0, flat.Slot(slot))), enough && conflict
		}
	}
	return enough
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
