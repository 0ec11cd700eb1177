package check

import (
	"context"

	"github.com/lratify/lratify/check/trim"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/propagate"
)

// A verifier offers lemmas to the kernel, counts them, and records them for trimming.
type verifier struct {
	kernel *kernel
	judge  func(*format.Step) (flat.Outcome, format.Slot) // the kernel, unless spec is to judge
	stats  Stats
	last   lastLemma

	candidates candidateFinder
	recorder   *trim.Recorder       // if the proof is to be trimmed
	tightener  *propagate.Tightener // if its hints need it
}

// A lastLemma says where the latest lemma that has been read is.
type lastLemma struct {
	Number   int64
	Position Position
}

// noteLemma is told of each step that has been read.
func (v *verifier) noteLemma(step *format.Step) {
	if step.Number > v.last.Number && step.Adds() {
		v.stats.Lemmas, v.last = step.Number, lastLemma{step.Number, step.Position}
	}
}

// noteInput is told of each input that the kernel takes after it is loaded, and how the files write that.
func (v *verifier) noteInput(input *format.Step, literals []int32) {
	v.candidates.add(input.Slot, input.Clause)
	v.stats.Clauses++
	for _, l := range literals {
		v.stats.Variables = max(v.stats.Variables, int(l), -int(l))
	}
}

// count is told of each lemma that has been accepted.
func (v *verifier) count(lemma *format.Step) {
	// An engine's own lemmas do not count, but its empty clause stands for the proof's.
	if lemma.Number > 0 || lemma.Ends() && v.stats.Checked < v.stats.Lemmas {
		v.stats.Checked++
	}
	if v.stats.Hints += int64(len(lemma.Hints)); lemma.Kind != format.AddSR {
		return
	}
	if len(lemma.Witness) > 0 {
		v.stats.WitnessLemmas++
	} else {
		v.stats.RATLemmas++
	}
	v.stats.Hints += int64(len(lemma.Own))
	for _, hints := range lemma.Cases {
		v.stats.Hints += int64(len(hints))
	}
}

// offer gives a lemma to the kernel. The error is that of recording it.
func (v *verifier) offer(lemma *format.Step) (outcome flat.Outcome, culprit format.Slot, err error) {
	var tight *format.Step
	if v.tightener != nil {
		tight = v.tightener.Tighten(*lemma)
	}
	if outcome, culprit = v.judge(lemma); outcome == flat.Accepted {
		if v.candidates.add(lemma.Slot, lemma.Clause); tight != nil {
			err = v.recorder.Record(tight)
		}
	}
	return outcome, culprit, err
}

// record begins to record the proof, for trim.
func (v *verifier) record(formula format.Formula, variables *format.Variables) (err error) {
	v.recorder, err = trim.NewRecorder(formula, variables)
	return err
}

// tightenHints says that lemmas may have hints that they do not need. Only those of the fast engine have none.
func (v *verifier) tightenHints() {
	if v.recorder != nil {
		v.tightener = propagate.NewTightener(v.kernel.clause)
	}
}

// recordEarly records steps that need no tightening on their way to the kernel, and
// so off its thread. Should the kernel refuse one, the recording is thrown away.
func (v *verifier) recordEarly(steps format.Steps) format.Steps {
	recorder := v.recorder
	if recorder == nil || v.tightener != nil {
		return steps
	}
	return func(yield func(*format.Step, error) bool) {
		for step, err := range steps {
			if err == nil {
				err = recorder.Record(step)
			}
			if !yield(step, err) || err != nil || step.Ends() {
				return
			}
		}
	}
}

// citeEmptyClause stands in for the proof, if the formula holds the empty clause.
func (v *verifier) citeEmptyClause() error {
	if v.kernel.Verdict() != Verified {
		return nil
	}
	if v.stats.CoreClauses = 1; v.recorder == nil {
		return nil
	}
	var empty format.Slot
	for len(v.kernel.clause(empty)) > 0 {
		empty++
	}
	return v.recorder.Record(&format.Step{Kind: format.AddRUP, Slot: empty, Hints: []format.Slot{empty}})
}

// trim returns the needed part of a refutation, or nil if it was not recorded.
func (v *verifier) trim(ctx context.Context) (*trim.Proof, error) {
	if v.recorder == nil {
		return nil, nil
	}
	proof, err := v.recorder.Finish(ctx)
	if err == nil {
		v.stats.CoreClauses, v.recorder = proof.CoreSize, nil
	}
	return proof, err
}

func (v *verifier) stopRecording() {
	if v.recorder != nil {
		v.recorder.Close()
		v.recorder = nil
	}
}
