package refine_test

import (
	"cmp"
	"fmt"
	"slices"
	"testing"

	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/forward"
	"github.com/lratify/lratify/internal/scan"
	"github.com/lratify/lratify/refine"
	"github.com/lratify/lratify/spec"
)

// In lock step the kernel sees only good hints, so one that accepted everything
// would pass. Here it gets damaged ones, and must answer as a model over lists does.
func TestKernelRefusesDamagedHints(t *testing.T) {
	reached := tally{}
	for seed := range uint64(400) {
		s := newSource(seed, 6)
		live := s.formulaForHints()
		var kernel flat.Kernel
		var good format.Step
		engine := scan.New(refine.Load(&kernel, live), func(step *format.Step) { good = *step })
		for range 15 {
			if s.oneIn(4) {
				if slot := engine.Find(format.Lits(s.toDelete(live))); slot != flat.NoSlot {
					engine.Delete(slot)
					kernel.Delete(slot)
				}
			} else if flaw := engine.Add(refine.StepOf(s.anyLemma(live))); flaw == nil {
				// The good step comes last, and so may overwrite a damaged one.
				for _, step := range []format.Step{s.damage(good), s.damage(good), good} {
					outcome, err := offerHints(&kernel, step)
					if err != nil {
						t.Fatalf("seed %d: %v", seed, err)
					}
					reached[outcomeNames[outcome]]++
					reached.note(outcomeNames[outcome]+", with a witness", len(step.Witness) > 0)
					reached.note("own image stalled", outcome == flat.CaseStalled && len(step.Cases) == 0)
				}
				// A damaged step that stayed in the slot can keep the good one out.
				if refine.SameSlots(refine.KernelToFlat(&kernel), refine.ScanToFlat(engine.Snapshot())) != nil {
					break
				}
			}
			live = refine.FlatToSpec(refine.KernelToFlat(&kernel))
		}
		late := format.Lits(s.clause(1))
		barred := slices.ContainsFunc(late, kernel.IsBarred)
		if kernel.Load(late) == barred {
			t.Fatalf("seed %d: a clause after the lemmas is barred, and yet loaded, or neither: %v", seed, barred)
		}
		reached.note("late clause barred", barred)
		reached.note("late clause loaded", !barred)
	}
	reached.require(t, 10, "own image stalled", "late clause barred", "late clause loaded")
	for outcome, name := range outcomeNames {
		if reached.require(t, 10, name); flat.Outcome(outcome) != flat.Stalled {
			reached.require(t, 10, name+", with a witness")
		}
	}
}

func (s *source) formulaForHints() spec.Formula {
	if s.oneIn(3) {
		return s.symmetric()
	}
	return s.formula(12, 2, 3, 3, 4)
}

// A kernel that takes the fast engine's lemmas in batches must end up as one that takes
// them singly. If a lemma of the last batch has damaged hints, the batch must end just there.
func TestBatchesRefineSingleSteps(t *testing.T) {
	reached := tally{}
	for seed := range uint64(300) {
		s := newSource(seed, 6)
		live := s.formulaForHints()
		var singly flat.Kernel
		var batches batcher
		var states []refine.Flat // before each staged lemma
		var lemmas []spec.Clause
		refine.Load(&batches.kernel, live)
		driver := forward.Driver{Engine: fast.NewForward(refine.Load(&singly, live), fast.Rules{}, func(step *format.Step) {
			states, lemmas = append(states, refine.KernelToFlat(&singly)), append(lemmas, refine.Literals(step.Clause))
			if err := cmp.Or(refine.Apply(&singly, step), batches.take(step)); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			reached.note("witness between batches", len(step.Witness) > 0 && len(lemmas) > 1)
			states, lemmas = states[:len(batches.hints)], lemmas[:len(batches.hints)]
		})}
		for range 20 {
			step := s.anyLemma(live)
			if s.oneIn(8) {
				step = spec.Step{Delete: true, Clause: s.toDelete(live)}
			}
			driver.Apply(refine.StepOf(step))
			live = refine.FlatToSpec(refine.KernelToFlat(&singly))
		}
		want, wantState := len(lemmas), refine.KernelToFlat(&singly)
		if want > 0 && !s.oneIn(3) {
			i := s.IntN(want)
			hints := s.damageList(batches.hints[i])
			if _, outcome, _ := follow(states[i], spec.Negation(lemmas[i]), hints); outcome != flat.Accepted {
				batches.hints[i], want, wantState = hints, i, states[i]
			}
		}
		got := batches.commit()
		if err := refine.SameSlots(refine.KernelToFlat(&batches.kernel), wantState); got != want || err != nil {
			t.Fatalf("seed %d: %d lemmas of the batch %v are live, want %d: %v", seed, got, lemmas, want, err)
		}
		reached.note("whole batch", 1 < got && got == len(lemmas))
		reached.note("part of a batch", 0 < got && got < len(lemmas))
	}
	reached.require(t, 10, "whole batch", "part of a batch", "witness between batches")
}

