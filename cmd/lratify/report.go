package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/internal/usage"
)

// report prints the outcome of a check, and returns its exit code.
func (f *checkFlags) report(result check.Result, err error) exitCode {
	verdict, code := conclude(result, err)
	printError(err)
	if verdict == check.Satisfiable && !f.quiet {
		// A script that stops at any exit code but 0 should see why.
		fmt.Fprintln(os.Stderr, "the model satisfies the formula, so there is no refutation (exit 10)")
	}
	refutes := verdict == check.Verified
	verdict = asAsked(verdict, f.options)
	var out bytes.Buffer
	switch {
	case f.json:
		_ = json.NewEncoder(&out).Encode(f.summarize(result, err, verdict, code)) // a buffer takes it all
	case code != exitBadInput:
		if !f.quiet && result.Format != check.Auto {
			printSummary(&out, result)
		}
		if verdict == check.Valid && f.options.Alone && !f.quiet {
			fmt.Fprintln(&out, "c the proof's inputs and queries are taken on trust")
		}
		if !f.quiet && refutes && f.options.Derivation {
			fmt.Fprintln(&out, "c the steps also refute the formula")
		}
		if !f.quiet && verdict == check.Derivation {
			f.printGoals(&out, result.Stats, refutes)
		}
		if !f.quiet && verdict == check.Satisfiable && f.hasGoal() {
			fmt.Fprintln(&out, "c a model derives nothing, so no goal is confirmed or written")
		}
		if !f.quiet && verdict == check.Satisfiable && f.options.Trim {
			fmt.Fprintln(&out, "c a model has no core and no lemmas, so no output is written")
		}
		fmt.Fprintln(&out, "s", verdict)
	}
	return deliver(f.stdout, &out, code)
}

// printGoals says what a derivation's verdict covers.
func (f *checkFlags) printGoals(w io.Writer, stats check.Stats, refutes bool) {
	switch {
	case !f.hasGoal() && !refutes:
		fmt.Fprintln(w, "c no theorem covers this verdict; give --goal or --derived for one")
	case f.goal != "" && refutes:
		fmt.Fprintln(w, "c so any goal is satisfiable if the formula is, and this one's clauses were not looked for")
	case f.goal != "":
		fmt.Fprintf(w, "c goal     %d clauses, all live; it is satisfiable if the formula is\n", stats.GoalClauses)
	}
	if f.derived != "" {
		fmt.Fprintf(w, "c derived  %d clauses, satisfiable if the formula is\n", stats.DerivedClauses)
	}
}

// method names the way in which a proof of the given format is checked.
func (f *checkFlags) method(format check.Format) (engine string, strict bool) {
	switch {
	case format == check.Model:
		return check.Spec.String(), true // the kernel evaluates it, and is proved to agree with spec
	case format.Hinted():
		return "kernel", format != check.Trace || f.options.Strict
	}
	return f.options.Engine.String(), f.options.Strict || f.options.Engine != check.Fast
}

func printSummary(w io.Writer, result check.Result) {
	stats, encoding := result.Stats, "text"
	if result.Binary {
		encoding = "binary"
	}
	fmt.Fprintf(w, "c formula  %d variables, %d clauses\n", stats.Variables, stats.Clauses)
	if result.Format != check.Model {
		fmt.Fprintf(w, "c proof    %s %s, %d lemmas\n", encoding, result.Format.Title(), stats.Lemmas)
	}
	if result.Verdict == check.Verified || result.Verdict == check.Derivation {
		fmt.Fprintf(w, "c checked  %d lemmas, %d of them RAT", stats.Checked, stats.RATLemmas)
		if stats.WitnessLemmas > 0 {
			fmt.Fprintf(w, " and %d by a witness", stats.WitnessLemmas)
		}
		fmt.Fprintln(w)
	}
	if q := stats.Queries; q != nil {
		fmt.Fprintf(w, "c queries  %d satisfiable, %d unsatisfiable, %d unknown\n", q.Satisfiable, q.Unsatisfiable, q.Unknown)
	}
	if stats.CoreClauses > 0 {
		fmt.Fprintf(w, "c core     %d of %d clauses\n", stats.CoreClauses, stats.Clauses)
	}
	fmt.Fprintf(w, "c used     %.2f s, %.0f MiB\n", stats.Duration.Seconds(), float64(usage.PeakMemory())/(1<<20))
}

// A summary is what --json prints.
type summary struct {
	Verdict   check.Verdict    `json:"verdict"`
	Exit      exitCode         `json:"exit"`
	Message   string           `json:"message,omitempty"`
	Rejection *check.Rejection `json:"rejection,omitempty"`
	Input     *inputFault      `json:"input_error,omitempty"`
	Format    check.Format     `json:"format,omitempty"`
	Binary    bool             `json:"binary"`
	Engine    string           `json:"engine"`
	Strict    bool             `json:"strict"`
	Goal      bool             `json:"goal_confirmed,omitempty"`
	Stats     check.Stats      `json:"stats"`
	Seconds   float64          `json:"seconds"`
	Memory    int64            `json:"memory_bytes"`
}

type inputFault struct {
	File     string         `json:"file"`
	Position check.Position `json:"position,omitzero"`
	Cause    string         `json:"cause"`
}

func (f *checkFlags) summarize(result check.Result, err error, verdict check.Verdict, code exitCode) summary {
	s := summary{Verdict: verdict, Exit: code, Format: result.Format, Binary: result.Binary,
		Goal: result.GoalConfirmed && err == nil, Stats: result.Stats, Seconds: result.Stats.Duration.Seconds(), Memory: usage.PeakMemory()}
	s.Engine, s.Strict = f.method(result.Format)
	if err != nil {
		s.Message = err.Error()
	}
	if s.Rejection, _ = errors.AsType[*check.Rejection](err); s.Rejection != nil {
		s.Message = strings.Join(append([]string{s.Message}, s.Rejection.Details()...), "\n")
	}
	if fault, ok := errors.AsType[*check.InputError](err); ok {
		s.Input = &inputFault{File: fault.File, Position: fault.Position, Cause: fault.Cause.Error()}
	}
	return s
}
