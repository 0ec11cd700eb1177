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
		"PR with cases", "SR with cases", "own hints", "own image stalled", "brute force, not RUP",
		"load after a lemma", "load barred", "brute force, core", "brute force, core after a witness", "brute force, refuted",
	}
	for _, outcome := range []Outcome{Stalled, Accepted, HintAbsent, HintNotUnit, CaseStalled, CaseRepeated, CaseMissing, MappedTwice, TooFar, TooLarge, Staging} {
		situations = append(situations, fmt.Sprint("outcome ", outcome))
	}
	for _, outcome := range []Outcome{Accepted, Barred, TooFar, TooLarge, Staging} {
		situations = append(situations, fmt.Sprint("input ", outcome), fmt.Sprint("core ", outcome))
	}
	for _, outcome := range []Outcome{Stalled, HintAbsent, HintNotUnit} {
		situations = append(situations, fmt.Sprint("core ", outcome))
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
	choices := make([]byte, 2000)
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
	lemmas    int // how many have been accepted
	weight    int // of the calls so far, as in allowance
	workers   map[int]bool
	symmetry  witness // a swap, or none; each clause is loaded along with its image
}

func drive(t *testing.T, choices []byte, reached map[string]int) {
	d := &driver{T: t, choices: choices, reached: reached, workers: map[int]bool{}}
	d.model = model{clauses: map[Slot][]Lit{}, confirmed: map[Slot]bool{}}
	d.variables = pick(d, 3, 5, 8, 30)
	loads := d.choose(16)
	if sign := Lit(d.choose(4)); sign < 2 {
		d.symmetry, loads = witness{{LitOf(1), LitOf(2) ^ sign}, {LitOf(2), LitOf(1) ^ sign}}, loads/3
	}
	for range loads {
		d.load()
	}
	for len(d.choices) > 0 {
		calls := []func(){d.add, d.implies, d.lemma, d.lemma, d.lemma, d.lemma, d.lemma, d.lemma, d.delete, d.delete, d.stage, d.confirm, d.commit}
		if len(d.model.staged) > 0 {
			calls = []func(){d.add, d.implies, d.lemma, d.delete, d.stage, d.stage, d.stage, d.confirm, d.confirm, d.confirm, d.confirm, d.confirm, d.commit, d.commit}
		}
		d.note("compacted", compacts(&d.kernel, pick(d, calls...)))
		d.compare()
	}
	if d.note("refuted", d.model.refuted); d.model.refuted {
		d.note("brute force, refuted", d.reviewCore(nil))
	}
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
	for _, l := range append(lits(1, -1, 2, -3, int32(d.variables), MaxVariable), slices.Concat(m.barred, []Lit{-1, True, math.MinInt32})...) {
		if k.IsBarred(l) != m.isBarred(l) {
			d.Fatalf("IsBarred(%d) = %t, though %v are barred", l, k.IsBarred(l), m.barred)
		}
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

// add offers an input, by either of the calls that take one.
func (d *driver) add() { pick(d, d.load, d.input, d.input)() }

func (d *driver) load() {
	clause := d.spoil(d.clause(), -1, 0, 1, math.MinInt32, 2*MaxVariable+2, math.MaxInt32)
	d.loadClause(clause)
	if image, _ := d.symmetry.image(clause); len(d.symmetry) > 0 {
		d.loadClause(image)
	}
}

func (d *driver) loadClause(clause []Lit) {
	fits, barred := wellFormed(clause) && largestVariable(clause) <= MaxVariable, d.model.hasBarred(clause)
	want := fits && !barred && len(d.model.staged) == 0
	slot := Slot(d.kernel.Slots())
	d.weight += stride + len(clause)
	if got := d.kernel.Load(clause); got != want {
		d.Fatalf("Load(%v) = %t", clause, got)
	}
	d.note("load refused", !fits)
	d.note("load barred", barred)
	d.note("load after a lemma", want && d.lemmas > 0)
	if want {
		d.model.inputs = append(d.model.inputs, clause)
		d.model.put(slot, clause)
		d.largest = max(d.largest, largestVariable(clause))
	}
}

func (d *driver) input() {
	slot, clause := d.slot(), d.damageLemma(d.clause())
	var got Outcome
	want := d.room(slot, clause, func() bool {
		got = d.kernel.Input(slot, clause)
		return got == TooFar
	})
	if want == Accepted && d.model.hasBarred(clause) {
		want = Barred
	}
	if got != want {
		d.Fatalf("Input(%d, %v) = %d, want %d, as %v are barred", slot, clause, got, want, d.model.barred)
	}
	if d.note(fmt.Sprint("input ", got), true); got == Accepted {
		d.model.put(slot, clause)
		d.model.inputs = append(d.model.inputs, clause)
	}
}

func (d *driver) implies() {
	m, clause := &d.model, d.consequence()
	hints, _ := falsified{}.propagate(m.clauses, clause)
	clause, hints = d.damageLemma(clause), d.damage(hints)
	var got Outcome
	var culprit Slot
	call := func() bool {
		got, culprit = d.kernel.Implies(clause, hints)
		return got == TooFar
	}
	want, wantCulprit := Accepted, NoSlot
	if m.refuted {
		call()
	} else if want = d.room(0, clause, call); want == Accepted && m.hasBarred(clause) {
		want = Barred
	} else if want == Accepted {
		want, wantCulprit = falsified{}.follow(m.clauses, clause, hints)
	}
	if got != want || culprit != wantCulprit {
		d.Fatalf("Implies(%v, %v) = %d, %d; want %d, %d in %v", clause, hints, got, culprit, want, wantCulprit, m.clauses)
	}
	d.note(fmt.Sprint("core ", got), !m.refuted)
	if got == Accepted && !m.refuted && d.reviewCore(clause) {
		d.note("brute force, core", len(hints) > 0)
		d.note("brute force, core after a witness", len(hints) > 0 && len(m.barred) > 0)
	}
}

// reviewCore holds a clause that is said to follow from the inputs to brute force. It reports false if there are too many variables.
func (d *driver) reviewCore(clause []Lit) bool {
	inputs := d.model.inputs
	if len(variablesOf(nil, slices.Concat(slices.Concat(inputs...), clause), nil)) > 8 {
		return false
	}
	if satisfiable(inputs, clause) {
		d.Fatalf("%v does not follow from %v", clause, inputs)
	}
	return true
}

func (d *driver) lemma() {
	slot, clause := d.slot(), d.consequence()
	w := d.witness(clause)
	c := claimFor(d.model.clauses, clause, w)
	if best, _ := judge(d.model.clauses, c); best != Accepted && best != MappedTwice {
		if allowed, _ := redundant(d.model.clauses, clause, w); allowed {
			d.Fatalf("spec allows %+v in %v, but its outcome would be %d", c, d.model.clauses, best)
		}
	}
	c = claim{d.damageLemma(clause), d.damageWitness(w), d.damage(c.hints), d.damage(c.own), d.damageCases(c.cases)}
	want, wantCulprit := judge(d.model.clauses, c)
	var got Outcome
	var culprit Slot
	call := func() bool {
		got, culprit = c.submit(&d.kernel, slot)
		return got == TooFar
	}
	if room := d.room(slot, slices.Concat(c.clause, c.witness.literals()), call); room != Accepted {
		want, wantCulprit = room, NoSlot
	}
	if got != want || culprit != wantCulprit {
		d.Fatalf("Lemma(%d, %+v) = %d, %d; want %d, %d in %v", slot, c, got, culprit, want, wantCulprit, d.model.clauses)
	}
	d.note(fmt.Sprint("outcome ", got), true)
	d.note("own image stalled", got == CaseStalled && culprit == NoSlot)
	if got == Accepted {
		d.review(c)
		if outcome, _ := (falsified{}).follow(d.model.clauses, c.clause, c.hints); outcome != Accepted {
			d.model.bar(c.witness.orPivot(c.clause))
		}
		d.lemmas++
		d.model.put(slot, c.clause)
	}
}

// review holds a lemma that was accepted to spec and, if it has few variables, to brute force.
func (d *driver) review(c claim) {
	clauses := d.model.clauses
	allowed, rup := redundant(clauses, c.clause, c.witness)
	if !allowed {
		d.Fatalf("spec refuses %+v in %v", c, clauses)
	}
	if len(variablesOf(clauses, c.clause, c.witness)) <= 8 {
		d.note("brute force, not RUP", !rup)
		if !mends(clauses, c.clause, c.witness) {
			d.Fatalf("%+v loses a solution of %v", c, clauses)
		}
	}
	hasCases, renames := !rup && len(c.cases) > 0, len(c.witness.forSpec().Mappings) > 0
	d.note("RAT with cases", hasCases && len(c.witness) == 0)
	d.note("PR with cases", hasCases && len(c.witness) > 1 && !renames)
	d.note("SR with cases", hasCases && renames)
	d.note("own hints", !rup && len(c.own) > 0)
	d.note("long hint", slices.ContainsFunc(c.hints, func(hint Slot) bool { return len(clauses[hint]) > inRow+inBlock }))
}

// room makes a call of Lemma, Input or Implies by offer. It returns Accepted if the kernel
// must have got as far as the clause, and otherwise the refusal that is due.
func (d *driver) room(slot Slot, named []Lit, call func() (tooFar bool)) Outcome {
	switch {
	case len(d.model.staged) > 0:
		call()
		return Staging
	case d.offer(slot, named, call):
		return Accepted
	case !wellFormed(named) || slot == NoSlot:
		return TooLarge
	}
	return TooFar
}

// offer makes a call that names the literals, and repeats it for as long as the kernel
// may lack room. It reports whether there must be room by now. It gives up on what is out of reach.
func (d *driver) offer(slot Slot, named []Lit, call func() (refused bool)) bool {
	const reach = 1 << 20
	gap := max(0, int(slot)-d.kernel.Slots()) + max(0, largestVariable(named)-d.largest)
	if !wellFormed(named) || gap > reach {
		d.weight += stride + len(named)
		call()
		return false
	}
	for repeats := 0; ; repeats++ {
		d.weight += stride + len(named)
		if !call() || repeats == gap/stride {
			d.note("room made", repeats > 0)
			d.largest = max(d.largest, largestVariable(named))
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
		return []Lit{pivot.Not(), d.literal()}
	}
	return slices.Concat(without(clause, pivot), without(d.model.clauses[pick(d, others...)], pivot.Not()))
}

func (d *driver) literal() Lit { return Lit(2 + d.choose(2*d.variables)) }

// witness is often empty. Otherwise it is the symmetry, or has a fair chance of making the lemma true.
func (d *driver) witness(lemma []Lit) witness {
	choice := d.choose(6)
	if choice < 2 || len(lemma) == 0 {
		return nil
	}
	if choice == 2 && len(d.symmetry) > 0 {
		return d.symmetry
	}
	image := func() Lit {
		if choice == 3 {
			return True
		}
		return pick(d, True, False, d.literal(), d.literal())
	}
	w := witness{{pick(d, lemma...), pick(d, True, image())}}
	for range d.choose(4) {
		if from := d.literal(); w.of(from) == from {
			w = append(w, Mapping{from, image()})
		}
	}
	return w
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

// damageWitness may drop a mapping, or add one: for a variable that has one, or with
// a literal that is far, out of reach, a constant or not a literal.
func (d *driver) damageWitness(w witness) witness {
	if len(w) == 0 {
		return w
	}
	i, odd := d.choose(len(w)), pick(d, -1, False, True, math.MinInt32, Lit(2*(d.largest+3*stride)), math.MaxInt32)
	switch d.choose(16) {
	case 1:
		return slices.Concat(w[:i], w[i+1:])
	case 2, 3:
		return slices.Concat(w, witness{{pick(d, w[i].From, w[i].From.Not()), pick(d, w[i].To, d.literal())}})
	case 4:
		return slices.Concat(w[:i], witness{pick(d, Mapping{odd, d.literal()}, Mapping{d.literal(), odd})}, w[i:])
	}
	return w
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

// damageCases may drop, repeat, damage, empty or move a case, or add a spare one.
func (d *driver) damageCases(cases [][]Slot) [][]Slot {
	if len(cases) == 0 {
		return nil
	}
	switch i := d.choose(len(cases)); d.choose(14) {
	case 1:
		return slices.Delete(cases, i, i+1)
	case 2:
		return slices.Insert(cases, i, cases[i])
	case 3, 4:
		cases[i] = d.damage(cases[i])
	case 5:
		cases[i] = nil
	case 6:
		cases[0], cases[i] = cases[i], cases[0]
	case 7:
		spare := d.member()
		cases = pick(d, slices.Concat(cases, [][]Slot{{spare, spare}}), slices.Concat(cases[1:], [][]Slot{{spare, spare}}))
	}
	return cases
}
