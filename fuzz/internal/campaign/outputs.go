package campaign

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/check/trim"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/sample"
	"github.com/lratify/lratify/spec"
)

// checkTrimmed has spec check the trimmed proof, if there is one, against the core. It must hold for the whole formula too.
func (t *trial) checkTrimmed(result check.Result) error {
	if result.Proof == nil {
		return nil
	}
	defer result.Proof.Close()
	var core, proof bytes.Buffer
	if err := errors.Join(result.Proof.WriteCore(&core), result.Proof.WriteDRAT(&proof, false)); err != nil {
		return err
	}
	format := check.DRAT
	if result.Proof.HasWitnesses() {
		format = check.DSR
		t.reached["trimmed proofs that have witnesses"]++
	}
	if _, err := (files{core.Bytes(), proof.Bytes()}).run(check.Options{Engine: check.Spec, Format: format, Threads: 1}); err != nil {
		return fmt.Errorf("spec refuses the trimmed proof %q of the core %q: %w", &proof, &core, err)
	}
	if !result.Proof.ByResolution() {
		if _, err := (files{t.formula, proof.Bytes()}).run(check.Options{Strict: true, Threads: 1}); err != nil {
			return fmt.Errorf("the trimmed proof %q fails for the whole formula: %w", &proof, err)
		}
	}
	return t.checkWritten(result.Proof)
}

// checkWritten reads back one of the hinted proofs that trimming writes.
func (t *trial) checkWritten(proof *trim.Proof) error {
	want, write := check.LRAT, func(w io.Writer) error { return proof.WriteLRAT(w, len(t.Formula)%2 == 0) }
	if t.choose(3) == 0 {
		want, write = check.Trace, proof.WriteTrace
	}
	var written bytes.Buffer
	err := write(&written)
	if is[*trim.RATError](err) {
		t.reached["not written as TraceCheck, as it needs RAT or SR"]++
		return nil
	}
	if err != nil {
		return err
	}
	result, err := files{t.formula, written.Bytes()}.run(check.Options{Threads: 1, Strict: true})
	if err != nil {
		return fmt.Errorf("the %v output %q, read as %v: %w", want, &written, result.Format, err)
	}
	t.reached["written and read back: "+result.Format.Title()]++
	return nil
}

// checkRepeatable has two runs give the same verdict, and the same LRAT or the same rejection.
func (t *trial) checkRepeatable(options check.Options) error {
	first, err1 := t.transcript(options)
	second, err2 := t.transcript(options)
	if err := errors.Join(err1, err2); err != nil {
		return err
	}
	if first != second {
		return fmt.Errorf("%+v gives %q, and then %q", options, first, second)
	}
	t.reached["the same answer twice, finder "+options.Finder.String()]++
	return nil
}

// transcript returns a verdict, followed by the rejection or the LRAT. The options ask for trimming.
func (t *trial) transcript(options check.Options) (string, error) {
	result, err := t.run(options)
	var text bytes.Buffer
	fmt.Fprintln(&text, result.Verdict)
	switch {
	case is[*check.Rejection](err), is[*check.InputError](err):
		_, err = text.WriteString(err.Error())
	case err == nil:
		defer result.Proof.Close()
		err = result.Proof.WriteLRAT(&text, false)
	}
	return text.String(), err
}

// checkReproducer has a rejection's reproducer fail for the same cause.
func (t *trial) checkReproducer(rejection *check.Rejection, format check.Format, options check.Options) error {
	if options.Format, options.Trim = format, false; format == check.FRAT && rejection.Cause != check.ForeignClause {
		options.Format = check.DRAT // the reproducer is the DRAT proof that FRAT holds
	}
	small := files{formula: []byte(rejection.Reproducer.Formula), proof: []byte(rejection.Reproducer.Proof)}
	_, err := small.run(options)
	again, ok := errors.AsType[*check.Rejection](err)
	if !ok || again.Cause != rejection.Cause {
		return fmt.Errorf("the reproducer %q of %q gives: %v", *rejection.Reproducer, rejection, err)
	}
	if len(rejection.Deleted) > 0 {
		t.reached["a rejection names a deleted clause that would help"]++
	}
	return t.checkBlame(rejection, format, options)
}

// checkBlame has spec confirm that a lemma would hold with the deleted clauses.
func (t *trial) checkBlame(rejection *check.Rejection, format check.Format, options check.Options) error {
	if !options.Strict || format.Plain() != check.DRAT || t.ambiguous() && format.HasWitnesses() != (t.Rule != sample.RAT) || len(rejection.Deleted) == 0 || t.Quirks != 0 {
		return nil
	}
	formula, proof := t.Lists()
	lemmas := rejection.Step
	if rejection.Lemma != nil {
		lemmas--
	} else {
		proof = append(proof, spec.Step{})
	}
	var lemma spec.Step
	for _, step := range proof {
		if !step.Delete {
			if lemmas--; lemmas < 0 {
				lemma = step
				break
			}
		}
		formula = spec.Apply(formula, step)
	}
	for _, deletion := range rejection.Deleted {
		formula = append(slices.Clip(formula), clauseOf(deletion.Clause))
	}
	if !spec.Redundant(formula, clauseOf(rejection.Lemma), lemma.Witness) {
		return fmt.Errorf("%v: it would not hold with %v", rejection, rejection.Deleted)
	}
	return nil
}

func clauseOf(literals []int32) spec.Clause {
	return format.NumbersAs(spec.Clause{}, format.Lits(literals))
}
