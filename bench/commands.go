package main

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/lratify/lratify/bench/internal/results"
	"github.com/lratify/lratify/bench/internal/tools"
	"github.com/lratify/lratify/internal/family"
)

// A command is timed on an input of some size, and on one of ten times that.
type command struct {
	name, title string
	size        int32
	input       scalable
}

func commands() []command {
	drat, lrat := solverCases("drat"), rewritten(solverCases("drat"), "lrat", "--binary --lrat")
	return []command{
		{"check-drat", "check, DRAT", 4, drat},
		{"check-text-drat", "check, text DRAT", 4, solverCases("text-drat")},
		{"check-strict", "check --strict", 4, drat.as("strict")},
		{"check-lrat", "check, LRAT", 10, lrat},
		{"check-text-lrat", "check, text LRAT", 4, rewritten(drat, "text-lrat", "--lrat")},
		{"check-frat", "check, FRAT", 4, asFRAT(lrat)},
		{"check-trace", "check, TraceCheck", 4, rewritten(drat, "trace", "--trace")},
		{"check-dpr", "check, DPR", 10, witnessCases("dpr", family.PigeonholePR)},
		{"check-dsr", "check, DSR", 10, witnessCases("dsr", family.PigeonholeSR)},
		{"check-lpr", "check, LPR", 10, rewritten(witnessCases("dpr", family.PigeonholePR), "lpr", "--lrat")},
		{"check-lsr", "check, LSR", 10, rewritten(witnessCases("dsr", family.PigeonholeSR), "lsr", "--lrat")},
		{"check-idrup", "check, IDRUP", 4, asQuery(lrat, "idrup")},
		{"check-lidrup", "check, LIDRUP", 4, asQuery(lrat, "lidrup")},
		{"check-model", "check, a model", 50_000, planted},
		{"check-gzip", "check, gzip", 4, packed(lrat, "gzip")},
		{"check-bzip2", "check, bzip2", 4, packed(lrat, "bzip2")},
		{"check-xz", "check, xz", 4, packed(lrat, "xz")},
		{"check-zstd", "check, zstd", 4, packed(lrat, "zstd")},
		{"check-lz4", "check, lz4", 4, packed(lrat, "lz4")},
		{"outputs", "drat-trim -c -l -L", 4, drat.as("outputs")},
		{"api-run", "Go: check.Run", 4, drat.as("run")},
		{"api-session", "Go: Session", 4, drat.as("session")},
		{"api-hinted-session", "Go: Session, with hints", 10, lrat.as("hinted-session")},
		{"explain", "explain", 1, drat.as("explain")},
		{"explain-html", "explain --html", 1, drat.as("page")},
		{"solve", "solve", 2, withoutProof(drat)},
		{"smt", "smt, schedules", 30, problem("schedules", ".smt2", "smt", family.WriteSchedules)},
		{"smt-branches", "smt, branches", 20, problem("diamonds", ".smt2", "smt", family.WriteDiamonds)},
		{"cubes", "cubes work, join", 50, withFormulas},
		{"interpolate", "interpolate", 1, rewritten(twentieths(drat), "trace", "--trace").as("interpolate")},
		{"interpolate-smt", "interpolate, SMT-LIB", 100, problem("path", ".smt2", "smt-interpolant", family.WritePath)},
		{"interpolate-tptp", "interpolate, TPTP", 50, withPlain("chain", ".p", "tptp-interpolant", family.WriteChain)},
		{"mc-safe", "mc, a safe circuit", 20, problem("rings", ".aig", "safe-circuit", family.WriteRings)},
		{"mc-unsafe", "mc, an unsafe circuit", 20, problem("faulty-rings", ".aig", "unsafe-circuit", family.WriteFaultyRings)},
		{"mc-deep", "mc, a deep bug", 40, problem("counter", ".aig", "unsafe-circuit", family.WriteCounter)},
		{"mc-horn", "mc, Horn clauses", 20, problem("climb", ".smt2", "horn", family.WriteClimb)},
		{"check-thm", "check-thm", 10, withPlain("lists", ".lisp", "theorems", family.WriteConjectures)},
		{"replay", "replay", 10, recorded(lrat)},
		{"audit", "audit", 100, audited},
		{"export", "export", 1, drat.as("export")},
	}
}

func commandContests() []contest {
	const limit = 2 * time.Minute
	contests := []contest{{"start-up", "Start-up", results.Command, limit, tiny}}
	for _, c := range commands() {
		contests = append(contests, contest{c.name, c.title, results.Command, limit, tenfold(c.size, c.input)})
	}
	return append(contests, contest{"gates", "Interpolants", results.Listing, limit, splits})
}

// A scalable instance is a job in proportion to its size.
type scalable func(b *benchmark, size int32) (instance, error)

// then returns what a step makes of a scalable's instances.
func (s scalable) then(step func(*benchmark, instance) (instance, error)) scalable {
	return func(b *benchmark, size int32) (instance, error) {
		in, err := s(b, size)
		if err != nil {
			return in, err
		}
		return step(b, in)
	}
}

// as gives the instances another task.
func (s scalable) as(task string) scalable {
	return s.then(func(_ *benchmark, in instance) (instance, error) { return in.with(task), nil })
}

// errNotInstalled says that an input cannot be made, and so its contest is left out.
var errNotInstalled = errors.New("a program is missing")

func tenfold(size int32, build scalable) source {
	return func(b *benchmark) (pair []instance, err error) {
		for _, size := range []int32{size, 10 * size} {
			in, err := build(b, size)
			if errors.Is(err, errNotInstalled) {
				return nil, nil
			} else if err != nil {
				return nil, err
			}
			pair = append(pair, in)
		}
		return pair, nil
	}
}

// prepare makes a file for an instance with a script that writes {made}.
func (b *benchmark) prepare(in instance, name, script string, needs ...string) (string, error) {
	tool := tools.Tool{Name: name, Exits: []int{0}, Needs: needs}
	if err := tool.Run.UnmarshalText([]byte(script)); err != nil {
		return "", err
	}
	if slices.ContainsFunc(tool.Programs(), func(word string) bool { return b.program(word) == nil }) {
		return "", errNotInstalled
	}
	path, cell, err := b.produce(tool, in, "made", in.name+"."+name)
	if err == nil && !cell.Done() {
		err = fmt.Errorf("cannot make %s: %s: %s", path, cell.Last().Outcome, cell.Last().Detail)
	}
	return path, err
}
