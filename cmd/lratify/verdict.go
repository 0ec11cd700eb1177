package main

// This file and input.go are trusted: they give check.Run the right files, and
// turn its answer, or a replayed argument, into the word of the "s" line and the exit code.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"

	"golang.org/x/term"

	"github.com/lratify/lratify/apps/certify"
	"github.com/lratify/lratify/apps/cubes"
	"github.com/lratify/lratify/apps/evidence"
	"github.com/lratify/lratify/apps/replay"
	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/output"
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

// A fileCheck is a check of named files.
type fileCheck struct {
	formula, proof string
	showBar        bool // if standard error is a terminal
	evidence       evidencePath
}

// run returns the result and, if that is a success, the files of its evidence.
func (c fileCheck) run(ctx context.Context, options check.Options) (check.Result, []output.File, error) {
	formula, err := openInput(c.formula)
	if err != nil {
		return check.Result{}, nil, err
	}
	proof, err := openInput(c.proof)
	if err != nil {
		return check.Result{}, nil, err
	}
	options.FormulaName, options.ProofName = formula.name, proof.name
	if c.showBar && term.IsTerminal(int(os.Stderr.Fd())) {
		bar := newBar(formula.size, proof.size)
		defer bar.clear()
		options.Progress = bar.update
	}
	if c.evidence == "" {
		result, err := check.Run(ctx, formula, proof, options)
		return result, nil, withAdvice(err, proof)
	}
	formulaBytes, proofBytes := evidence.NewDigester(formula), evidence.NewDigester(proof)
	result, err := check.Run(ctx, formulaBytes, proofBytes, options)
	if err != nil {
		return result, nil, withAdvice(err, proof)
	}
	formulaDigest, formulaErr := formulaBytes.Finish(ctx)
	proofDigest, proofErr := proofBytes.Finish(ctx)
	records := recordOf(result.Verdict, options, evidence.NewFile("", c.formula, formulaDigest), evidence.NewFile("proof", c.proof, proofDigest))
	return result, c.evidence.files(records), cmp.Or(formulaErr, proofErr)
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

// judge prints an argument and its "s" line.
func (t *tool) judge(argument []*replay.Node) exitCode {
	if !t.quiet {
		replay.Print(&t.lines, "c ", argument)
	}
	onlyRefutations := true
	for node := range replay.All(argument) {
		kind := node.Claim.Kind
		onlyRefutations = onlyRefutations && (kind == certify.Unsatisfiable.Name || kind == cubes.Unsatisfiable.Name)
	}
	switch grade := replay.Weakest(argument); {
	case grade == replay.Failed || len(argument) == 0:
		fmt.Fprintln(os.Stderr, replay.Failure(argument))
		t.say("s %v", check.NotVerified)
		return exitNotVerified
	case grade != replay.Rechecked:
		fmt.Fprintf(os.Stderr, "the argument rests on a claim that is only %v\n", grade)
		t.say("s ATTESTED")
		return exitAttested
	case onlyRefutations:
		t.say("s %v", check.Verified)
	default:
		t.say("s RECHECKED")
	}
	return exitOK
}
