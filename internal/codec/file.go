package codec

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/trusted"
)

// A File is a proof or a model whose format is known, but for whether it has witnesses.
type File struct {
	Guess
	*wire.Scanner

	name      string
	clauses   int
	contents  *trusted.Contents
	kept      *keeper    // of the contents
	ambiguity *ambiguity // nil unless a witness could be a repeated literal
}

// Open finds out a file's format, unless that is given. The formula has so many clauses.
func Open(name string, file io.Reader, given Format, clauses int) (*File, error) {
	contents := trusted.Unpack(file)
	return open(&File{name: name, clauses: clauses, contents: contents, kept: newKeeper(contents)}, given)
}

// open reads the contents from their start. It returns nil and no error if that is lost.
func open(f *File, given Format) (*File, error) {
	start := f.kept.open()
	if start == nil {
		return nil, nil
	}
	f.Scanner = wire.NewScanner(f.name, start)
	guess, err := Detect(f.Scanner, f.clauses)
	switch {
	case err != nil:
		return nil, f.Fail(format.Position{}, err)
	case guess.Format == Model && given != Auto && given != Model:
		return nil, f.Fail(f.Position(), fmt.Errorf("this is a model, not a %s proof", given.Title()))
	}
	f.Format = cmp.Or(given, guess.Format)
	f.Binary = guess.Binary && f.Format != Trace && f.Format != Model
	if f.SetBinary(f.Binary); f.Format.HasWitnesses() {
		f.Witnesses = func(format.Position, bool) bool { return true }
	}
	return f, nil
}

// IsFormula reports whether a file opens as a DIMACS formula does.
func IsFormula(file io.Reader) bool {
	_, err := Open("", file, Auto, 0)
	return errors.Is(err, errFormula)
}

// Steps returns the steps of a proof, under a numbering of its variables. Unless
// every step is wanted, a reader may leave out those that the refutation does not rest on.
// If a model follows the steps, they end in [wire.ErrModel].
func (f *File) Steps(formula format.Formula, variables *format.Variables, every bool) format.Steps {
	f.Variables = variables
	if d := formats[f.Format]; !every && d.readNeeded != nil {
		return d.readNeeded(f.Scanner, formula)
	}
	return formats[f.Format].read(f.Scanner, formula)
}

// Finish reads the rest of a compressed file, for its checksum.
func (f *File) Finish() error {
	if err := f.contents.Finish(); err != nil {
		return f.Fail(format.Position{}, err)
	}
	return nil
}

// Rivals opens a short proof anew, in each other format that it could be in.
// If there may be one, it waits for the rest of the proof.
func (f *File) Rivals() (files []*File) {
	if head, short := f.kept.head(); !short || len(rivals(head, f.Guess, f.clauses, false)) == 0 {
		return nil
	}
	text, short := f.kept.whole()
	if !short {
		return nil
	}
	for _, rival := range rivals(text, f.Guess, f.clauses, true) {
		if file, err := Open(f.name, bytes.NewReader(text), rival, f.clauses); err == nil {
			files = append(files, file)
		}
	}
	return files
}
