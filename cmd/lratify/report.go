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

// exitCodeOf is trusted: it gives 0, and with it "s VERIFIED", to one verdict only.
func exitCodeOf(result check.Result, err error) exitCode {
	_, malformed := errors.AsType[*check.InputError](err)
	_, tooLarge := errors.AsType[*check.LimitError](err)
	switch {
	case err == nil && result.Verdict == check.Verified:
		return exitOK
	case result.Verdict == check.NotVerified:
		return exitNotVerified
	case malformed && !tooLarge:
		return exitBadInput
	}
	return exitUnknown
}

// report prints the outcome of a check, and returns its exit code.
func (f *checkFlags) report(result check.Result, err error) error {
	code := exitCodeOf(result, err)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
	}
	var out bytes.Buffer
	switch {
	case f.json:
		if err := json.NewEncoder(&out).Encode(f.summarize(result, err, code)); err != nil {
			return err
		}
	case code != exitBadInput:
		if !f.quiet && result.Format != check.Auto {
			f.printSummary(&out, result)
		}
		fmt.Fprintln(&out, "s", result.Verdict)
	}
	if _, err := out.WriteTo(os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, "lratify:", err)
		return exitUnknown
	}
	return code
}

// method names the way in which a proof of the given format is checked.
func (f *checkFlags) method(format check.Format) (engine string, strict bool) {
	if format == check.LRAT {
		return "kernel", true
	}
	return f.options.Engine.String(), f.options.Strict || f.options.Engine != check.Fast
}

func (f *checkFlags) printSummary(w io.Writer, result check.Result) {
	stats, encoding := result.Stats, "text"
	if result.Binary {
		encoding = "binary"
	}
	fmt.Fprintf(w, "c formula  %d variables, %d clauses\n", stats.Variables, stats.Clauses)
	fmt.Fprintf(w, "c proof    %s %s, %d lemmas\n", encoding, strings.ToUpper(result.Format.String()), stats.Lemmas)
	if result.Verdict == check.Verified {
		fmt.Fprintf(w, "c checked  %d lemmas, %d of them RAT\n", stats.Checked, stats.RATLemmas)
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
	Stats     check.Stats      `json:"stats"`
	Seconds   float64          `json:"seconds"`
	Memory    int64            `json:"memory_bytes"`
}

type inputFault struct {
	File     string         `json:"file"`
	Position check.Position `json:"position,omitzero"`
	Cause    string         `json:"cause"`
}

func (f *checkFlags) summarize(result check.Result, err error, code exitCode) summary {
	s := summary{Verdict: result.Verdict, Exit: code, Format: result.Format, Binary: result.Binary,
		Stats: result.Stats, Seconds: result.Stats.Duration.Seconds(), Memory: usage.PeakMemory()}
	s.Engine, s.Strict = f.method(result.Format)
	if err != nil {
		s.Message = err.Error()
	}
	s.Rejection, _ = errors.AsType[*check.Rejection](err)
	if fault, ok := errors.AsType[*check.InputError](err); ok {
		s.Input = &inputFault{File: fault.File, Position: fault.Position, Cause: fault.Cause.Error()}
	}
	return s
}
