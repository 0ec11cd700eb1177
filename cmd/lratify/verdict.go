package main

// This file and input.go are trusted: they give check.Run the right files, and
// turn its answer into the word of the "s" line and the exit code.

import (
	"context"
	"errors"
	"fmt"
	"os"

	"golang.org/x/term"

	"github.com/lratify/lratify/check"
)

// An exitCode is also an error: that of a command which has said all it has to say.
type exitCode int

const (
	exitOK          exitCode = 0
	exitNotVerified exitCode = 1
	exitBadInput    exitCode = 2
	exitUnknown     exitCode = 3
	exitSatisfiable exitCode = 10
)

func (c exitCode) Error() string { return fmt.Sprintf("exit status %d", int(c)) }

// checkFiles checks the named files, with a progress bar if one is wanted and
// standard error is a terminal.
func checkFiles(ctx context.Context, formulaPath, proofPath string, options check.Options, showBar bool) (check.Result, error) {
	formula, err := openInput(formulaPath)
	if err != nil {
		return check.Result{}, err
	}
	proof, err := openInput(proofPath)
	if err != nil {
		return check.Result{}, err
	}
	options.FormulaName, options.ProofName = formula.name, proof.name
	if showBar && term.IsTerminal(int(os.Stderr.Fd())) {
		bar := newBar(formula.size, proof.size)
		defer bar.clear()
		options.Progress = bar.update
	}
	result, err := check.Run(ctx, formula, proof, options)
	if err != nil {
		err = withAdvice(err, proof)
	}
	return result, err
}

// conclude takes the result of a check, and the error of that or of what
// followed. Any error takes a success away.
func conclude(result check.Result, err error) (check.Verdict, exitCode) {
	_, malformed := errors.AsType[*check.InputError](err)
	_, tooLarge := errors.AsType[*check.LimitError](err)
	switch {
	case err == nil && (result.Verdict == check.Verified || result.Verdict == check.Derivation):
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
