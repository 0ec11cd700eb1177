package flat

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// TestAnyCalls makes calls in any order, with good arguments and bad, and compares a
// Kernel with a model after each.
func TestAnyCalls(t *testing.T) {
	reached := map[string]int{}
	for seed := range byte(250) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) { drive(t, someChoices(seed), reached) })
	}
	situations := []string{
		"refuted", "RAT with cases", "long hint", "compacted", "load refused", "room made", "stage refused",
		"confirmed", "cites a staged lemma", "cites itself or a later lemma", "whole batch", "part of a batch",
	}
	for _, outcome := range []Outcome{Stalled, Accepted, HintAbsent, HintNotUnit, CaseStalled, CaseRepeated, CaseMissing, TooFar, TooLarge, Staging} {
		situations = append(situations, fmt.Sprint("outcome ", outcome))
	}
	for _, situation := range situations {
		if reached[situation] < 10 {
			t.Errorf("%s: only %d times", situation, reached[situation])
		}
	}
}

func FuzzCalls(f *testing.F) {
	for seed := range byte(4) {
		f.Add(someChoices(seed)[:200])
	}
	f.Fuzz(func(t *testing.T, choices []byte) { drive(t, choices[:min(len(choices), 4000)], map[string]int{}) })
}

func someChoices(seed byte) []byte {
	choices := make([]byte, 1500)
	rand.NewChaCha8([32]byte{seed}).Read(choices)
	return choices
}

// A driver turns bytes into calls.
type driver struct {
	*testing.T
	choices []byte
	reached map[string]int
	kernel  Kernel
	model   model

	variables int // that clauses are drawn from
	largest   int // the largest variable that the kernel is known to have room for
	weight    int // of the calls so far, as in allowance
	workers   map[int]bool
}

func drive(t *testing.T, choices []byte, reached map[string]int) {
	d := &driver{T: t, choices: choices, reached: reached, workers: map[int]bool{}}
	d.model = model{clauses: map[Slot][]Lit{}, confirmed: map[Slot]bool{}}
	d.variables = pick(d, 3, 5, 8, 30)
	for range d.choose(16) {
		d.load()
	}
	for len(d.choices) > 0 {
		calls := []func(){d.load, d.lemma, d.lemma, d.lemma, d.lemma, d.lemma, d.lemma, d.delete, d.delete, d.stage, d.confirm, d.commit}
		if len(d.model.staged) > 0 {
			calls = []func(){d.load, d.lemma, d.delete, d.stage, d.stage, d.stage, d.confirm, d.confirm, d.confirm, d.confirm, d.confirm, d.commit, d.commit}
		}
		d.note("compacted", compacts(&d.kernel, pick(d, calls...)))
		d.compare()
	}
	d.note("refuted", d.model.refuted)
}

func (d *driver) note(situation string, happened bool) {
	if happened {
		d.reached[situation]++
	}
}

func (d *driver) compare() {
	k, m := &d.kernel, &d.model
	if k.Refuted() != m.refuted || k.Staged() != len(m.staged) {
		d.Fatalf("refuted %t with %d staged, want %t with %d", k.Refuted(), k.Staged(), m.refuted, len(m.staged))
	}
	shown := 0
	for slot := range Slot(k.Slots()) {
		shown += min(1, k.Size(slot))
	}
	if shown != len(m.clauses) {
		d.Fatalf("%d slots have a clause, want %d", shown, len(m.clauses))
	}
	for _, slot := range append(inOrder(m.clauses), Slot(k.Slots()), NoSlot) {
		want := m.clauses[slot]
		if got := clauseAt(k, slot); !slices.Equal(got, want) || k.Literal(slot, -1) != noLit || k.Literal(slot, len(want)) != noLit {
			d.Fatalf("slot %d shows %v, or has literals outside that; want %v", slot, got, want)
		}
	}
	if got, most := footprint(k), allowance(d.weight, d.largest, len(d.workers)); got > most {
		d.Fatalf("the kernel takes %d bytes, want at most %d", got, most)
	}
}

func (d *driver) load() {
	clause := d.spoil(d.clause(), -1, 0, 1, math.MinInt32, 2*MaxVariable+2, math.MaxInt32)
	want := !d.model.sealed && wellFormed(clause) && largestVariable(clause) <= MaxVariable
	slot := Slot(d.kernel.Slots())
	d.weight += stride + len(clause)
	if got := d.kernel.Load(clause); got != want {
		d.Fatalf("Load(%v) = %t", clause, got)
	}
	d.note("load refused", !want && !d.model.sealed)
	if want {
		d.model.put(slot, clause)
		d.largest = max(d.largest, largestVariable(clause))
	}
}

