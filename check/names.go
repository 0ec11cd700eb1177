package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Verdict is the answer of [Run].
type Verdict uint8

// The verdicts.
const (
	Unknown     Verdict = iota // the check did not finish
	Verified                   // the formula is unsatisfiable
	NotVerified                // the proof fails, which says nothing of the formula
	Satisfiable                // the file is a model, and it satisfies the formula
	Derivation                 // every step is valid, but none refutes; only with Options.Derivation
)

// An Engine finds the hints of a DRAT proof.
type Engine uint8

// The engines, one for each layer.
const (
	Fast Engine = iota // watched literals
	Flat               // scans arrays
	Spec               // the definition, which needs no kernel; only for small proofs
)

// A Format is a kind of proof, as text or in binary.
type Format uint8

// The formats.
const (
	Auto Format = iota // tell by content
	DRAT               // and DRUP and RUP
	LRAT
	FRAT
	Trace // TraceCheck, compact or extended
	Model // no proof, but values for the variables
)

// Hinted reports whether the format's steps go to the kernel with no engine.
func (f Format) Hinted() bool { return f == LRAT || f == Trace }

// Title returns the name that the format has in prose.
func (f Format) Title() string {
	return name([]string{"any", "DRAT", "LRAT", "FRAT", "TraceCheck", "model"}, f)
}

var (
	verdictNames = []string{"UNKNOWN", "VERIFIED", "NOT VERIFIED", "SATISFIABLE", "DERIVATION"}
	engineNames  = []string{"fast", "flat", "spec"}
	formatNames  = []string{"auto", "drat", "lrat", "frat", "trace", "model"}
)

func (e Engine) valid() bool { return int(e) < len(engineNames) }
func (f Format) valid() bool { return int(f) < len(formatNames) }

// String returns the verdict as the "s" line gives it.
func (v Verdict) String() string { return name(verdictNames, v) }
func (e Engine) String() string  { return name(engineNames, e) }
func (f Format) String() string  { return name(formatNames, f) }

// MarshalText returns what String does.
func (v Verdict) MarshalText() ([]byte, error) { return []byte(v.String()), nil }

// MarshalText returns what String does.
func (e Engine) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// MarshalText returns what String does.
func (f Format) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText takes "fast", "flat" or "spec".
func (e *Engine) UnmarshalText(text []byte) error { return parse(engineNames, string(text), e) }

// UnmarshalText takes what String returns, "drup" or "rup" for DRAT, and "tracecheck".
func (f *Format) UnmarshalText(text []byte) error {
	aliases := map[string]string{"drup": "drat", "rup": "drat", "tracecheck": "trace"}
	return parse(formatNames, cmp.Or(aliases[strings.ToLower(string(text))], string(text)), f)
}

func name[T ~uint8](names []string, value T) string {
	if int(value) >= len(names) {
		return fmt.Sprintf("%T(%d)", value, uint8(value))
	}
	return names[value]
}

func parse[T ~uint8](names []string, text string, value *T) error {
	i := slices.Index(names, strings.ToLower(text))
	if i < 0 {
		return fmt.Errorf("must be one of %s", strings.Join(names, ", "))
	}
	*value = T(i)
	return nil
}
