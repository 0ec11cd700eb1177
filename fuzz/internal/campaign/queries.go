package campaign

// This file compares the checks of an interaction's files with a reference checker, and with a plain search.

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/sample"
)

// RunQueries is [Series.Run] for sequences of queries, which have no rule.
func (s Series) RunQueries(ctx context.Context, first, step, end uint64) (Tally, error) {
	reached := Tally{}
	for n := first; n < end && ctx.Err() == nil; n += step {
		in, brief := sample.GenerateInteraction(s.Seed, n), n%(s.Brief+1) != 0
		reached[Cases]++
		reached["with "+cmp.Or(string(in.Lie), "no lie")]++
		cause := compareQueries(in, brief, reached)
		if cause == nil {
			continue
		}
		// What is cut from an honest interaction makes it a lie. So one that fails only for being honest stays whole.
		small := in.Shrink(func(in sample.Interaction) bool {
			in.Lie = "lines left out"
			err := compareQueries(in, brief, Tally{})
			cause = cmp.Or(err, cause)
			return err != nil
		})
		return reached, fmt.Errorf("seed %d, interaction %d (%v): %w\nuser:   %q\nIDRUP:  %q\nLIDRUP: %q",
			s.Seed, n, small.Quirks, cause, small.UserFile(), small.ProofFile(false), small.ProofFile(true))
	}
	return reached, nil
}

func compareQueries(in sample.Interaction, brief bool, reached Tally) error {
	for _, format := range []check.Format{check.IDRUP, check.LIDRUP} {
		if err := compareQueryFiles(in, format, brief, reached); err != nil {
			return fmt.Errorf("as %s: %w", format.Title(), err)
		}
	}
	return compareSessions(in, reached)
}

func compareQueryFiles(in sample.Interaction, format check.Format, brief bool, reached Tally) error {
	f := files{in.UserFile(), in.ProofFile(format == check.LIDRUP)}
	want, truthful := in.Judge(format == check.LIDRUP, false), in.Truthful(false)
	switch {
	case want.Valid && !truthful:
		return errors.New("the reference checker accepts a wrong answer")
	case !want.Valid && in.Lie == sample.NoLie && !in.Redundant:
		return errors.New("the reference checker rejects an honest interaction")
	case !truthful:
		reached[format.Title()+" with a wrong answer"]++
	}
	result, err := f.run(check.Options{Format: format, Threads: 1})
	if amiss := agree(result, err, want); amiss != nil {
		return amiss
	}
	reached[format.Title()+" "+outcome(err)]++

	// A proof that holds must hold with no format given. One that fails may hold in the other format, if its answers are right.
	if guessed, guessErr := f.run(check.Options{Threads: 1}); guessErr == nil && !truthful || guessErr != nil && in.Lie == sample.NoLie && err == nil {
		return fmt.Errorf("with no format given, it is %v as %s: %v", guessed.Verdict, guessed.Format.Title(), guessErr)
	}
	if brief {
		return nil
	}
	turn := len(in.Lines)
	options := check.Options{Format: format, Threads: 1 + turn%4, Finder: check.Finder(turn % 3)}
	for _, run := range []func(check.Options) (check.Result, error){f.run, f.stream} {
		if other, otherErr := run(options); other.Verdict != result.Verdict || fmt.Sprint(otherErr) != fmt.Sprint(err) {
			return fmt.Errorf("%+v gives %v, and one thread %v", options, otherErr, err)
		}
	}
	options.Alone = true
	result, err = f.run(options)
	if err == nil && !in.Truthful(true) {
		return errors.New("alone, a wrong answer is valid")
	}
	if amiss := agree(result, err, in.Judge(format == check.LIDRUP, true)); amiss != nil {
		return fmt.Errorf("alone: %w", amiss)
	}
	return nil
}

// agree returns an error unless a check has ended where the reference checker does.
func agree(result check.Result, err error, want sample.Judgement) error {
	got := sample.Judgement{Valid: result.Verdict == check.Valid, Answers: want.Answers}
	rejection, rejected := errors.AsType[*check.Rejection](err)
	if rejected && rejection.Lemma != nil {
		got.BadLemma = rejection.Step
	}
	// The cubes that follow a satisfiable one count as unknown too.
	if counts := result.Stats.Queries; counts != nil && counts.Satisfiable+counts.Unsatisfiable+counts.Unknown < want.Answers {
		got.Answers = counts.Satisfiable + counts.Unsatisfiable + counts.Unknown
	}
	if got != want || got.Valid != (err == nil) || err != nil && !rejected && !is[*check.InputError](err) {
		return fmt.Errorf("got %+v, want %+v: %v, %v", got, want, result.Verdict, err)
	}
	return nil
}

// outcome names an error for a tally.
func outcome(err error) string {
	if rejection, ok := errors.AsType[*check.Rejection](err); ok {
		return "rejected: " + rejection.Cause.String()
	}
	if err != nil {
		return "malformed"
	}
	return "accepted"
}