func (d *driver) lemma() {
	slot, clause := d.slot(), d.consequence()
	c := claimFor(d.model.clauses, clause, nil)
	clause = d.damageLemma(clause)
	c.clause, c.hints, c.cases = clause, d.damage(c.hints), d.damageCases(c.cases)
	want, wantCulprit := judge(d.model.clauses, c)
	var got Outcome
	var culprit Slot
	call := func() bool {
		got, culprit = c.submit(&d.kernel, slot)
		return got == TooFar
	}
	switch {
	case len(d.model.staged) > 0:
		call()
		want, wantCulprit = Staging, NoSlot
	case !d.offer(slot, clause, call):
		want, wantCulprit = TooFar, NoSlot
		if !wellFormed(clause) || slot == NoSlot {
			want = TooLarge
		}
	}
	if got != want || culprit != wantCulprit {
		d.Fatalf("Lemma(%d, %+v) = %d, %d; want %d, %d in %v", slot, c, got, culprit, want, wantCulprit, d.model.clauses)
	}
	d.note(fmt.Sprint("outcome ", got), true)
	if got != Accepted {
		return
	}
	allowed, rup := redundant(d.model.clauses, clause, c.witness)
	if !allowed {
		d.Fatalf("spec refuses %v in %v", clause, d.model.clauses)
	}
	d.note("RAT with cases", !rup && len(c.cases) > 0)
	d.note("long hint", slices.ContainsFunc(c.hints, func(hint Slot) bool { return len(d.model.clauses[hint]) > inRow+inBlock }))
	d.model.put(slot, clause)
}

// offer makes a call of Lemma or Stage, and repeats it for as long as the kernel may lack
// room. It reports whether there must be room by now. It gives up on what is out of reach.
func (d *driver) offer(slot Slot, clause []Lit, call func() (refused bool)) bool {
	const reach = 1 << 20
	d.model.sealed = true
	gap := max(0, int(slot)-d.kernel.Slots()) + max(0, largestVariable(clause)-d.largest)
	if !wellFormed(clause) || gap > reach {
		d.weight += stride + len(clause)
		call()
		return false
	}
	for repeats := 0; ; repeats++ {
		d.weight += stride + len(clause)
		if !call() || repeats == gap/stride {
			d.note("room made", repeats > 0)
			d.largest = max(d.largest, largestVariable(clause))
			return true
		}
	}
}

func (d *driver) delete() {
	slot := pick(d, d.member(), d.member(), d.slot())
	if d.kernel.Delete(slot); len(d.model.staged) == 0 {
		delete(d.model.clauses, slot)
	}
}

func (d *driver) stage() {
	slot, clause := d.slot(), d.damageLemma(d.consequence())
	var got bool
	room := d.offer(slot, clause, func() bool {
		got = d.kernel.Stage(slot, clause)
		return !got
	})
	if want := room && len(clause) > 0 && d.model.clauses[slot] == nil; got != want {
		d.Fatalf("Stage(%d, %v) = %t in %v", slot, clause, got, d.model.clauses)
	}
	d.note("stage refused", !got)
	if got {
		d.model.put(slot, clause)
		d.model.staged = append(d.model.staged, slot)
	}
}

func (d *driver) confirm() {
	m := &d.model
	worker := pick(d, 0, 0, 0, 1, 1, 2, MaxWorkers-1, pick(d, MaxWorkers, -1, math.MaxInt, math.MinInt))
	lemma := d.choose(len(m.staged) + 1)
	if lemma == len(m.staged) {
		lemma = pick(d, 0, 0, 0, lemma, -1, math.MaxInt, math.MinInt)
	}
	if lemma < 0 || lemma >= len(m.staged) {
		d.kernel.Confirm(worker, lemma, []Slot{d.slot()})
		return
	}
	slot, earlier := m.staged[lemma], m.before(lemma)
	hints, _ := falsified{}.propagate(pick(d, earlier, earlier, earlier, m.clauses), m.clauses[slot])
	hints = d.damage(hints)
	outcome, _ := falsified{}.follow(earlier, m.clauses[slot], hints)
	if outcome == Accepted { // Confirm is free to refuse a bad hint even after the conflict.
		hints = slices.DeleteFunc(hints, func(hint Slot) bool { return earlier[hint] == nil })
	}
	d.kernel.Confirm(worker, lemma, hints)
	d.workers[worker] = true

	cites := func(slots []Slot) bool {
		return slices.ContainsFunc(hints, func(hint Slot) bool { return slices.Contains(slots, hint) })
	}
	d.note("cites itself or a later lemma", cites(m.staged[lemma:]))
	if outcome != Accepted || worker < 0 || worker >= MaxWorkers {
		return
	}
	if _, rup := redundant(earlier, m.clauses[slot], nil); !rup {
		d.Fatalf("spec refuses %v in %v", m.clauses[slot], earlier)
	}
	m.confirmed[slot] = true
	d.note("confirmed", true)
	d.note("cites a staged lemma", cites(m.staged))
}