func TestApplyMakesRoom(t *testing.T) {
	var kernel flat.Kernel
	step := format.Step{Kind: format.AddSR, Slot: 1000, Clause: format.Lits(spec.Clause{1000})}
	if err := refine.Apply(&kernel, &step); err != nil || kernel.Size(step.Slot) != 1 {
		t.Errorf("the lemma is not in its slot: %v", err)
	}
}

var outcomeNames = []string{
	flat.Stalled: "stalled", flat.Accepted: "accepted", flat.HintAbsent: "hint absent", flat.HintNotUnit: "hint not unit",
	flat.CaseStalled: "case stalled", flat.CaseRepeated: "case repeated", flat.CaseMissing: "case missing", flat.MappedTwice: "mapped twice",
}

// damage makes one change to a copy of the step.
func (s source) damage(step format.Step) format.Step {
	step.Cases = slices.Clone(step.Cases)
	s.Shuffle(len(step.Cases), func(i, j int) { step.Cases[i], step.Cases[j] = step.Cases[j], step.Cases[i] }) // which is no damage
	switch n := s.IntN(8); {
	case step.Kind == format.AddSR && s.oneIn(4):
		step.Witness = refine.StepOf(s.mutated(spec.Step{Clause: refine.Literals(step.Clause), Witness: refine.WitnessToSpec(step.Witness)})).Witness
	case len(step.Witness) > 0 && s.oneIn(12):
		again := format.Mapping{From: pick(s, step.Witness).From ^ flat.Lit(s.IntN(2)), To: pick(s, step.Witness).To}
		step.Witness = append(slices.Clone(step.Witness), again)
	case len(step.Own) > 0 && s.oneIn(3):
		step.Own = s.damageList(step.Own)
	case n == 0:
		step.Clause = step.Clause[:s.IntN(len(step.Clause))]
	case n == 1:
		step.Clause = slices.Clone(step.Clause)
		step.Clause[s.IntN(len(step.Clause))] ^= 1
	case n == 2 || len(step.Cases) == 0:
		step.Hints = s.damageList(step.Hints)
	default:
		switch i := s.IntN(len(step.Cases)); n {
		case 3:
			step.Cases = slices.Delete(step.Cases, i, i+1)
		case 4: // a repeated case, which makes up the count of the one that it replaces
			step.Cases[i] = pick(s, step.Cases)
		case 5:
			step.Cases[i] = append([]flat.Slot{s.slot()}, step.Cases[i][1:]...)
		default:
			step.Cases[i] = append(step.Cases[i][:1:1], s.damageList(step.Cases[i][1:])...)
		}
	}
	return step
}

func (s source) damageList(hints []flat.Slot) []flat.Slot {
	i := s.IntN(len(hints) + 1)
	if i < len(hints) && !s.oneIn(3) {
		return slices.Concat(hints[:i], hints[i+1:])
	}
	return slices.Concat(hints[:i], []flat.Slot{s.slot()}, hints[i:])
}

// slot may be live, free or past the end.
func (s source) slot() flat.Slot { return flat.Slot(s.IntN(22)) }

