// Package campaign looks for cases on which the layers disagree with each other, or
// with the truth. Package sample makes the cases.
package campaign

import (
	"errors"
	"fmt"
	"reflect"
	"slices"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/sample"
)

// compare checks a case in every mode of package check, as files of the given
// format. It returns what is amiss, and adds what it reached to the tally.
func compare(c sample.Case, format sample.Format, brief bool, reached Tally) error {
	t := trial{Case: c, files: files{c.FormulaFile(), c.ProofFile(format)}, brief: brief, reached: reached}
	if err := t.format.UnmarshalText([]byte(format)); err != nil {
		return err
	}
	if c.Malformed() {
		reached["rejected: malformed formula"]++
		if _, err := t.run(check.Options{}); !is[*check.InputError](err) {
			return fmt.Errorf("a malformed formula gives: %v", err)
		}
		return nil
	}
	t.valid = c.Valid(format)
	_, t.satisfiable = c.Solution()
	switch {
	case t.valid && t.satisfiable:
		return errors.New("the reference accepts a refutation of a satisfiable formula")
	case format == sample.FRAT:
		return t.checkLenient(check.Options{Format: t.formatIf(!t.valid), Strict: t.choose(2) == 0, Threads: 1, Trim: true})
	case format.Hinted():
		return errors.Join(t.compareHinted(), t.checkRepeats(check.Options{}))
	}
	if err := t.compareStrict(); err != nil {
		return err
	}
	if err := t.checkLenient(check.Options{Threads: 1, Trim: true, Format: t.formatIf(t.ambiguous())}); err != nil || brief {
		return err
	}
	return errors.Join(
		t.compareBackward(),
		t.checkLenient(check.Options{Threads: 1, Derivation: true, Trim: t.choose(4) == 0}),
		t.checkRepeats(check.Options{}, check.Options{Strict: true}, check.Options{Derivation: true}))
}

// compareBackward runs the default finder on three threads. It also runs the others
// by name, since the checker would not choose the lanes for so small a proof. To save time,
// the case's size picks their thread count, and the finder that is run twice.
func (t *trial) compareBackward() error {
	threads := []int{1, 2, 4}[len(t.Formula)%3]
	repeated := []check.Finder{check.AutoFinder, check.Watches, check.Lanes}[t.choose(3)]
	for _, options := range []check.Options{
		{Threads: 3},
		{Finder: check.Watches, Threads: threads, Trim: true, Format: t.format},
		{Finder: check.Lanes, Threads: threads, Trim: true, Format: t.format},
	} {
		if err := t.checkLenient(options); err != nil {
			return err
		}
	}
	return t.checkRepeatable(check.Options{Finder: repeated, Threads: max(2, threads), Trim: true, Format: t.format})
}

// compareStrict has the three layers give one verdict, for one reason.
func (t *trial) compareStrict() error {
	engines, format := []check.Engine{check.Spec, check.Flat, check.Fast}, t.formatIf(t.ambiguous())
	if t.brief {
		engines = engines[1:] // spec has judged the lists
	}
	want, err := t.decide(check.Options{Engine: engines[0], Strict: true, Threads: 1, Format: format})
	if err != nil {
		return err
	}
	if (want.err == nil) != t.valid {
		return fmt.Errorf("spec says %v of the lists, but %v says of the files: %v", t.valid, engines[0], want.err)
	}
	t.reached.note(t.format, want)
	t.noteRules()
	for _, engine := range engines[1:] {
		got, err := t.decide(check.Options{Engine: engine, Strict: true, Threads: t.threads(), Format: format})
		if err != nil {
			return err
		}
		if !got.agrees(want) {
			return fmt.Errorf("%v says %v with %+v, but %v says %v with %+v", engine, got.err, got.Stats, engines[0], want.err, want.Stats)
		}
	}
	return nil
}

// agrees reports whether two checks accept with the same rules, or fail for the same reason.
func (a answer) agrees(b answer) bool {
	r, s := a.rejection, b.rejection
	switch {
	case a.err == nil || b.err == nil:
		return a.err == b.err && a.Stats.RATLemmas == b.Stats.RATLemmas && a.Stats.WitnessLemmas == b.Stats.WitnessLemmas
	case r == nil || s == nil:
		return a.err.Error() == b.err.Error()
	}
	return r.Cause == s.Cause && r.Position == s.Position && slices.Equal(r.Lemma, s.Lemma) &&
		slices.Equal(r.Clause, s.Clause) && reflect.DeepEqual(r.Witness, s.Witness)
}

// checkLenient holds a mode to its two promises: it verifies what is valid, and nothing that is satisfiable.
func (t *trial) checkLenient(options check.Options) error {
	a, err := t.decide(options)
	switch {
	case err != nil:
		return err
	case a.Verdict != check.Verified && t.valid:
		return fmt.Errorf("%+v refuses a valid proof: %v", options, a.err)
	case t.format == check.FRAT:
		t.reached.note(t.format, a)
	case options.Threads > 1 || options.Finder != check.AutoFinder || options.Derivation: // a case counts once
	case a.rejection != nil:
		t.reached["rejected by default: "+a.rejection.Cause.String()]++
	case a.err == nil && !t.valid:
		t.reached["accepted by default only"]++
	case a.Stats.WitnessLemmas > 0:
		t.reached["accepted by default, with a step that needs its witness"]++
	}
	return t.checkTrimmed(a.Result)
}

// checkRepeats is for a DRAT or LRAT proof in which a lemma repeats its first literal, and so seems to
// have a witness. If some mode verifies it with its format given, that must do so with none given too.
// A mere derivation need not pass, as most wrong witnesses would then pass for repeated literals.
func (t *trial) checkRepeats(modes ...check.Options) error {
	if t.Rule != sample.RAT || !t.ambiguous() {
		return nil
	}
	for _, options := range modes {
		options.Threads, options.Format = t.threads(), t.format
		if given, _ := t.run(options); given.Verdict != check.Verified {
			continue
		}
		options.Format = check.Auto
		for _, run := range []func(check.Options) (check.Result, error){t.run, t.stream} {
			if got, err := run(options); got.Verdict != check.Verified {
				return fmt.Errorf("as %v it is verified, but %+v gives %v: %v", t.format, options, got.Verdict, err)
			}
		}
		t.reached["a repeated first literal holds with no format given"]++
	}
	return nil
}

func (t *trial) compareHinted() error {
	// A broken proof may be taken for DRAT, and hold as that. One that cites later
	// lines, though only after a conflict, has the shape of a trace.
	a, err := t.decide(check.Options{Threads: t.threads(), Trim: !t.brief, Format: t.formatIf(!t.valid || t.CitesAhead())})
	if err != nil {
		return err
	}
	if (a.err == nil) != t.valid {
		return fmt.Errorf("the reference for hints says %v, but as %v the kernel says: %v", t.valid, a.Format, a.err)
	}
	t.reached.note(t.format, a)
	return t.checkTrimmed(a.Result)
}
