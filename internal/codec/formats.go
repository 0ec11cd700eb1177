// Package codec opens a proof in any format. The packages below it each read one
// format, and some write it too.
//
// Trust: none. Whatever a reader makes of a file, the kernel checks every step.
package codec

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/drat"
	"github.com/lratify/lratify/internal/codec/frat"
	"github.com/lratify/lratify/internal/codec/idrup"
	"github.com/lratify/lratify/internal/codec/lrat"
	"github.com/lratify/lratify/internal/codec/trace"
	"github.com/lratify/lratify/internal/codec/wire"
)

// A Format is a kind of proof, as text or in binary.
type Format uint8

// The formats.
const (
	Auto Format = iota
	DRAT
	LRAT
	FRAT
	Trace
	Model
	DPR
	LPR
	DSR
	LSR
	IDRUP
	LIDRUP
)

// A description is all that the rest of lratify needs to know of a format.
type description struct {
	names  []string // for --format; the first is the usual one
	title  string   // in prose
	hinted bool     // its steps go to the kernel with no engine

	// A format with witnesses extends a plain one, and shares its reader. That one has its two extensions.
	plain, pr, sr Format

	// read returns the steps. It must take what it needs of the formula before it
	// returns, as that view ends once the kernel has taken a step.
	read func(*wire.Scanner, format.Formula) format.Steps

	// readNeeded, if set, is read, but leaves out the steps that the refutation does not rest on.
	readNeeded func(*wire.Scanner, format.Formula) format.Steps
}

var formats = []description{
	Auto:  {names: []string{"auto"}, title: "any"},
	DRAT:  {names: []string{"drat", "drup", "rup"}, title: "DRAT", pr: DPR, sr: DSR, read: drat.Read},
	LRAT:  {names: []string{"lrat"}, title: "LRAT", hinted: true, pr: LPR, sr: LSR, read: lrat.Read},
	FRAT:  {names: []string{"frat"}, title: "FRAT", read: frat.Read},
	Trace: {names: []string{"trace", "tracecheck"}, title: "TraceCheck", hinted: true, read: trace.Read, readNeeded: trace.ReadNeeded},
	Model: {names: []string{"model"}, title: "model"},
	DPR:   {names: []string{"dpr", "pr"}, title: "DPR", plain: DRAT, read: drat.Read},
	LPR:   {names: []string{"lpr"}, title: "LPR", hinted: true, plain: LRAT, read: lrat.Read},
	DSR:   {names: []string{"dsr", "sr"}, title: "DSR", plain: DRAT, read: drat.Read},
	LSR:   {names: []string{"lsr"}, title: "LSR", hinted: true, plain: LRAT, read: lrat.Read},

	// These readers are for a DIMACS formula. For a user's interactions there is idrup.Read.
	IDRUP:  {names: []string{"idrup"}, title: "IDRUP", read: idrup.ReadSingle(false)},
	LIDRUP: {names: []string{"lidrup"}, title: "LIDRUP", hinted: true, read: idrup.ReadSingle(true)},
}

// Valid reports whether there is such a format.
func (f Format) Valid() bool { return int(f) < len(formats) }

func (f Format) describe() description {
	if !f.Valid() {
		name := fmt.Sprintf("Format(%d)", uint8(f))
		return description{names: []string{name}, title: name}
	}
	return formats[f]
}

// Hinted reports whether the format's steps go to the kernel with no engine.
func (f Format) Hinted() bool { return f.describe().hinted }

// HasWitnesses reports whether a lemma that repeats its first literal has a witness from there on.
func (f Format) HasWitnesses() bool { return f.describe().plain != Auto }

// Plain returns the format that this one adds witnesses to, or else itself.
func (f Format) Plain() Format { return cmp.Or(f.describe().plain, f) }

// Title returns the name that the format has in prose.
func (f Format) Title() string { return f.describe().title }

// String returns the name that --format takes.
func (f Format) String() string { return f.describe().names[0] }

// MarshalText returns what String does.
func (f Format) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText takes what String returns, "drup" or "rup" for DRAT, "pr", "sr" and "tracecheck".
func (f *Format) UnmarshalText(text []byte) error {
	i := slices.IndexFunc(formats, func(d description) bool { return slices.Contains(d.names, strings.ToLower(string(text))) })
	if i < 0 {
		return fmt.Errorf("must be one of %s", Names())
	}
	*f = Format(i)
	return nil
}

// Names lists the formats, for a message.
func Names() string {
	var names []string
	for _, d := range formats {
		names = append(names, d.names[0])
	}
	return strings.Join(names, ", ")
}
