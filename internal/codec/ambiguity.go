package codec

import (
	"io"
	"math"
	"sync/atomic"

	"github.com/lratify/lratify/format"
)

// This file deals with a line such as "1 1 2 0". In DPR it is the unit 1 with a witness, and in DRAT
// the clause 1 2 with a repeated literal. Either reading is sound. So where the format is not given,
// the line is taken to have a witness, and a proof that fails is read again without any.

// An ambiguity is the state of a reading that may have to be done again.
type ambiguity struct {
	again func() io.Reader

	// These are the line or the byte of the first witness, and of the first with pairs, or 0.
	// The reader may be ahead of the check, on a goroutine of its own.
	firstWitness, firstPairs atomic.Int64

	end int64 // what comes after this does not count
}

// AllowWitnesses has a DRAT or LRAT proof read with witnesses, if it can be read again from the first that
// it has. again returns the whole file anew. If it is nil, up to so many bytes are kept in its place.
func (f *File) AllowWitnesses(again func() io.Reader, room int) {
	if formats[f.Format].pr == Auto {
		return
	}
	a := &ambiguity{again: again, end: math.MaxInt64}
	f.ambiguity = a
	f.Witnesses = func(at format.Position, pairs bool) bool {
		if a.firstWitness.Load() == 0 && again == nil && !f.kept.widen(room) {
			return false
		}
		if a.firstWitness.CompareAndSwap(0, at.Line+at.Byte); pairs {
			a.firstPairs.CompareAndSwap(0, at.Line+at.Byte)
		}
		return true
	}
}

// StopAt says that the check has gone no further than the step at a position, however much has been read.
func (f *File) StopAt(at format.Position) {
	if f.ambiguity != nil && at != (format.Position{}) {
		f.ambiguity.end = at.Line + at.Byte
	}
}

// Seen returns the format of what has been read so far.
func (f *File) Seen() Format {
	a := f.ambiguity
	counts := func(first *atomic.Int64) bool { return first.Load() != 0 && first.Load() <= a.end }
	switch {
	case a == nil || !counts(&a.firstWitness):
		return f.Format
	case counts(&a.firstPairs):
		return formats[f.Format].sr
	}
	return formats[f.Format].pr
}

// Plain opens the proof anew with no witnesses. It returns nil if that would make no difference, or cannot be done.
func (f *File) Plain() (plain *File) {
	switch {
	case f.Seen() == f.Format:
	case f.ambiguity.again != nil:
		plain, _ = Open(f.name, f.ambiguity.again(), f.Format, f.clauses)
	default:
		plain, _ = open(&File{name: f.name, clauses: f.clauses, contents: f.contents, kept: f.kept}, f.Format)
	}
	return plain
}
