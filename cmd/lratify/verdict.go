package main

// This file is trusted: it gives check.Run the right files, and
// turns its answer, or a replayed argument, into the word of the "s" line and the exit code.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"golang.org/x/term"

	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/input"
)

// An exitCode is also an error: that of a command which has said all it has to say.
type exitCode int

const (
	exitOK            exitCode = 0
	exitNotVerified   exitCode = 1
	exitBadInput      exitCode = 2
	exitUnknown       exitCode = 3
	exitAttested      exitCode = 4
	exitSatisfiable   exitCode = 10
	exitUnsatisfiable exitCode = 20
)

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

// checkFiles checks the proof at one path against the formula at another. It shows a
// progress bar if that is asked for and standard error is a terminal.
func (j *job) checkFiles(ctx context.Context, formulaPath, proofPath string, options check.Options, showBar bool) (check.Result, error) {
	return j.checkFilesWith(ctx, j.Check, formulaPath, proofPath, options, showBar)
}

// A fileChecker checks a proof against a formula, once the files are open.
type fileChecker func(ctx context.Context, files evidence.CheckFiles, options check.Options) (check.Result, error)

func (j *job) checkFilesWith(ctx context.Context, run fileChecker, formulaPath, proofPath string, options check.Options, showBar bool) (check.Result, error) {
	formula, formulaErr := input.Open(formulaPath)
	proof, proofErr := input.Open(proofPath)
	files := evidence.CheckFiles{Formula: formula, Proof: proof, Derived: j.derived}
	var goalErr error
	if j.goal != "" {
		files.Goal, goalErr = input.Open(j.goal)
	}
	if err := cmp.Or(formulaErr, proofErr, goalErr); err != nil {
		return check.Result{}, err
	}
	if showBar && term.IsTerminal(int(os.Stderr.Fd())) {
		bar := newBar(os.Stderr, formula.Size, proof.Size)
		defer bar.clear()
		options.Progress = bar.update
	}
	result, err := run(ctx, files, options)
	if hasGoal := j.goal != "" || j.derived != ""; hasGoal && err == nil && result.Verdict == check.Derivation && !result.GoalConfirmed {
		err = &check.InternalError{Message: "the goal was not confirmed"}
	}
	return result, withAdvice(err, proof)
}

// conclude takes the result of a check, and the error of that or of what
// followed. Any error takes a success away.
func conclude(result check.Result, err error) (check.Verdict, exitCode) {
	_, malformed := errors.AsType[*check.InputError](err)
	_, tooLarge := errors.AsType[*check.LimitError](err)
	switch {
	case err == nil && (result.Verdict == check.Verified || result.Verdict == check.Derivation || result.Verdict == check.Valid):
		return result.Verdict, exitOK
	case err == nil && result.Verdict == check.Satisfiable:
		return result.Verdict, exitSatisfiable
	case result.Verdict == check.NotVerified:
		return result.Verdict, exitNotVerified
	case malformed && !tooLarge:
		return check.Unknown, exitBadInput
	}
	return check.Unknown, exitUnknown
}

// asAsked returns the verdict for the "s" line. A derivation has the same one whether or not its steps refute the formula.
func asAsked(verdict check.Verdict, options check.Options) check.Verdict {
	if verdict == check.Verified && options.Derivation {
		return check.Derivation
	}
	return verdict
}

// judge prints an argument and its "s" line.
func (t *tool) judge(argument evidence.Argument) exitCode {
	if !t.quiet {
		evidence.Print(&t.lines, "c ", argument)
	}
	verdict, reason := evidence.Judge(argument)
	t.say("s %s", verdict)
	if verdict == evidence.Verified || verdict == evidence.Rechecked {
		return exitOK
	}
	fmt.Fprintln(os.Stderr, reason)
	if verdict == evidence.Attested {
		return exitAttested
	}
	return exitNotVerified
}