func (d *driver) commit() {
	batch := len(d.model.staged)
	got, want := d.kernel.Commit(), d.model.commit()
	if got != want {
		d.Fatalf("Commit() = %d of %d, want %d", got, batch, want)
	}
	d.note("whole batch", 1 < got && got == batch)
	d.note("part of a batch", 0 < got && got < batch)
}

func wellFormed(clause []Lit) bool { return len(clause) == 0 || slices.Min(clause) >= LitOf(1) }

func largestVariable(clause []Lit) int { return int(slices.Max(append([]Lit{0}, clause...)) >> 1) }

// choose returns a number below n.
func (d *driver) choose(n int) int {
	if len(d.choices) == 0 || n == 0 {
		return 0
	}
	choice := int(d.choices[0]) % n
	d.choices = d.choices[1:]
	return choice
}

func pick[T any](d *driver, options ...T) T { return options[d.choose(len(options))] }

// slot is most often free and close by, but may be anything.
func (d *driver) slot() Slot {
	end := Slot(d.kernel.Slots())
	if d.choose(12) > 0 {
		return Slot(d.choose(min(int(end)+4, 40)))
	}
	return pick(d, end, end+stride-1, end+stride, end+3*stride, 1<<31-1, 1<<31, NoSlot-1, NoSlot)
}

// member returns the slot of a clause, if there is any.
func (d *driver) member() Slot {
	if len(d.model.clauses) == 0 {
		return 0
	}
	return pick(d, inOrder(d.model.clauses)...)
}

// clause is short, or ends near the edge of its row or of a block. It may repeat
// literals, and is seldom a tautology.
func (d *driver) clause() []Lit {
	length := pick(d, 1, 2, 2, 2, 2, 3, 3, inRow+1, inRow+inBlock-1+d.choose(3), inRow+2*inBlock-1+d.choose(3), d.choose(26))
	signs := d.choose(256)
	clause := make([]Lit, length)
	for i := range clause {
		variable := d.choose(d.variables)
		clause[i] = Lit(2 + 2*variable + signs>>(variable%8)&1)
	}
	if length > 1 && d.choose(16) == 0 {
		clause[d.choose(length)] ^= 1
	}
	return clause
}

// consequence returns a clause that has a fair chance of being RUP or RAT.
func (d *driver) consequence() []Lit {
	clause := d.model.clauses[d.member()]
	switch choice := d.choose(8); {
	case choice == 0:
		return nil
	case choice < 3 || len(clause) == 0 || len(clause) > 26:
		return d.clause()
	case choice == 3:
		return slices.Concat(clause, d.clause())
	}
	pivot := pick(d, clause...)
	others := candidates(d.model.clauses, witness{{pivot, True}})
	if len(others) == 0 {
		return []Lit{pivot.Not(), Lit(2 + d.choose(2*d.variables))}
	}
	return slices.Concat(without(clause, pivot), without(d.model.clauses[pick(d, others...)], pivot.Not()))
}

// spoil puts one of the literals in a copy of the clause, now and then.
func (d *driver) spoil(clause []Lit, literals ...Lit) []Lit {
	if d.choose(10) != 1 {
		return clause
	}
	return slices.Insert(slices.Clone(clause), d.choose(len(clause)+1), pick(d, literals...))
}

// damageLemma may drop a literal, or add one that is far, out of reach or not a literal.
func (d *driver) damageLemma(clause []Lit) []Lit {
	if len(clause) > 0 && d.choose(8) == 1 {
		return without(clause, pick(d, clause...))
	}
	far := Lit(2 * (d.largest + pick(d, stride, stride+len(clause)+2, 3*stride)))
	return d.spoil(clause, -1, 0, 1, math.MinInt32, far, far, 2*MaxVariable, math.MaxInt32)
}

// damage may drop a hint, or add any slot.
func (d *driver) damage(hints []Slot) []Slot {
	switch i := d.choose(len(hints) + 1); d.choose(12) {
	case 1:
		return slices.Concat(hints[:i], hints[min(i+1, len(hints)):])
	case 2:
		return slices.Concat(hints[:i], []Slot{pick(d, d.slot(), d.member())}, hints[i:])
	}
	return hints
}

// damageCases may drop, repeat, damage or empty a case.
func (d *driver) damageCases(cases [][]Slot) [][]Slot {
	if len(cases) == 0 {
		return nil
	}
	switch i := d.choose(len(cases)); d.choose(8) {
	case 1:
		return slices.Delete(cases, i, i+1)
	case 2:
		return slices.Insert(cases, i, cases[i])
	case 3, 4:
		cases[i] = d.damage(cases[i])
	case 5:
		cases[i] = nil
	}
	return cases
}