// offerHints gives the kernel a step, and checks its answer and its new state.
func offerHints(kernel *flat.Kernel, step format.Step) (flat.Outcome, error) {
	state, refuted, lemma := refine.KernelToFlat(kernel), kernel.Refuted(), refine.Literals(step.Clause)
	want, wantCulprit := judge(state, step)
	got, culprit := refine.Offer(kernel, &step)
	fail := func(problem any) (flat.Outcome, error) {
		return got, fmt.Errorf("%v with witness %v, hints %v, own hints %v and cases %v, in %v: %v",
			lemma, refine.WitnessToSpec(step.Witness), step.Hints, step.Own, step.Cases, refine.FlatToSpec(state), problem)
	}
	if got != want || culprit != wantCulprit {
		return fail(fmt.Sprintf("the kernel says %s, but the model says %s", format.Describe(got, culprit), format.Describe(want, wantCulprit)))
	}
	if got == flat.Accepted {
		if !spec.Redundant(refine.FlatToSpec(state), lemma, functionOf(step.Witness)) {
			return fail("accepted, but not redundant")
		}
		state = append(state, nil)
		state[step.Slot], refuted = step.Clause, refuted || len(lemma) == 0
	}
	if err := refine.SameSlots(refine.KernelToFlat(kernel), state); err != nil {
		return fail(err)
	}
	if kernel.Refuted() != refuted {
		return fail("wrong about being refuted")
	}
	return got, nil
}

// judge is Kernel.Lemma in the words of spec.
func judge(state refine.Flat, step format.Step) (flat.Outcome, flat.Slot) {
	lemma := refine.Literals(step.Clause)
	shared, outcome, culprit := follow(state, spec.Negation(lemma), step.Hints)
	if outcome != flat.Stalled || len(lemma) == 0 {
		return outcome, culprit
	}
	for i, m := range step.Witness {
		if slices.ContainsFunc(step.Witness[:i], func(earlier format.Mapping) bool { return earlier.From>>1 == m.From>>1 && earlier.From != earlier.To }) {
			return flat.MappedTwice, flat.NoSlot
		}
	}
	witness := spec.OrPivot(functionOf(step.Witness), lemma[0])
	refute := func(clause spec.Clause, slot flat.Slot, hints []flat.Slot) (flat.Outcome, flat.Slot) {
		if spec.Satisfied(clause, witness.True) {
			return flat.Accepted, flat.NoSlot
		}
		_, outcome, culprit := follow(state, slices.Concat(shared, spec.Negation(spec.Image(clause, witness))), hints)
		if outcome == flat.Stalled {
			return flat.CaseStalled, slot
		}
		return outcome, culprit
	}
	uncovered := slices.Clone(state)
	for _, hints := range step.Cases {
		switch slot := hints[0]; {
		case len(state.At(slot)) == 0:
			return flat.HintAbsent, slot
		case uncovered[slot] == nil:
			return flat.CaseRepeated, slot
		}
		if outcome, culprit := refute(refine.Literals(state[hints[0]]), hints[0], hints[1:]); outcome != flat.Accepted {
			return outcome, culprit
		}
		uncovered[hints[0]] = nil
	}
	if slices.ContainsFunc(refine.FlatToSpec(uncovered), func(clause spec.Clause) bool { return isCandidate(clause, witness) }) {
		return flat.CaseMissing, flat.NoSlot
	}
	return refute(lemma, flat.NoSlot, step.Own)
}

// functionOf leaves out each mapping of a literal to itself that a later one overrides, as the kernel lets it.
func functionOf(witness format.Witness) spec.Witness {
	var kept format.Witness
	for _, m := range witness {
		kept = append(slices.DeleteFunc(kept, func(earlier format.Mapping) bool { return earlier.From>>1 == m.From>>1 }), m)
	}
	return refine.WitnessToSpec(kept)
}

func follow(state refine.Flat, assignment spec.Assignment, hints []flat.Slot) (spec.Assignment, flat.Outcome, flat.Slot) {
	if !spec.Consistent(assignment) {
		return nil, flat.Accepted, flat.NoSlot
	}
	for _, hint := range hints {
		left := spec.Remaining(refine.Literals(state.At(hint)), assignment)
		switch {
		case len(state.At(hint)) == 0:
			return nil, flat.HintAbsent, hint
		case len(left) == 0:
			return nil, flat.Accepted, flat.NoSlot
		case len(left) > 1:
			return nil, flat.HintNotUnit, hint
		}
		assignment = append(assignment, left[0])
	}
	return assignment, flat.Stalled, flat.NoSlot
}
