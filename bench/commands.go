package main

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"time"

	"github.com/lratify/lratify/bench/internal/results"
	"github.com/lratify/lratify/bench/internal/tools"
	"github.com/lratify/lratify/internal/family"
)

// commandContests time each command on a small input, and on one that is ten times the job.
func commandContests() (contests []contest) {
	drat, lrat := solverCases("drat"), rewritten(solverCases("drat"), "lrat", "--binary --lrat")
	for _, row := range []struct {
		name, title string
		instances   source
	}{
		{"start-up", "Start-up", tiny},
		{"check-drat", "check, DRAT", tenfold(4, drat)},
		{"check-text-drat", "check, text DRAT", tenfold(4, solverCases("text-drat"))},
		{"check-strict", "check --strict", tenfold(4, drat).as("strict")},
		{"check-lrat", "check, LRAT", tenfold(10, lrat)},
		{"check-text-lrat", "check, text LRAT", tenfold(4, rewritten(drat, "text-lrat", "--lrat"))},
		{"check-frat", "check, FRAT", tenfold(4, asFRAT(lrat))},
		{"check-trace", "check, TraceCheck", tenfold(4, rewritten(drat, "trace", "--trace"))},
		{"check-dpr", "check, DPR", tenfold(10, witnessCases("dpr", family.PigeonholePR))},
		{"check-dsr", "check, DSR", tenfold(10, witnessCases("dsr", family.PigeonholeSR))},
		{"check-lpr", "check, LPR", tenfold(10, rewritten(witnessCases("dpr", family.PigeonholePR), "lpr", "--lrat"))},
		{"check-lsr", "check, LSR", tenfold(10, rewritten(witnessCases("dsr", family.PigeonholeSR), "lsr", "--lrat"))},
		{"check-idrup", "check, IDRUP", tenfold(4, asQuery(lrat, "idrup"))},
		{"check-lidrup", "check, LIDRUP", tenfold(4, asQuery(lrat, "lidrup"))},
		{"check-model", "check, a model", tenfold(50_000, planted)},
		{"check-gzip", "check, gzip", tenfold(4, packed(lrat, "gzip"))},
		{"check-bzip2", "check, bzip2", tenfold(4, packed(lrat, "bzip2"))},
		{"check-xz", "check, xz", tenfold(4, packed(lrat, "xz"))},
		{"check-zstd", "check, zstd", tenfold(4, packed(lrat, "zstd"))},
		{"check-lz4", "check, lz4", tenfold(4, packed(lrat, "lz4"))},
		{"outputs", "drat-trim -c -l -L", tenfold(4, drat).as("outputs")},
		{"api-run", "Go: check.Run", tenfold(4, drat).as("run")},
		{"api-session", "Go: Session", tenfold(4, drat).as("session")},
		{"api-hinted-session", "Go: Session, with hints", tenfold(10, lrat).as("hinted-session")},
		{"explain", "explain", tenfold(1, drat).as("explain")},
		{"explain-html", "explain --html", tenfold(1, drat).as("page")},
		{"solve", "solve", tenfold(2, withoutProof(drat))},
		{"smt", "smt", tenfold(10, problem("schedules", ".smt2", "smt", family.WriteSchedules))},
		{"cubes", "cubes work, join", tenfold(50, withFormulas)},
		{"interpolate", "interpolate", tenfold(1, halves(drat, "interpolate"))},
		{"interpolate-smt", "interpolate, SMT-LIB", tenfold(100, problem("path", ".smt2", "smt-interpolant", family.WritePath))},
		{"interpolate-tptp", "interpolate, TPTP", tenfold(50, withPlain("chain", ".p", "tptp-interpolant", family.WriteChain))},
		{"mc-safe", "mc, a safe circuit", tenfold(20, problem("rings", ".aig", "safe-circuit", family.WriteRings))},
		{"mc-unsafe", "mc, an unsafe circuit", tenfold(20, problem("counter", ".aig", "unsafe-circuit", family.WriteCounter))},
		{"mc-horn", "mc, Horn clauses", tenfold(20, problem("climb", ".smt2", "horn", family.WriteClimb))},
		{"check-thm", "check-thm", tenfold(10, withPlain("lists", ".lisp", "theorems", family.WriteConjectures))},
		{"replay", "replay", tenfold(10, recorded(lrat))},
		{"audit", "audit", tenfold(100, audited)},
		{"export", "export", tenfold(1, drat).as("export")},
	} {
		contests = append(contests, contest{row.name, row.title, results.Command, 2 * time.Minute, row.instances})
	}
	return append(contests, contest{"gates", "Interpolants", results.Listing, 0, splits})
}

// A scalable instance is a job in proportion to its size.
type scalable func(b *benchmark, size int32) (instance, error)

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

// prepare makes a file for an instance with a script that writes {made}, and must then print a line that matches.
func (b *benchmark) prepare(in instance, name, script, accepts string, needs ...string) (string, error) {
	tool := tools.Tool{Name: name, Accepts: regexp.MustCompile(accepts), Needs: needs}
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
