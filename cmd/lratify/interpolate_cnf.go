package main

// This file is interpolate for propositional formulas.

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/lratify/lratify/apps/interpolate"
	"github.com/lratify/lratify/internal/input"
	"github.com/lratify/lratify/internal/output"
	"github.com/lratify/lratify/internal/words"
)

func (t *interpolateTool) propositional(ctx context.Context, first interpolate.Problem, rest []string) (exitCode, error) {
	pathOfB, proof := "", rest
	if !t.hasCut {
		pathOfB, proof = rest[0], rest[1:]
	}
	if t.candidate != "" && len(proof) > 0 {
		return 0, usageError{errors.New("--check takes no PROOF")}
	}
	source, err := t.layout().Source(first.Input, pathOfB)
	if err != nil {
		return 0, withAdvice(err, new(input.File))
	}
	if t.candidate != "" {
		return t.checkCircuit(ctx, source)
	}
	options := interpolate.Options{Solver: t.solver, Minimise: interpolate.Measure(t.minimise)}
	options.Place, options.Binary = t.PlaceCircuit(t.out)
	if len(proof) > 0 {
		in, err := input.Open(proof[0])
		if err != nil {
			return 0, err
		}
		options.Proof, options.ProofName = in, in.Name
	}
	result, err := interpolate.Run(ctx, source, options)
	if err != nil {
		return 0, err
	}
	if result.Model != nil {
		fmt.Fprintln(os.Stderr, noInterpolant)
		t.record(result.Records, nil)
		t.printModel(result.Model, int32(len(result.Model)-1))
		return exitNotVerified, nil
	}
	if t.text != "" {
		t.Files = append(t.Files, output.File{Path: t.text, Write: result.WriteText})
	}
	t.describe(result)
	t.record(result.Records, result.Trusted)
	t.say("s INTERPOLANT")
	return exitOK, nil
}

func (t *interpolateTool) layout() interpolate.Layout {
	return interpolate.Layout{Grouped: t.hasCut, Cut: t.cut, LenientHeader: t.lenientHeader}
}

func (t *interpolateTool) checkCircuit(ctx context.Context, source interpolate.Source) (exitCode, error) {
	circuit, err := interpolate.LoadCircuit(t.candidate)
	if err != nil {
		return 0, err
	}
	checked, err := interpolate.Check(ctx, source, circuit, t.solver)
	if err != nil {
		return 0, err
	}
	t.record(checked.Records, checked.Trusted)
	t.say("s INTERPOLANT")
	return exitOK, nil
}

func (t *interpolateTool) describe(result *interpolate.Result) {
	if result.SolvedAgain {
		t.comment("the proof needs RAT, which does not interpolate, so the formula was solved again")
	}
	local := false
	for _, c := range result.Candidates {
		size := words.Count(c.Gates, "gate")
		if c.Digest {
			size, local = fmt.Sprintf("%s, from %s with %s", size, words.Count(c.Clauses, "clause"), words.Count(c.Literals, "literal")), true
		}
		t.comment("%-24s %s", c.Name, size)
	}
	switch {
	case !local && t.minimise != "":
		t.comment("the proof is not local, so it has no digest to minimise")
	case !local:
		t.comment("the proof is not local, so it has no digest")
	case t.minimise != "":
		t.comment("digest %d formulas, weight %d, 0 quantifiers", result.Chosen.Clauses, result.Chosen.Literals)
	}
	t.comment("kept     %s, simplified to %s over %s", result.Chosen.Name, words.Count(result.Gates, "gate"), words.Count(len(result.Circuit.Inputs), "variable"))
}
