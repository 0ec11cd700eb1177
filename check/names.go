package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lratify/lratify/fast"
	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec"
	"github.com/lratify/lratify/internal/trusted"
)

type (
	// A Position is a line of a text file, or a byte of a binary one.
	Position = format.Position

	// An InputError says that a file is unreadable or malformed, and where.
	InputError = format.InputError

	// A LimitError says that an input, though it may be valid, is too large.
	LimitError = format.LimitError
	// An InternalError is a bug in lratify, and says nothing of the proof.
	InternalError = format.InternalError
)

// A Verdict is the answer of a check. Its String method gives the words of the "s" line.
type Verdict = trusted.Verdict

// The verdicts.
const (
	Unknown     = trusted.Unknown     // the check did not finish
	Verified    = trusted.Verified    // the formula is unsatisfiable
	NotVerified = trusted.NotVerified // the proof fails, which says nothing of the formula
	Satisfiable = trusted.Satisfiable // the file is a model, and it satisfies the formula
	Derivation  = trusted.Derivation  // every step is valid, but none refutes; only with Options.Derivation
	Valid       = trusted.Valid       // every answer to a query is right, whichever it is
)

// A Format is a kind of proof, as text or in binary. It is marshalled by the name that
// --format takes. Its method Title gives its name in prose, Hinted reports whether its
// steps go to the kernel with no engine, and Plain gives it without witnesses.
type Format = codec.Format

// The formats.
const (
	Auto  = codec.Auto // tell by content
	DRAT  = codec.DRAT // and DRUP and RUP
	LRAT  = codec.LRAT
	FRAT  = codec.FRAT
	Trace = codec.Trace // TraceCheck, compact or extended
	Model = codec.Model // no proof, but values for the variables

	// These are DRAT and LRAT with witnesses. Each name reads both PR and SR.
	DPR = codec.DPR
	LPR = codec.LPR
	DSR = codec.DSR
	LSR = codec.LSR

	// These are the proofs of incremental solvers, without and with hints.
	IDRUP  = codec.IDRUP
	LIDRUP = codec.LIDRUP
)

// An Engine finds the hints of a proof that has none.
type Engine uint8

// The engines, one for each layer.
const (
	Fast Engine = iota // watched literals
	Flat               // scans arrays
	Spec               // the definition, which needs no kernel; only for small proofs
)

var engineNames = []string{"fast", "flat", "spec"}

func (e Engine) String() string { return name(engineNames, e) }

// MarshalText returns what String does.
func (e Engine) MarshalText() ([]byte, error) { return []byte(e.String()), nil }

// UnmarshalText takes "fast", "flat" or "spec".
func (e *Engine) UnmarshalText(text []byte) error { return setByName(engineNames, e, text) }

// A Finder is the way in which the fast engine finds hints in a backward check.
type Finder uint8

// The finders. Watches stand in for lanes where a proof has over 32,767 variables, or
// where the build has vector instructions and the processor lacks AVX2.
const (
	AutoFinder = Finder(fast.Auto)    // for each stretch of lemmas, whichever seems to be less work
	Watches    = Finder(fast.Watches) // one lemma at a time, by watched literals
	Lanes      = Finder(fast.Lanes)   // up to 256 lemmas at once, and watches for those that are not RUP
)

var finderNames = []string{AutoFinder: "auto", Watches: "watches", Lanes: "lanes"}

func (f Finder) String() string { return name(finderNames, f) }

// MarshalText returns what String does.
func (f Finder) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText takes "auto", "watches" or "lanes".
func (f *Finder) UnmarshalText(text []byte) error { return setByName(finderNames, f, text) }

func setByName[T ~uint8](names []string, value *T, text []byte) error {
	i := slices.Index(names, strings.ToLower(string(text)))
	if i < 0 {
		return fmt.Errorf("must be one of %s", strings.Join(names, ", "))
	}
	*value = T(i)
	return nil
}

func name[T ~uint8](names []string, value T) string {
	if int(value) >= len(names) {
		return fmt.Sprintf("%T(%d)", value, uint8(value))
	}
	return names[value]
}
